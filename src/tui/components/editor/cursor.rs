//! The editor's cursor.

use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;

/// It never leaves the grid.
pub struct Cursor {
    pub lattice: Lattice,
    /// A doubled column, so that on the hex lattice up and down zigzag about a straight line.
    column: i128,
    row: i128,
}

impl Cursor {
    pub fn at(lattice: Lattice, cell: Point, grid: Topology) -> Self {
        let mut cursor = Self { lattice, column: 0, row: 0 };
        cursor.jump(cell, grid);
        cursor
    }

    pub fn cell(&self) -> Point {
        self.lattice.cell_at(self.column, self.row)
    }

    /// To the nearest cell of the grid.
    pub fn jump(&mut self, cell: Point, grid: Topology) {
        let extent = grid.extent();
        let x = cell.x.clamp(extent.left, extent.right);
        let y = cell.y.clamp(extent.top, extent.bottom);
        self.column = self.lattice.column(Point::new(x, y));
        self.row = y.into();
    }

    /// By so many cells.
    pub fn step(&mut self, right: i128, down: i128, grid: Topology) {
        self.column += 2 * right;
        self.row += down;
        let cell = self.cell();
        let is_past_the_limit = i128::from(cell.y) != self.row
            || i128::from(cell.x) != self.lattice.x_at(self.column, self.row);
        if is_past_the_limit || !grid.extent().contains(cell) {
            self.jump(cell, grid);
        }
    }
}
