//! What cells are drawn on, and the sizes that it can draw them at.

use crate::model::lattice::Lattice;
use crate::model::number::grouped;
use crate::model::window::Window;

/// A character of text is taken to be twice as tall as it is wide.
const CHARACTER_ASPECT: f64 = 2.0;
/// The rows of a honeycomb are this much closer than its tiles are wide: half the root of 3.
const HEX_ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// From this many pixels across, cells are a whole number of pixels, so that all look alike.
const MIN_WHOLE_PIXELS: f64 = 4.0;
const MAX_PIXELS_ACROSS: f64 = 128.0;
const MAX_COLUMNS_ACROSS: f64 = 8.0;
/// A hexagon of block characters has upright sides from this width, at which it takes three rows.
const UPRIGHT_HEXAGON_COLUMNS: f64 = 6.0;

/// The characters that draw cells as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// Blocks and hexagons, and braille when zoomed out.
    Mixed,
    Ascii,
    Blocks,
    Braille,
    /// As `Mixed`, with octants in place of braille.
    Octants,
}

/// Whether a surface is text or pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Text(Glyphs),
    /// With the pixels of one character.
    Pixels {
        character_width: u16,
        character_height: u16,
    },
}

/// A rectangle of characters. For an image file, a character is one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub medium: Medium,
    pub columns: u16,
    pub rows: u16,
}

/// How a character is divided into dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Raster {
    /// One ASCII letter to a block.
    Letters,
    /// One hexagon character to a block.
    Hexagons,
    /// Eight slices, one above another, for the slanted sides of large hexagons.
    Slices,
    Halves,
    Quadrants,
    Braille,
    Octants,
    Pixels {
        across: u16,
        down: u16,
    },
}

/// The size of a cell, in characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub columns: f64,
    pub rows: f64,
}

impl Zoom {
    /// A character to a cell, as on the classic board. Such cells are not square.
    pub const NARROW: Self = Self { columns: 1.0, rows: 1.0 };

    /// Four cells to a character, which are as narrow.
    pub const QUADRANT: Self = Self { columns: 0.5, rows: 0.5 };

    /// Orders zooms, from the farthest to the closest.
    pub fn area(self) -> f64 {
        self.columns * self.rows
    }
}

impl Raster {
    /// The dots across and down a character.
    pub fn dots(self) -> (usize, usize) {
        match self {
            Self::Letters | Self::Hexagons => (1, 1),
            Self::Slices => (1, 8),
            Self::Halves => (1, 2),
            Self::Quadrants => (2, 2),
            Self::Braille | Self::Octants => (2, 4),
            Self::Pixels { across, down } => (across.into(), down.into()),
        }
    }
}

impl Surface {
    pub fn image(width: u16, height: u16) -> Self {
        let medium = Medium::Pixels { character_width: 1, character_height: 1 };
        Self { medium, columns: width, rows: height }
    }

    pub fn is_pixels(self) -> bool {
        matches!(self.medium, Medium::Pixels { .. })
    }

    pub fn is_ascii(self) -> bool {
        self.medium == Medium::Text(Glyphs::Ascii)
    }

    pub fn has_quadrants(self) -> bool {
        matches!(self.medium, Medium::Text(Glyphs::Mixed | Glyphs::Octants))
    }

    /// The zoom at which a cell is so many columns wide, and has its true shape.
    pub fn zoom(self, lattice: Lattice, columns: f64) -> Zoom {
        let rows = match self.medium {
            Medium::Pixels { character_width, character_height } => {
                let shape = if lattice == Lattice::Hex { HEX_ROW_HEIGHT } else { 1.0 };
                columns * shape * f64::from(character_width) / f64::from(character_height)
            }
            // A letter cannot be halved.
            Medium::Text(Glyphs::Ascii) if lattice == Lattice::Square && columns <= 1.0 => columns,
            Medium::Text(_) => columns / CHARACTER_ASPECT,
        };
        Zoom { columns, rows }
    }

    /// The width, in columns, of the smallest cell that has a dot to itself.
    pub fn finest_dot(self, lattice: Lattice) -> f64 {
        match self.medium {
            Medium::Pixels { character_width, .. } if lattice == Lattice::Hex => {
                1.0 / HEX_ROW_HEIGHT / f64::from(character_width)
            }
            Medium::Pixels { character_width, .. } => 1.0 / f64::from(character_width),
            Medium::Text(Glyphs::Ascii) if lattice == Lattice::Hex => 2.0,
            Medium::Text(Glyphs::Ascii | Glyphs::Blocks) => 1.0,
            Medium::Text(_) => 0.5,
        }
    }

