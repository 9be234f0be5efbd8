//! How the screen is divided.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::{Block, Borders};

use crate::model::geometry;

/// A side panel takes this share of the width, within these bounds, but never over a half.
const SIDE_SHARE: u16 = 4;
const MIN_SIDE_WIDTH: u16 = 30;
const MAX_SIDE_WIDTH: u16 = 56;

/// The lines of the frame, without those whose room the classic board needs, at a cell to a
/// character or at several.
pub fn borders_around_board(screen: Size) -> Borders {
    let geometry::Size { width, height } = geometry::Size::BOARD;
    let rows = [1, 2, 4].map(|cells_to_a_row| height.div_ceil(cells_to_a_row));
    let columns = [1, 2].map(|cells_to_a_column| width.div_ceil(cells_to_a_column));
    let is_just_enough = |needed: &u64| (*needed..needed + 2).contains(&screen.width.into());
    let mut borders = Borders::BOTTOM;
    borders.set(Borders::TOP, !rows.contains(&screen.height.saturating_sub(1).into()));
    borders.set(Borders::LEFT | Borders::RIGHT, !columns.iter().any(is_just_enough));
    borders
}

/// What some lines of the frame leave of the screen.
pub fn inside(borders: Borders, screen: Size) -> Rect {
    let area = Block::new().borders(borders).inner(screen.into());
    if area.is_empty() { Rect::ZERO } else { area }
}

/// The areas within the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panes {
    /// All of it. Dialogs are laid over this.
    pub inside: Rect,
    /// Where the cells are drawn.
    pub picture: Rect,
    /// Beside that. It has no width unless a side panel is open.
    pub side: Rect,
}

impl Panes {
    pub fn new(inside: Rect, has_side_panel: bool) -> Self {
        let usual = (inside.width / SIDE_SHARE).clamp(MIN_SIDE_WIDTH, MAX_SIDE_WIDTH);
        let side_width = if has_side_panel { usual.min(inside.width / 2) } else { 0 };
        let picture = Rect { width: inside.width - side_width, ..inside };
        Self { inside, picture, side: Rect { x: picture.right(), width: side_width, ..inside } }
    }

    pub fn is_on_picture(self, mouse: MouseEvent) -> bool {
        self.picture.contains(Position::new(mouse.column, mouse.row))
    }

    /// The character of the picture that is nearest to the pointer, from the picture's corner.
    pub fn in_picture(self, mouse: MouseEvent) -> Position {
        let Rect { x, y, width, height } = self.picture;
        let column = mouse.column.saturating_sub(x).min(width.saturating_sub(1));
        let row = mouse.row.saturating_sub(y).min(height.saturating_sub(1));
        Position::new(column, row)
    }
}
