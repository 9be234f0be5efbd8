//! Pairs of a bare list that may be no cells.

use crate::model::geometry::{Point, Rect};

/// Watches a list of cells for a pair that may be none: a first that stands alone beyond all the
/// others, as the board's size would, or a last `-1 -1`, which ends the list in some programs.
#[derive(Default)]
pub struct PairDoubt {
    first: Option<Point>,
    last: Option<Point>,
    /// The bounds of all but those two.
    between: Option<Rect>,
    first_has_neighbour: bool,
}

impl PairDoubt {
    const END_MARK: Point = Point::new(-1, -1);

    pub fn add(&mut self, cell: Point) {
        let Some(first) = self.first else {
            self.first = Some(cell);
            return;
        };
        if let Some(previous) = self.last.replace(cell) {
            Rect::at(previous).add_to(&mut self.between);
        }
        self.first_has_neighbour |= cell.x.abs_diff(first.x) <= 1 && cell.y.abs_diff(first.y) <= 1;
    }

    pub fn warning(&self) -> Option<String> {
        let Point { x, y } = self.first?;
        let last = self.last?;
        let between = self.between?;
        if x.min(y).min(between.left).min(between.top) < 0 {
            return None;
        }
        if last == Self::END_MARK {
            return Some(
                "the last pair, '-1 -1', is read as a cell; if it ends the list, delete it".into(),
            );
        }
        let others = between.union(Rect::at(last));
        let holds = |width, height| others.right <= width && others.bottom <= height;
        if self.first_has_neighbour || !(holds(x, y) || holds(y, x)) {
            return None;
        }
        Some(format!("'{x} {y}' is read as a cell; if it is the board's size, put a # before it"))
    }
}
