//! Whether a pattern repeats as a whole, in any rule: runs it until the same cells come back.

use std::time::Duration;

use super::cell_list::difference;
use super::live::live_cells;
use super::motion::Motion;
use crate::engine::{EngineKind, EngineOptions, StartError, Stop, World};
use crate::model::geometry::Point;
use crate::model::number::{counted, grouped};
use crate::pattern::Pattern;

/// A pattern with more cells may be repetitive enough for HashLife to step it faster.
const MAX_TILED_CELLS: u128 = 1_000_000;

/// How far a search goes before it gives up.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimit {
    pub generations: u64,
    /// By the clock of the engine options.
    pub time: Duration,
}

impl SearchLimit {
    pub const DEFAULT: Self = Self { generations: 1_000_000, time: Duration::from_secs(1) };
    /// For an answer that follows the user's hand.
    pub const SHORT: Self = Self { generations: 20_000, time: Duration::from_millis(150) };

    pub fn of_generations(generations: u64) -> Self {
        Self { generations, time: Duration::MAX }
    }
}

/// What becomes of a pattern as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    Dies {
        at: u64,
    },
    Repeats(Cycle),
    /// No repeat was seen in so many generations.
    Unsettled {
        searched: u64,
    },
}

/// The generations that a pattern goes round for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// The first generation of the cycle.
    pub settles_at: u64,
    pub motion: Motion,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    pub least_population: u128,
    pub greatest_population: u128,
}

impl Behaviour {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Repeats(cycle) => cycle.motion.kind(),
            Self::Unsettled { .. } => "unsettled",
        }
    }

    /// Labels and values, for a person. `start` is the generation that the search began at.
    pub fn facts(self, start: u64) -> Vec<(&'static str, String)> {
        let mut facts = vec![("kind", self.kind().to_owned())];
        match self {
            Self::Dies { at } => facts.push(("empty at", format!("generation {}", grouped(at)))),
            Self::Unsettled { searched } => {
                let generations = counted(searched, "generation");
                facts.push(("searched", format!("{generations} without a repeat")));
            }
            Self::Repeats(cycle) => {
                if cycle.settles_at > start {
                    facts.push(("settles at", format!("generation {}", grouped(cycle.settles_at))));
                }
                facts.extend(cycle.motion.facts());
                facts.push(("heat", ((cycle.heat * 100.0).round() / 100.0).to_string()));
                let mut cells = counted(cycle.greatest_population, "cell");
                if cycle.least_population < cycle.greatest_population {
                    cells = format!("{} to {cells}", grouped(cycle.least_population));
                }
                facts.push(("in the cycle", cells));
            }
        }
        facts
    }
}

/// How the world has moved since `earlier`, if its live cells are that pattern's again.
///
/// Only moves along an infinite axis count: on a finite grid, a ship is an oscillator whose
/// period is its journey.
pub fn recurrence(earlier: &Pattern, world: &mut World) -> Option<Motion> {
    let period = world.generation() - earlier.generation;
    let earlier_cells = earlier.rule.live_cells(&earlier.cells);
    let is_out_of_step = earlier.rule.alternates() && period % 2 == 1;
    if is_out_of_step || world.population() != earlier_cells.population() {
        return None;
    }
    let then = earlier_cells.bounds()?;
    let now = world.bounds()?;
    let displacement = difference(now.corner(), then.corner());
    if then.size() != now.size() || !may_move(earlier, displacement) {
        return None;
    }
    if live_cells(world) != earlier_cells.translated(displacement.x, displacement.y) {
        return None;
    }
    Some(Motion { period, displacement, lattice: earlier.rule.lattice() })
}

fn may_move(pattern: &Pattern, displacement: Point) -> bool {
    if displacement == Point::ORIGIN {
        return true;
    }
    let (is_x_open, is_y_open) = pattern.topology.open_axes();
    (is_x_open || displacement.x == 0)
        && (is_y_open || displacement.y == 0)
        && pattern.cells.is_movable()
        // Boundary cells stay where they are, and a ship may yet meet one.
        && !pattern.rule.has_boundary_cells(&pattern.cells)
}

/// A world for going a generation at a time, at which `auto` would waste time on HashLife.
fn stepping_world(pattern: &Pattern, options: EngineOptions) -> Result<World, StartError> {
    let is_modest = pattern.topology.is_plane() && pattern.cells.population() <= MAX_TILED_CELLS;
    if options.kind == EngineKind::Auto
        && is_modest
        && let Ok(world) = World::new(pattern, EngineOptions { kind: EngineKind::Tiles, ..options })
    {
        return Ok(world);
    }
    World::new(pattern, options)
}

