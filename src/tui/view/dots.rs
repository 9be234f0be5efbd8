//! From the dots of one character to its symbol and colours.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use ratatui::symbols::{braille::BRAILLE, pixel::OCTANTS};

use crate::theme::Shade;
use crate::tui::lens::{Part, Raster};
use crate::tui::palette::{Ink, Texture};

const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// By [`Texture`].
const BLOCKS: [char; 4] = ['█', '▒', '░', '·'];
const TILES: [char; 4] = ['⬢', '⬡', '⬡', '·'];

#[derive(Clone, Copy, Default)]
pub struct Dot {
    pub part: Part,
    pub shade: Option<Shade>,
    pub ink: Option<Ink>,
    pub is_on_grid: bool,
    pub is_selected: bool,
    pub is_cursor: bool,
}

impl Dot {
    pub fn is_alive(&self) -> bool {
        matches!(self.shade, Some(Shade::Alive(_)))
    }

    /// Part of a character cannot be textured, so there a trail is left out.
    pub fn colour(&self) -> Option<Color> {
        let is_trail = matches!(self.shade, Some(Shade::Trail(_)));
        self.ink.filter(|ink| ink.texture == Texture::Solid || !is_trail).map(|ink| ink.colour)
    }
}

/// Returns whether there was anything to draw.
pub fn draw(raster: Raster, dots: &[Dot], cell: &mut Cell) -> bool {
    let drawn = match raster {
        Raster::Letters => letter(dots[0]),
        Raster::Tiles => dots[0].ink.map(|ink| (TILES[ink.texture as usize], ink.colour)),
        Raster::Slopes => slope(dots[0], cell),
        Raster::Halves => halves(dots[0], dots[1], cell),
        Raster::Braille => eighths(dots, &BRAILLE),
        Raster::Octants => eighths(dots, &OCTANTS),
    };
    drawn.map(|(symbol, colour)| cell.set_char(symbol).set_fg(colour)).is_some()
}

fn letter(dot: Dot) -> Option<(char, Color)> {
    let symbol = match dot.shade? {
        Shade::Alive(_) => '*',
        Shade::Dying(_) => 'o',
        Shade::Trail(_) => '.',
    };
    Some((symbol, dot.ink?.colour))
}

fn slope(dot: Dot, cell: &mut Cell) -> Option<(char, Color)> {
    let ink = dot.ink?;
    let symbol = match dot.part {
        _ if ink.texture != Texture::Solid => BLOCKS[ink.texture as usize],
        Part::Roof(eighths) => RISING[usize::from(eighths)],
        Part::Keel(eighths) => {
            // Few fonts have blocks that hang from the top.
            cell.modifier |= Modifier::REVERSED;
            RISING[usize::from(8 - eighths)]
        }
        _ => BLOCKS[0],
    };
    Some((symbol, ink.colour))
}

fn halves(top: Dot, bottom: Dot, cell: &mut Cell) -> Option<(char, Color)> {
    if let Some(ink) = top.ink.filter(|&ink| bottom.ink == Some(ink)) {
        return Some((BLOCKS[ink.texture as usize], ink.colour));
    }
    match (top.colour(), bottom.colour()) {
        (Some(upper), Some(lower)) if upper == lower => Some(('█', upper)),
        // As a background, `Reset` is no longer the colour of text.
        (Some(upper), Some(Color::Reset)) => {
            cell.set_bg(upper);
            Some(('▄', Color::Reset))
        }
        (Some(upper), Some(lower)) => {
            cell.set_bg(lower);
            Some(('▀', upper))
        }
        (upper, lower) => upper.map(|colour| ('▀', colour)).or(lower.map(|colour| ('▄', colour))),
    }
}

/// Eight dots share a colour: that of the youngest live one. Trails would pass for cells.
fn eighths(dots: &[Dot], symbols: &[char; 256]) -> Option<(char, Color)> {
    let (mut bits, mut youngest) = (0, None);
    for (bit, dot) in dots.iter().enumerate() {
        let age = match dot.shade {
            Some(Shade::Alive(step)) => step,
            Some(Shade::Dying(step)) => Shade::LAST + 1 + step,
            Some(Shade::Trail(_)) | None => continue,
        };
        bits |= 1 << bit;
        youngest = youngest.filter(|&(least, _)| least <= age).or(Some((age, dot.ink?.colour)));
    }
    Some((symbols[bits], youngest?.1))
}
