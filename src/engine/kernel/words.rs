//! A buffer of words that starts on a cache line, so that whole vectors never straddle two.

use std::ops::{Deref, DerefMut};

/// Words in a cache line, and in the widest vector.
pub const LINE: usize = 8;

#[derive(Default)]
pub struct Words {
    /// A line longer than needed. A plain vector, unlike an over-aligned one, comes zeroed
    /// from the system at no cost and grows without being copied.
    buffer: Vec<u64>,
    start: usize,
    len: usize,
}

impl Words {
    pub fn zeroed(len: usize) -> Self {
        let buffer = vec![0; len + LINE];
        Self { start: first_on_a_line(&buffer), buffer, len }
    }

    /// Adds zeros at the end.
    pub fn grow(&mut self, more: usize) {
        self.buffer.resize(self.len + more + LINE, 0);
        let start = first_on_a_line(&self.buffer);
        if start != self.start {
            self.buffer.copy_within(self.start..self.start + self.len, start);
            self.buffer[start + self.len..].fill(0);
        }
        (self.start, self.len) = (start, self.len + more);
    }
}

fn first_on_a_line(buffer: &[u64]) -> usize {
    (buffer.as_ptr() as usize / size_of::<u64>()).wrapping_neg() % LINE
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.buffer[self.start..][..self.len]
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.buffer[self.start..][..self.len]
    }
}
