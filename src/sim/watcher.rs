//! Keeps an eye on a world for the status line: has it died, stopped, or begun to repeat?
//!
//! Now and then it runs a copy a little way ahead, to see whether the present comes back.

use std::time::{Duration, Instant};

use super::World;
use super::identify::{Motion, recurrence, step};
use super::session::Session;
use crate::engine::{Choice, Kind, Stop};

/// How long a look ahead lasts, beyond the time to make the copy.
const LOOK_WHILE_PLAYING: Duration = Duration::from_millis(1);
const LOOK_WHILE_PAUSED: Duration = Duration::from_millis(6);
/// While playing, this many times a look's length goes by before the next.
const REST: u32 = 400;
/// Copying more cells than this would hold up a key.
const MOST_CELLS: u128 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Died,
    Repeats(Motion),
}

pub struct Watcher {
    choice: Choice,
    /// The session's epoch and generation at the last look.
    looked_at: Option<(u64, u64)>,
    next_look: Instant,
    motion: Option<Motion>,
}

impl Watcher {
    pub fn new(choice: Choice) -> Self {
        let choice = Choice { kind: Kind::Auto, memory: choice.memory / 8, ..choice };
        Self { choice, looked_at: None, next_look: Instant::now(), motion: None }
    }

    pub fn fate(&mut self, session: &Session, population: u128, is_moving: bool) -> Option<Fate> {
        let now = (session.epoch, session.world.generation());
        if self.looked_at.is_some_and(|(epoch, _)| epoch != now.0) {
            self.motion = None;
        }
        if population == 0 {
            return Some(Fate::Died);
        }
        let is_due =
            if is_moving { Instant::now() >= self.next_look } else { self.looked_at != Some(now) };
        if self.motion.is_none() && is_due && population <= MOST_CELLS {
            let started = Instant::now();
            self.motion = self.look_ahead(
                &session.world,
                if is_moving { LOOK_WHILE_PLAYING } else { LOOK_WHILE_PAUSED },
            );
            (self.looked_at, self.next_look) = (Some(now), started + REST * started.elapsed());
        }
        self.motion.map(Fate::Repeats)
    }

    fn look_ahead(&self, world: &World, time: Duration) -> Option<Motion> {
        let present = world.pattern();
        let mut copy = World::new(&present, self.choice).ok()?;
        let stop = Stop::NEVER.or_after(time);
        while step(&mut copy, stop) {
            if let Some(motion) = recurrence(&present, &mut copy) {
                return Some(motion);
            }
        }
        None
    }
}
