//! The hash table that finds nodes and leaves by content, for an arena and for HashLife.
//!
//! HashLife spends its time waiting on this table, so a look-up mostly touches one cache line:
//! each slot is 32 bits, with an index in the low ones and part of the hash in those left over.
//! Threads may search and fill it at once. A slot is filled only when its entry has been written,
//! and never changes afterwards.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::memory::{HUGE_PAGE, LARGE_BYTES, prefer_huge_pages, prefetch, reserve_apart};

const VACANT: u32 = 0;
const GROUP_SLOTS: usize = 4;
const MIN_GROUPS: usize = 4;
/// So many entries are entered together, so that their cache misses overlap.
const REBUILD_BATCH: usize = 64;

/// Finds the index of an entry by its hash. The entries lie elsewhere, and count from 1.
pub struct Interner {
    /// A power of two long, and at most half full.
    groups: Vec<Group>,
}

/// Slots that share a cache line, and fill from the first.
#[derive(Default)]
#[repr(align(16))]
struct Group([AtomicU32; GROUP_SLOTS]);

/// Where a missing entry belongs.
pub struct Vacancy {
    group: usize,
    slot: usize,
    tag: u32,
}

impl Default for Interner {
    fn default() -> Self {
        Self { groups: (0..MIN_GROUPS).map(|_| Group::default()).collect() }
    }
}

impl Clone for Interner {
    fn clone(&self) -> Self {
        let copy = |group: &Group| Group(group.0.each_ref().map(|slot| slot.load(Relaxed).into()));
        Self { groups: self.groups.iter().map(copy).collect() }
    }
}

impl Interner {
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..])
    }

    /// The indices below this may be entered.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.groups.len() * GROUP_SLOTS / 2
    }

    /// The bits of a slot that hold an index.
    #[inline(always)]
    fn index_mask(&self) -> u32 {
        (self.room() - 1) as u32
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        hash as usize & (self.groups.len() - 1)
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.index_mask()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.groups, self.home(hash));
    }

    /// The index that a search would most likely find at home, or 0. It takes no branch.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> usize {
        let tag = self.tag(hash);
        // Where the tag matches, only the index is left, which is less than any other outcome.
        let mut least = u32::MAX;
        for slot in &self.groups[self.home(hash)].0 {
            least = least.min(slot.load(Acquire) ^ tag);
        }
        std::hint::select_unpredictable(least <= self.index_mask(), least as usize, 0)
    }

    /// The index that has this hash and `matches`, or else where to enter it.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let tag = self.tag(hash);
        let mut group = self.home(hash);
        loop {
            // Counting the filled slots takes no branch, where stopping at a vacant one would.
            // If another thread fills some meanwhile, the count is of a slot that is taken by now.
            let mut filled = 0;
            for slot in &self.groups[group].0 {
                let entry = slot.load(Acquire);
                let index = entry ^ tag;
                if index <= self.index_mask() && matches(index as usize) {
                    return Ok(index as usize);
                }
                filled += usize::from(entry != VACANT);
            }
            if filled < GROUP_SLOTS {
                return Err(Vacancy { group, slot: filled, tag });
            }
            group = (group + 1) & (self.groups.len() - 1);
        }
    }

    #[inline]
    pub fn fill(&mut self, vacancy: Vacancy, index: usize) {
        *self.groups[vacancy.group].0[vacancy.slot].get_mut() = vacancy.tag | index as u32;
    }

    /// Returns false if another thread has filled the vacancy first.
    #[inline]
    pub fn try_fill(&self, vacancy: Vacancy, index: usize) -> bool {
        let slot = &self.groups[vacancy.group].0[vacancy.slot];
        slot.compare_exchange(VACANT, vacancy.tag | index as u32, Release, Relaxed).is_ok()
    }

    /// Starts afresh with more room than the indices below `end` need, and enters each of them
    /// that has a hash.
    pub fn rebuild(&mut self, end: usize, hash_of: impl Fn(usize) -> Option<u64>) {
        let slots = (2 * end + 1).next_power_of_two();
        self.vacate(MIN_GROUPS.max(slots / GROUP_SLOTS));
        let mut hashes = [None; REBUILD_BATCH];
        for first in (1..end).step_by(REBUILD_BATCH) {
            for (index, hash) in (first..end).zip(&mut hashes) {
                *hash = hash_of(index);
                self.prefetch(hash.unwrap_or_default());
            }
            for (index, &hash) in (first..end).zip(&hashes) {
                if let Some(hash) = hash {
                    self.fill(self.first_vacancy(hash), index);
                }
            }
        }
    }

    /// A large table changes size in place, so that its old pages need not be faulted in again.
    fn vacate(&mut self, length: usize) {
        let bytes = length * size_of::<Group>();
        self.groups.clear();
        if bytes > LARGE_BYTES {
            reserve_apart(&mut self.groups, length);
        }
        self.groups.shrink_to(length);
        self.groups.reserve_exact(length);
        if bytes >= HUGE_PAGE {
            prefer_huge_pages(&mut self.groups);
        }
        self.groups.resize_with(length, Group::default);
    }

    #[inline(always)]
    fn first_vacancy(&self, hash: u64) -> Vacancy {
        let mut group = self.home(hash);
        loop {
            // Counting takes no branch, where a search would.
            let slots = self.groups[group].0.iter();
            let filled = slots.filter(|slot| slot.load(Relaxed) != VACANT).count();
            if filled < GROUP_SLOTS {
                return Vacancy { group, slot: filled, tag: self.tag(hash) };
            }
            group = (group + 1) & (self.groups.len() - 1);
        }
    }
}
