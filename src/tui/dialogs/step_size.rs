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
    pub fn new(context: &mut Context) -> Self {
        let mut prompt = Prompt::new(Action::StepSize, "");
        prompt.offer = (context.status().step > 1).then(|| "1".into());
        Self {
            prompt,
            period: None,
            search: context.start_on_world(JobKind::Background, find_period),
        }
    }
}

impl Component for StepSize {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Prompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match self.prompt.handle(event, context) {
            Response::Answer(typed) => match parse(&typed) {
                Ok(step) => {
                    context.send(Intent::SetStep(step));
                    context.close();
                }
                Err(problem) => self.prompt.refuse(&problem),
            },
            Response::Other(handled) => return handled,
        }
        Handled::Yes
    }

    fn update(&mut self, _: &mut Context) {
        if let Some(period) = self.search.take() {
            self.period = Some(period);
            self.prompt.offer.get_or_insert(period.to_string());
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
