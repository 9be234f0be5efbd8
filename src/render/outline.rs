//! A line round one cell, in pixels.

use super::{Bitmap, DotRect, Projection, Shade, hexagon};
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;

/// Draws a line so many dots thick, from the grid line round a cell inwards.
pub fn outline_cell(
    bitmap: &mut Bitmap,
    projection: &Projection,
    cell: Point,
    thickness: i64,
    shade: Shade,
) {
    let dots = projection.dots_of(cell);
    if projection.lattice == Lattice::Square {
        // The grid lines on the right and below belong to the next cells.
        let lined = DotRect { right: dots.right + 1, bottom: dots.bottom + 1, ..dots };
        for inset in 0..thickness {
            bitmap.outline(lined.grown(-inset), shade);
        }
        return;
    }
    let half_width = projection.block_width / 2.0;
    let inner_size = 1.0 - thickness as f64 / half_width;
    let centre_x = (dots.left + dots.right) as f64 / 2.0;
    let centre_y = (dots.top + dots.bottom) as f64 / 2.0;
    let with_tips = dots.grown(dots.height() / 4 + 1);
    for y in with_tips.top.max(0)..with_tips.bottom.min(bitmap.height as i64) {
        for x in with_tips.left.max(0)..with_tips.right.min(bitmap.width as i64) {
            let across = (x as f64 + 0.5 - centre_x) / half_width;
            let rows_down = (y as f64 + 0.5 - centre_y) / projection.block_height;
            if (inner_size..=1.0).contains(&hexagon::distance(across, rows_down)) {
                bitmap.row_mut(y as usize)[x as usize] = shade.0;
            }
        }
    }
}
