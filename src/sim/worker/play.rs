//! Playing: running the steps that are due, a frame's worth at a time.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::{FRAME, PROGRESS, PlayState, Worker};
use crate::sim::session::Refusal;
use crate::sim::timeline::Revision;
use crate::sim::viewport::Change;
use crate::stop::Stop;

/// The steps that playing has begun on and not finished.
#[derive(Clone, Copy)]
pub struct Batch {
    from: u64,
    pub target: u64,
    steps_asked: u64,
}

/// The generations at which the pattern's script stops, and starts again.
#[derive(Default)]
struct Cues {
    stop_at: Option<u64>,
    loop_at: Option<u64>,
}

impl Worker {
    /// At `max`, the engine has all of each frame's time that the picture leaves.
    pub(super) fn next_play(&self) -> Instant {
        self.pace.next_due().max(self.frame_started + FRAME)
    }

    pub(super) fn play(&mut self, interrupt: Stop) -> Result<(), Refusal> {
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
        let Cues { stop_at, loop_at } = self.cues_within(from + 1..=batch.target);
        let target = stop_at.into_iter().chain(loop_at).min().unwrap_or(batch.target);
        self.session.seek(target, stop)?;
        let reached = Some(self.session.world.generation());
        if reached == stop_at {
            self.stop_for_script();
            return Ok(());
        }
        if reached == loop_at {
            return self.loop_for_script();
        }
        let done = self.session.world.generation() - batch.from;
        if !done.is_multiple_of(self.step) {
            // Only whole steps are shown.
            let target = batch.from.saturating_add(done.next_multiple_of(self.step));
            self.batch = Some(Batch { target, ..batch });
            return Ok(());
        }
        self.pace.record(batch.steps_asked, done / self.step, self.clock.now());
        self.observe(Change::Play);
        let shown = &self.frame.status;
        if shown.population != self.session.world.population()
            || shown.bounds != self.viewport.bounds()
        {
            self.last_active = batch.from;
        }
        Ok(())
    }

    /// Pauses at the first generation that has the present cells, or as near to it as a search
    /// of a moment gets.
    pub(super) fn rest(&mut self, revision: Revision) -> Result<(), Refusal> {
        if !self.is_playing() || self.session.timeline().revision != revision {
            return Ok(());
        }
        self.play_state = PlayState::Resting;
        let end = self.session.world.pattern();
        let last_anchor = self.session.timeline().anchor_before(end.generation).generation;
        let (mut earliest, mut latest) =
            (self.last_active.clamp(last_anchor, end.generation), end.generation);
        let stop = Stop::NEVER.or_after(PROGRESS, self.clock);
        // So that the way back is short.
        self.session.add_waypoint();
        while earliest < latest {
            let middle = earliest.midpoint(latest);
            self.session.seek(middle, stop)?;
            if self.session.world.generation() != middle || stop.is_due() {
                break;
            } else if self.session.world.pattern().cells == end.cells {
                latest = middle;
            } else {
                earliest = middle + 1;
            }
        }
        self.start_seek(latest, false);
        Ok(())
    }

    /// Those that lie among some generations.
    fn cues_within(&self, generations: RangeInclusive<u64>) -> Cues {
        let Some(script) = self.session.world.about().script() else { return Cues::default() };
        let first = self.session.timeline().first_generation();
        let within = |elapsed: Option<u64>| {
            Some(first.saturating_add(elapsed?)).filter(|cue| generations.contains(cue))
        };
        Cues { stop_at: within(script.stop_after), loop_at: within(script.loop_after) }
    }

    fn stop_for_script(&mut self) {
        self.set_playing(false);
        self.outbox.say("the pattern's script stops here".into());
        self.observe(Change::Step);
    }

    fn loop_for_script(&mut self) -> Result<(), Refusal> {
        self.set_playing(true);
        let grid = self.session.world.topology();
        self.session.seek(self.session.timeline().first_generation(), Stop::NEVER)?;
        self.session.keep_edges(grid)?;
        self.observe(Change::Jump);
        Ok(())
    }
}
