//! Lists of cells on a grid with edges: stepping them there, and lifting them off its seams.

use hashbrown::HashSet;

use super::catalogue::Occurrence;
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, moved_rect};
use crate::analysis::stepper::ListStepper;
use crate::model::geometry::{Point, Rect};
use crate::model::topology::{Join, Topology};

/// How wide a gap between the pieces of one object is looked across, the narrowest first.
const GAPS: [i64; 3] = [2, 6, 16];
/// More cells than this are left as they lie.
pub const MAX_UNFOLDED_CELLS: usize = 500;

/// A rule on a grid.
#[derive(Clone, Copy)]
pub struct GridStepper {
    pub stepper: ListStepper,
    pub topology: Topology,
    extent: Rect,
}

impl GridStepper {
    pub fn new(stepper: ListStepper, topology: Topology) -> Self {
        Self { stepper, topology, extent: topology.extent() }
    }

    /// Whether cells within these bounds step as they would on the plane.
    pub fn is_clear_of_edges(&self, bounds: Rect) -> bool {
        self.topology.is_plane() || self.extent.encloses(bounds.grown(1))
    }

    pub fn has_seams(&self) -> bool {
        self.topology.join() != Join::Walls
    }

    /// The rectangle outside which nothing lives, unless the edges are joined.
    pub fn walls(&self) -> Option<Rect> {
        if self.has_seams() { None } else { Some(self.extent) }
    }

    pub fn step(&self, cells: &CellList, generation: u64) -> CellList {
        if self.topology.is_plane() {
            return self.stepper.step(cells, generation);
        }
        let mut images = Vec::new();
        for &cell in cells.cells() {
            if !self.is_clear_of_edges(Rect::at(cell)) {
                self.topology.for_each_image(cell, |image| images.push(image));
            }
        }
        let next = if images.is_empty() {
            self.stepper.step(cells, generation)
        } else {
            images.extend(cells.cells());
            self.stepper.step(&CellList::new(images), generation)
        };
        next.within(self.extent)
    }

    /// The first so many generations.
    pub fn phases(
        &self,
        start: CellList,
        count: u64,
        budget: &mut Budget,
    ) -> Result<Vec<CellList>, Exhausted> {
        let mut phases = vec![start];
        for generation in 1..count {
            let last = &phases[phases.len() - 1];
            budget.spend(last.len())?;
            budget.hold(last.bytes())?;
            phases.push(self.step(last, generation - 1));
        }
        Ok(phases)
    }

    /// The cell of the grid that a place stands for, up to a grid's length beyond its edges.
    pub fn fold(&self, place: Point) -> Option<Point> {
        if self.extent.contains(place) {
            return Some(place);
        }
        let Rect { left, top, right, bottom } = self.extent;
        let Point { x, y } = place;
        let is_past_side = x < left || x > right;
        let is_past_end = y < top || y > bottom;
        if self.topology.join() != Join::Sphere || is_past_side && is_past_end {
            return self.topology.fold(place);
        }
        // A sphere is square, with its left edge joined to its top and its right to its bottom.
        Some(match place {
            _ if x < left => Point::new(y, 2 * top - 1 - x),
            _ if x > right => Point::new(y, 2 * bottom + 1 - x),
            _ if y < top => Point::new(2 * left - 1 - y, x),
            _ => Point::new(2 * right + 1 - y, x),
        })
    }

    /// Whether the grid's edges leave the first period of a constellation as it is on the plane.
    pub fn leaves_intact(&self, occurrence: &Occurrence) -> bool {
        let swept = moved_rect(occurrence.constellation.trajectory.swept_bounds, occurrence.origin);
        if self.is_clear_of_edges(swept) {
            return true;
        }
        let on_grid = |time: u64| -> Option<CellList> {
            let cells = occurrence.cells_at(time as i64);
            let folded: Option<CellList> =
                cells.cells().iter().map(|&cell| self.fold(cell)).collect();
            let folded = folded?;
            (folded.len() == cells.len()).then_some(folded)
        };
        (0..occurrence.orbit().period()).all(|time| match on_grid(time) {
            Some(cells) => Some(self.step(&cells, time)) == on_grid(time + 1),
            None => false,
        })
    }

    /// Whether cells might be one object that lies across a seam.
    pub fn may_cross_a_seam(&self, cells: &CellList) -> bool {
        let is_near_edge = |bounds: Rect| !self.is_clear_of_edges(bounds.grown(GAPS[1]));
        self.has_seams() && cells.bounds().is_some_and(is_near_edge)
    }

    /// The cells as they would lie on the plane, with the pieces that seams part put together.
    pub fn unfold(&self, cells: &CellList) -> CellList {
        if cells.len() > MAX_UNFOLDED_CELLS || !self.may_cross_a_seam(cells) {
            return cells.clone();
        }
        let mut placed = vec![cells.anchor()];
        let mut unplaced: HashSet<_> = cells.cells()[1..].iter().copied().collect();
        // For each gap, how many of the placed cells have been looked round.
        let mut looked = [0; GAPS.len()];
        while !unplaced.is_empty() {
            let Some(gap) = looked.iter().position(|&count| count < placed.len()) else {
                return cells.clone();
            };
            let around = Rect::at(placed[looked[gap]]).grown(GAPS[gap]);
            looked[gap] += 1;
            let mut places = (around.left..=around.right)
                .flat_map(|x| (around.top..=around.bottom).map(move |y| Point::new(x, y)));
            // One cell at a time, so that the rest of its piece is reached by the narrowest gap.
            if let Some(place) =
                places.find(|&place| self.fold(place).is_some_and(|cell| unplaced.remove(&cell)))
            {
                placed.push(place);
                looked[gap] -= 1;
            }
        }
        CellList::new(placed)
    }
}