    /// The closest zoom that draws well, and whose cells are at most so many columns wide.
    pub fn snap(self, lattice: Lattice, columns: f64) -> Zoom {
        let dot = self.finest_dot(lattice);
        // A hair more, so that rounding errors do not lose a whole step.
        let roomy = columns * (1.0 + 1e-9);
        let multiple_of = |step: f64| (roomy / step).floor() * step;
        let snapped = match self.medium {
            Medium::Pixels { character_width, .. } => {
                let pixel = 1.0 / f64::from(character_width);
                if roomy >= MIN_WHOLE_PIXELS * pixel { multiple_of(pixel) } else { columns }
            }
            Medium::Text(Glyphs::Ascii) => roomy.log2().floor().exp2(),
            Medium::Text(_) if roomy < dot => columns,
            Medium::Text(_) if roomy < 1.0 => dot,
            // Odd rows start half a tile further right, so a tile is an even number of columns.
            Medium::Text(_) if lattice == Lattice::Hex && roomy >= 2.0 => multiple_of(2.0),
            Medium::Text(_) => multiple_of(1.0),
        };
        self.zoom(lattice, snapped.clamp(self.farthest(lattice), self.closest()))
    }

    fn closest(self) -> f64 {
        match self.medium {
            Medium::Pixels { character_width, .. } => {
                MAX_PIXELS_ACROSS / f64::from(character_width)
            }
            Medium::Text(Glyphs::Ascii) => MAX_COLUMNS_ACROSS / 2.0,
            Medium::Text(_) => MAX_COLUMNS_ACROSS,
        }
    }

    fn farthest(self, lattice: Lattice) -> f64 {
        self.finest_dot(lattice) / f64::from(Window::MAX_SHIFT).exp2()
    }

    /// The zooms that the keys step through, each twice the last, from the farthest.
    pub fn ladder(self, lattice: Lattice) -> Vec<Zoom> {
        let mut ladder = Vec::new();
        let mut columns = self.farthest(lattice);
        while columns <= self.closest() {
            ladder.push(self.snap(lattice, columns));
            columns *= 2.0;
        }
        if lattice == Lattice::Hex && !self.is_pixels() && !self.is_ascii() {
            ladder.insert(ladder.len() - 1, self.zoom(lattice, UPRIGHT_HEXAGON_COLUMNS));
        }
        ladder
    }

    pub fn raster(self, lattice: Lattice, zoom: Zoom) -> Raster {
        let glyphs = match self.medium {
            Medium::Pixels { character_width, character_height } => {
                return Raster::Pixels { across: character_width, down: character_height };
            }
            Medium::Text(glyphs) => glyphs,
        };
        let is_hex = lattice == Lattice::Hex;
        match glyphs {
            Glyphs::Ascii => Raster::Letters,
            Glyphs::Braille => Raster::Braille,
            _ if is_hex && zoom.columns > 2.0 => Raster::Slices,
            Glyphs::Blocks => Raster::Halves,
            _ if is_hex && zoom.columns == 2.0 => Raster::Hexagons,
            _ if zoom.columns >= 1.0 => Raster::Halves,
            _ if zoom == Zoom::QUADRANT => Raster::Quadrants,
            Glyphs::Mixed => Raster::Braille,
            Glyphs::Octants => Raster::Octants,
        }
    }

    /// A zoom as `4:1` or `1:16`: rows of text to rows of cells, or else pixels to cells.
    pub fn describe(self, zoom: Zoom) -> String {
        let scale = match self.medium {
            Medium::Pixels { character_width, .. } => zoom.columns * f64::from(character_width),
            Medium::Text(_) => zoom.rows,
        };
        let figure = |ratio: f64| match ratio {
            ..10.0 => ((ratio * 10.0).round() / 10.0).to_string(),
            ..10_000.0 => grouped(ratio.round() as u64),
            _ => format!("2^{}", ratio.log2().round()),
        };
        if scale >= 1.0 {
            format!("{}:1", figure(scale))
        } else {
            format!("1:{}", figure(scale.recip()))
        }
    }
}
