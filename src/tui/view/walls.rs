//! The edges of a finite grid.

use ratatui::layout::Rect;

use super::canvas::Canvas;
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
    let on_grid = characters_on_grid(bitmap, projection, area);
    let holds_grid = |column: i32, row: i32| {
        let width = i32::from(area.width);
        let is_in_area = (0..width).contains(&column) && (0..area.height.into()).contains(&row);
        is_in_area && on_grid[(row * width + column) as usize]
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

/// For each character of the area, row by row, whether it shows some of the grid.
fn characters_on_grid(bitmap: &Bitmap, projection: &Projection, area: Rect) -> Vec<bool> {
    let (across, down) = projection.raster.dots();
    let mut on_grid = vec![false; area.area() as usize];
    for (row, characters) in on_grid.chunks_mut(area.width.into()).enumerate() {
        for y in row * down..(row + 1) * down {
            for (is_on_grid, dots) in characters.iter_mut().zip(bitmap.row(y).chunks(across)) {
                *is_on_grid |= dots.iter().any(|&shade| Shade(shade) != Shade::OUTSIDE);
            }
        }
    }
    on_grid
}
