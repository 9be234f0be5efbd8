//! How long work, such as a run or the reading of a file, is told to give up.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::clock::Clock;

/// When to give up early: on a flag that another thread raises, or at a deadline.
#[derive(Clone, Copy, Default)]
pub struct Stop<'a> {
    flag: Option<&'a AtomicBool>,
    deadline: Option<Deadline>,
}

#[derive(Clone, Copy)]
struct Deadline {
    clock: Clock,
    time: Instant,
}

impl<'a> Stop<'a> {
    pub const NEVER: Self = Self { flag: None, deadline: None };

    pub fn on(flag: &'a AtomicBool) -> Self {
        Self { flag: Some(flag), deadline: None }
    }

    /// Also stops once `duration` has passed. An earlier deadline still holds.
    pub fn or_after(self, duration: Duration, clock: Clock) -> Self {
        let Some(time) = clock.now().checked_add(duration) else { return self };
        match self.deadline {
            Some(earlier) if earlier.time <= time => self,
            _ => Self { deadline: Some(Deadline { clock, time }), ..self },
        }
    }

    /// Whether someone is waiting, so that this is no time to start on a chore.
    pub fn is_raised(self) -> bool {
        self.flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn is_due(self) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| deadline.clock.now() >= deadline.time);
        is_late || self.is_raised()
    }

    /// Fails once it is due.
    #[inline]
    pub fn check(self) -> Result<(), Cancelled> {
        if self.is_due() { Err(Cancelled) } else { Ok(()) }
    }

    /// An input or an output that fails once it is due.
    pub fn guard<S>(self, stream: S) -> Guarded<'a, S> {
        Guarded { stream, stop: self }
    }
}

/// The error of work that has given up.
#[derive(Debug, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

/// See [`Stop::guard`].
pub struct Guarded<'a, S> {
    stream: S,
    stop: Stop<'a>,
}

impl<R: Read> Read for Guarded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// So much is read or decompressed within a few milliseconds.
        const MAX_BYTES: usize = 1 << 20;
        self.stop.check().map_err(io::Error::other)?;
        let length = buffer.len().min(MAX_BYTES);
        self.stream.read(&mut buffer[..length])
    }
}

impl<W: Write> Write for Guarded<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
