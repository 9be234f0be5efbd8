//! How the arrays of the store grow: a little at a time, since what they hold in reserve is
//! resident but does not count against the memory limit.

use crate::model::cells::arena::memory::{
    HEADER_BYTES, HUGE_PAGE, LARGE_BYTES, prefer_huge_pages, reserve_apart,
};

/// Some twenty arrays may be large at once, and each may reserve one part in so many of the memory.
const MEMORY_SHARE: usize = 256;
/// Growing holds up every thread, so it is never by fewer entries than this.
const MIN_ENTRIES: usize = 64;

#[derive(Clone, Copy)]
pub struct Growth {
    /// The most that an array grows by at a time.
    bytes: usize,
}

impl Growth {
    pub fn within(memory: usize) -> Self {
        Self { bytes: HUGE_PAGE.min(memory / MEMORY_SHARE) }
    }

    fn allows_huge_pages(self) -> bool {
        self.bytes == HUGE_PAGE
    }

    /// The length that a full array should grow to.
    pub fn next_len(self, len: usize, bytes_each: usize) -> usize {
        let bytes = len * bytes_each;
        if !self.allows_huge_pages() || bytes < HUGE_PAGE / 2 {
            return len + len.min(self.bytes / bytes_each).max(MIN_ENTRIES);
        }
        // A huge page is resident as a whole, so the array fills one before it touches the next.
        let end_of_page = (HEADER_BYTES + bytes + bytes_each).next_multiple_of(HUGE_PAGE);
        (end_of_page - HEADER_BYTES) / bytes_each
    }

    pub fn lengthen<T>(self, array: &mut Vec<T>, len: usize, filler: impl FnMut() -> T) {
        let bytes = len * size_of::<T>();
        if len > array.capacity() && bytes > LARGE_BYTES {
            reserve_apart(array, len + len / 2);
        }
        array.reserve_exact(len - array.len());
        if bytes >= HUGE_PAGE && self.allows_huge_pages() {
            prefer_huge_pages(array);
        }
        array.resize_with(len, filler);
    }
}
