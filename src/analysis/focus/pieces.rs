//! Sorts the cells of one leaf of the quadtree into ships and the rest.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, REACH};
use crate::analysis::heading::ShipHeading;
use crate::analysis::orbit::Orbit;
use crate::analysis::stepper::ListStepper;
use crate::model::cells::arena::{Arena, EMPTY, LEAF_SIDE, NodeId, occupied};
use crate::model::geometry::{Point, Rect, ones};

const SIDE: i64 = LEAF_SIDE as i64;
const LEAF: Rect = Rect { left: 0, top: 0, right: SIDE - 1, bottom: SIDE - 1 };
/// How far beyond a leaf its ships are followed. A longer ship counts as action.
const MARGIN: i64 = 20;
/// A leaf with more cells than this is too crowded to be only ships.
const MAX_LEAF_CELLS: u32 = 160;
const MAX_SHIP_CELLS: usize = 64;
const MAX_SHIP_PERIOD: u64 = 16;

/// A node and the eight around it, in reading order.
pub type Surroundings = [NodeId; 9];
pub const MIDDLE: usize = 4;

/// A cluster of cells. Its heading is [`ShipHeading::STILL`] unless it is a ship.
#[derive(Clone, Copy)]
pub struct LeafPiece {
    pub bounds: Rect,
    pub heading: ShipHeading,
    pub population: usize,
}

/// Tells which clusters are small spaceships, and remembers its answers.
pub struct ShipFinder {
    stepper: ListStepper,
    known: HashMap<CellList, Option<Rc<Orbit>>>,
}

impl ShipFinder {
    pub fn new(stepper: ListStepper) -> Self {
        Self { stepper, known: HashMap::new() }
    }

    pub fn stepper(&self) -> &ListStepper {
        &self.stepper
    }

    /// The orbit of a cluster that is a ship, relative to the cluster's anchor.
    pub fn ship(
        &mut self,
        cluster: &CellList,
        budget: &mut Budget,
    ) -> Result<Option<Rc<Orbit>>, Exhausted> {
        if cluster.len() > MAX_SHIP_CELLS {
            return Ok(None);
        }
        let shape = cluster.anchored();
        if let Some(known) = self.known.get(&shape) {
            return Ok(known.clone());
        }
        let ship = match Orbit::find(&self.stepper, &shape, MAX_SHIP_PERIOD, budget)? {
            Some(orbit) if orbit.moves() => Some(Rc::new(orbit)),
            _ => None,
        };
        self.known.insert(shape, ship.clone());
        Ok(ship)
    }

    /// The clusters that have a cell in the middle one of nine leaves, from that leaf's corner.
    pub fn pieces(
        &mut self,
        arena: &Arena,
        leaves: Surroundings,
        budget: &mut Budget,
    ) -> Result<Vec<LeafPiece>, Exhausted> {
        let rows = occupied(arena.leaf(leaves[MIDDLE]));
        let population: u32 = rows.iter().map(|row| row.count_ones()).sum();
        if population > MAX_LEAF_CELLS {
            let bounds = bounds_of_rows(&rows);
            let population = population as usize;
            return Ok(vec![LeafPiece { bounds, heading: ShipHeading::STILL, population }]);
        }
        let window = LEAF.grown(MARGIN);
        let cells = cells_within(arena, leaves, window);
        budget.spend(3 * cells.len())?;
        let mut pieces = Vec::new();
        for cluster in cells.clusters(REACH, budget)? {
            let Some(bounds) = cluster.bounds() else { continue };
            if !cluster.cells().iter().any(|&cell| LEAF.contains(cell)) {
                continue;
            }
            let mut heading = ShipHeading::STILL;
            let is_whole = window.encloses(bounds.grown(REACH));
            if is_whole && let Some(orbit) = self.ship(&cluster, budget)? {
                heading = ShipHeading::of(orbit.displacement);
            }
            pieces.push(LeafPiece { bounds, heading, population: cluster.len() });
        }
        Ok(pieces)
    }
}

fn cells_within(arena: &Arena, leaves: Surroundings, window: Rect) -> CellList {
    let mut cells = Vec::new();
    for (index, id) in (0..).zip(leaves) {
        if id == EMPTY {
            continue;
        }
        let corner = Point::new((index % 3 - 1) * SIDE, (index / 3 - 1) * SIDE);
        for (y, row) in (0..).zip(occupied(arena.leaf(id))) {
            let row = ones(row.into()).map(|x| corner.offset(x.into(), y));
            cells.extend(row.filter(|&cell| window.contains(cell)));
        }
    }
    CellList::new(cells)
}

/// Of a leaf that is not empty.
pub fn bounds_of_rows(rows: &[u32]) -> Rect {
    let columns = rows.iter().fold(0, |all, row| all | row);
    Rect {
        left: columns.trailing_zeros().into(),
        right: columns.ilog2().into(),
        top: rows.iter().take_while(|&&row| row == 0).count() as i64,
        bottom: LEAF.bottom - rows.iter().rev().take_while(|&&row| row == 0).count() as i64,
    }
}
