//! A region that looks like a rectangle on the screen, on either lattice.

use super::cells::{Cells, span_occupied};
use super::geometry::{Point, Rect};
use super::lattice::Lattice;

/// So many leaves can be visited within a frame or two.
const MAX_MEASURED_LEAVES: u128 = 1 << 16;

/// The cells whose first doubled column and row lie within inclusive ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub lattice: Lattice,
    pub left: i128,
    pub right: i128,
    pub top: i128,
    pub bottom: i128,
}

impl Area {
    pub fn between(lattice: Lattice, a: Point, b: Point) -> Self {
        let from = lattice.column(a);
        let to = lattice.column(b);
        Self {
            lattice,
            left: from.min(to),
            right: from.max(to),
            top: a.y.min(b.y).into(),
            bottom: a.y.max(b.y).into(),
        }
    }

    /// The smallest area that holds a stored rectangle, which is a rhombus on the hex lattice.
    pub fn around(lattice: Lattice, rect: Rect) -> Self {
        let bottom_left = Point::new(rect.left, rect.bottom);
        Self::between(lattice, bottom_left, Point::new(rect.right, rect.top))
    }

    /// An area that holds some cells: the smallest, unless they are very many.
    pub fn of(lattice: Lattice, cells: &Cells) -> Option<Self> {
        let loose = Self::around(lattice, cells.bounds()?);
        if lattice == Lattice::Square || cells.tree().leaves_spelled_out() > MAX_MEASURED_LEAVES {
            return Some(loose);
        }
        let mut tight = Self { left: loose.right, right: loose.left, ..loose };
        cells.for_each_span(|start, planes| {
            let column = lattice.column(start);
            let bits = span_occupied(planes);
            tight.left = tight.left.min(column + 2 * i128::from(bits.trailing_zeros()));
            tight.right = tight.right.max(column + 2 * i128::from(bits.ilog2()));
        });
        Some(tight)
    }

    /// An area that holds the cells within a stored rectangle. On the hex lattice that is a
    /// rhombus, whose corners the cells seldom fill.
    pub fn of_cells_within(lattice: Lattice, cells: &Cells, rect: Rect) -> Self {
        let loose = Self::around(lattice, rect);
        match lattice {
            Lattice::Square => loose,
            Lattice::Hex => Self::of(lattice, &cells.within(rect.into())).unwrap_or(loose),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            ..self
        }
    }

    /// Doubled columns from the left edge of the first cell to the right edge of the last.
    pub fn columns(self) -> i128 {
        self.right - self.left + 2
    }

    pub fn rows(self) -> i128 {
        self.bottom - self.top + 1
    }

    pub fn contains(self, cell: Point) -> bool {
        (self.top..=self.bottom).contains(&cell.y.into())
            && (self.left..=self.right).contains(&self.lattice.column(cell))
    }

    /// The first and last stored x in a row.
    pub fn row_span(self, row: i128) -> (i128, i128) {
        (self.lattice.x_at(self.left + 1, row), self.lattice.x_at(self.right, row))
    }

    /// The same cells in coordinates whose origin is at (x, y).
    pub fn relative_to(self, x: i128, y: i128) -> Self {
        let column = 2 * x - self.lattice.shear() * y;
        Self {
            left: self.left - column,
            right: self.right - column,
            top: self.top - y,
            bottom: self.bottom - y,
            ..self
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            top: self.top.max(other.top),
            bottom: self.bottom.min(other.bottom),
            ..self
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::around(Lattice::Square, rect)
    }
}
