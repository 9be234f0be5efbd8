//! The *board* of each lattice: the finite grid that fills a window, for when no size is given.

use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::pattern::Document;
use crate::pattern::placement::{Misfit, Placed, PlacementOptions, place};

/// A size for each lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boards {
    pub square: Size,
    pub hex: Size,
}

impl Boards {
    /// Those of an 80×24 window.
    pub const USUAL: Self = Self { square: Size::BOARD, hex: rhombus_within(Size::BOARD) };

    /// Those that fill so many characters. Each holds so many square cells, one above the other.
    pub fn filling(characters: Size, cells_to_a_character: u64) -> Self {
        let square = Size::new(characters.width, characters.height * cells_to_a_character);
        Self { square, hex: rhombus_within(characters) }
    }

    pub fn size_for(self, lattice: Lattice) -> Size {
        match lattice {
            Lattice::Square => self.square,
            Lattice::Hex => self.hex,
        }
    }

    /// Whether a grid has the size of one of them.
    pub fn has(self, grid: Topology) -> bool {
        [Some(self.square), Some(self.hex)].contains(&grid.finite_size())
    }

    /// As [`place`], but where the chosen grid is one of these boards, the pattern gets that of
    /// its own lattice. A hex board grows to hold the cells.
    pub fn place(self, document: Document, options: PlacementOptions) -> Result<Placed, Misfit> {
        let Some(board) = options.grid.filter(|&grid| self.has(grid)) else {
            return place(document, options);
        };
        let on_plane = PlacementOptions { grid: Some(Topology::PLANE), ..options.clone() };
        let pattern = place(document.clone(), on_plane)?.pattern;
        let lattice = pattern.rule.lattice();
        let size = match (lattice, pattern.cells.bounds()) {
            (Lattice::Hex, Some(bounds)) => self.hex.max(bounds.size()),
            _ => self.size_for(lattice),
        };
        let grid = Topology::new(board.join(), size).unwrap_or(board);
        place(document, PlacementOptions { grid: Some(grid), ..options })
    }
}

/// A tile is two columns wide, and each row leans by a column. In a narrow window the lean is kept
/// to half of the width.
const fn rhombus_within(characters: Size) -> Size {
    let Size { width, height } = characters;
    let rows = if 2 * height <= width { height } else { width.div_ceil(2) };
    let tiles = (width - rows) / 2;
    Size::new(if tiles == 0 { 1 } else { tiles }, rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::area::Area;
    use crate::model::topology::Join;

    #[test]
    fn a_hex_board_fits_its_window_as_tiles() {
        for (columns, rows) in [(78, 22), (200, 60), (30, 60), (3, 1)] {
            let board = Boards::filling(Size::new(columns, rows), 2).hex;
            let area =
                Area::around(Lattice::Hex, Topology::new(Join::Walls, board).unwrap().extent());
            assert!((columns - 2..=columns).contains(&(area.columns() as u64)), "{board}");
            assert!(area.rows() as u64 <= rows);
        }
    }
}
