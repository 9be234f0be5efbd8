//! The outline of a finite grid, where the view reaches past it. Edges that join are dashed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::model::topology::{Join, Topology};
use crate::tui::lens::Projection;

pub fn draw(
    projection: &Projection,
    grid: Topology,
    style: Style,
    area: Rect,
    buffer: &mut Buffer,
) {
    if grid.is_plane() {
        return;
    }
    let extent = projection.pixels_of(grid.extent());
    let (across, down) = projection.zoom.raster.dots();
    let holds_grid = |x: i64, y: i64| {
        let corners = [(0, 0), (across - 1, 0), (0, down - 1), (across - 1, down - 1)];
        corners
            .iter()
            .any(|(dx, dy)| extent.contains(projection.pixel_at(x * across + dx, y * down + dy).0))
    };
    let (right, bottom) = (i64::from(area.width) - 1, i64::from(area.height) - 1);
    if [(0, 0), (right, 0), (0, bottom), (right, bottom)].iter().all(|&(x, y)| holds_grid(x, y)) {
        return;
    }
    let width = i64::from(area.width) + 2;
    let mut mask = Vec::new();
    for y in -1..=bottom + 1 {
        mask.extend((-1..=right + 1).map(|x| holds_grid(x, y)));
    }
    let (level, upright) = if grid.join() == Join::Walls { ('─', '│') } else { ('┄', '┆') };
    for at in area.positions() {
        let inside = |dx: i64, dy: i64| {
            mask[((i64::from(at.y - area.y) + 1 + dy) * width + i64::from(at.x - area.x) + 1 + dx)
                as usize]
        };
        let is_square = projection.lattice.shear() == 0;
        let symbol = match (inside(-1, 0) || inside(1, 0), inside(0, -1) || inside(0, 1)) {
            _ if inside(0, 0) || buffer[at].symbol() != " " => continue,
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
        buffer[at].set_char(symbol).set_style(style);
    }
}
