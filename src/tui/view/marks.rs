//! The editor's marks among the cells: the cursor, the selection and the carried cells.

use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::canvas::Canvas;
use super::overlay::EditMarks;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::render::{Bitmap, DotRect, Projection, Raster, Shade, Shades};

/// In pixels, a cursor smaller than this gets a ring of this size round it.
const MIN_CURSOR_PIXELS: i64 = 9;

pub fn add_to_shades(
    shades: &mut Shades,
    projection: &Projection,
    editor: &EditMarks,
    is_pixels: bool,
) {
    if let Some(carried) = &editor.carried {
        if let Some(lifted) = editor.lifted_from {
            shades
                .change_area(lifted, |shade| if shade.has_cells() { Shade::EMPTY } else { shade });
        }
        let mut window = projection.window_from(editor.cursor);
        window.add_cells(carried);
        shades.overlay(&window, Shade::CARRIED);
    } else if is_pixels {
        if let Some(area) = editor.selection {
            let is_free = |shade: Shade| !shade.has_cells() && shade != Shade::OUTSIDE;
            shades.change_area(area, |shade| if is_free(shade) { Shade::SELECTED } else { shade });
        }
        let cursor = |shade: Shade| match shade {
            Shade::UNBORN | Shade::SURVIVING | Shade::DOOMED => shade,
            _ if shade.has_cells() => Shade::CURSOR_ON_CELL,
            _ => Shade::CURSOR,
        };
        shades.change_cell(editor.cursor, cursor);
    }
}

pub fn draw_in_pixels(bitmap: &mut Bitmap, projection: &Projection, editor: &EditMarks) {
    if let (Some(area), Lattice::Square) = (editor.selection, editor.lattice) {
        let dots = projection.dots_of_area(area);
        bitmap.outline(
            DotRect { right: dots.right + 1, bottom: dots.bottom + 1, ..dots },
            Shade::CARRIED,
        );
    }
    let cursor = projection.dots_of(editor.cursor);
    if editor.carried.is_none() && cursor.width() < MIN_CURSOR_PIXELS {
        bitmap.outline(cursor.grown((MIN_CURSOR_PIXELS - cursor.width()) / 2 + 1), Shade::CARRIED);
    }
}

/// The part of some characters of the picture that is in view, on the screen.
pub fn on_screen(characters: DotRect, area: Rect) -> Rect {
    let column = |at: i64| area.x + at.clamp(0, area.width.into()) as u16;
    let row = |at: i64| area.y + at.clamp(0, area.height.into()) as u16;
    let left = column(characters.left);
    let top = row(characters.top);
    Rect::new(left, top, column(characters.right) - left, row(characters.bottom) - top)
}

/// In text, the selection and the cursor take whole characters, so that they show at any zoom.
pub fn draw_in_text(canvas: &mut Canvas, projection: &Projection, editor: &EditMarks, area: Rect) {
    let styles = canvas.styles();
    let is_blocks = matches!(projection.raster, Raster::Halves | Raster::Slices);
    let has_large_cells = projection.block_width >= projection.raster.dots().0 as f64;
    let cell_under =
        |at: Position| projection.cell_under((at.x - area.x).into(), (at.y - area.y).into());
    if let Some(selected) = editor.selection {
        let characters = projection.characters_of(projection.dots_of_area(selected));
        // The sides of a selection of hexagons zigzag.
        let is_zigzag = editor.lattice == Lattice::Hex && has_large_cells && projection.shift == 0;
        let candidates = if is_zigzag { characters.grown(4) } else { characters };
        for at in on_screen(candidates, area).positions() {
            let cell = &mut canvas.buffer[at];
            let has_own_background = Some(cell.bg) != styles.base.bg;
            if has_own_background || is_zigzag && !selected.contains(cell_under(at)) {
                continue;
            }
            if let Some(colour) = styles.selection {
                cell.set_bg(colour);
            } else if !is_blocks {
                cell.modifier |= Modifier::REVERSED;
            } else if [" ", "·", ":"].contains(&cell.symbol()) {
                cell.set_char('░').set_style(styles.faint);
            }
        }
    }
    if editor.carried.is_none() {
        mark_cursor(canvas, projection, editor.cursor, area);
    }
}

fn mark_cursor(canvas: &mut Canvas, projection: &Projection, cursor: Point, area: Rect) {
    let styles = canvas.styles();
    let picture = &canvas.context.frame().picture;
    let is_alive = picture.shades.of_cell(cursor).has_cells();
    let mut characters = projection.characters_of(projection.dots_of(cursor));
    if matches!(projection.raster, Raster::Hexagons | Raster::Slices) {
        bracket_tile(canvas, characters, area);
        return;
    }
    // The cell is marked as the one that is being explained.
    if picture.explanation.is_some() {
        return;
    }
    if projection.raster == Raster::Letters {
        characters =
            DotRect { right: characters.left + 1, bottom: characters.top + 1, ..characters };
    }
    for at in on_screen(characters, area).positions() {
        let cell = &mut canvas.buffer[at];
        cell.modifier = Modifier::empty();
        cell.set_style(styles.accent);
        if projection.raster == Raster::Halves {
            cell.set_char(if is_alive { '▓' } else { '▒' });
        } else {
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

/// Brackets stand in the gaps on both sides of a hexagon, and so leave it whole.
fn bracket_tile(canvas: &mut Canvas, tile: DotRect, area: Rect) {
    let style = canvas.styles().accent.bold().not_reversed();
    let tips = i64::from(tile.height() > 2);
    for (column, bracket) in [(tile.left - 1, '['), (tile.right - 1, ']')] {
        let side = DotRect {
            left: column,
            top: tile.top + tips,
            right: column + 1,
            bottom: tile.bottom - tips,
        };
        for at in on_screen(side, area).positions() {
            canvas.buffer[at].set_char(bracket).set_style(style);
        }
    }
}
