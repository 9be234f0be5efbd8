//! Panning and zooming, by key and by mouse.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::render::Move;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};

/// The characters that an arrow key, or a sideways notch of the wheel, pans by.
const PAN_COLUMNS: i32 = 4;
const PAN_ROWS: i32 = 2;

#[derive(Default)]
pub struct CameraControls {
    /// Where in the picture the pointer last was, while a button is held.
    dragged_from: Option<Position>,
    /// Whether the left button is held, and has not moved since it went down on the picture.
    is_clicking: bool,
}

fn pan(right: i32, down: i32) -> Move {
    Move::Pan { right: right * PAN_COLUMNS, down: down * PAN_ROWS }
}

impl CameraControls {
    /// Whoever clicks on a cell outside the editor most likely wants to draw.
    fn advise_on_click(&mut self, mouse: MouseEvent, context: &mut Context) {
        if self.is_clicking && matches!(mouse.kind, MouseEventKind::Up(_)) {
            context.say(format!("to draw, press {} and click", Hint::of(Action::ToggleEdit).keys));
        }
        self.is_clicking = mouse.kind == MouseEventKind::Down(MouseButton::Left)
            && context.presentation.panes().is_on_picture(mouse);
    }

    fn move_of_mouse(&mut self, mouse: MouseEvent, context: &Context) -> Option<Move> {
        let panes = context.presentation.panes();
        let at = panes.in_picture(mouse);
        match mouse.kind {
            MouseEventKind::ScrollUp => return Some(Move::ZoomIn(Some(at.into()))),
            MouseEventKind::ScrollDown => return Some(Move::ZoomOut(Some(at.into()))),
            MouseEventKind::ScrollLeft => return Some(pan(-1, 0)),
            MouseEventKind::ScrollRight => return Some(pan(1, 0)),
            MouseEventKind::Drag(_) => {
                let from = self.dragged_from?;
                self.dragged_from = Some(at);
                let right = i32::from(from.x) - i32::from(at.x);
                let down = i32::from(from.y) - i32::from(at.y);
                return Some(Move::Drag { right, down });
            }
            MouseEventKind::Down(_) if panes.is_on_picture(mouse) => self.dragged_from = Some(at),
            MouseEventKind::Down(_) | MouseEventKind::Up(_) => self.dragged_from = None,
            MouseEventKind::Moved => {}
        }
        None
    }
}

impl Component for CameraControls {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let by = match event {
            Event::Action(Action::Go { right, down }) => Some(pan(*right, *down)),
            Event::Action(Action::ZoomIn) => Some(Move::ZoomIn(None)),
            Event::Action(Action::ZoomOut) => Some(Move::ZoomOut(None)),
            Event::Action(Action::Fit) => Some(Move::Fit),
            Event::Action(Action::Follow) => Some(Move::Follow),
            Event::Mouse(mouse) => {
                self.advise_on_click(*mouse, context);
                self.move_of_mouse(*mouse, context)
            }
            _ => None,
        };
        let Some(by) = by else { return Handled::No };
        context.move_camera(by);
        Handled::Yes
    }
}
