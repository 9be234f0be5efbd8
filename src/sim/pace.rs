//! How many steps are due: true to the clock, whatever the frame rate.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::model::number::{NumberError, grouped, parse_count};

/// A debt older than this is forgiven, so that a slow engine never has to catch up.
const MAX_DEBT: Duration = Duration::from_millis(250);
/// The most generations in a frame. Without it, `max` would reach the last one in a second.
const MAX_BATCH: u64 = 1 << 24;
/// The least and the most frames without a new generation before smaller batches are tried.
const MIN_PATIENCE: u32 = 8;
const MAX_PATIENCE: u32 = 48;
/// So many steps are always asked for if they are due. Larger batches are a multiple of 8, as
/// tiles sleep only while each pass is as long as the last.
const SMALL_BATCH: u64 = 64;
/// Keeps a step that is due just now from being rounded away.
const ROUNDING: f64 = 1e-6;

/// The speed that is reached is measured over this long, and shown if it is under this share.
const MEASURING_TIME: Duration = Duration::from_secs(1);
const FAIR_SHARE: f64 = 0.9;

/// How fast to play, in steps.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Speed {
    PerSecond(f64),
    Max,
}

impl Speed {
    pub const USUAL: Self = Self::PerSecond(10.0);
    const SLOWEST: f64 = 0.5;
    const FASTEST: f64 = 1e18;

