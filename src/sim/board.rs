//! The *board* of each lattice: the finite grid that fills 80×24, for when no size is given.

use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::pattern::Document;
use crate::pattern::placement::{Misfit, Placed, PlacementOptions, place};

/// A rhombus of tiles, each two columns wide, whose 22 rows lean by a column each.
const HEX_BOARD: Size = Size::new(28, 22);

pub fn size_for(lattice: Lattice) -> Size {
    match lattice {
        Lattice::Square => Size::BOARD,
        Lattice::Hex => HEX_BOARD,
    }
}

/// As [`place`], but where the chosen grid is a board, the pattern gets that of its own lattice.
/// A hex board grows to hold the cells.
pub fn place_on_own_board(document: Document, options: PlacementOptions) -> Result<Placed, Misfit> {
    let is_board = |grid: &Topology| matches!(grid.finite_size(), Some(Size::BOARD | HEX_BOARD));
    let Some(board) = options.grid.filter(is_board) else { return place(document, options) };
    let on_plane = PlacementOptions { grid: Some(Topology::PLANE), ..options.clone() };
    let pattern = place(document.clone(), on_plane)?.pattern;
    let lattice = pattern.rule.lattice();
    let size = match (lattice, pattern.cells.bounds()) {
        (Lattice::Hex, Some(bounds)) => HEX_BOARD.max(bounds.size()),
        _ => size_for(lattice),
    };
    let grid = Topology::new(board.join(), size).unwrap_or(board);
    place(document, PlacementOptions { grid: Some(grid), ..options })
}
