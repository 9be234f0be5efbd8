//! Sizes an image to an area of the world, and draws generations on it.

use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Rect;
use crate::pattern::Pattern;
use crate::render::{
    Ages, Bitmap, Colouring, GridLines, Meaning, Palette, Projection, Shade, ShadeTable, Shades,
    Surface, Viewpoint, rasterise,
};
use crate::theme::Theme;

/// The longest side that an image aims for, in pixels.
const USUAL_SIDE: f64 = 1024.0;
/// The longest side before cells have to share pixels, without and with a chosen cell size.
const MAX_SIDE: f64 = 2048.0;
const MAX_CHOSEN_SIDE: f64 = 8192.0;

/// The user's choices for a picture.
#[derive(Clone, Copy)]
pub struct PictureStyle {
    pub theme: &'static Theme,
    /// Pixels across a cell. `None` suits the image to the pattern.
    pub cell_size: Option<u32>,
}

/// An image of a fixed size and place, on which any generation of one world can be drawn.
pub struct PictureLayout {
    pub width: u16,
    pub height: u16,
    pub area: Area,
    pub palette: Palette,
    /// Set if cells had to be drawn smaller than was asked.
    pub warning: Option<String>,
    projection: Projection,
    table: ShadeTable,
    grid: Rect,
}

impl PictureLayout {
    /// Unless the style says otherwise, cells are `usual_cell_size` pixels across if they fit.
    pub fn new(area: Area, pattern: &Pattern, style: PictureStyle, usual_cell_size: u32) -> Self {
        let lattice = area.lattice;
        let cell_widths_across = area.columns() as f64 / 2.0;
        let cell_widths_down = area.rows() as f64 * Surface::image(1, 1).zoom(lattice, 1.0).rows;
        let cell_size =
            choose_cell_size(cell_widths_across.max(cell_widths_down), style, usual_cell_size);
        let width = pixels(cell_widths_across, cell_size) as u16;
        let height = pixels(cell_widths_down, cell_size) as u16;

        let surface = Surface::image(width, height);
        let view = Viewpoint::centred_on(area, surface.zoom(lattice, cell_size));
        let table = ShadeTable::new(&pattern.rule);
        let warning = match style.cell_size {
            Some(asked) if f64::from(asked) > cell_size => Some(format!(
                "cells of {asked} pixels would pass the limit of {MAX_CHOSEN_SIDE} a side, so the \
                 image is scaled to {width}×{height}"
            )),
            _ => None,
        };
        Self {
            width,
            height,
            area,
            palette: Palette::new(style.theme, &table, Colouring::Age),
            warning,
            projection: Projection::new(surface, lattice, view),
            table,
            grid: pattern.topology.extent(),
        }
    }

    /// Whether each cell has pixels of its own, and so can show its age.
    pub fn shows_single_cells(&self) -> bool {
        self.projection.shift == 0
    }

    pub fn draw(&self, cells: &Cells, ages: Option<&Ages>) -> Bitmap {
        let mut window = self.projection.window();
        window.add_cells(cells);
        let mut shades = Shades::new(&window, &self.table, self.grid, ages);
        if ages.is_some() {
            // Trails are not shown, and as they faded they would triple the size of a GIF.
            shades.change_area(self.area, |shade| match self.table.meaning(shade) {
                Meaning::Trail { .. } => Shade::EMPTY,
                _ => shade,
            });
        }
        rasterise(&self.projection, &shades, &self.table, GridLines::Light)
    }
}

/// In pixels: a whole number, or else 1 over a power of two. `side` is the image's longer one, in
/// widths of a cell.
fn choose_cell_size(side: f64, style: PictureStyle, usual_cell_size: u32) -> f64 {
    let (aim, limit) = match style.cell_size {
        Some(_) => (MAX_CHOSEN_SIDE, MAX_CHOSEN_SIDE),
        None => (USUAL_SIDE, MAX_SIDE),
    };
    let wanted = f64::from(style.cell_size.unwrap_or(usual_cell_size));
    let mut cell_size = wanted.min((aim / side).floor()).max(1.0);
    while pixels(side, cell_size) > limit {
        cell_size /= 2.0;
    }
    cell_size
}

/// The pixels of a side that is so many cell widths long.
fn pixels(side: f64, cell_size: f64) -> f64 {
    // Where cells share pixels, the outermost ones may fall in a pixel past each end.
    let slack = if cell_size < 1.0 { 2.0 } else { 0.0 };
    (side * cell_size).ceil() + slack
}
