//! `--size fit`: the grids that fill the window.

use anyhow::{Context, Result};
use ratatui::widgets::Borders;

use super::output::{CellOutput, Drawing};
use super::panes;
use super::terminal::{self, NO_TERMINAL, variable};
use crate::model::geometry::Size;
use crate::render::Glyphs;
use crate::sim::Boards;

pub fn boards_filling(screen: ratatui::layout::Size, is_bare: bool, glyphs: Glyphs) -> Boards {
    let picture = panes::inside(if is_bare { Borders::NONE } else { Borders::ALL }, screen);
    let characters = Size::new(picture.width.into(), picture.height.into()).max(Size::new(1, 1));
    // A letter cannot be halved, as a block can.
    Boards::filling(characters, if glyphs == Glyphs::Ascii { 1 } else { 2 })
}

/// Before the viewer has started.
pub fn boards_of_window(drawing: Drawing, is_bare: bool) -> Result<Boards> {
    let screen = terminal::window().context(NO_TERMINAL)?.characters;
    Ok(boards_filling(screen, is_bare, CellOutput::new(drawing, variable).glyphs))
}
