//! Quitting, which asks first if there are unsaved edits.

use crate::model::lattice::Lattice;
use crate::sim::{Intent, JumpTarget};
use crate::tui::component::Component;
use crate::tui::context::{Context, Request};
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Choice, Hint, Mode};
use crate::tui::view::Canvas;

#[derive(Default)]
pub struct Quit {
    /// The view that has unsaved edits, while the question is open.
    asking_about: Option<Lattice>,
}

fn save_first(view: Lattice, context: &mut Context) {
    if view != context.lattice() {
        context.send(Intent::SwitchView);
    }
    context.send(Intent::GoTo(JumpTarget::LastEdit));
    context.then(Action::SaveAndQuit);
}

impl Component for Quit {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.asking_about.map(|_| Mode::Question)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let Some(view) = self.asking_about.take() else {
            if !event.is(Action::Quit) {
                return Handled::No;
            }
            self.asking_about = context.status().unsaved;
            if self.asking_about.is_none() {
                context.request(Request::Quit);
            }
            return Handled::Yes;
        };
        match event {
            Event::Action(Action::Choose(Choice::Yes)) => context.request(Request::Quit),
            Event::Action(Action::Choose(Choice::SaveFirst)) => save_first(view, context),
            Event::Action(Action::Choose(Choice::No) | Action::Close) => {}
            Event::Paste(_) => return Handled::No,
            Event::Action(_) | Event::Mouse(_) => self.asking_about = Some(view),
        }
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Some(view) = self.asking_about else { return };
        let place = if view == canvas.context.lattice() { "This view" } else { "The other view" };
        let hints = [
            Hint::of(Action::Choose(Choice::Yes)).saying("quit"),
            Hint::of(Action::Choose(Choice::SaveFirst)),
            Hint::of(Action::Choose(Choice::No)).saying("stay"),
        ];
        canvas.draw_question("Quit?", &format!("{place} has unsaved edits."), &hints);
    }
}
