//! Sends pixels no faster than the terminal draws them.
//!
//! Over SSH, megabytes can wait between the two, and a key's effect would wait behind them. So
//! each frame of pixels ends with a DSR request, and the next waits for the reply.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// One frame can be on its way while the terminal draws another, if that is a small one.
const MAX_IN_FLIGHT: usize = 2;
const SMALL_FRAME_BYTES: usize = 32 << 10;
/// A reply that takes longer than this is taken to be lost.
const LOST: Duration = Duration::from_secs(3);
/// Pixels are not worth it where so many frames in a row take this long, or one takes very long.
const SLOW_FRAME: Duration = Duration::from_millis(300);
const SLOW_FRAMES: u32 = 4;
const VERY_SLOW_FRAME: Duration = Duration::from_millis(2500);

struct SentFrame {
    at: Instant,
    bytes: usize,
}

/// The frames that the terminal has yet to say that it has drawn.
#[derive(Default)]
pub struct Pacing {
    in_flight: VecDeque<SentFrame>,
    /// A terminal that never replies is not waited for.
    has_replied: bool,
    slow_frames: u32,
}

impl Pacing {
    pub const DSR: &[u8] = b"\x1b[5n";

    pub fn note_sent(&mut self, bytes: usize, now: Instant) {
        self.in_flight.retain(|frame| now - frame.at < LOST);
        self.in_flight.push_back(SentFrame { at: now, bytes });
    }

    pub fn expect_replies(&mut self) {
        self.has_replied = true;
    }

    pub fn note_reply(&mut self, now: Instant) {
        self.has_replied = true;
        let Some(frame) = self.in_flight.pop_front() else { return };
        self.slow_frames = match now - frame.at {
            time if time >= VERY_SLOW_FRAME => SLOW_FRAMES,
            time if time >= SLOW_FRAME => self.slow_frames + 1,
            _ => 0,
        };
    }

    /// How long the next frame should wait at most, if it should.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        let oldest = self.in_flight.front().filter(|_| self.has_replied)?;
        let is_full = self.in_flight.len() >= MAX_IN_FLIGHT || oldest.bytes > SMALL_FRAME_BYTES;
        if is_full { (oldest.at + LOST).checked_duration_since(now) } else { None }
    }

    pub fn awaits_replies(&self) -> bool {
        self.has_replied && !self.in_flight.is_empty()
    }

    /// Whether the link has turned out too slow for pixels, since this was last asked.
    pub fn take_slowness(&mut self) -> bool {
        let is_slow = self.slow_frames >= SLOW_FRAMES;
        if is_slow {
            self.slow_frames = 0;
        }
        is_slow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_frame_waits_for_its_reply_and_only_a_run_of_slow_ones_is_slowness() {
        let mut now = Instant::now();
        let mut pacing = Pacing::default();
        pacing.expect_replies();
        let mut verdicts = Vec::new();
        for milliseconds in [400, 400, 400, 20, 400, 400, 400, 400] {
            assert_eq!(pacing.wait(now), None);
            pacing.note_sent(100_000, now);
            assert_eq!(pacing.wait(now), Some(LOST));
            now += Duration::from_millis(milliseconds);
            pacing.note_reply(now);
            verdicts.push(pacing.take_slowness());
        }
        assert_eq!(verdicts.iter().position(|&is_slow| is_slow), Some(7));
    }
}
