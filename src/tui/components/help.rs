//! The help, from the keymap.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Component, Event, Handled};
use crate::tui::app::Context;
use crate::tui::keymap::{Action, Mode, SECTIONS};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Scroll, closes_reading};

const WIDTH: u16 = 64;
const KEYS_WIDTH: usize = 22;

#[derive(Default)]
pub struct Help {
    /// `None` while it is closed.
    scroll: Option<Scroll>,
}

impl Component for Help {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.scroll.map(|_| Mode::Reading)
    }

    fn handle(&mut self, event: &Event, _: &mut Context) -> Handled {
        let Some(scroll) = &mut self.scroll else {
            if !event.is(Action::Help) {
                return Handled::No;
            }
            self.scroll = Some(Scroll::default());
            return Handled::Yes;
        };
        if scroll.takes(event) {
            return Handled::Yes;
        }
        let Some(handled) = closes_reading(event, Action::Help) else { return Handled::Yes };
        self.scroll = None;
        handled
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Some(scroll) = &mut self.scroll else { return };
        let mut lines = Vec::new();
        for section in SECTIONS {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(Line::from(section.title.bold()));
            for binding in section.bindings {
                let keys = binding.key_names();
                let gap = " ".repeat(KEYS_WIDTH.saturating_sub(keys.width()));
                let keys = Span::styled(keys + &gap, canvas.styles().lively);
                lines.push(Line::from(vec![keys, binding.help.into()]));
            }
        }
        scroll.draw_centred(canvas, "Keys", lines, WIDTH);
    }
}
