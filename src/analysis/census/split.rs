//! Splits something that repeats into the objects that would behave the same apart.
//!
//! Each cell of each phase is first joined to the cells of the phase before that surround it.
//! That gives *islands*, which keep themselves alive. An island may still need another to keep a
//! cell dead, as the halves of an aircraft carrier do, and then the two are joined as well.

use std::ops::RangeInclusive;

use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, difference};
use crate::analysis::orbit::Orbit;
use crate::analysis::sets::DisjointSets;
use crate::analysis::stepper::ListStepper;
use crate::model::geometry::{Point, Rect};
use crate::rule::{Block, Table, block_bit};

/// A large phase is taken in bands of about so many cells, whose influences are listed together.
const BAND_CELLS: usize = 4096;
/// A live cell's nine influences, and as much again to sort them.
const SOURCE_BYTES: usize = 2 * 9 * size_of::<Influence>();
/// A shared cell apart from its influences.
const SHARED_CELL_BYTES: usize = 64;
/// The smallest list of cells, as each object has for each phase.
const OBJECT_PHASE_BYTES: usize = 128;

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
) -> Result<Vec<Orbit>, Exhausted> {
    budget.hold(orbit.size() * DisjointSets::BYTES_FOR_A_MEMBER)?;
    let mut objects = DisjointSets::new(orbit.size());
    let shared_cells = join_islands(orbit, stepper, walls, &mut objects, budget)?;
    join_dependent_islands(shared_cells, &mut objects, budget)?;
    orbits_of(orbit, &mut objects, stepper, budget)
}

/// Joins each cell to those that surround it in the phase before. Returns the dead cells on which
/// several islands may bear.
fn join_islands<'a>(
    orbit: &Orbit,
    stepper: &'a ListStepper,
    walls: Rect,
    objects: &mut DisjointSets,
    budget: &mut Budget,
) -> Result<Vec<SharedCell<'a>>, Exhausted> {
    let mut shared_cells = Vec::new();
    let mut first = 0;
    for (generation, phase) in (0..).zip(&orbit.phases) {
        let (next, shift) = orbit.phase_at(generation as i64 + 1);
        let first_of_next = if generation + 1 == orbit.period() { 0 } else { first + phase.len() };
        for columns in bands_of(phase) {
            let influences = influences_on(columns, phase, first, stepper, budget)?;
            let mut dead = Vec::new();
            for around in influences.chunk_by(|a, b| a.target == b.target) {
                match next.cells().binary_search(&difference(around[0].target, shift)) {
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
                if !is_one_object(around, objects) {
                    budget.hold(SHARED_CELL_BYTES + size_of_val(around))?;
                    let table = stepper.table(generation);
                    shared_cells.push(SharedCell { influences: around.to_vec(), table });
                }
            }
        }
        first += phase.len();
    }
    Ok(shared_cells)
}

/// Ranges of columns, from the left, that together hold all that a phase bears on.
fn bands_of(phase: &CellList) -> Vec<RangeInclusive<i64>> {
    let mut bands = Vec::new();
    let mut left = phase.anchor().x - 1;
    for chunk in phase.cells().chunks(BAND_CELLS) {
        let right = chunk[chunk.len() - 1].x + 1;
        if right >= left {
            bands.push(left..=right);
            left = right + 1;
        }
    }
    bands
}

/// In order of their targets. `first` is the number of the phase's first cell.
fn influences_on(
    columns: RangeInclusive<i64>,
    phase: &CellList,
    first: usize,
    stepper: &ListStepper,
    budget: &mut Budget,
) -> Result<Vec<Influence>, Exhausted> {
    let start = phase.cells().partition_point(|cell| cell.x < columns.start() - 1);
    let end = phase.cells().partition_point(|cell| cell.x <= columns.end() + 1);
    let sources = &phase.cells()[start..end];
    budget.check_room(sources.len() * SOURCE_BYTES)?;
    let mut influences = Vec::new();
    for (dx, dy) in stepper.neighbourhood().offsets().chain([(0, 0)]) {
        budget.poll(sources.len())?;
        for (source, cell) in (first + start..).zip(sources) {
            let target = cell.offset(-dx, -dy);
            if columns.contains(&target.x) {
                influences.push(Influence { target, source, bit: block_bit(dx, dy) });
            }
        }
    }
    // A stable sort merges the runs that are in order already.
    influences.sort_by_key(|influence| influence.target);
    Ok(influences)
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
) -> Result<(), Exhausted> {
    loop {
        shared_cells.retain(|cell| !is_one_object(&cell.influences, objects));
        budget.count(shared_cells.len())?;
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

fn orbits_of(
    whole: &Orbit,
    objects: &mut DisjointSets,
    stepper: &ListStepper,
    budget: &mut Budget,
) -> Result<Vec<Orbit>, Exhausted> {
    let (labels, count) = objects.labels();
    budget.hold(whole.bytes() + count * whole.phases.len() * OBJECT_PHASE_BYTES)?;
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
    Ok(parts.into_iter().map(orbit).collect())
}
