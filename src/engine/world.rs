//! A pattern on an engine. It is synchronous: `run` calls it directly, and so does the worker.

use super::cycle::CycleFinder;
use super::factory::StartError;
use super::halt::Halt;
use super::interface::Engine;
use super::kind::EngineKind;
use super::options::EngineOptions;
use crate::model::geometry::Rect;
use crate::model::limits;
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::pattern::{About, Pattern};
use crate::rule::Rule;
use crate::stop::Stop;

/// A pattern that can be run forward, measured and drawn.
pub struct World {
    engine: Box<dyn Engine>,
    options: EngineOptions,
    rule: Rule,
    topology: Topology,
    about: About,
    /// `None` on the plane, where `hashlife` does this job.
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
        let mut remaining = target - self.generation();
        let Some(cycles) = &mut self.cycles else { return self.engine.advance(remaining, stop) };
        let skippable = cycles.skippable(remaining);
        self.skipped += skippable;
        remaining -= skippable;

        let now = self.engine.generation();
        self.engine.expect_to_reach(now + remaining);
        self.engine.advance(remaining.min(cycles.until_next_look(now)), stop)?;
        cycles.look(self.engine.as_mut());
        Ok(())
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

fn cycle_finder_for(pattern: &Pattern) -> Option<CycleFinder> {
    if pattern.topology.is_plane() { None } else { Some(CycleFinder::new(pattern.generation)) }
}
