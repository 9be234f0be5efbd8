//! A quick word on the present generation, for a status line.

use super::budget::{Budget, Exhausted, UNLIMITED};
use super::census::{Catalogue, Effort, separate_pattern};
use super::cost::Stepping;
use super::live::live_pattern;
use super::metered_world::MeteredWorld;
use super::motion::Motion;
use super::repeat::recurrence;
use crate::engine::EngineOptions;
use crate::memory_plan::MemoryPlan;
use crate::pattern::Pattern;
use crate::stop::Stop;

const CENSUS_EFFORT: Effort = Effort { max_period: 256, work: 30_000 };
const MAX_QUICK_CENSUS_CELLS: u128 = 20_000;
/// A look ahead runs an engine for this many cells times generations, within the limits below.
const LOOK_AHEAD_WORK: u128 = 400_000;
const MIN_LOOK_AHEAD: u128 = 6;
/// A glider goes round the classic board's torus in 3,432 generations.
const MAX_LOOK_AHEAD: u128 = 4096;
/// While something is active, the pattern can only be an object too large for the census.
const MAX_ACTIVE_LOOK_AHEAD: u128 = 64;
/// Copying more cells than this into an engine is no longer quick.
const MAX_LOOK_AHEAD_CELLS: u128 = 2_000_000;

/// What is certain about a pattern as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Died,
    /// This very generation will come back.
    Repeats(Motion),
    /// Only ash and escaping ships remain.
    Stabilised,
    Unknown,
}

impl Verdict {
    /// Whether no cell will ever change again.
    pub fn is_motionless(self) -> bool {
        match self {
            Self::Died => true,
            Self::Repeats(motion) => motion.period == 1 && !motion.moves(),
            Self::Stabilised | Self::Unknown => false,
        }
    }
}

/// Bounded by work rather than time: a few milliseconds at most, but for the largest patterns.
pub fn verdict(
    pattern: &Pattern,
    options: EngineOptions,
    catalogue: &mut Catalogue,
    stop: Stop,
) -> Verdict {
    let pattern = live_pattern(pattern);
    let population = pattern.rule.live_cells(&pattern.cells).population();
    if population == 0 {
        return Verdict::Died;
    }
    if population > MAX_LOOK_AHEAD_CELLS {
        return Verdict::Unknown;
    }
    let memory = MemoryPlan::of(options.memory).look_ahead;
    let mut budget = Budget::new(UNLIMITED, memory.cell_lists, stop);
    let mut generations = (LOOK_AHEAD_WORK / population).clamp(MIN_LOOK_AHEAD, MAX_LOOK_AHEAD);
    let mut ships_may_go_round = false;
    if population <= MAX_QUICK_CENSUS_CELLS
        && let Some(catalogue) = catalogue.open(&pattern.rule, pattern.generation)
        && let Ok(separation) = separate_pattern(&pattern, catalogue, CENSUS_EFFORT, &mut budget)
    {
        if separation.is_stabilised {
            return separation.joint_motion().map_or(Verdict::Stabilised, Verdict::Repeats);
        }
        ships_may_go_round = separation.active.is_empty() && !pattern.topology.is_plane();
    }
    if !ships_may_go_round {
        generations = generations.min(MAX_ACTIVE_LOOK_AHEAD);
    }
    let options = EngineOptions { memory: memory.each_world, ..options };
    look_ahead(&pattern, generations, options, &mut budget).unwrap_or(Verdict::Unknown)
}

/// Whether this very generation comes back within so many.
fn look_ahead(
    pattern: &Pattern,
    generations: u128,
    options: EngineOptions,
    budget: &mut Budget,
) -> Result<Verdict, Exhausted> {
    let mut world = MeteredWorld::new(pattern, options, Stepping::EachGeneration)?;
    for _ in 0..generations {
        world.advance(1, budget)?;
        if let Some(motion) = recurrence(pattern, &mut world, budget)? {
            return Ok(Verdict::Repeats(motion));
        }
    }
    Ok(Verdict::Unknown)
}
