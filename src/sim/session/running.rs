//! Takes the session's world to any generation: from the nearest anchor or waypoint, on the engine
//! that suits it, and within the memory.

use std::sync::Arc;
use std::time::Duration;

use super::{Refusal, Session};
use crate::clock::Throttle;
use crate::engine::{EngineKind, EngineOptions, Halt, StartError};
use crate::memory_plan::MemoryPlan;
use crate::pattern::Pattern;
use crate::sim::edit::with_changes;
use crate::sim::protocol::Moment;
use crate::stop::Stop;

/// A waypoint is due after stepping for 30 times what the last one cost, and at least 20 ms.
const WAYPOINTS: Throttle<Duration> = Throttle::new(30, Duration::from_millis(20));
/// A rewind leaves a waypoint this far before its target, for the next steps back.
const RUN_UP: u64 = 32;
/// Going forward, a waypoint nearer than this is not worth starting an engine afresh.
const WORTH_A_JUMP: u64 = 4096;

/// What the session has learnt from running its world.
pub struct Running {
    /// How long the engine has run, which is the time that waypoints go by.
    stepping_time: Duration,
    waypoint_throttle: Throttle<Duration>,
    /// Where the replay that is under way is to leave a waypoint.
    run_up: Option<u64>,
    /// Where memory last ran out and on which engine, and whether the engine now has the reserve.
    outgrown_at: Option<(Moment, EngineKind)>,
    has_reserve: bool,
}

impl Running {
    pub fn new() -> Self {
        let mut waypoint_throttle = WAYPOINTS;
        // The start is as good as a waypoint.
        waypoint_throttle.rest(Duration::ZERO, Duration::ZERO);
        Self {
            stepping_time: Duration::ZERO,
            waypoint_throttle,
            run_up: None,
            outgrown_at: None,
            has_reserve: false,
        }
    }
}

impl Session {
    /// Gets nearer to a generation, in either direction, until it is there or stopped.
    pub fn seek(&mut self, target: u64, stop: Stop) -> Result<(), Refusal> {
        let target = target.max(self.timeline().first_generation());
        let now = self.world.generation();
        let revision = self.timeline().revision;
        let has_fitted = self
            .running
            .outgrown_at
            .is_some_and(|(at, _)| at.revision == revision && target <= at.generation);
        if self.running.has_reserve && !has_fitted {
            self.show(&self.world.pattern()).map_err(|_| Halt::Memory)?;
        }
        let anchor = self.history.timeline.replay_start(target);
        let nearest = match self.history.waypoints.before(target) {
            Some(waypoint) if waypoint.generation > anchor.generation => waypoint,
            _ => anchor,
        };
        let crosses_an_anchor = anchor.generation > now;
        let saves_time = nearest.generation > now + WORTH_A_JUMP
            || nearest.generation == target && target > now + RUN_UP;
        if target < now || crosses_an_anchor || saves_time {
            let nearest = nearest.clone();
            self.reset_world(&nearest, has_fitted)?;
            let is_long_rewind = target < now && target - nearest.generation > 2 * RUN_UP;
            self.running.run_up = is_long_rewind.then(|| target - RUN_UP);
        }
        if let Some(run_up) = self.running.run_up.filter(|&run_up| run_up < target) {
            self.advance_to(run_up, stop)?;
            if self.world.generation() < run_up {
                return Ok(());
            }
            self.add_waypoint();
        }
        self.running.run_up = None;
        self.advance_to(target, stop)
    }

    fn advance_to(&mut self, target: u64, stop: Stop) -> Result<(), Refusal> {
        let clock = self.options.clock;
        let started = clock.now();
        self.replay_edits_until(target, stop)?;
        self.running.stepping_time += clock.since(started);
        if self.running.waypoint_throttle.is_due(self.running.stepping_time) && !stop.is_raised() {
            self.add_waypoint();
        }
        Ok(())
    }

    /// Runs to a generation, and on the way makes again the edits that have been thinned.
    fn replay_edits_until(&mut self, target: u64, stop: Stop) -> Result<(), Refusal> {
        let timeline = Arc::clone(self.timeline());
        for (generation, changes) in timeline.edits_to_replay(self.world.generation(), target) {
            self.run_engine(generation, stop)?;
            if self.world.generation() < generation {
                return Ok(());
            }
            self.reset_world(
                &with_changes(self.world.pattern(), changes),
                self.running.has_reserve,
            )?;
            if stop.is_due() {
                return Ok(());
            }
        }
        self.run_engine(target, stop)
    }

    fn run_engine(&mut self, target: u64, stop: Stop) -> Result<(), Refusal> {
        self.run_set_while_it_keeps_up(target, stop)?;
        let outcome = self.world.advance_to(target, stop);
        match (outcome, self.running.outgrown_at) {
            // A replay ends on the engine that got this far before.
            (Err(Halt::Memory), Some((_, kind)))
                if self.running.has_reserve && kind != self.world.engine() =>
            {
                let present = self.world.pattern();
                let options = EngineOptions { kind, ..self.with_reserve(&present) };
                self.world.reset(&present, options)?;
                Ok(self.world.advance_to(target, stop)?)
            }
            (Err(Halt::Memory), _) if !self.running.has_reserve => {
                self.running.outgrown_at = Some((self.moment(), self.world.engine()));
                Err(Halt::Memory.into())
            }
            _ => Ok(outcome?),
        }
    }

    /// Unless the user has asked for `set`, it hands over to `auto` once it would fall behind.
    fn run_set_while_it_keeps_up(&mut self, target: u64, stop: Stop) -> Result<(), Refusal> {
        let auto =
            EngineOptions { kind: EngineKind::Auto, memory: self.memory.engine, ..self.options };
        while self.world.engine() == EngineKind::Set && self.options.kind != EngineKind::Set {
            let remaining = target.saturating_sub(self.world.generation());
            if !auto.set_keeps_up(self.world.population(), remaining) {
                self.world.reset(&self.world.pattern(), auto)?;
            } else if remaining <= 1 || stop.is_due() {
                break;
            } else {
                self.world.advance_to(self.world.generation() + 1, stop)?;
            }
        }
        Ok(())
    }

    fn with_reserve(&self, pattern: &Pattern) -> EngineOptions {
        let options = engine_options(self.options, pattern);
        EngineOptions { memory: options.memory + self.memory.replay_reserve, ..options }
    }

    pub fn add_waypoint(&mut self) {
        let clock = self.options.clock;
        let started = clock.now();
        let room = self.memory.past.saturating_sub(self.timeline().bytes());
        self.history.waypoints.add(self.world.pattern(), room);
        self.running.waypoint_throttle.rest(self.running.stepping_time, clock.since(started));
    }

    pub(super) fn show(&mut self, pattern: &Pattern) -> Result<(), StartError> {
        self.reset_world(pattern, false)?;
        self.running.run_up = None;
        Ok(())
    }

    fn reset_world(&mut self, pattern: &Pattern, has_reserve: bool) -> Result<(), StartError> {
        let options = if has_reserve {
            self.with_reserve(pattern)
        } else {
            engine_options(self.options, pattern)
        };
        self.world.reset(pattern, options)?;
        self.running.has_reserve = has_reserve;
        Ok(())
    }
}

pub fn engine_options(options: EngineOptions, pattern: &Pattern) -> EngineOptions {
    let memory = MemoryPlan::of(options.memory).viewer.engine;
    EngineOptions { memory, ..options }.for_viewer(pattern)
}