    /// 0.5, 1, 2, 5, 10, … a million, and `max`.
    fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let rungs = (0..7).flat_map(|power| [0.5, 1.0, 2.0].map(|rung| rung * 10_f64.powi(power)));
        rungs.filter(|&rate| rate <= 1e6).map(Self::PerSecond).chain([Self::Max])
    }

    pub fn clamped(per_second: f64) -> Self {
        Self::PerSecond(per_second.clamp(Self::SLOWEST, Self::FASTEST))
    }

    /// The speed of the ladder that is next below a rate, and never `max`.
    pub fn near(per_second: f64) -> Self {
        Self::clamped(per_second).faster().slower()
    }

    pub fn faster(self) -> Self {
        Self::ladder().find(|&speed| speed > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::ladder().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl FromStr for Speed {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        let rate = match parse_count(text) {
            Ok(count) => Ok(count as f64),
            Err(_) => text.parse(),
        };
        match rate {
            Ok(rate @ Self::SLOWEST..=Self::FASTEST) => Ok(Self::PerSecond(rate)),
            _ => {
                Err(NumberError::malformed(text, "a speed", "steps a second, from 0.5 up, or max"))
            }
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Max => f.write_str("max"),
            Self::PerSecond(rate @ ..1000.0) => write!(f, "{}/s", (rate * 100.0).round() / 100.0),
            Self::PerSecond(rate) => write!(f, "{}/s", grouped(rate as u64)),
        }
    }
}

/// Keeps the account of steps owed.
pub(super) struct Pace {
    speed: Speed,
    /// When the generations run so far were due.
    paid_until: Instant,
    /// The most to ask for at once. HashLife shows nothing until its step ends, so this grows
    /// only while steps end in time.
    batch: u64,
    /// Frames since the last new generation, and how many are put up with.
    stalls: u32,
    patience: u32,
    /// What was asked for in the first of those frames.
    first_asked: u64,
    /// The steps that have been run since some time, and what the last such count came to.
    counted_steps: u64,
    counted_since: Instant,
    reached: Option<Speed>,
}

impl Pace {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self {
            speed,
            paid_until: now,
            batch: 1,
            stalls: 0,
            patience: MIN_PATIENCE,
            first_asked: 0,
            counted_steps: 0,
            counted_since: now,
            reached: None,
        }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn next_due(&self) -> Instant {
        match self.speed {
            Speed::Max => self.paid_until,
            Speed::PerSecond(rate) => self.paid_until + Duration::from_secs_f64(rate.recip()),
        }
    }

    pub fn due(&mut self, now: Instant) -> u64 {
        let Speed::PerSecond(rate) = self.speed else { return self.batch };
        let longest = MAX_DEBT + Duration::from_secs_f64(rate.recip());
        self.paid_until = self.paid_until.max(now.checked_sub(longest).unwrap_or(self.paid_until));
        let unpaid = now.saturating_duration_since(self.paid_until);
        let owed = (unpaid.as_secs_f64() * rate + ROUNDING) as u64;
        if owed < SMALL_BATCH {
            return owed;
        }
        (owed - owed % 8).min(self.batch.max(SMALL_BATCH))
    }

    pub fn reached(&self) -> Option<Speed> {
        self.reached
    }

    fn measure(&mut self, done: u64, rate: f64, now: Instant) {
        self.counted_steps += done;
        let time = now - self.counted_since;
        if time < MEASURING_TIME || done == 0 {
            return;
        }
        // One step more may be just about due.
        let is_short = ((self.counted_steps + 1) as f64) < FAIR_SHARE * rate * time.as_secs_f64();
        let reached = self.counted_steps as f64 / time.as_secs_f64();
        // Two digits, since the rest would only flicker.
        let unit = 10_f64.powf(reached.log10().floor() - 1.0);
        self.reached = is_short.then_some(Speed::PerSecond((reached / unit).round() * unit));
        (self.counted_steps, self.counted_since) = (0, now);
    }

    pub fn record(&mut self, asked: u64, done: u64, now: Instant) {
        if let Speed::PerSecond(rate) = self.speed {
            self.measure(done, rate, now);
            self.paid_until += Duration::from_secs_f64(done as f64 / rate);
        }
        if self.stalls == 0 {
            self.first_asked = asked;
        }
        if done == 0 {
            self.stalls += 1;
            if self.stalls.is_multiple_of(self.patience) {
                self.batch = self.batch.div_ceil(2);
            }
            return;
        }
        // On a giant even a short step takes many frames, and one of twice the length takes few
        // more. Where it takes twice as many, it is cut short, and then says nothing of the cost.
        if asked >= self.first_asked {
            self.patience = (self.stalls + self.stalls * 3 / 4).clamp(MIN_PATIENCE, MAX_PATIENCE);
        }
        self.stalls = 0;
        if done == asked && asked >= self.batch {
            self.batch = (2 * asked).min(MAX_BATCH);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_runs_from_one_in_two_seconds_to_max() {
        let speeds =
            std::iter::successors(Some(Speed::PerSecond(0.5)), |speed| Some(speed.faster()));
        let shown: Vec<_> = speeds.take(22).map(|speed| speed.to_string()).collect();
        assert_eq!(shown[..6], ["0.5/s", "1/s", "2/s", "5/s", "10/s", "20/s"]);
        assert_eq!(shown[19..], ["1,000,000/s", "max", "max"]);
        assert_eq!(Speed::PerSecond(7.0).slower(), Speed::PerSecond(5.0));
    }

    #[test]
    fn batches_grow_while_a_longer_one_takes_little_more_time() {
        let batch_after = |frames_for: fn(u64) -> u64| {
            let now = Instant::now();
            let mut pace = Pace::new(Speed::Max, now);
            let mut frames = 0;
            for _ in 0..1000 {
                let asked = pace.due(now);
                frames += 1;
                let is_done = frames >= frames_for(asked);
                pace.record(asked, if is_done { asked } else { 0 }, now);
                if is_done {
                    frames = 0;
                }
            }
            pace.due(now)
        };
        assert!(batch_after(|steps| 20 + steps / 1000) >= 4096);
        assert!(batch_after(|steps| steps) <= 16);
    }

    #[test]
    fn a_speed_that_is_not_reached_is_measured() {
        let start = Instant::now();
        let mut pace = Pace::new(Speed::PerSecond(1e6), start);
        for frame in 1..=100 {
            pace.record(64, 1, start + frame * Duration::from_millis(32));
        }
        assert_eq!(pace.reached().unwrap().to_string(), "31/s");
    }

    #[test]
    fn the_rate_does_not_depend_on_the_frame_rate() {
        for (rate, frame_ms) in [(0.5, 16), (10.0, 16), (200.0, 7), (200.0, 200), (50_000.0, 16)] {
            let start = Instant::now();
            let mut pace = Pace::new(Speed::PerSecond(rate), start);
            let mut total = 0;
            for ms in (0..=56_000).step_by(frame_ms) {
                let now = start + Duration::from_millis(ms);
                let due = pace.due(now);
                pace.record(due, due, now);
                assert_eq!(pace.reached(), None, "{rate} at {ms} ms");
                total += due;
            }
            assert!((total as f64 / (56.0 * rate) - 1.0).abs() < 0.001, "{total} at {rate}");
        }
    }
}
