//! `--size fit`: the grids that fill the window as it is at the start.

use anyhow::{Context, Result};

use super::event_loop::{NO_TERMINAL, variable};
use super::output::{CellOutput, Drawing};
use super::presentation::inside;
use super::terminal;
use crate::model::geometry::Size;
use crate::render::Glyphs;
use crate::sim::Boards;

pub fn boards_of_window(drawing: Drawing, is_bare: bool) -> Result<Boards> {
    let picture = inside(terminal::window().context(NO_TERMINAL)?.characters, is_bare);
    let characters = Size::new(picture.width.into(), picture.height.into()).max(Size::new(1, 1));
    // A letter cannot be halved, as a block can.
    let is_ascii = CellOutput::new(drawing, variable).glyphs == Glyphs::Ascii;
    Ok(Boards::filling(characters, if is_ascii { 1 } else { 2 }))
}
