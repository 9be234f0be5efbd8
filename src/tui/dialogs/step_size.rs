//! The prompt for the generations in a step. It offers the pattern's period, or once there is a
//! step size, the way back to single generations.

use anyhow::{Result, ensure};

use super::ask::{Ask, Offer};
use crate::analysis::{Catalogue, SearchLimit, outcome};
use crate::model::number::{grouped, parse_count};
use crate::sim::{Intent, Snapshot};
use crate::tui::context::Context;
use crate::tui::jobs::{JobKind, Scope};
use crate::tui::keymap::Action;
use crate::tui::widgets::{Prompt, PromptText};

pub fn prompt(context: &mut Context) -> Ask {
    let mut prompt = Prompt::new(Action::StepSize, "");
    prompt.offer = (context.status().step > 1).then(|| "1".into());
    let advice = "For n, b and play: 30, 1e6 or 2^10".into();
    let text = PromptText { title: "Generations in a step", verb: "set", advice };
    let search = context.start_on_world(JobKind::Background, find_period);
    Ask { prompt, text, act: set_step, search }
}

fn set_step(typed: &str, context: &mut Context) -> Result<()> {
    let step = parse_count(typed)?;
    ensure!(step > 0, "a step is at least 1 generation");
    context.send(Intent::SetStep(step));
    Ok(())
}

fn find_period(Snapshot { pattern, .. }: Snapshot, scope: &Scope<Offer>) -> Option<Offer> {
    let lease = scope.lease();
    let catalogue = &mut Catalogue::default();
    let outcome =
        outcome(&pattern, lease.options, SearchLimit::DEFAULT, catalogue, scope.stop()).ok()?;
    let period = outcome.period().filter(|&period| period > 1)?;
    let advice = format!("This pattern's period is {}; 1 shows every generation", grouped(period));
    Some(Offer { answer: period.to_string(), advice })
}
