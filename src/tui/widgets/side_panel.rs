//! The place beside the picture. A panel there goes by the action that opens it.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::context::Context;
use crate::tui::event::Event;
use crate::tui::keymap::{Action, Mode};

pub fn is_open(panel: Action, context: &Context) -> bool {
    context.presentation.side_panel == Some(panel)
}

/// Up and Down belong to a side panel, unless there is a cursor to move.
pub fn mode(panel: Action, context: &Context) -> Option<Mode> {
    (is_open(panel, context) && !context.is_editing).then_some(Mode::SidePanel)
}

/// Opens or closes a panel if the event asks for that, and returns whether it did.
pub fn toggles(panel: Action, event: &Event, context: &mut Context) -> bool {
    let was_open = is_open(panel, context);
    let is_asked = event.is(panel) || was_open && event.is(Action::Close);
    if is_asked {
        context.presentation.side_panel = if was_open { None } else { Some(panel) };
    }
    is_asked
}

/// A drag that has begun on the picture goes on over the panel.
pub fn takes(mouse: MouseEvent, context: &Context) -> bool {
    use MouseEventKind::*;
    let is_over_it =
        context.presentation.panes().side.contains(Position::new(mouse.column, mouse.row));
    is_over_it && !matches!(mouse.kind, Drag(_) | Up(_) | Moved)
}
