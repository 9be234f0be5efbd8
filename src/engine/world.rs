//! A pattern on an engine. It is synchronous: `run` calls it directly, and so does the worker.

use super::cycle::{Cycle, CycleFinder};
use super::factory::StartError;
use super::halt::Halt;
use super::interface::Engine;
use super::kind::EngineKind;
use super::options::EngineOptions;
use crate::model::geometry::{Point, Rect};
use crate::model::limits;
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::pattern::{About, Pattern};
use crate::rule::{Family, Rule};
use crate::stop::Stop;

/// A pattern that can be run forward, measured and drawn.
pub struct World {
    engine: Box<dyn Engine>,
    options: EngineOptions,
    rule: Rule,
    topology: Topology,
    about: About,
    /// `None` where `hashlife` does this job.
    cycles: Option<CycleFinder>,
    /// Generations of whole cycles that the engine never ran.
    skipped: u64,
}

impl World {
    pub fn new(pattern: &Pattern, options: EngineOptions) -> Result<Self, StartError> {
        Ok(Self {
            engine: options.plan(pattern)?.build(),
            options,
            rule: pattern.rule.clone(),
            topology: pattern.topology,
            about: pattern.about.clone(),
            cycles: cycle_finder_for(pattern),
            skipped: 0,
        })
    }

    /// Replaces the pattern. After a failure the world is as it was.
    ///
    /// Under the same options, going back to a pattern that this world has held never fails.
    /// HashLife keeps its results for as long as the rule stays the same.
    pub fn reset(&mut self, pattern: &Pattern, options: EngineOptions) -> Result<(), StartError> {
        let is_same_setup = pattern.rule == self.rule
            && pattern.topology == self.topology
            && options.kind == self.options.kind
            && options.memory == self.options.memory;
        let is_replaced =
            is_same_setup && self.engine.replace_cells(&pattern.cells, pattern.generation);
        if !is_replaced {
            options.plan(pattern)?.replace(&mut self.engine);
        }
        self.options = options;
        self.rule = pattern.rule.clone();
        self.topology = pattern.topology;
        self.about = pattern.about.clone();
        self.cycles = cycle_finder_for(pattern);
        self.skipped = 0;
        Ok(())
    }

    /// Goes forward to a generation, or to a whole one before it if stopped or halted.
    pub fn advance_to(&mut self, generation: u64, stop: Stop) -> Result<(), Halt> {
        let target = generation.min(limits::GENERATION);
        while self.generation() < target {
            self.advance_towards(target, stop)?;
            if stop.is_due() {
                return Ok(());
            }
        }
        if generation > target { Err(Halt::Generations) } else { Ok(()) }
    }

    /// Skips whole cycles, and then goes no further than the cycle finder's next look.
    fn advance_towards(&mut self, target: u64, stop: Stop) -> Result<(), Halt> {
        if let Some(cycle) = self.cycles.as_ref().and_then(CycleFinder::cycle) {
            self.skip_cycles(cycle, (target - self.generation()) / cycle.generations)?;
        }
        let remaining = target - self.generation();
        let Some(cycles) = &mut self.cycles else { return self.engine.advance(remaining, stop) };
        let now = self.engine.generation();
        self.engine.expect_to_reach(now + remaining);
        self.engine.advance(remaining.min(cycles.until_next_look(now)), stop)?;
        cycles.look(self.engine.as_mut());
        Ok(())
    }

    /// Skips up to so many cycles. The engine runs the last one before the coordinate limit, and
    /// so halts where it would have.
    fn skip_cycles(&mut self, cycle: Cycle, wanted: u64) -> Result<(), Halt> {
        if cycle.shift == Point::ORIGIN || wanted == 0 {
            self.skipped += wanted * cycle.generations;
            return Ok(());
        }
        let mut pattern = self.pattern();
        let bounds = pattern.cells.bounds().expect("what moves has cells");
        let reach = bounds.grown(cycle.generations as i64 * i64::from(self.rule.range()));
        let count = wanted.min(moves_within_the_world(reach, cycle.shift));
        let far = |shift: i64| shift * count as i64;
        pattern.cells = pattern.cells.translated(far(cycle.shift.x), far(cycle.shift.y));
        pattern.generation += count * cycle.generations;
        self.reset(&pattern, self.options).map_err(|_| Halt::Memory)
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation() + self.skipped
    }

    /// The cells that are not in state 0, or in a History rule the live ones.
    pub fn population(&mut self) -> u128 {
        self.engine.population()
    }

    /// The smallest rectangle around the cells that [`Self::population`] counts.
    pub fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    pub fn paint(&mut self, window: &mut Window) {
        self.engine.paint(window);
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// The engine that is at work, which is never `auto` itself.
    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// A copy of the present generation.
    pub fn pattern(&self) -> Pattern {
        Pattern {
            cells: self.engine.snapshot(),
            rule: self.rule.clone(),
            topology: self.topology,
            generation: self.generation(),
            about: self.about.clone(),
        }
    }
}

/// How many times a rectangle can be shifted before it passes the coordinate limit.
fn moves_within_the_world(rect: Rect, shift: Point) -> u64 {
    let along = |first: i64, last: i64, shift: i64| {
        let foremost = if shift < 0 { -first } else { last };
        let room = (Rect::WORLD.right - foremost).max(0).unsigned_abs();
        room.checked_div(shift.unsigned_abs()).unwrap_or(u64::MAX)
    };
    along(rect.left, rect.right, shift.x).min(along(rect.top, rect.bottom, shift.y))
}

fn cycle_finder_for(pattern: &Pattern) -> Option<CycleFinder> {
    let is_plane = pattern.topology.is_plane();
    let has_hashlife = is_plane && !matches!(pattern.rule.family(), Family::Larger(_));
    (!has_hashlife).then(|| CycleFinder::new(pattern.generation, is_plane))
}
