//! The prompt for the generations in a step. It offers the pattern's period, or once there is a
//! step size, the way back to single generations.

use anyhow::{Result, ensure};

use crate::analysis::{Catalogue, SearchLimit, outcome};
use crate::model::number::{grouped, parse_count};
use crate::sim::{Intent, Snapshot};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Mode};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Prompt, PromptText, Response};

#[derive(Default)]
pub struct StepSize {
    prompt: Prompt,
    period: Option<u64>,
    search: Job<u64>,
}

fn parse(typed: &str) -> Result<u64> {
    let step = parse_count(typed)?;
    ensure!(step > 0, "a step is at least 1 generation");
    Ok(step)
}

fn find_period(Snapshot { pattern, .. }: Snapshot, scope: &Scope<u64>) -> Option<u64> {
    let lease = scope.lease();
    let catalogue = &mut Catalogue::default();
    let outcome =
        outcome(&pattern, lease.options, SearchLimit::DEFAULT, catalogue, scope.stop()).ok()?;
    outcome.period().filter(|&period| period > 1)
}

impl StepSize {
    fn open(&mut self, context: &mut Context) {
        self.prompt.open("");
        self.period = None;
        if let (Some(reply), 2..) = (&mut self.prompt.reply, context.status().step) {
            reply.offer = Some("1".into());
        }
        self.search = context.start_on_world(JobKind::Background, find_period);
    }
}

impl Component for StepSize {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.prompt.is_open().then_some(Mode::Prompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match self.prompt.handle(event) {
            Response::Answer(typed) => match parse(&typed) {
                Ok(step) => context.send(Intent::SetStep(step)),
                Err(problem) => self.prompt.refuse(&typed, &problem),
            },
            Response::Other(_) if event.is(Action::StepSize) => self.open(context),
            Response::Other(handled) => return handled,
        }
        Handled::Yes
    }

    fn update(&mut self, _: &mut Context) {
        let Some(reply) = &mut self.prompt.reply else {
            self.search.cancel();
            return;
        };
        if let Some(period) = self.search.take() {
            self.period = Some(period);
            reply.offer.get_or_insert(period.to_string());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice = match self.period {
            Some(period) => {
                format!("This pattern's period is {}; 1 shows every generation", grouped(period))
            }
            None => "For n, b and play: 30, 1e6 or 2^10".into(),
        };
        let text = PromptText { title: "Generations in a step", verb: "set", advice: &advice };
        self.prompt.draw(canvas, &text, None);
    }
}
