//! A change of rule, which asks first if cells are in states that the new rule does not have.

use crate::model::number::counted;
use crate::rule::RuleSpec;
use crate::sim::{Intent, Snapshot};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Answer, Hint, Mode};
use crate::tui::view::Canvas;

/// Each knows, or finds out, how many cells would be lost.
enum Stage {
    Counting(Job<u128>),
    Asking(u128),
}

pub struct ChangeRule {
    spec: RuleSpec,
    stage: Stage,
}

impl ChangeRule {
    pub fn new(spec: RuleSpec, context: &mut Context) -> Self {
        let rule = spec.rule.clone();
        let count = move |Snapshot { pattern, .. }, _: &Scope<_>| {
            Some(
                pattern.cells.population() - rule.adopt(&pattern.cells, &pattern.rule).population(),
            )
        };
        let job = context.start_on_world(JobKind::Task("changing the rule"), count);
        Self { spec, stage: Stage::Counting(job) }
    }

    fn go_ahead(&self, context: &mut Context) {
        context.send(Intent::ChangeRule(self.spec.clone()));
        context.close();
    }
}

impl Component for ChangeRule {
    fn mode(&self, _: &Context) -> Option<Mode> {
        matches!(self.stage, Stage::Asking(_)).then_some(Mode::Question)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match (&self.stage, event) {
            (Stage::Counting(_), _) => return Handled::No,
            (_, Event::Action(Action::Choose(Answer::Yes))) => self.go_ahead(context),
            (_, Event::Action(Action::Choose(Answer::No) | Action::Close)) => context.close(),
            _ => {}
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        let Stage::Counting(job) = &mut self.stage else { return };
        match job.take() {
            Some(0) => self.go_ahead(context),
            Some(lost) => self.stage = Stage::Asking(lost),
            None if job.is_running() => {}
            None => context.close(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Stage::Asking(lost) = self.stage else { return };
        let text = format!(
            "{} has no state for {}, which would go.",
            self.spec.rule,
            counted(lost, "cell")
        );
        let hints = [
            Hint::of(Action::Choose(Answer::Yes)).saying("change it"),
            Hint::of(Action::Choose(Answer::No)).saying("keep the rule"),
        ];
        canvas.draw_question("Change the rule?", &text, &hints);
    }
}
