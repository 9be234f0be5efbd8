//! Splits something that repeats into the objects that would behave the same apart.
//!
//! Each cell of each phase is first joined to the cells of the phase before that surround it.
//! That gives *islands*, which keep themselves alive. An island may still need another to keep a
//! cell dead, as the halves of an aircraft carrier do, and then the two are joined as well.

use crate::analysis::budget::{Budget, OutOfWork};
use crate::analysis::cell_list::CellList;
use crate::analysis::orbit::Orbit;
use crate::analysis::sets::DisjointSets;
use crate::analysis::stepper::ListStepper;
use crate::model::geometry::{Point, Rect};
use crate::rule::{Block, Table, block_bit};

/// A live cell as one of the cells in the block around `target`.
#[derive(Clone, Copy)]
struct Influence {
    target: Point,
    /// The live cell's number, counting through all the phases.
    source: usize,
    bit: Block,
}

/// A cell that is dead in the next generation, and that several islands bear on.
struct SharedCell<'a> {
    influences: Vec<Influence>,
    table: &'a Table,
}

/// The cells of one object in the block around a shared cell.
#[derive(Clone, Copy)]
struct BlockShare {
    object: usize,
    block: Block,
}

/// The objects, each with its own shortest period. Nothing is born outside `walls`.
pub fn split(
    orbit: &Orbit,
    stepper: &ListStepper,
    walls: Rect,
    budget: &mut Budget,
) -> Result<Vec<Orbit>, OutOfWork> {
    let mut objects = DisjointSets::new(orbit.size());
    let mut shared_cells = Vec::new();
    let mut first = 0;
    for (generation, phase) in (0..).zip(&orbit.phases) {
        budget.spend(phase.len())?;
        let next = orbit.shape_at(generation as i64 + 1);
        let first_of_next = if generation + 1 == orbit.period() { 0 } else { first + phase.len() };
        let influences = influences_of(phase, first, stepper);
        let mut dead = Vec::new();
        for around in influences.chunk_by(|a, b| a.target == b.target) {
            match next.cells().binary_search(&around[0].target) {
                Ok(index) => {
                    for influence in around {
                        objects.join(influence.source, first_of_next + index);
                    }
                }
                Err(_) if walls.contains(around[0].target) => dead.push(around),
                Err(_) => {}
            }
        }
        for around in dead {
            if !is_one_object(around, &mut objects) {
                let table = stepper.table(generation);
                shared_cells.push(SharedCell { influences: around.to_vec(), table });
            }
        }
        first += phase.len();
    }
    join_dependent_islands(shared_cells, &mut objects, budget)?;
    Ok(orbits_of(orbit, &mut objects, stepper))
}

/// In order of their targets.
fn influences_of(phase: &CellList, first: usize, stepper: &ListStepper) -> Vec<Influence> {
    let mut influences = Vec::new();
    for (dx, dy) in stepper.neighbourhood().offsets().chain([(0, 0)]) {
        for (source, cell) in (first..).zip(phase.cells()) {
            let target = cell.offset(-dx, -dy);
            influences.push(Influence { target, source, bit: block_bit(dx, dy) });
        }
    }
    // A stable sort merges the runs that are in order already.
    influences.sort_by_key(|influence| influence.target);
    influences
}

fn is_one_object(around: &[Influence], objects: &mut DisjointSets) -> bool {
    let first = objects.find(around[0].source);
    around.iter().all(|influence| objects.find(influence.source) == first)
}

/// Joins objects until none, by itself, would bring a dead cell to life. Where an object could
/// lean on either of two others, the choice waits for the joins that leave none.
fn join_dependent_islands(
    mut shared_cells: Vec<SharedCell>,
    objects: &mut DisjointSets,
    budget: &mut Budget,
) -> Result<(), OutOfWork> {
    loop {
        shared_cells.retain(|cell| !is_one_object(&cell.influences, objects));
        budget.spend(shared_cells.len())?;
        let mut has_joined = false;
        let mut choice = None;
        for cell in &shared_cells {
            let shares = shares_of(cell, objects);
            let Some(dependent) = shares.iter().find(|share| cell.table.lives(share.block)) else {
                continue;
            };
            let mut others = shares.iter().filter(|other| other.object != dependent.object);
            let first_other = others.clone().next().expect("the whole block gives a dead cell");
            if shares.len() == 2 {
                objects.join(dependent.object, first_other.object);
                has_joined = true;
            } else if choice.is_none() {
                let support = others.find(|other| !cell.table.lives(dependent.block | other.block));
                choice = Some([dependent.object, support.unwrap_or(first_other).object]);
            }
        }
        match choice {
            _ if has_joined => {}
            Some([dependent, support]) => objects.join(dependent, support),
            None => return Ok(()),
        }
    }
}

fn shares_of(cell: &SharedCell, objects: &mut DisjointSets) -> Vec<BlockShare> {
    let mut shares: Vec<BlockShare> = Vec::new();
    for influence in &cell.influences {
        let object = objects.find(influence.source);
        match shares.iter_mut().find(|share| share.object == object) {
            Some(share) => share.block |= influence.bit,
            None => shares.push(BlockShare { object, block: influence.bit }),
        }
    }
    shares
}

fn orbits_of(whole: &Orbit, objects: &mut DisjointSets, stepper: &ListStepper) -> Vec<Orbit> {
    let (labels, count) = objects.labels();
    let mut labels = labels.into_iter();
    let mut parts = vec![vec![Vec::new(); whole.phases.len()]; count];
    for (generation, phase) in whole.phases.iter().enumerate() {
        for (&cell, label) in phase.cells().iter().zip(&mut labels) {
            parts[label][generation].push(cell);
        }
    }
    let orbit = |phases: Vec<Vec<Point>>| {
        let phases = phases.into_iter().map(CellList::from_sorted).collect();
        Orbit { phases, displacement: whole.displacement }.shortened(stepper)
    };
    parts.into_iter().map(orbit).collect()
}
