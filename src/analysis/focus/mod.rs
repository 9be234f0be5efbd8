//! Where the action is: the bounds of all the cells but for ships that are escaping.
//!
//! The pattern is never listed. Its quadtree is searched inward from each side, first for the
//! outermost cells that are no ship, and then for the outermost ships that are not leaving those.
//! A node that holds only ships is remembered, so a stream of a million gliders costs a few nodes.

mod pieces;
mod search;
#[cfg(test)]
mod tests;

use super::budget::{Budget, Exhausted};
use super::cell_list::{CellList, REACH};
use super::heading::ShipHeading;
use super::stepper::ListStepper;
use crate::model::cells::Cells;
use crate::model::geometry::Rect;
use crate::pattern::Pattern;
use crate::stop::Stop;
use pieces::ShipFinder;
use search::{Core, SideSearch};

/// About 10 ms.
const WORK: u64 = 250_000;
/// A ship this near the action may be part of it, as the escorts of a rake are.
const ESCORT_DISTANCE: i64 = 20;
/// How far ahead to look for what touches such a ship.
const ESCORT_GENERATIONS: u64 = 32;
/// Beside action that is wider or taller than this, an escort makes no difference to the view.
const MAX_ESCORTED_SIDE: u64 = 256;

/// The bounds of the action, which always hold a live cell; `None` for an empty pattern.
///
/// `previous` is the last answer for the same world. It stands in for what cannot be searched
/// within the limit of work. In a rule whose ships are not known, the action is every cell.
pub fn focus(pattern: &Pattern, previous: Option<Rect>) -> Option<Rect> {
    let cells = pattern.rule.live_cells(&pattern.cells);
    // A pattern may be all marks.
    let Some(bounds) = cells.bounds() else { return pattern.cells.bounds() };
    let Some(stepper) = ListStepper::of(&pattern.rule.live_rule()) else { return Some(bounds) };
    let stepper = stepper.starting_at(pattern.generation);
    let mut finder = ShipFinder::new(stepper);
    let mut budget = Budget::new(WORK, usize::MAX, Stop::NEVER);
    let mut search = SideSearch::new(cells.tree(), &mut finder, &mut budget);

    let Ok(core) = search.find_core() else {
        return Some(best_guess(&cells, search.found(), previous).unwrap_or(bounds));
    };
    // If the work runs out here, some ships that are not escaping are left out.
    let _ = search.add_ships_that_stay(core);
    let mut action = search.found().unwrap_or(bounds);
    if action != bounds {
        let _ = add_escorts(&cells, core, &mut finder, &mut budget, &mut action);
    }
    Some(action)
}

/// After an unfinished search: what it found, with the previous focus if that still holds a cell.
fn best_guess(cells: &Cells, found: Option<Rect>, previous: Option<Rect>) -> Option<Rect> {
    let mut guess = cells.within(previous?.into()).bounds()?;
    if let Some(found) = found {
        guess = guess.union(found);
    }
    Some(guess)
}

/// Widens `action` to the nearby ships that something will soon touch, which are not yet free.
fn add_escorts(
    cells: &Cells,
    core: Core,
    finder: &mut ShipFinder,
    budget: &mut Budget,
    action: &mut Rect,
) -> Result<(), Exhausted> {
    let size = core.bounds.size();
    if core.heading != ShipHeading::STILL || size.width.max(size.height) > MAX_ESCORTED_SIDE {
        return Ok(());
    }
    let window = core.bounds.grown(2 * ESCORT_DISTANCE);
    let surroundings = CellList::of(&cells.within(window.into()), budget)?;
    budget.spend(surroundings.len())?;
    let clusters = surroundings.clusters(REACH, budget)?;
    let mut ships = Vec::new();
    let mut near_ships = None;
    for cluster in &clusters {
        let Some(bounds) = cluster.bounds() else { continue };
        if action.encloses(bounds) || !core.bounds.grown(ESCORT_DISTANCE).overlaps(bounds) {
            continue;
        }
        if let Some(orbit) = finder.ship(cluster, budget)? {
            bounds.grown(ESCORT_DISTANCE + REACH).add_to(&mut near_ships);
            ships.push((orbit, cluster.anchor(), bounds));
        }
    }
    let Some(near_ships) = near_ships else { return Ok(()) };

    // Whole clusters, since a piece of one would flare up.
    let is_near = |cluster: &&CellList| cluster.bounds().is_some_and(|at| at.overlaps(near_ships));
    let mut future = CellList::union(clusters.iter().filter(is_near));
    for generation in 0..ESCORT_GENERATIONS {
        budget.spend(future.len())?;
        future = finder.stepper().step(&future, generation);
        for (orbit, anchor, bounds) in &ships {
            let alone = orbit.shape_at(generation as i64 + 1).moved(*anchor);
            if alone.bounds().is_some_and(|at| future.within(at.grown(REACH)) != alone) {
                *action = action.union(*bounds);
            }
        }
    }
    Ok(())
}