/// Whether the world got a generation further in time.
pub fn step(world: &mut World, stop: Stop) -> bool {
    let next = world.generation() + 1;
    !stop.is_due() && world.advance_to(next, stop).is_ok() && world.generation() == next
}

/// Brent's method, which finds a cycle within about three times the later of its start and its
/// period: each generation is compared with an earlier one, which is renewed ever less often.
pub struct RepeatSearch {
    start: Pattern,
    options: EngineOptions,
    world: World,
    earlier: Pattern,
    /// How long `earlier` is kept.
    span: u64,
    found: Option<Motion>,
}

impl RepeatSearch {
    pub fn new(pattern: &Pattern, options: EngineOptions) -> Result<Self, StartError> {
        let world = stepping_world(pattern, options)?;
        Ok(Self {
            start: pattern.clone(),
            options,
            world,
            earlier: pattern.clone(),
            span: 1,
            found: None,
        })
    }

    pub fn searched(&self) -> u64 {
        self.world.generation() - self.start.generation
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Goes on until so many generations have been searched, and tells `watch` the population of
    /// each. Returns whether it has its answer.
    pub fn run(&mut self, generations: u64, stop: Stop, mut watch: impl FnMut(u128)) -> bool {
        while self.found.is_none() && self.world.population() > 0 {
            if self.searched() >= generations || !step(&mut self.world, stop) {
                return false;
            }
            watch(self.world.population());
            self.found = recurrence(&self.earlier, &mut self.world);
            if self.world.generation() - self.earlier.generation == self.span {
                self.earlier = self.world.pattern();
                self.span *= 2;
            }
        }
        true
    }

    /// Works out where the cycle starts, if one was found, and measures it.
    pub fn finish(mut self, cancel: Stop) -> Result<Behaviour, StartError> {
        if self.world.population() == 0 {
            return Ok(Behaviour::Dies { at: self.world.generation() });
        }
        let unsettled = Behaviour::Unsettled { searched: self.searched() };
        let Some(motion) = self.found else { return Ok(unsettled) };
        drop(self.world);
        let Some(first) = first_of_cycle(&self.start, self.options, motion.period, cancel)? else {
            return Ok(unsettled);
        };
        let cycle = measure_cycle(&first, self.options, motion.period, cancel)?;
        Ok(cycle.map_or(unsettled, Behaviour::Repeats))
    }
}

/// Runs two worlds a period apart until they agree.
fn first_of_cycle(
    pattern: &Pattern,
    options: EngineOptions,
    period: u64,
    cancel: Stop,
) -> Result<Option<Pattern>, StartError> {
    let mut behind = stepping_world(pattern, options)?;
    let mut ahead = stepping_world(pattern, options)?;
    let one_period_on = pattern.generation + period;
    if ahead.advance_to(one_period_on, cancel).is_err() || ahead.generation() < one_period_on {
        return Ok(None);
    }
    while behind.population() != ahead.population()
        || recurrence(&behind.pattern(), &mut ahead).is_none()
    {
        if !step(&mut behind, cancel) || !step(&mut ahead, cancel) {
            return Ok(None);
        }
    }
    Ok(Some(behind.pattern()))
}

/// Runs once round a cycle from its first generation, if that takes no more than `max_period`.
pub fn measure_cycle(
    first: &Pattern,
    options: EngineOptions,
    max_period: u64,
    stop: Stop,
) -> Result<Option<Cycle>, StartError> {
    let mut world = stepping_world(first, options)?;
    let mut cells = first.rule.live_cells(&first.cells);
    let mut changes = 0.0;
    let mut least_population = u128::MAX;
    let mut greatest_population = 0;
    for _ in 0..max_period {
        if !step(&mut world, stop) {
            break;
        }
        let next = live_cells(&world);
        changes += cells.differences(&next) as f64;
        least_population = least_population.min(next.population());
        greatest_population = greatest_population.max(next.population());
        cells = next;
        if let Some(motion) = recurrence(first, &mut world) {
            let settles_at = first.generation;
            let heat = changes / motion.period as f64;
            return Ok(Some(Cycle {
                settles_at,
                motion,
                heat,
                least_population,
                greatest_population,
            }));
        }
    }
    Ok(None)
}
