//! Bounds a search by the work that it does, so that its answer does not depend on the machine.

use crate::engine::Stop;

/// The work between two looks at the stop, which may have to read a clock.
const BETWEEN_LOOKS: u64 = 8192;

/// The work that a search may still do. One unit is about one live cell stepped once.
pub struct Budget<'a> {
    left: u64,
    since_last_look: u64,
    stop: Stop<'a>,
}

/// A search has used up its work, or has been stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

impl<'a> Budget<'a> {
    pub fn new(units: u64, stop: Stop<'a>) -> Self {
        Self { left: units, since_last_look: 0, stop }
    }

    /// Another limit with the same stop.
    pub fn fresh(&self, units: u64) -> Self {
        Self::new(units, self.stop)
    }

    /// Once this has failed, it always does.
    pub fn spend(&mut self, units: usize) -> Result<(), OutOfWork> {
        self.left = self.left.saturating_sub(units as u64);
        self.since_last_look += units as u64;
        if self.since_last_look >= BETWEEN_LOOKS {
            self.since_last_look = 0;
            if self.stop.is_due() {
                self.left = 0;
            }
        }
        if self.left == 0 { Err(OutOfWork) } else { Ok(()) }
    }
}
