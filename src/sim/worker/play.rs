//! Playing: running the steps that are due, a frame's worth at a time.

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

/// A generation at which the pattern's script acts, if playing gets there.
#[derive(Clone, Copy)]
struct Cue {
    generation: u64,
    kind: CueKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CueKind {
    Stop,
    Loop,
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
        let cue = self.next_cue(from).filter(|cue| cue.generation <= batch.target);
        let target = cue.map_or(batch.target, |cue| cue.generation);
        if let Err(refusal) = self.session.seek(target, stop) {
            self.halt(&refusal);
            return;
        }
        if let Some(cue) = cue.filter(|cue| cue.generation == self.session.world.generation()) {
            self.follow_cue(cue);
            return;
        }
        let done = self.session.world.generation() - batch.from;
        if !done.is_multiple_of(self.step) {
            // Only whole steps are shown.
            let target = batch.from.saturating_add(done.next_multiple_of(self.step));
            self.batch = Some(Batch { target, ..batch });
            return;
        }
        self.pace.record(batch.steps_asked, done / self.step, self.clock.now());
        self.observe(Change::Play);
        let shown = &self.frame.status;
        if shown.population != self.session.world.population()
            || shown.bounds != self.viewport.bounds()
        {
            self.last_active = batch.from;
        }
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

    /// The first that lies after a generation.
    fn next_cue(&self, after: u64) -> Option<Cue> {
        let script = self.session.world.about().script()?;
        let first = self.session.timeline().first_generation();
        let cue = |elapsed: u64, kind| Cue { generation: first.saturating_add(elapsed), kind };
        let stop = script.stop_after.map(|elapsed| cue(elapsed, CueKind::Stop));
        let restart = script.loop_after.map(|elapsed| cue(elapsed, CueKind::Loop));
        let ahead = [stop, restart].into_iter().flatten().filter(|cue| cue.generation > after);
        ahead.min_by_key(|cue| cue.generation)
    }

    fn follow_cue(&mut self, cue: Cue) {
        self.set_playing(cue.kind == CueKind::Loop);
        let first = self.session.timeline().first_generation();
        let grid = self.session.world.topology();
        match cue.kind {
            CueKind::Stop => {
                self.outbox.say("the pattern's script stops here".into());
                self.observe(Change::Step);
            }
            CueKind::Loop => match self
                .session
                .seek(first, Stop::NEVER)
                .and_then(|()| self.session.keep_edges(grid))
            {
                Ok(()) => self.observe(Change::Jump),
                Err(refusal) => self.halt(&refusal),
            },
        }
    }
}
