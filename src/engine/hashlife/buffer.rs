//! A list that is filled anew millions of times a second, and so is never cleared.

use std::ops::Deref;

/// It derefs to the part that is in use.
#[derive(Default)]
pub struct Buffer<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// Puts so many items in use, for the caller to overwrite.
    #[inline(always)]
    pub fn reuse(&mut self, len: usize) -> &mut [T] {
        if len > self.items.len() {
            self.lengthen(len);
        }
        self.len = len;
        &mut self.items[..len]
    }

    #[cold]
    fn lengthen(&mut self, len: usize) {
        self.items.resize(len, T::default());
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
