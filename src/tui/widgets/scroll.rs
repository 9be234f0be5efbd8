//! A text that may be longer than its box.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::view::{BORDER_ROWS, Canvas};

/// The rows that a notch of the wheel scrolls a text by.
const WHEEL_ROWS: isize = 3;

pub fn wheel_rows(mouse: MouseEvent) -> Option<isize> {
    match mouse.kind {
        MouseEventKind::ScrollUp => Some(-WHEEL_ROWS),
        MouseEventKind::ScrollDown => Some(WHEEL_ROWS),
        _ => None,
    }
}

/// How far it is scrolled, and how far it could be when it was last drawn.
#[derive(Clone, Copy, Default)]
pub struct Scroll {
    rows: usize,
    most: usize,
}

impl Scroll {
    /// Scrolls if the event asks for that, and returns whether it did.
    pub fn takes(&mut self, event: &Event) -> bool {
        let rows = match event {
            Event::Action(Action::Scroll(rows)) => Some(*rows),
            Event::Action(Action::Go { right: 0, down }) => Some(*down as isize),
            Event::Mouse(mouse) => wheel_rows(*mouse),
            _ => None,
        };
        self.rows = self.rows.saturating_add_signed(rows.unwrap_or(0)).min(self.most);
        rows.is_some()
    }

    /// Draws the lines in a box.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        close: Hint,
        mut lines: Vec<Line>,
        area: Rect,
    ) {
        self.most = lines.len().saturating_sub(area.height.saturating_sub(BORDER_ROWS).into());
        self.rows = self.rows.min(self.most);
        let hints = if self.most > 0 { vec![Hint::scrolling(), close] } else { vec![close] };
        let inside = canvas.draw_box(title, &hints, area);
        canvas.draw_lines(lines.split_off(self.rows), inside);
    }
}

/// A text that is only read closes at a click, and at any key that does not scroll it. That key
/// then acts as usual, unless it is Esc or the one that opened the text.
pub fn close_reading(event: &Event, opened_by: Action, context: &mut Context) -> Handled {
    let handled = match event {
        Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)) => Handled::Yes,
        Event::Mouse(_) => return Handled::Yes,
        _ if event.is(opened_by) || event.is(Action::Close) => Handled::Yes,
        _ => Handled::No,
    };
    context.close();
    handled
}
