//! Which pixel lies under each dot of the viewport.

use ratatui::layout::{Position, Size};

use super::camera::UNIT;
use super::{Camera, Raster, Zoom};
use crate::model::geometry::{Point, Rect};
use crate::model::lattice::Lattice;
use crate::model::window::Window;
use crate::picture::Hexagon;

/// Where in its pixel a dot lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    Middle,
    #[default]
    Body,
    /// A hexagon's upper and lower sides, which cover so many eighths of the dot.
    Roof(u8),
    Keel(u8),
    /// Between large cells.
    Gap,
}

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub lattice: Lattice,
    pub zoom: Zoom,
    viewport: Size,
    /// A pixel near the corner. Its row is even, so that row parity comes from the world.
    origin: Point,
    /// The dots from there to the viewport's corner.
    left: i64,
    top: i64,
    is_large: bool,
}

impl Projection {
    pub fn of(camera: &Camera) -> Self {
        let Camera { lattice, viewport, zoom, centre, .. } = *camera;
        let (dots_across, dots_down) = zoom.raster.dots();
        // Far out, pixels are aligned to the quadtree, and a hex pixel leans to the left.
        let lean = lattice.shear() * UNIT / 2;
        let (column, row) =
            (((centre.0 + lean) >> zoom.shift) - lean, ((centre.1 - UNIT) >> zoom.shift) + UNIT);
        let corner = |middle: i128, of_pixel: i64, of_character: i64, characters: u16| {
            // A cell that fills whole characters starts at the start of one.
            let snap = i128::from(if of_pixel % of_character == 0 { of_character } else { 1 });
            let corner = middle * i128::from(of_pixel)
                - i128::from(of_character * i64::from(characters)) * UNIT;
            (corner + snap * UNIT).div_euclid(2 * snap * UNIT) * snap
        };
        let left = corner(column, zoom.across, dots_across, viewport.width);
        let top = corner(2 * row, zoom.down, dots_down, viewport.height);
        let (across, down) = (i128::from(zoom.across), i128::from(zoom.down));
        let (x, y) = (left.div_euclid(across), top.div_euclid(down) & !1);
        let origin = Point::new(lattice.x_at(2 * x, y) as i64, y as i64);
        let (left, top) = ((left - x * across) as i64, (top - y * down) as i64);
        Self { lattice, zoom, viewport, origin, left, top, is_large: zoom.is_large() }
    }

    /// A blank window that covers the viewport.
    pub fn window(&self) -> Window {
        self.window_from(Point::ORIGIN)
    }

    /// The same, for cells whose origin is to appear at a pixel.
    pub fn window_from(&self, pixel: Point) -> Window {
        let (dots_across, dots_down) = self.zoom.raster.dots();
        let rows = i64::from(self.viewport.height) * dots_down / self.zoom.down + 5;
        let columns = i64::from(self.viewport.width) * dots_across / self.zoom.across + 4;
        let lean = self.lattice.shear() as i64 * (rows / 2 + 1);
        let corner = self.origin.offset(-1 - pixel.x, -1 - pixel.y);
        Window::new(corner, (columns + lean) as usize, rows as usize, self.zoom.shift)
    }

    /// The pixel under a dot, counted from the viewport's corner.
    #[inline(always)]
    pub fn pixel_at(&self, x: i64, y: i64) -> (Point, Part) {
        let Zoom { raster, across, down, .. } = self.zoom;
        let (x, y) = (self.left + x, self.top + y);
        let shear = self.lattice.shear() as i64;
        if (across, down) == (1, 1) {
            return (self.origin.offset(x + ((shear * y) >> 1), y), Part::Middle);
        }
        let is_one_glyph = matches!(raster, Raster::Letters | Raster::Tiles);
        if self.is_large && raster == Raster::Braille && self.lattice == Lattice::Hex {
            return self.hexagon_at(x, y);
        }
        let row = y >> down.trailing_zeros();
        let x = x + ((shear * row * across) >> 1);
        let within = (x & (across - 1), y & (down - 1));
        let part = match within {
            (0, 0) if is_one_glyph => Part::Middle,
            _ if is_one_glyph => Part::Gap,
            _ if raster == Raster::Slopes => self.slope_at(within),
            (x, y) if self.is_large && (x == across - 1 || y == down - 1) => Part::Gap,
            _ if within == ((across - 1) / 2, (down - 1) / 2) => Part::Middle,
            _ => Part::Body,
        };
        (self.origin.offset(x >> across.trailing_zeros(), row), part)
    }

