//! How the screen is divided.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};

/// A side panel takes this share of the width, within these bounds, but never over a half.
const SIDE_SHARE: u16 = 4;
const MIN_SIDE_WIDTH: u16 = 30;
const MAX_SIDE_WIDTH: u16 = 56;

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
