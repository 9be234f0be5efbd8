//! What a selection holds, and what placing carried cells would leave.

use crate::analysis;
use crate::model::area::Area;
use crate::model::number::counted;
use crate::pattern::Pattern;
use crate::sim::{Edit, Moment};
use crate::tui::context::Context;
use crate::tui::jobs::{Job, JobKind, Scope};

/// What a forecast is about.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Selection(Area),
    Placing(Edit),
}

/// The words about a selection or carried cells, which are worked out once the user's hand rests.
#[derive(Default)]
pub struct Forecast {
    asked_of: Option<(Subject, Moment)>,
    text: Option<String>,
    job: Job<String>,
}

fn describe(subject: Subject, world: &Pattern, scope: &Scope<String>) -> anyhow::Result<String> {
    match subject {
        Subject::Selection(area) => {
            Ok(counted(world.rule.live_cells(&world.cells.within(area)).population(), "cell"))
        }
        Subject::Placing(edit) => {
            let placed = edit.apply(world, &mut 0)?;
            let lease = scope.lease();
            Ok(format!("here it {}", analysis::forecast(&placed, lease.options, scope.stop())?))
        }
    }
}

impl Forecast {
    /// `None` if there is nothing to tell of.
    pub fn text(&self) -> Option<&str> {
        self.asked_of.as_ref()?;
        Some(self.text.as_deref().unwrap_or("…"))
    }

    pub fn update(&mut self, subject: Option<Subject>, context: &mut Context) {
        let sample = &context.frame().sample;
        let wanted = subject.map(|subject| (subject, sample.moment));
        if wanted == self.asked_of {
            if let Some(text) = self.job.take() {
                self.text = Some(text);
            }
            return;
        }
        *self = Self::default();
        let is_resting = !context.has_waiting_input && sample.moment == context.status().moment;
        let Some((subject, moment)) = wanted.filter(|_| is_resting) else { return };
        self.asked_of = Some((subject.clone(), moment));
        let world = sample.pattern.clone();
        self.job = context.start(JobKind::Background, move |scope| {
            Some(describe(subject, &world, scope).unwrap_or_else(|error| error.to_string()))
        });
    }
}
