//! Getting to a generation: by a step, a step back or a jump.

use std::time::Instant;

use super::{Outdated, PROGRESS, PlayState, Worker};
use crate::model::topology::Topology;
use crate::render::Shade;
use crate::sim::protocol::{Intent, SeekProgress};
use crate::sim::session::Refusal;
use crate::sim::viewport::Change;
use crate::stop::Stop;

/// A small pattern runs this many generations before a jump's target one by one, so that its
/// cells arrive with their true ages.
const AGEING_RUN: u64 = Shade::AGES as u64;

/// The way to a generation.
#[derive(Clone, Copy)]
pub struct Seek {
    from: u64,
    target: u64,
    pub started: Instant,
    /// The edges at its start, which a way back keeps.
    grid: Topology,
    /// A jump shows the generations on its way. A step shows only where it ends.
    is_jump: bool,
    /// Where the run that ages the cells begins, until it has been reached.
    ageing_from: Option<u64>,
}

impl Worker {
    pub(super) fn step_back(&mut self, by: u64, is_jump: bool) -> Result<(), Refusal> {
        let now = self.session.world.generation();
        if now == self.session.timeline().first_generation() {
            self.play_state = PlayState::Paused;
            return Err(Refusal::FirstGeneration);
        }
        self.go_to(now.saturating_sub(by), is_jump)
    }

    pub(super) fn go_to(&mut self, target: u64, is_jump: bool) -> Result<(), Refusal> {
        self.play_state = PlayState::Paused;
        let first = self.session.timeline().first_generation();
        let now = self.session.world.generation();
        if target <= first && now == first {
            return Err(Refusal::FirstGeneration);
        }
        if target < now {
            // So that cancelling can come back here.
            self.session.add_waypoint();
        }
        self.start_seek(target.max(first), is_jump);
        Ok(())
    }

    pub(super) fn start_seek(&mut self, target: u64, is_jump: bool) {
        let from = self.session.world.generation();
        let earliest =
            if target < from { self.session.timeline().first_generation() } else { from };
        let is_plain_step = !is_jump && target > from;
        let ageing_from = if !is_plain_step && self.viewport.is_cheap_to_age(&mut self.session) {
            Some(target.saturating_sub(AGEING_RUN).max(earliest))
        } else {
            None
        };
        let started = self.clock.now();
        self.seek = Some(Seek {
            from,
            target,
            started,
            grid: self.session.world.topology(),
            is_jump,
            ageing_from,
        });
        self.next_progress = started + PROGRESS;
    }

    pub(super) fn continue_seek(&mut self, seek: Seek, interrupt: Stop) {
        let time = self.next_progress.saturating_duration_since(self.clock.now());
        match self.approach(seek, interrupt.or_after(time, self.clock)) {
            Ok(Some(change)) => {
                self.seek = None;
                if seek.target < seek.from
                    && let Err(refusal) = self.session.keep_edges(seek.grid)
                {
                    self.outbox.say(refusal.to_string());
                }
                self.observe(change);
            }
            Ok(None) if self.clock.now() < self.next_progress => {}
            Ok(None) => {
                self.next_progress = self.clock.now() + PROGRESS;
                self.outdated = self.outdated.max(Outdated::Progress);
                if seek.is_jump {
                    self.observe(Change::Jump);
                }
            }
            Err(refusal) => self.halt(&refusal),
        }
    }

    /// Returns what to tell the viewport, once the target is reached.
    fn approach(&mut self, seek: Seek, stop: Stop) -> Result<Option<Change>, Refusal> {
        let is_plain_step = !seek.is_jump && seek.target >= seek.from;
        let Some(ageing_from) = seek.ageing_from else {
            self.session.seek(seek.target, stop)?;
            if self.session.world.generation() != seek.target {
                return Ok(None);
            }
            return Ok(Some(if is_plain_step { Change::Step } else { Change::Jump }));
        };
        self.session.seek(ageing_from, stop)?;
        if self.session.world.generation() != ageing_from {
            return Ok(None);
        }
        if !self.viewport.is_cheap_to_age(&mut self.session) {
            self.seek = Some(Seek { ageing_from: None, ..seek });
            return Ok(None);
        }
        if ageing_from != seek.from {
            self.viewport.forget_ages();
        }
        for generation in ageing_from..seek.target {
            self.viewport.age(&self.session);
            self.session.seek(generation + 1, Stop::NEVER)?;
        }
        // A step back is a small move, for which the camera should not start afresh.
        Ok(Some(if seek.is_jump { Change::Arrival } else { Change::Step }))
    }

    pub(super) fn halt(&mut self, refusal: &Refusal) {
        self.seek = None;
        self.batch = None;
        self.play_state = PlayState::Paused;
        self.outbox.say(refusal.to_string());
        self.observe(Change::Jump);
    }

    /// A rewind that is given up goes back to where it started.
    pub(super) fn cancel(&mut self) {
        self.queue.retain(Intent::survives_cancelling);
        self.outdated = Outdated::Picture;
        let Some(seek) = self.seek.take() else { return };
        if seek.target < seek.from {
            self.start_seek(seek.from, true);
        } else {
            self.observe(Change::Jump);
        }
    }

    /// A rewind replays from an earlier generation, and so it too goes forward.
    pub(super) fn progress(&self, seek: Seek) -> SeekProgress {
        let first = if seek.target < seek.from {
            self.session.timeline().replay_start(seek.target).generation
        } else {
            seek.from
        };
        let done = self.session.world.generation().saturating_sub(first);
        let share = done as f64 / seek.target.saturating_sub(first).max(1) as f64;
        SeekProgress { target: seek.target, share: share.min(1.0) }
    }
}
