//! Live cells as a sorted list, which suits the small, scattered things that a census handles.

use super::sets::DisjointSets;
use crate::model::cells::{Cells, span_occupied};
use crate::model::geometry::{Point, Rect, ones};

/// Cells this far apart, along both axes, have a neighbour in common. Farther ones cannot affect
/// each other in the next generation.
pub const REACH: i64 = 2;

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
        debug_assert!(cells.is_sorted_by(|a, b| a < b));
        Self(cells)
    }

    /// The cells within a rectangle, which the caller knows to be few enough to list.
    pub fn of(cells: &Cells, within: Rect) -> Self {
        let mut listed = Vec::new();
        cells.tree().for_each_span(within, &mut |start, planes| {
            let row = ones(span_occupied(planes)).map(|bit| start.offset(bit.into(), 0));
            listed.extend(row.filter(|&cell| within.contains(cell)));
        });
        Self::new(listed)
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
    pub fn clusters(&self, reach: i64) -> Vec<Self> {
        let mut sets = DisjointSets::new(self.len());
        self.for_each_close_pair(reach, |a, b| sets.join(a, b));
        let (labels, count) = sets.labels();
        let mut clusters = vec![Self::default(); count];
        for (&cell, label) in self.0.iter().zip(labels) {
            clusters[label].0.push(cell);
        }
        clusters
    }

    /// Visits the indices of each two cells that are within `reach` along both axes.
    fn for_each_close_pair(&self, reach: i64, mut visit: impl FnMut(usize, usize)) {
        for columns_back in 0..=reach {
            let mut first = 0;
            for (index, cell) in self.0.iter().enumerate() {
                let top = cell.offset(-columns_back, -reach);
                let bottom = cell.offset(-columns_back, reach);
                while self.0[first] < top {
                    first += 1;
                }
                for other in (first..index).take_while(|&other| self.0[other] <= bottom) {
                    visit(other, index);
                }
            }
        }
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
