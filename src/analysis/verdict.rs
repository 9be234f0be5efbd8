//! A quick word on the present generation, for a status line.

use super::census::{Catalogue, Effort, separate_pattern};
use super::live::live_pattern;
use super::motion::Motion;
use super::repeat::{recurrence, step};
use crate::engine::{EngineOptions, Stop, World};
use crate::pattern::Pattern;

const CENSUS_EFFORT: Effort = Effort { max_period: 256, work: 30_000 };
const MAX_CENSUS_CELLS: u128 = 20_000;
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
    let mut generations = (LOOK_AHEAD_WORK / population).clamp(MIN_LOOK_AHEAD, MAX_LOOK_AHEAD);
    let mut ships_may_go_round = false;
    if population <= MAX_CENSUS_CELLS
        && let Ok(separation) = separate_pattern(&pattern, catalogue, CENSUS_EFFORT, stop)
    {
        if separation.is_stabilised {
            return separation.joint_motion().map_or(Verdict::Stabilised, Verdict::Repeats);
        }
        ships_may_go_round = separation.active.is_empty() && !pattern.topology.is_plane();
    }
    if !ships_may_go_round {
        generations = generations.min(MAX_ACTIVE_LOOK_AHEAD);
    }
    let Ok(mut world) = World::new(&pattern, options) else { return Verdict::Unknown };
    for _ in 0..generations {
        if !step(&mut world, stop) {
            break;
        }
        if let Some(motion) = recurrence(&pattern, &mut world) {
            return Verdict::Repeats(motion);
        }
    }
    Verdict::Unknown
}
