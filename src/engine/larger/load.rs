//! From a pattern's quadtree to patches.

use hashbrown::HashMap;

use super::patches::{Patch, Patches, Squares};
use crate::model::cells::Cells;
use crate::model::cells::arena::{LEAF_SIDE, Plane};
use crate::model::geometry::{Point, Rect, Size, ones};

/// Each square's patch covers the leaves that have a cell in it.
pub fn patches_of(cells: &Cells, squares: &Squares, grid: Rect) -> Patches {
    let leaf_rect = |corner| Rect::new(corner, Size::new(LEAF_SIDE as u64, LEAF_SIDE as u64));
    let mut rects: HashMap<Point, Rect> = HashMap::new();
    cells.tree().for_each_leaf(Rect::WORLD, &mut |corner, _| {
        let Some(on_the_grid) = leaf_rect(corner).intersection(grid) else { return };
        for piece in squares.pieces_of(on_the_grid) {
            let rect = rects.entry(piece.square).or_insert(piece.cells);
            *rect = rect.union(piece.cells);
        }
    });
    let mut patches = Patches::new();
    for (square, rect) in rects {
        let mut states = vec![0; rect.size().area() as usize];
        cells
            .tree()
            .for_each_leaf(rect, &mut |corner, leaf| draw_leaf(corner, leaf, rect, &mut states));
        if let Some(patch) = Patch::new(rect, states) {
            patches.insert(square, patch);
        }
    }
    patches
}

/// Draws the part of a leaf that lies within `rect` into that rectangle's states.
fn draw_leaf(corner: Point, leaf: &[Plane], rect: Rect, states: &mut [u8]) {
    let width = rect.size().width as usize;
    for (plane, rows) in leaf.iter().enumerate() {
        for (y, &row) in (corner.y..).zip(rows) {
            for bit in ones(row.into()) {
                let cell = Point::new(corner.x + i64::from(bit), y);
                if rect.contains(cell) {
                    let index =
                        (cell.y - rect.top) as usize * width + (cell.x - rect.left) as usize;
                    states[index] |= 1 << plane;
                }
            }
        }
    }
}
