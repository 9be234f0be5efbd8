//! A change of rule, which asks first if cells are in states that the new rule does not have.

use crate::model::number::counted;
use crate::rule::RuleSpec;
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::{Context, callback};
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::JobKind;
use crate::tui::keymap::{Action, Answer, Hint, Mode};
use crate::tui::message::Message;
use crate::tui::view::Canvas;

pub fn start(spec: RuleSpec, context: &mut Context) {
    context.task = context.start_on_world(JobKind::Task("changing the rule"), |snapshot, _| {
        let kept = spec.rule.adopt(&snapshot.pattern.cells, &snapshot.pattern.rule);
        let lost = snapshot.pattern.cells.population() - kept.population();
        Some(Ok(callback(move |context| match lost {
            0 => context.send(Intent::ChangeRule(spec)),
            _ => context.post(Message::ConfirmRule(spec, lost)),
        })))
    });
}

pub struct ConfirmRule {
    pub spec: RuleSpec,
    /// The cells that the rule has no state for.
    pub lost: u128,
}

impl Component for ConfirmRule {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Question)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::Choose(Answer::Yes)) => {
                context.send(Intent::ChangeRule(self.spec.clone()));
            }
            Event::Action(Action::Choose(Answer::No) | Action::Close) => {}
            _ => return Handled::Yes,
        }
        context.close();
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let lost = counted(self.lost, "cell");
        let text = format!("{} has no state for {lost}, which would go.", self.spec.rule);
        let hints = [
            Hint::of(Action::Choose(Answer::Yes)).saying("change it"),
            Hint::of(Action::Choose(Answer::No)).saying("keep the rule"),
        ];
        canvas.draw_question("Change the rule?", &text, &hints);
    }
}
