//! Playing: running the steps that are due, a frame's worth at a time.

use std::time::Instant;

use super::{FRAME, Worker};
use crate::engine::Stop;
use crate::sim::viewport::Change;

/// The steps that playing has begun on and not finished.
#[derive(Clone, Copy)]
pub struct Batch {
    from: u64,
    pub target: u64,
    steps_asked: u64,
}

impl Worker {
    /// At `max`, the engine has all of each frame's time that the picture leaves.
    pub(super) fn next_play(&self) -> Instant {
        self.pace.next_due().max(self.frame_started + FRAME)
    }

    pub(super) fn play(&mut self, interrupt: Stop) {
        let now = self.clock.now();
        let from = self.session.world.generation();
        let batch = self.batch.take().unwrap_or_else(|| {
            let steps_asked = self.pace.due(now);
            let target = from.saturating_add(steps_asked.saturating_mul(self.step));
            Batch { from, target, steps_asked }
        });
        self.frame_started = now;
        // However slow the picture is, the engine has some of the time.
        let time = FRAME.saturating_sub(self.picture_cost).max(FRAME / 2);
        let stop = interrupt.or_after(time, self.clock);
        if let Err(refusal) = self.session.seek(batch.target, stop) {
            self.halt(&refusal);
            return;
        }
        let done = self.session.world.generation() - batch.from;
        if !done.is_multiple_of(self.step) {
            // Only whole steps are shown.
            let target = batch.from.saturating_add(done.next_multiple_of(self.step));
            self.batch = Some(Batch { target, ..batch });
            return;
        }
        self.pace.record(batch.steps_asked, done / self.step);
        self.observe(Change::Play);
    }
}
