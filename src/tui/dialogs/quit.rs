//! The question before quitting with unsaved edits.

use crate::model::lattice::Lattice;
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::{Context, Request};
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Answer, Hint, Mode};
use crate::tui::view::Canvas;

pub struct Quit {
    /// The view that has unsaved edits.
    pub view: Lattice,
}

fn save_first(view: Lattice, context: &mut Context) {
    if view != context.lattice() {
        context.send(Intent::SwitchView);
    }
    context.send(Intent::GoToLastEdit);
    context.then(Action::SaveAndQuit);
}

impl Component for Quit {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Question)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::Choose(Answer::Yes)) => context.request(Request::Quit),
            Event::Action(Action::Choose(Answer::SaveFirst)) => save_first(self.view, context),
            Event::Action(Action::Choose(Answer::No) | Action::Close) => {}
            _ => return Handled::Yes,
        }
        context.close();
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let place =
            if self.view == canvas.context.lattice() { "This view" } else { "The other view" };
        let hints = [
            Hint::of(Action::Choose(Answer::Yes)).saying("quit"),
            Hint::of(Action::Choose(Answer::SaveFirst)),
            Hint::of(Action::Choose(Answer::No)).saying("stay"),
        ];
        canvas.draw_question("Quit?", &format!("{place} has unsaved edits."), &hints);
    }
}
