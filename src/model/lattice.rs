//! Square and hex lattices, and the one conversion between stored and drawn coordinates.
//!
//! Hex cells are stored as Golly stores them, on a square grid that ignores the NE and SW
//! corners. They are drawn in doubled columns: a cell is two columns wide, and each hex row
//! starts one column to the left of the row above.

use super::geometry::Point;

/// The shape of the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    Hex,
}

/// The six hex steps, clockwise from east, in stored coordinates.
pub const HEX_STEPS: [(&str, Point); 6] = [
    ("e", Point::new(1, 0)),
    ("se", Point::new(1, 1)),
    ("sw", Point::new(0, 1)),
    ("w", Point::new(-1, 0)),
    ("nw", Point::new(-1, -1)),
    ("ne", Point::new(0, -1)),
];

/// A turn or mirror about the origin, as it looks on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    Clockwise,
    Anticlockwise,
    MirrorLeftRight,
    MirrorTopBottom,
}

impl Lattice {
    pub fn other(self) -> Self {
        match self {
            Self::Square => Self::Hex,
            Self::Hex => Self::Square,
        }
    }

    /// How many doubled columns each row starts to the left of the one above.
    pub fn shear(self) -> i128 {
        i128::from(self == Self::Hex)
    }

    /// The first of the two doubled columns that a cell covers.
    pub fn column(self, cell: Point) -> i128 {
        2 * i128::from(cell.x) - self.shear() * i128::from(cell.y)
    }

    /// The stored x of the cell that covers a doubled column of a row.
    pub fn x_at(self, column: i128, row: i128) -> i128 {
        (column + self.shear() * row) >> 1
    }

    pub fn cell_at(self, column: i128, row: i128) -> Point {
        Point::clamped(self.x_at(column, row), row)
    }

    /// Turns are 90° on the square lattice and 60° on the hex one.
    pub fn transform(self, transform: Transform, Point { x, y }: Point) -> Point {
        let (x, y) = match (self, transform) {
            (Self::Square, Transform::Clockwise) => (-y, x),
            (Self::Square, Transform::Anticlockwise) => (y, -x),
            (Self::Square, Transform::MirrorLeftRight) => (-x, y),
            (Self::Square, Transform::MirrorTopBottom) => (x, -y),
            (Self::Hex, Transform::Clockwise) => (x - y, x),
            (Self::Hex, Transform::Anticlockwise) => (y, y - x),
            (Self::Hex, Transform::MirrorLeftRight) => (y - x, y),
            (Self::Hex, Transform::MirrorTopBottom) => (x - y, -y),
        };
        Point::new(x, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_steps_land_on_the_doubled_columns_of_their_names() {
        let drawn = HEX_STEPS.map(|(_, step)| (Lattice::Hex.column(step), step.y));
        assert_eq!(drawn, [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]);
    }

    #[test]
    fn hex_turns_and_mirrors_move_each_step_to_the_right_one() {
        let step = |index: usize| HEX_STEPS[index % 6].1;
        for index in 0..6 {
            let moved = |transform| Lattice::Hex.transform(transform, step(index));
            assert_eq!(moved(Transform::Clockwise), step(index + 1));
            assert_eq!(moved(Transform::Anticlockwise), step(index + 5));
            assert_eq!(moved(Transform::MirrorLeftRight), step(9 - index));
            assert_eq!(moved(Transform::MirrorTopBottom), step(6 - index));
        }
    }

    #[test]
    fn both_columns_of_a_cell_lead_back_to_it_at_negative_coordinates() {
        for lattice in [Lattice::Square, Lattice::Hex] {
            for cell in [Point::new(-3, -5), Point::new(4, -2), Point::new(-1, 7)] {
                for half in 0..2 {
                    assert_eq!(lattice.cell_at(lattice.column(cell) + half, cell.y.into()), cell);
                }
            }
        }
    }
}
