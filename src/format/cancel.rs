//! How another thread makes a long read give up.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};

/// The flag that says to give up, if there is one.
#[derive(Clone, Copy, Default)]
pub struct CancelFlag<'a>(Option<&'a AtomicBool>);

/// The error of a read that has given up.
#[derive(Debug, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

impl<'a> CancelFlag<'a> {
    pub fn new(flag: &'a AtomicBool) -> Self {
        Self(Some(flag))
    }

    #[inline]
    pub fn check(self) -> Result<(), Cancelled> {
        match self.0 {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Cancelled),
            _ => Ok(()),
        }
    }

    /// An input that fails once the flag is raised.
    pub fn guard<R: Read>(self, input: R) -> GuardedInput<'a, R> {
        GuardedInput { input, flag: self }
    }
}

/// See [`CancelFlag::guard`].
pub struct GuardedInput<'a, R> {
    input: R,
    flag: CancelFlag<'a>,
}

impl<R: Read> Read for GuardedInput<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// So much is read or decompressed within a few milliseconds.
        const MAX_BYTES: usize = 1 << 20;
        self.flag.check().map_err(io::Error::other)?;
        let length = buffer.len().min(MAX_BYTES);
        self.input.read(&mut buffer[..length])
    }
}
