//! A pattern's comments, beside it.

use crate::sim::PatternId;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::view::{Canvas, TRIM, wrapped};
use crate::tui::widgets::{Scroll, caption_lines, comment_lines, side_panel};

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
        all.extend(comment_lines(context.status().about.comments(), context.styles(), width));
        all.extend(caption_lines(context.status(), context.styles(), width));
        if all.is_empty() {
            all = wrapped("This pattern has no comments.", width, faint);
        }
        self.scroll.draw(canvas, "Comments", Hint::of(Action::Comments).saying("close"), all, area);
    }
}
