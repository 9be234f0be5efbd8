//! The state of editing: a cursor, a selection, and cells that wait to be placed.

use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;

/// Cells that follow the cursor, which is their origin.
#[derive(Clone)]
pub struct Float {
    pub cells: Cells,
    /// Where they were lifted from. They stay there until they are placed.
    pub from: Option<Area>,
}

#[derive(Clone, Copy)]
pub enum Selection {
    /// From a corner to the cursor.
    Growing(Point),
    Fixed(Area),
}

pub struct Editor {
    pub lattice: Lattice,
    /// A doubled column, so that on the hex lattice up and down zigzag about a straight line.
    column: i128,
    row: i128,
    pub selection: Option<Selection>,
    pub float: Option<Float>,
}

impl Editor {
    pub fn at(lattice: Lattice, cell: Point, grid: Topology) -> Self {
        let mut editor = Self { lattice, column: 0, row: 0, selection: None, float: None };
        editor.jump(cell, grid);
        editor
    }

    pub fn cursor(&self) -> Point {
        self.lattice.cell_at(self.column, self.row)
    }

    /// To the nearest cell of the grid.
    pub fn jump(&mut self, cell: Point, grid: Topology) {
        let Rect { left, top, right, bottom } = grid.extent();
        let cell = Point::new(cell.x.clamp(left, right), cell.y.clamp(top, bottom));
        (self.column, self.row) = (self.lattice.column(cell), cell.y.into());
    }

    /// By so many cells.
    pub fn step(&mut self, right: i128, down: i128, grid: Topology) {
        (self.column, self.row) = (self.column + 2 * right, self.row + down);
        let cell = self.cursor();
        if !grid.extent().contains(cell)
            || i128::from(cell.y) != self.row
            || self.lattice.x_at(self.column, self.row) != cell.x.into()
        {
            self.jump(cell, grid);
        }
    }

    pub fn selected(&self) -> Option<Area> {
        self.selection.map(|selection| match selection {
            Selection::Growing(corner) => Area::between(self.lattice, corner, self.cursor()),
            Selection::Fixed(area) => area,
        })
    }

    /// Starts a selection, or fixes the one that is growing.
    pub fn toggle_selection(&mut self) {
        self.selection = match self.selection {
            Some(Selection::Growing(_)) => self.selected().map(Selection::Fixed),
            _ => Some(Selection::Growing(self.cursor())),
        };
    }

    /// Drops the float, or else the selection. Returns whether there was either.
    pub fn let_go(&mut self) -> bool {
        self.float.take().is_some() || self.selection.take().is_some()
    }
}
