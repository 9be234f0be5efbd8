//! The census of one generation: its objects by kind, and what is still active.
//!
//! [`separate`] finds the constellations that repeat, with the help of `clusters`, `claims`, `collisions` and
//! `grid`. The [`Catalogue`] remembers each, `split`s it into objects, and gives every object
//! its [`ObjectKind`]: an `apgcode` and a name.

mod apgcode;
pub(super) mod body;
pub(super) mod catalogue;
mod claims;
mod clusters;
pub(super) mod collisions;
pub(super) mod grid;
mod kind;
pub(super) mod separate;
mod split;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

pub use catalogue::Catalogue;
pub use kind::{ObjectKind, Tally};
pub use separate::Effort;

use super::budget::{Budget, Exhausted, UNLIMITED};
use super::cell_list::{CellList, moved_rect};
use super::live::live_pattern;
use super::motion::Motion;
use super::stepper::ListStepper;
use crate::model::geometry::Rect;
use crate::model::number::grouped;
use crate::pattern::Pattern;
use crate::stop::Stop;
use catalogue::RuleCatalogue;
use separate::{Separation, separate};

/// The most live cells that a census takes.
pub const MAX_CENSUS_CELLS: u128 = 4_000_000;
/// Active cells this near each other are one region.
const REGION_REACH: i64 = 12;

/// What one generation of a pattern is made of.
#[derive(Clone, Debug)]
pub struct Census {
    /// The most frequent first.
    pub kinds: Vec<Tally>,
    pub objects: Vec<CensusObject>,
    /// The bounds of each region whose cells are part of no object.
    pub active: Vec<Rect>,
    /// Whether it is proven that these objects, and nothing else, will go on for ever.
    pub is_stabilised: bool,
}

/// Something that repeats if it is left alone.
#[derive(Clone, Copy, Debug)]
pub struct CensusObject {
    /// An index into [`Census::kinds`].
    pub kind: usize,
    /// These reach past the edge of the grid if the object lies across a seam.
    pub bounds: Rect,
    pub motion: Motion,
}

/// Why there is no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("objects are told apart only in two-state rules of range 1")]
    UnsupportedRule,
    #[error("a census takes at most {} live cells", grouped(MAX_CENSUS_CELLS))]
    TooLarge,
    #[error("a census of so many cells is past the memory limit; raise it with --memory")]
    OutOfMemory,
    #[error("the census was interrupted")]
    Stopped,
}

/// Whether a pattern's rule is one that a census supports.
pub fn has_census(pattern: &Pattern) -> bool {
    ListStepper::of(&live_pattern(pattern).rule).is_some()
}

/// Takes the census of a pattern as it is now. The same catalogue may serve any patterns.
/// `memory` is in bytes, and covers the catalogue and the result, but not the pattern.
pub fn census(
    pattern: &Pattern,
    catalogue: &mut Catalogue,
    effort: Effort,
    memory: usize,
    stop: Stop,
) -> Result<Census, CensusError> {
    let pattern = live_pattern(pattern);
    let Some(catalogue) = catalogue.open(&pattern.rule, pattern.generation) else {
        return Err(CensusError::UnsupportedRule);
    };
    if pattern.cells.population() > MAX_CENSUS_CELLS {
        return Err(CensusError::TooLarge);
    }
    let mut budget = Budget::new(UNLIMITED, memory, stop);
    take_census(&pattern, catalogue, effort, &mut budget).map_err(|exhausted| match exhausted {
        Exhausted::Memory => CensusError::OutOfMemory,
        Exhausted::Work | Exhausted::Stopped => CensusError::Stopped,
    })
}

fn take_census(
    pattern: &Pattern,
    catalogue: &mut RuleCatalogue,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Census, Exhausted> {
    let separation = separate_pattern(pattern, catalogue, effort, budget)?;
    let kinds = tally(&separation);
    let count = kinds.iter().map(|tally| tally.count as usize).sum();
    budget.hold(count * size_of::<CensusObject>())?;
    let index_of: HashMap<&str, usize> =
        kinds.iter().enumerate().map(|(index, tally)| (&*tally.kind.apgcode, index)).collect();
    let mut objects = Vec::with_capacity(count);
    for occurrence in &separation.occurrences {
        for member in &occurrence.constellation.members {
            objects.push(CensusObject {
                kind: index_of[member.kind.apgcode.as_str()],
                bounds: moved_rect(member.bounds, occurrence.origin),
                motion: member.motion,
            });
        }
    }
    drop(index_of);
    let regions = separation.active.clusters(REGION_REACH, budget)?;
    let active = regions.iter().filter_map(CellList::bounds).collect();
    Ok(Census { kinds, objects, active, is_stabilised: separation.is_stabilised })
}

/// For a pattern without marks, and the catalogue of its rule and generation. The budget goes on
/// holding the result.
pub(super) fn separate_pattern(
    pattern: &Pattern,
    catalogue: &mut RuleCatalogue,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Separation, Exhausted> {
    let separation = budget.run_task(budget.work_left(), |budget| {
        let cells = CellList::of(&pattern.cells, budget)?;
        separate(&cells, pattern.topology, catalogue, effort, budget)
    })?;
    budget.hold(separation.bytes())?;
    Ok(separation)
}

pub(super) fn tally(separation: &Separation) -> Vec<Tally> {
    let constellations = separation.occurrences.iter().map(|occurrence| &occurrence.constellation);
    Tally::of(constellations.flat_map(|each| &each.members).map(|member| &member.kind))
}
