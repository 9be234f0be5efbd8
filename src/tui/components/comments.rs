//! A pattern's comments, beside it or in the information panel.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::sim::PatternId;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::styles::Styles;
use crate::tui::view::{Canvas, TRIM, wrapped};
use crate::tui::widgets::{Scroll, side_panel};

/// A file can have millions, and they are set afresh for each frame.
const MAX_COMMENTS: usize = 500;
/// A comment this long was broken to fit its file, and runs on in the next.
const BROKEN_LINE: usize = 55;

pub fn lines<'a>(
    mut comments: impl Iterator<Item = &'a str>,
    styles: &Styles,
    width: u16,
) -> Vec<Line<'static>> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut runs_on = false;
    for comment in comments.by_ref().take(MAX_COMMENTS) {
        let is_prose =
            comment.trim_start().starts_with(char::is_alphanumeric) && !comment.starts_with("  ");
        match paragraphs.last_mut() {
            Some(last) if runs_on && is_prose => *last = format!("{last} {}", comment.trim_start()),
            _ => paragraphs.push(comment.into()),
        }
        runs_on = (BROKEN_LINE..2 * BROKEN_LINE).contains(&comment.len());
    }
    let mut lines: Vec<_> =
        paragraphs.iter().flat_map(|text| wrapped(text, width, Style::new())).collect();
    if comments.next().is_some() {
        lines.extend(wrapped("`lifescope info` prints the rest.", width, styles.faint));
    }
    lines
}

pub struct Comments {
    scroll: Scroll,
    /// The pattern that they were scrolled for.
    pattern: PatternId,
}

impl Comments {
    pub fn new(context: &Context) -> Self {
        Self { scroll: Scroll::default(), pattern: context.status().timeline.id }
    }
}

impl Component for Comments {
    fn mode(&self, context: &Context) -> Option<Mode> {
        side_panel::mode(Action::Comments, context)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if side_panel::toggles(Action::Comments, event, context) {
            *self = Self::new(context);
            return Handled::Yes;
        }
        let is_for_it = match event {
            Event::Action(Action::Scroll(_)) => true,
            Event::Mouse(mouse) => side_panel::takes(*mouse, context),
            _ => false,
        };
        if !is_for_it || !side_panel::is_open(Action::Comments, context) {
            return Handled::No;
        }
        self.scroll.takes(event);
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        if self.pattern != context.status().timeline.id {
            *self = Self::new(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let context = canvas.context;
        if !side_panel::is_open(Action::Comments, context) {
            return;
        }
        let area = canvas.panes.side;
        let width = area.width.saturating_sub(TRIM);
        let faint = context.styles().faint;
        let mut all = Vec::new();
        if let Some(author) = context.status().about.author() {
            all.extend(wrapped(author, width, faint));
        }
        all.extend(lines(context.status().about.comments(), context.styles(), width));
        if all.is_empty() {
            all = wrapped("This pattern has no comments.", width, faint);
        }
        self.scroll.draw(canvas, "Comments", Hint::of(Action::Comments).saying("close"), all, area);
    }
}
