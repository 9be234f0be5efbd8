//! Live cells as a sorted list, which suits the small, scattered things that a census handles.

use super::budget::{Budget, Exhausted};
use super::sets::DisjointSets;
use crate::model::cells::Cells;
use crate::model::cells::arena::{LEAF_LEVEL, NodeId, occupied};
use crate::model::geometry::{Point, Rect, ones};

/// Cells this far apart, along both axes, have a neighbour in common. Farther ones cannot affect
/// each other in the next generation.
pub const REACH: i64 = 2;
/// What a list takes besides its cells: the vector, and the allocator's header.
const LIST_BYTES: usize = 40;

/// Live cells, each once, column by column from the left and each column from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellList(Vec<Point>);

impl CellList {
    pub fn new(mut cells: Vec<Point>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    /// For cells that are in order already.
    pub fn from_sorted(cells: Vec<Point>) -> Self {
        #[cfg(test)]
        assert!(cells.is_sorted_by(|a, b| a < b));
        Self(cells)
    }

    /// Every cell of a tree, in any state but 0.
    pub fn of(cells: &Cells, budget: &mut Budget) -> Result<Self, Exhausted> {
        let population = usize::try_from(cells.population()).map_err(|_| Exhausted::Memory)?;
        budget.hold(population.saturating_mul(size_of::<Point>()))?;
        let tree = cells.tree();
        let leaf_count = tree.leaves_spelled_out() as usize;
        // Sorting the leaves takes as much again.
        budget.check_room(2 * leaf_count * size_of::<(Point, NodeId)>())?;
        let mut leaves = Vec::with_capacity(leaf_count);
        tree.for_each_block(Rect::WORLD, LEAF_LEVEL, &mut |corner, id| leaves.push((corner, id)));
        leaves.sort_by_key(|&(corner, _)| corner);

        let mut listed = Vec::with_capacity(population);
        for column in leaves.chunk_by(|(a, _), (b, _)| a.x == b.x) {
            let first = listed.len();
            for &(corner, id) in column {
                for (y, row) in (0..).zip(occupied(tree.arena.leaf(id))) {
                    listed.extend(ones(row.into()).map(|x| corner.offset(x.into(), y)));
                }
            }
            listed[first..].sort_unstable();
            budget.count(listed.len() - first)?;
        }
        Ok(Self::from_sorted(listed))
    }

    /// The memory of a list that has grown a cell at a time, and so has room to spare.
    pub fn bytes(&self) -> usize {
        LIST_BYTES + self.len() * size_of::<Point>() * 3 / 2
    }

    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first cell, by which shapes are lined up for comparing.
    pub fn anchor(&self) -> Point {
        self.0.first().copied().unwrap_or(Point::ORIGIN)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.0.iter().map(|&cell| Rect::at(cell)).reduce(Rect::union)
    }

    pub fn moved(&self, by: Point) -> Self {
        Self(self.0.iter().map(|cell| cell.offset(by.x, by.y)).collect())
    }

    /// With its anchor at the origin.
    pub fn anchored(&self) -> Self {
        self.moved(difference(Point::ORIGIN, self.anchor()))
    }

    /// How far this shape lies from another, if that is all that they differ by.
    pub fn shift_from(&self, other: &Self) -> Option<Point> {
        if self.len() != other.len() {
            return None;
        }
        let shift = difference(self.anchor(), other.anchor());
        let mut pairs = self.0.iter().zip(&other.0);
        pairs.all(|(&ours, &theirs)| difference(ours, theirs) == shift).then_some(shift)
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// Whether these cells include all of `part` once that is moved.
    pub fn includes(&self, part: &Self, shift: Point) -> bool {
        part.0.iter().all(|cell| self.contains(cell.offset(shift.x, shift.y)))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().copied().filter(|&cell| !other.contains(cell)).collect())
    }

    pub fn union<'a>(lists: impl IntoIterator<Item = &'a Self>) -> Self {
        lists.into_iter().flat_map(Self::cells).copied().collect()
    }

    pub fn within(&self, rect: Rect) -> Self {
        let mut inside = Vec::new();
        let mut unread = &self.0[self.0.partition_point(|&cell| cell < rect.corner())..];
        while let Some(&Point { x, .. }) = unread.first()
            && x <= rect.right
        {
            let column = &unread[..unread.partition_point(|cell| cell.x == x)];
            unread = &unread[column.len()..];
            let first = column.partition_point(|cell| cell.y < rect.top);
            inside.extend(column[first..].iter().take_while(|cell| cell.y <= rect.bottom));
        }
        Self(inside)
    }

    /// The groups that chains of cells, each within `reach` of the next along both axes, form.
    pub fn clusters(&self, reach: i64, budget: &mut Budget) -> Result<Vec<Self>, Exhausted> {
        let labelling_bytes = self.len() * DisjointSets::BYTES_FOR_A_MEMBER;
        budget.check_room(labelling_bytes)?;
        let mut sets = DisjointSets::new(self.len());
        for columns_back in 0..=reach {
            self.join_close_cells(columns_back, reach, &mut sets, budget)?;
        }
        let (labels, count) = sets.labels();
        let clusters_bytes = size_of_val(self.cells()) + count * (LIST_BYTES + size_of::<usize>());
        budget.check_room(labelling_bytes + clusters_bytes)?;
        let mut lengths = vec![0; count];
        for &label in &labels {
            lengths[label] += 1;
        }
        let empty_list = |length| Self(Vec::with_capacity(length));
        let mut clusters: Vec<_> = lengths.into_iter().map(empty_list).collect();
        for (&cell, label) in self.0.iter().zip(labels) {
            clusters[label].0.push(cell);
        }
        Ok(clusters)
    }

    /// Joins each cell to the earlier ones within `reach` rows, in the column so far to its left.
    /// The first and the last of those are enough, since any other is within reach of one of them.
    fn join_close_cells(
        &self,
        columns_back: i64,
        reach: i64,
        sets: &mut DisjointSets,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut first = 0;
        let mut end = 0;
        for (index, cell) in self.0.iter().enumerate() {
            budget.poll(1)?;
            while self.0[first] < cell.offset(-columns_back, -reach) {
                first += 1;
            }
            while end < index && self.0[end] <= cell.offset(-columns_back, reach) {
                end += 1;
            }
            if first < end {
                sets.join(first, index);
                sets.join(end - 1, index);
            }
        }
        Ok(())
    }
}

impl FromIterator<Point> for CellList {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        Self::new(cells.into_iter().collect())
    }
}

/// The step that leads to `to` from `from`.
pub fn difference(to: Point, from: Point) -> Point {
    Point::new(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y))
}

pub fn moved_rect(rect: Rect, by: Point) -> Rect {
    Rect::new(rect.corner().offset(by.x, by.y), rect.size())
}
