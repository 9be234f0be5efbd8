//! The cells, and over them the marks of editing: as text, or as an image.

use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::glyphs::{self, Brush};
use super::{Canvas, EditMarks, Overlay, labels};
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::{self, Point};
use crate::model::lattice::Lattice;
use crate::model::topology::{Join, Topology};
use crate::render::{
    Bitmap, Camera, DotRect, GridLines, Projection, Raster, Scene, Shade, ShadeTable, Shades,
    Surface, rasterise,
};
use crate::rule::Rule;
use crate::tui::styles::Inks;
use crate::tui::terminal::{Image, TRANSPARENT};

/// In pixels, a cursor smaller than this gets a ring of this size round it.
const MIN_CURSOR_PIXELS: i64 = 9;

pub fn draw_world(canvas: &mut Canvas, overlay: &Overlay) {
    let context = canvas.context;
    let presentation = &context.presentation;
    let picture = &context.frame().picture;
    let surface = picture.camera.surface;
    let area = Rect { width: surface.columns, height: surface.rows, ..canvas.panes.picture };
    // Just after a resize, the picture is still that of the old size.
    if area.is_empty() || area.intersection(canvas.buffer.area) != area {
        return;
    }
    let projection = &picture.projection;
    let editor = overlay.editing.as_ref().filter(|editor| editor.lattice == projection.lattice);
    let mut shades = picture.shades.simplified(presentation.appearance.colouring);
    if let Some(editor) = editor {
        add_marks(&mut shades, projection, editor, surface.is_pixels());
    }
    let lines = if editor.is_some() { GridLines::Ruled } else { GridLines::Light };
    let mut bitmap = rasterise(projection, &shades, &picture.table, lines);
    let labels = labels::place(&overlay.labels, projection, &bitmap, area);
    if surface.is_pixels() {
        outline_grid(&mut bitmap, projection, context.status().topology);
        if let Some(editor) = editor {
            outline_marks(&mut bitmap, projection, editor);
        }
        show_image(canvas, bitmap, &presentation.inks, area);
    } else {
        let brush = Brush {
            raster: projection.raster,
            is_far_out: projection.shift > 0,
            table: &picture.table,
            inks: &presentation.inks,
            styles: &presentation.styles,
        };
        glyphs::draw(&bitmap, &brush, area, canvas.buffer);
        draw_walls(canvas, &bitmap, projection, area);
        if let Some(editor) = editor {
            mark_text(canvas, projection, editor, area);
        }
    }
    for (line, place) in labels {
        canvas.draw_over_picture(line, place);
    }
}

/// Some cells, fitted to an area.
pub fn draw_thumbnail(canvas: &mut Canvas, cells: &Cells, rule: &Rule, inks: &Inks, area: Rect) {
    if area.is_empty() {
        return;
    }
    let medium = canvas.context.frame().picture.camera.surface.medium;
    let surface = Surface { medium, columns: area.width, rows: area.height };
    let mut all = Area::of(rule.lattice(), cells);
    // Pixels can afford a margin, which keeps one thumbnail from touching the next.
    if let (Some(all), true) = (&mut all, surface.is_pixels()) {
        all.top -= 1;
        all.bottom += 1;
    }
    let scene = Scene { grid: Topology::PLANE, cells: all, action: all };
    let projection = Camera::new(surface, rule.lattice(), scene).projection();
    let mut window = projection.window();
    window.add_cells(cells);
    let table = ShadeTable::new(rule);
    let shades = Shades::new(&window, &table, geometry::Rect::WORLD, None);
    let bitmap = rasterise(&projection, &shades, &table, GridLines::None);
    if surface.is_pixels() {
        show_image(canvas, bitmap, inks, area);
    } else {
        let brush = Brush {
            raster: projection.raster,
            is_far_out: projection.shift > 0,
            table: &table,
            inks,
            styles: canvas.styles(),
        };
        glyphs::draw(&bitmap, &brush, area, canvas.buffer);
    }
}

fn show_image(canvas: &mut Canvas, bitmap: Bitmap, inks: &Inks, area: Rect) {
    for at in area.positions() {
        canvas.buffer[at].set_char(' ').modifier = TRANSPARENT;
    }
    canvas.images.push(Image { area, bitmap, palette: inks.palette.clone() });
}

fn add_marks(shades: &mut Shades, projection: &Projection, editor: &EditMarks, is_pixels: bool) {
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
        let cursor =
            |shade: Shade| if shade.has_cells() { Shade::CURSOR_ON_CELL } else { Shade::CURSOR };
        shades.change_cell(editor.cursor, cursor);
    }
}

/// A rhombus of hexagons has no straight sides, and shows by its tone alone.
fn outline_grid(bitmap: &mut Bitmap, projection: &Projection, grid: Topology) {
    if !grid.is_plane() && projection.lattice == Lattice::Square {
        bitmap.outline(projection.dots_of_area(grid.extent().into()).grown(1), Shade::HEAVY_LINE);
    }
}

fn outline_marks(bitmap: &mut Bitmap, projection: &Projection, editor: &EditMarks) {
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
fn on_screen(characters: DotRect, area: Rect) -> Rect {
    let column = |at: i64| area.x + at.clamp(0, area.width.into()) as u16;
    let row = |at: i64| area.y + at.clamp(0, area.height.into()) as u16;
    let left = column(characters.left);
    let top = row(characters.top);
    Rect::new(left, top, column(characters.right) - left, row(characters.bottom) - top)
}

/// In text, the selection and the cursor take whole characters, so that they show at any zoom.
fn mark_text(canvas: &mut Canvas, projection: &Projection, editor: &EditMarks, area: Rect) {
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
    let is_alive = canvas.context.frame().picture.shades.of_cell(cursor).has_cells();
    let mut characters = projection.characters_of(projection.dots_of(cursor));
    let is_one_glyph = matches!(projection.raster, Raster::Letters | Raster::Hexagons);
    if is_one_glyph {
        characters =
            DotRect { right: characters.left + 1, bottom: characters.top + 1, ..characters };
    }
    for at in on_screen(characters, area).positions() {
        let cell = &mut canvas.buffer[at];
        cell.modifier = Modifier::empty();
        cell.set_style(styles.accent);
        if matches!(projection.raster, Raster::Halves | Raster::Slices) {
            cell.set_char(if is_alive { '▓' } else { '▒' });
        } else {
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

/// The outline of a finite grid, where the view reaches past it. Edges that join are dashed.
fn draw_walls(canvas: &mut Canvas, bitmap: &Bitmap, projection: &Projection, area: Rect) {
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
