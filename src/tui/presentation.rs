//! How the screen is divided and coloured, and whether the cells are text or pixels.

use ratatui::layout::Size;
use ratatui::widgets::Borders;

use super::keymap::Action;
use super::launch::Launch;
use super::output::CellOutput;
use super::panes::{self, Panes};
use super::styles::{Appearance, Inks, Styles};
use super::terminal::{Depth, Protocol};
use crate::model::geometry;
use crate::model::topology::Topology;
use crate::render::{Medium, ShadeTable, Surface, ViewSettings};
use crate::sim::Boards;

/// The choices that every drawing goes by.
pub struct Presentation {
    pub size: Size,
    pub output: CellOutput,
    /// The panel beside the picture, by the action that opens it. There is room for one.
    pub side_panel: Option<Action>,
    /// Whether the frame is hidden, and whether it was at the start, when the scale was chosen.
    pub is_bare: bool,
    started_bare: bool,
    /// Whether the grid is the board of its lattice, to which the frame gives way.
    has_board: bool,
    /// Whether each cell is to show its count of neighbours and its fate.
    pub is_explaining: bool,
    pub appearance: Appearance,
    pub styles: Styles,
    pub inks: Inks,
}

impl Presentation {
    pub fn new(launch: &Launch, size: Size, output: CellOutput, depth: Depth) -> Self {
        let has_pixels = matches!(output.medium(), Medium::Pixels { .. });
        let appearance =
            Appearance { theme: launch.theme, depth, colouring: launch.colouring, has_pixels };
        Self {
            size,
            output,
            side_panel: None,
            is_bare: launch.is_bare,
            started_bare: launch.is_bare,
            has_board: Boards::USUAL.has(launch.placed.pattern.topology),
            is_explaining: launch.is_explaining,
            appearance,
            styles: Styles::new(appearance),
            inks: Inks::new(appearance, &ShadeTable::new(&launch.placed.pattern.rule)),
        }
    }

    pub fn restyle(&mut self, appearance: Appearance, table: &ShadeTable) {
        self.appearance = appearance;
        self.styles = Styles::new(appearance);
        self.inks = Inks::new(appearance, table);
    }

    pub fn suit_grid(&mut self, grid: Topology) {
        self.has_board = Boards::USUAL.has(grid);
    }

    pub fn borders(&self) -> Borders {
        self.borders_unless(self.is_bare)
    }

    fn borders_unless(&self, is_bare: bool) -> Borders {
        match (is_bare, self.has_board) {
            (true, _) => Borders::NONE,
            (false, true) => panes::borders_around_board(self.size),
            (false, false) => Borders::ALL,
        }
    }

    pub fn panes(&self) -> Panes {
        let mut inside = panes::inside(self.borders(), self.size);
        // A sixel on the last row would scroll the screen.
        let sends_sixels =
            self.output.wants_pixels && self.output.protocol() == Some(Protocol::Sixel);
        if self.is_bare && sends_sixels {
            inside.height = inside.height.saturating_sub(1);
        }
        Panes::new(inside, self.side_panel.is_some())
    }

    pub fn view_settings(&self) -> ViewSettings {
        let medium = self.output.medium();
        let picture = self.panes().picture;
        let usual = Panes::new(
            panes::inside(self.borders_unless(self.started_bare), self.size),
            self.side_panel.is_some(),
        );
        // A panel that leaves too little room for the board covers some of it, and does not shrink it.
        let board_columns = usual.inside.width.min(geometry::Size::BOARD.width as u16);
        let columns = usual.picture.width.max(board_columns);
        ViewSettings {
            surface: Surface { medium, columns: picture.width, rows: picture.height },
            fitted_to: Surface { medium, columns, rows: usual.picture.height },
            wants_counts: self.is_explaining,
        }
    }
}