    /// The last column is a gap, and the hexagon's sides are half as tall as its middle.
    fn slope_at(&self, (x, y): (i64, i64)) -> Part {
        let (width, half_height) = (self.zoom.across - 1, self.zoom.down / 2);
        let reach = 8 * half_height * (width - (x - width / 2).abs()) / width;
        let rows_out = if y < half_height { half_height - 1 - y } else { y - half_height };
        match reach - 8 * rows_out {
            eighths if eighths <= 0 || x == width => Part::Gap,
            8.. if (x, y) == (width / 2, half_height) => Part::Middle,
            8.. => Part::Body,
            eighths if y < half_height => Part::Roof(eighths as u8),
            eighths => Part::Keel(eighths as u8),
        }
    }

    fn hexagon_at(&self, x: i64, y: i64) -> (Point, Part) {
        let Zoom { across, down, .. } = self.zoom;
        // A dot's right edge stands for it, so that a hexagon's tip is one dot wide.
        let tile =
            Hexagon::at(2.0 * (x + 1) as f32 / across as f32, (y as f32 + 0.5) / down as f32);
        let part = match (x - tile.column * across / 2, y - tile.row * down) {
            _ if tile.distance > 1.0 - 0.9 / across as f32 => Part::Gap,
            within if within == ((across - 1) / 2, (down - 1) / 2) => Part::Middle,
            _ => Part::Body,
        };
        (self.origin.offset((tile.column + tile.row) >> 1, tile.row), part)
    }

    /// The pixels that hold a rectangle of cells.
    pub fn pixels_of(&self, cells: Rect) -> Rect {
        let pixel = |x, y| Rect::at(Window::pixel_of(Point::new(x, y), self.zoom.shift));
        pixel(cells.left, cells.top).union(pixel(cells.right, cells.bottom))
    }

    /// The cell under a character of the viewport, or beyond it.
    pub fn cell_at(&self, x: i64, y: i64) -> Point {
        let (dots_across, dots_down) = self.zoom.raster.dots();
        Window::cell_of(self.pixel_at(x * dots_across, y * dots_down).0, self.zoom.shift)
    }

    /// The characters, across and down, from a cell's first to its last.
    fn characters_of(&self, cell: Point) -> [(i128, i128); 2] {
        let Zoom { raster, across, down, shift } = self.zoom;
        let pixel = Window::pixel_of(cell, shift);
        let x = ((self.lattice.column(pixel) - self.lattice.column(self.origin))
            * i128::from(across)
            + 1)
            >> 1;
        let y = (i128::from(pixel.y) - i128::from(self.origin.y)) * i128::from(down);
        let span = |dot: i128, of_pixel: i64, of_character: i64| {
            [dot, dot + i128::from(of_pixel) - 1]
                .map(|dot| dot.div_euclid(of_character.into()))
                .into()
        };
        [
            span(x - i128::from(self.left), across, raster.dots().0),
            span(y - i128::from(self.top), down, raster.dots().1),
        ]
    }

    /// The characters by which a cell lies beyond the viewport, to the right and down.
    pub fn overhang(&self, cell: Point) -> (i128, i128) {
        let beyond = |(first, last): (i128, i128), size: u16| {
            (last + 1 - i128::from(size)).max(0).min(first)
        };
        let [across, down] = self.characters_of(cell);
        (beyond(across, self.viewport.width), beyond(down, self.viewport.height))
    }

    /// The middle character of a cell that is in view.
    pub fn position_of(&self, cell: Point) -> Option<Position> {
        let [x, y] =
            self.characters_of(cell).map(|(first, last)| u16::try_from((first + last) / 2).ok());
        Some(Position::new(x?, y?))
            .filter(|at| at.x < self.viewport.width && at.y < self.viewport.height)
    }
}
