//! What the components are offered.

use crossterm::event::{MouseEvent, MouseEventKind};

use super::keymap::Action;

/// Input whose turn has come.
pub enum Event {
    Action(Action),
    Mouse(MouseEvent),
    Paste(String),
}

impl Event {
    pub fn is(&self, action: Action) -> bool {
        matches!(self, Self::Action(own) if *own == action)
    }

    pub fn is_pointer_move(&self) -> bool {
        matches!(self, Self::Mouse(mouse) if mouse.kind == MouseEventKind::Moved)
    }
}

/// Whether an event is used up, or goes on to the components below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handled {
    Yes,
    No,
}
