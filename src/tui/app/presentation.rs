//! How the screen is divided and coloured, and whether the cells are text or pixels.

use ratatui::layout::Size;

use crate::render::{ShadeTable, Surface};
use crate::tui::keymap::Action;
use crate::tui::output::CellOutput;
use crate::tui::panes::Panes;
use crate::tui::styles::{Appearance, Inks, Styles};

/// The choices that every drawing goes by.
pub struct Presentation {
    pub size: Size,
    pub output: CellOutput,
    /// The panel beside the picture, by the action that opens it. There is room for one.
    pub side_panel: Option<Action>,
    pub appearance: Appearance,
    pub styles: Styles,
    pub inks: Inks,
}

impl Presentation {
    pub fn new(size: Size, output: CellOutput, appearance: Appearance, table: &ShadeTable) -> Self {
        let styles = Styles::new(appearance);
        let inks = Inks::new(appearance, table);
        Self { size, output, side_panel: None, appearance, styles, inks }
    }

    pub fn restyle(&mut self, appearance: Appearance, table: &ShadeTable) {
        self.appearance = appearance;
        self.styles = Styles::new(appearance);
        self.inks = Inks::new(appearance, table);
    }

    pub fn panes(&self) -> Panes {
        Panes::new(self.size, self.side_panel.is_some())
    }

    /// What the cameras have to draw on.
    pub fn surface(&self) -> Surface {
        let picture = self.panes().picture;
        Surface { medium: self.output.medium(), columns: picture.width, rows: picture.height }
    }
}
