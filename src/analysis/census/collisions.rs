//! Proves that bodies will never disturb each other.
//!
//! The cells are tried in each generation in which two bodies are close. Bodies that keep pace are
//! close for ever, and are tried for one period of them all.

use std::ops::RangeInclusive;

use super::body::{Body, SEARCH_WORK};
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, REACH};
use crate::analysis::heading::ShipHeading;
use crate::analysis::motion::lcm;
use crate::analysis::stepper::ListStepper;

/// So many pairs of bodies take about as long to compare as a cell takes to step.
const PAIRS_TO_A_UNIT: usize = 4;

/// A time at which a body is disturbed, and the index of one that is then beside it.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    pub time: i64,
    pub subject: usize,
    pub other: usize,
}

/// A body that comes close to the one that is being followed.
struct Encounter {
    index: usize,
    times: RangeInclusive<i64>,
}

/// Looks for any time at which the body `subject` and those among `others` do not behave as
/// they would apart.
pub fn find_collision(
    stepper: &ListStepper,
    bodies: &[Body],
    subject: usize,
    others: &[usize],
    budget: &mut Budget,
) -> Result<Option<Collision>, Exhausted> {
    budget.spend(others.len() / PAIRS_TO_A_UNIT)?;
    let mut encounters = Vec::new();
    for &index in others.iter().filter(|&&index| index != subject) {
        for times in bodies[subject].encounters_with(&bodies[index], budget)? {
            encounters.push(Encounter { index, times });
        }
    }
    let search = CollisionSearch { stepper, bodies, subject, encounters };
    let mut first_untried = 0;
    for times in search.times_to_try()? {
        for time in first_untried.max(*times.start())..=*times.end() {
            let neighbours = search.neighbours(time, budget)?;
            if !neighbours.is_empty() && search.is_disturbed(&neighbours, time, budget)? {
                return Ok(Some(Collision { time, subject, other: neighbours[0].index }));
            }
            first_untried = time + 1;
        }
    }
    Ok(None)
}

/// The cells of another body that are near the subject.
struct NearbyCells {
    index: usize,
    cells: CellList,
}

/// One body, the subject, and all that it comes close to.
struct CollisionSearch<'a> {
    stepper: &'a ListStepper,
    bodies: &'a [Body],
    subject: usize,
    encounters: Vec<Encounter>,
}

impl CollisionSearch<'_> {
    /// In order of their starts.
    fn times_to_try(&self) -> Result<Vec<RangeInclusive<i64>>, Exhausted> {
        let trajectory = &self.bodies[self.subject].trajectory;
        let mut stretches = Vec::new();
        let mut common_period = trajectory.orbit.period();
        // What keeps pace is tried when it arrives, and again after each passer-by has gone.
        let mut starts_of_periods = Vec::new();
        for Encounter { index, times } in &self.encounters {
            let other = &self.bodies[*index].trajectory;
            if other.velocity == trajectory.velocity {
                common_period = lcm(common_period, other.orbit.period()).ok_or(Exhausted::Work)?;
                starts_of_periods.push(*times.start());
            } else {
                stretches.push(times.clone());
            }
        }
        if !starts_of_periods.is_empty() {
            starts_of_periods.extend(stretches.iter().map(|times| times.end() + 1));
        }
        for start in starts_of_periods {
            stretches.push(start..=start.saturating_add_unsigned(common_period - 1));
        }
        stretches.sort_by_key(|times| *times.start());
        Ok(stretches)
    }

    fn neighbours(&self, time: i64, budget: &mut Budget) -> Result<Vec<NearbyCells>, Exhausted> {
        let surroundings = self.bodies[self.subject].bounds_at(time).grown(REACH);
        let mut neighbours = Vec::new();
        for &Encounter { index, ref times } in &self.encounters {
            if !times.contains(&time) {
                continue;
            }
            let cells = self.bodies[index].cells_within(surroundings, time);
            budget.spend(SEARCH_WORK)?;
            if !cells.is_empty() {
                neighbours.push(NearbyCells { index, cells });
            }
        }
        budget.spend(self.encounters.len())?;
        Ok(neighbours)
    }

    /// Whether the cells round the subject step otherwise together than apart.
    fn is_disturbed(
        &self,
        neighbours: &[NearbyCells],
        time: i64,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let subject = &self.bodies[self.subject];
        let bounds = subject.bounds_at(time);
        let own_cells = subject.cells_within(bounds, time);
        let mut pieces: Vec<_> = neighbours.iter().map(|neighbour| &neighbour.cells).collect();
        pieces.push(&own_cells);
        let together = CellList::union(pieces.iter().copied());
        budget.spend(2 * together.len())?;
        if together.len() < pieces.iter().map(|piece| piece.len()).sum() {
            return Ok(true);
        }
        let step = |cells| self.stepper.step(cells, time as u64).within(bounds.grown(1));
        let apart: Vec<_> = pieces.into_iter().map(step).collect();
        Ok(step(&together) != CellList::union(&apart))
    }
}

/// Looks for a collision on the plane, among bodies whose stationary ones are known to agree.
pub fn find_ship_collision(
    stepper: &ListStepper,
    bodies: &[Body],
    budget: &mut Budget,
) -> Result<Option<Collision>, Exhausted> {
    let everything: Vec<_> = (0..bodies.len()).collect();
    let mut ships = Vec::new();
    let mut ash = None;
    for (index, body) in bodies.iter().enumerate() {
        if body.trajectory.orbit.moves() {
            ships.push(index);
        } else {
            body.swept_bounds_at(0).add_to(&mut ash);
        }
    }
    for &ship in &ships {
        let heading = ShipHeading::of(bodies[ship].trajectory.orbit.displacement);
        let reach = bodies[ship].swept_bounds_at(0).grown(REACH);
        let has_left_the_ash = ash.is_none_or(|ash| heading.escapes(reach, ash));
        let others = if has_left_the_ash { &ships } else { &everything };
        if let Some(collision) = find_collision(stepper, bodies, ship, others, budget)? {
            return Ok(Some(collision));
        }
    }
    Ok(None)
}
