//! The time, as an argument, so that a test can replay what decides by it; and a throttle.

use std::ops::Add;
#[cfg(test)]
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Tells the time. Copies tell the same time.
#[derive(Clone, Copy, Debug)]
pub enum Clock {
    System,
    /// Moves on by a fixed tick each time that it is read.
    #[cfg(test)]
    Ticking {
        start: Instant,
        tick: Duration,
        readings: &'static AtomicU64,
    },
}

impl Clock {
    /// With a tick of zero, no deadline ever comes.
    #[cfg(test)]
    pub fn ticking(tick: Duration) -> Self {
        // Leaked so that a clock can be `Copy`.
        let readings = Box::leak(Box::new(AtomicU64::new(0)));
        Self::Ticking { start: Instant::now(), tick, readings }
    }

    pub fn now(self) -> Instant {
        match self {
            Self::System => Instant::now(),
            #[cfg(test)]
            Self::Ticking { start, tick, readings } => {
                let earlier_readings = readings.fetch_add(1, Ordering::Relaxed);
                start + Duration::from_nanos(tick.as_nanos() as u64 * earlier_readings)
            }
        }
    }

    pub fn since(self, earlier: Instant) -> Duration {
        self.now().saturating_duration_since(earlier)
    }
}

/// Keeps a chore to a share of the time, by resting in proportion to what it last cost.
///
/// `Time` is an `Instant`, or a `Duration` where only the time of some other work counts.
#[derive(Clone, Copy, Debug)]
pub struct Throttle<Time = Instant> {
    rest_per_cost: u32,
    min_rest: Duration,
    rests_until: Option<Time>,
}

impl<Time: Copy + Ord + Add<Duration, Output = Time>> Throttle<Time> {
    pub const fn new(rest_per_cost: u32, min_rest: Duration) -> Self {
        Self { rest_per_cost, min_rest, rests_until: None }
    }

    /// The same, and due at once.
    pub fn rested(self) -> Self {
        Self { rests_until: None, ..self }
    }

    pub fn is_due(&self, now: Time) -> bool {
        self.rests_until.is_none_or(|until| now >= until)
    }

    /// Call it when the chore has ended.
    pub fn rest(&mut self, now: Time, cost: Duration) {
        self.rests_until = Some(now + self.min_rest.max(cost * self.rest_per_cost));
    }
}
