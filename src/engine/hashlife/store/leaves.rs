//! The leaves, each a fixed number of words that only the base case can interpret.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;

use super::growth::Growth;
use super::table::Entries;
use crate::engine::kernel::LINE;
use crate::model::cells::arena::memory::prefetch;
use crate::model::cells::arena::{EMPTY, MAX_PLANES, NodeId};

/// Of a leaf of 16×16 cells with every plane.
pub const MAX_LEAF_WORDS: usize = MAX_PLANES * 4;

/// `None` if the leaf is empty.
#[inline(always)]
pub fn hash_leaf(leaf: &[u64]) -> Option<u64> {
    let is_empty = leaf.iter().fold(0, |any, word| any | word) == 0;
    (!is_empty).then(|| FixedState::default().hash_one(leaf))
}

pub struct Leaves {
    words: Vec<AtomicU64>,
    words_each: usize,
}

impl Leaves {
    pub fn new(words_each: usize) -> Self {
        Self { words: (0..words_each).map(|_| AtomicU64::new(0)).collect(), words_each }
    }

    pub fn words_each(&self) -> usize {
        self.words_each
    }

    #[inline(always)]
    fn words_of(&self, id: NodeId) -> &[AtomicU64] {
        &self.words[id as usize * self.words_each..][..self.words_each]
    }

    #[inline(always)]
    pub fn read(&self, id: NodeId, leaf: &mut [u64]) {
        for (copy, word) in leaf.iter_mut().zip(self.words_of(id)) {
            *copy = word.load(Relaxed);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        let first = id as usize * self.words_each;
        let last = first + self.words_each - 1;
        for index in (first..last).step_by(LINE) {
            prefetch(&self.words, index);
        }
        prefetch(&self.words, last);
    }

    /// Drops the leaves whose new id is `EMPTY`, and moves the others to theirs.
    pub fn compact(&mut self, moved: &[NodeId]) {
        let leaf = &mut [0; MAX_LEAF_WORDS][..self.words_each];
        let mut len = 1;
        for (old_id, &new_id) in (0..).zip(moved) {
            if new_id != EMPTY {
                self.read(old_id, leaf);
                self.write(new_id, leaf);
                len += 1;
            }
        }
        self.words.truncate(len * self.words_each);
        self.words.shrink_to_fit();
    }
}

impl Entries for Leaves {
    type Content = [u64];

    fn len(&self) -> usize {
        self.words.len() / self.words_each
    }

    fn bytes_each(&self) -> usize {
        self.words_each * size_of::<u64>()
    }

    fn lengthen(&mut self, len: usize, growth: Growth) {
        growth.lengthen(&mut self.words, len * self.words_each, || AtomicU64::new(0));
    }

    #[inline(always)]
    fn holds(&self, id: NodeId, leaf: &[u64]) -> bool {
        self.words_of(id).iter().zip(leaf).all(|(own, &word)| own.load(Relaxed) == word)
    }

    #[inline(always)]
    fn write(&self, id: NodeId, leaf: &[u64]) {
        for (place, &word) in self.words_of(id).iter().zip(leaf) {
            place.store(word, Relaxed);
        }
    }

    fn erase(&self, id: NodeId) {
        self.write(id, &[0; MAX_LEAF_WORDS]);
    }

    fn hash_of(&self, id: NodeId) -> Option<u64> {
        let leaf = &mut [0; MAX_LEAF_WORDS][..self.words_each];
        self.read(id, leaf);
        hash_leaf(leaf)
    }
}
