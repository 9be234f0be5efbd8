//! A question about the running pattern that is asked again as it changes, on another thread.

use std::time::Duration;

use super::context::Context;
use super::jobs::{Job, JobKind, Scope};
use crate::analysis::Catalogue;
use crate::clock::Throttle;
use crate::engine::EngineOptions;
use crate::pattern::Pattern;
use crate::sim::{Moment, PatternId};
use crate::stop::Stop;

/// The work that answers the question.
pub type Question<T> = fn(&Pattern, EngineOptions, &mut Catalogue, Stop) -> T;

struct Finished<T> {
    answer: T,
    catalogue: Catalogue,
    cost: Duration,
}

/// It is about one pattern, and forgets all when another is shown.
pub struct Study<T> {
    question: Question<T>,
    /// Holds while the pattern moves.
    throttle: Throttle,
    pattern: PatternId,
    /// With the moment that it is true of.
    answer: Option<(Moment, T)>,
    asked_of: Option<Moment>,
    /// The objects met so far, which make the next answer quicker. The job has it while it runs.
    catalogue: Catalogue,
    job: Job<Finished<T>>,
}

impl<T: Send + 'static> Study<T> {
    pub fn new(question: Question<T>, throttle: Throttle, context: &Context) -> Self {
        Self {
            question,
            throttle,
            pattern: context.status().timeline.id,
            answer: None,
            asked_of: None,
            catalogue: Catalogue::default(),
            job: Job::default(),
        }
    }

    /// The latest answer, and the moment that it is true of.
    pub fn answer(&self) -> Option<(Moment, &T)> {
        self.answer.as_ref().map(|(moment, answer)| (*moment, answer))
    }

    /// Returns whether a new answer has come.
    pub fn take_answer(&mut self, context: &Context) -> bool {
        if self.pattern != context.status().timeline.id {
            *self = Self::new(self.question, self.throttle.rested(), context);
        }
        let (Some(finished), Some(moment)) = (self.job.take(), self.asked_of) else { return false };
        self.answer = Some((moment, finished.answer));
        self.catalogue = finished.catalogue;
        self.throttle.rest(context.clock().now(), finished.cost);
        true
    }

    /// Stops the work, which has to be done again if it is asked for again.
    pub fn cancel(&mut self) {
        if self.job.is_running() {
            self.job.cancel();
            self.asked_of = None;
        }
    }

    /// Asks about the frame's sample, unless that has been done or is not yet due.
    pub fn ask(&mut self, context: &mut Context) {
        let clock = context.clock();
        let frame = context.frame();
        let moment = frame.sample.moment;
        let is_moving = frame.status.is_playing || frame.progress.is_some();
        let is_resting = is_moving && !self.throttle.is_due(clock.now());
        let is_same_timeline = self.asked_of.is_some_and(|asked| asked.revision == moment.revision);
        let is_under_way = self.job.is_running() && is_same_timeline;
        let is_stale = moment.revision != frame.status.moment.revision;
        if self.asked_of == Some(moment) || is_resting || is_under_way || is_stale {
            return;
        }
        self.asked_of = Some(moment);
        let question = self.question;
        let pattern = frame.sample.pattern.clone();
        let mut catalogue = std::mem::take(&mut self.catalogue);
        let work = move |scope: &Scope<_>| {
            let started = clock.now();
            let lease = scope.lease();
            let answer = question(&pattern, lease.options, &mut catalogue, scope.stop());
            Some(Finished { answer, catalogue, cost: clock.since(started) })
        };
        self.job = context.start(JobKind::Background, work);
    }
}
