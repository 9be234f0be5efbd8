//! The cells, and what is drawn among them: as text, or as an image.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::overlay::Overlay;
use super::{counts, glyphs, labels, marks, walls};
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::render::{
    Bitmap, Camera, GridLines, Palette, Scene, ShadeTable, Shades, Surface, rasterise,
};
use crate::rule::Rule;
use crate::tui::styles::Inks;
use crate::tui::terminal::{Image, TRANSPARENT};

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
    let explanation = picture.explanation.as_ref();
    let inspected = overlay.inspected.as_ref().filter(|_| explanation.is_some());
    if let Some(explanation) = explanation {
        counts::add_to_shades(&mut shades, explanation, &context.status().rule);
    }
    if let Some(editor) = editor {
        marks::add_to_shades(&mut shades, projection, editor, surface.is_pixels());
    }
    let lines =
        if editor.is_some() && explanation.is_none() { GridLines::Ruled } else { GridLines::Light };
    let mut bitmap = rasterise(projection, &shades, &picture.table, lines);
    let mut labels = labels::place(&overlay.labels, projection, &bitmap, area);
    labels.extend(labels::place_centred(&overlay.script_labels, projection, area));
    if surface.is_pixels() {
        if !presentation.is_bare {
            walls::draw_in_pixels(&mut bitmap, projection, context.status().topology);
        }
        if let Some(explanation) = explanation {
            counts::draw_in_pixels(&mut bitmap, projection, &shades, explanation, inspected);
        }
        if let Some(editor) = editor {
            marks::draw_in_pixels(&mut bitmap, projection, editor);
        }
        // A square grid has its outline, and needs no dark bars to set it off.
        let palette = match projection.lattice {
            Lattice::Square => presentation.inks.palette.clone().without_outside(),
            Lattice::Hex => presentation.inks.palette.clone(),
        };
        show_image(canvas, bitmap, palette, area);
    } else {
        glyphs::draw(canvas, &bitmap, projection, &picture.table, &presentation.inks, area);
        if !presentation.is_bare {
            walls::draw_in_text(canvas, &bitmap, projection, area);
        }
        if let Some(explanation) = explanation {
            counts::draw_in_text(canvas, projection, &shades, explanation, area);
        }
        if let Some(inspected) = inspected {
            counts::mark_in_text(canvas, projection, inspected, area);
        }
        if let Some(editor) = editor {
            marks::draw_in_text(canvas, projection, editor, area);
        }
    }
    for (line, place) in labels {
        canvas.draw_over_picture(line, place);
    }
}

/// Some cells, fitted to an area.
pub fn draw_thumbnail(canvas: &mut Canvas, cells: &Cells, rule: &Rule, inks: &Inks, area: Rect) {
    draw_area(canvas, cells, Area::of(rule.lattice(), cells), rule, inks, area);
}

/// A part of the world, fitted to an area.
pub fn draw_area(
    canvas: &mut Canvas,
    cells: &Cells,
    mut shown: Option<Area>,
    rule: &Rule,
    inks: &Inks,
    area: Rect,
) {
    if area.is_empty() {
        return;
    }
    let medium = canvas.context.frame().picture.camera.surface.medium;
    let surface = Surface { medium, columns: area.width, rows: area.height };
    // Pixels can afford a margin, which keeps one thumbnail from touching the next.
    if let (Some(shown), true) = (&mut shown, surface.is_pixels()) {
        shown.top -= 1;
        shown.bottom += 1;
    }
    let scene = Scene { grid: Topology::PLANE, cells: shown, action: shown };
    let projection = Camera::new(surface, rule.lattice(), scene).projection();
    let mut window = projection.window();
    window.add_cells(cells);
    let table = ShadeTable::new(rule);
    let shades = Shades::new(&window, &table, geometry::Rect::WORLD, None);
    let bitmap = rasterise(&projection, &shades, &table, GridLines::None);
    if surface.is_pixels() {
        show_image(canvas, bitmap, inks.palette.clone(), area);
    } else {
        glyphs::draw(canvas, &bitmap, &projection, &table, inks, area);
    }
}

fn show_image(canvas: &mut Canvas, bitmap: Bitmap, palette: Palette, area: Rect) {
    for at in area.positions() {
        canvas.buffer[at].set_char(' ').modifier = TRANSPARENT;
    }
    canvas.images.push(Image { area, bitmap, palette });
}
