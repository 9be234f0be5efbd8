//! The edges of a finite grid.

use ratatui::layout::Rect;

use super::Canvas;
use crate::model::lattice::Lattice;
use crate::model::topology::{Join, Topology};
use crate::render::{Bitmap, Projection, Shade};

/// A rhombus of hexagons has no straight sides, and shows by its tone alone.
pub fn draw_in_pixels(bitmap: &mut Bitmap, projection: &Projection, grid: Topology) {
    if !grid.is_plane() && projection.lattice == Lattice::Square {
        bitmap.outline(projection.dots_of_area(grid.extent().into()).grown(1), Shade::HEAVY_LINE);
    }
}

/// The outline of a finite grid, where the view reaches past it. Edges that join are dashed.
pub fn draw_in_text(canvas: &mut Canvas, bitmap: &Bitmap, projection: &Projection, area: Rect) {
    let grid = canvas.context.status().topology;
    if grid.is_plane() {
        return;
    }
    let styles = canvas.styles();
    let (across, down) = projection.raster.dots();
    let holds_grid = |column: i32, row: i32| {
        if !(0..area.width.into()).contains(&column) || !(0..area.height.into()).contains(&row) {
            return false;
        }
        let left = column as usize * across;
        let top = row as usize * down;
        (top..top + down).any(|y| (left..left + across).any(|x| bitmap.get(x, y) != Shade::OUTSIDE))
    };
    let (level, upright) = if grid.join() == Join::Walls { ('─', '│') } else { ('┄', '┆') };
    let is_square = projection.lattice == Lattice::Square;
    for at in area.positions() {
        let inside = |right: i32, down: i32| {
            holds_grid(i32::from(at.x - area.x) + right, i32::from(at.y - area.y) + down)
        };
        if inside(0, 0) {
            continue;
        }
        let symbol = match (inside(-1, 0) || inside(1, 0), inside(0, -1) || inside(0, 1)) {
            (true, _) if is_square => upright,
            (true, _) => '╱',
            (false, true) => level,
            _ if !is_square => continue,
            _ if inside(1, 1) => '╭',
            _ if inside(-1, 1) => '╮',
            _ if inside(1, -1) => '╰',
            _ if inside(-1, -1) => '╯',
            _ => continue,
        };
        canvas.buffer[at].set_char(symbol).set_style(styles.faint);
    }
}
