//! A set of nodes or of leaves, each with an id, that threads search and add to without a lock.
//!
//! A thread takes a block of unused ids at a time. To add an entry it writes it under one of
//! those, where no other thread looks, and then publishes the id in the interner. If it loses the
//! race for the slot it searches again, so equal entries always get the same id.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::growth::Growth;
use crate::model::cells::arena::NodeId;
use crate::model::cells::interner::Interner;

/// The most ids that a thread takes at a time.
const ID_BLOCK: usize = 64;

/// The array under a table. An entry whose id is unused is empty, as entry 0 always is.
pub trait Entries {
    type Content: ?Sized;

    fn len(&self) -> usize;

    /// What an entry takes.
    fn bytes_each(&self) -> usize;

    /// Adds empty entries up to a length.
    fn lengthen(&mut self, len: usize, growth: Growth);

    fn holds(&self, id: NodeId, content: &Self::Content) -> bool;

    fn write(&self, id: NodeId, content: &Self::Content);

    fn erase(&self, id: NodeId);

    /// `None` if the entry is empty.
    fn hash_of(&self, id: NodeId) -> Option<u64>;
}

/// Ids of one table that one thread may use.
pub type SpareIds = Range<NodeId>;

/// The table must grow before it can take another entry.
pub struct TableFull;

pub struct Table<E> {
    pub entries: E,
    pub interner: Interner,
    /// The ids from this on have not been handed out.
    next_id: AtomicUsize,
}

impl<E: Entries> Table<E> {
    /// `entries` holds only the empty one.
    pub fn new(entries: E) -> Self {
        Self { entries, interner: Interner::default(), next_id: 1.into() }
    }

    /// Follows a compaction of the entries.
    pub fn reindex(&mut self) {
        self.next_id = self.entries.len().into();
        self.rebuild_interner();
    }

    fn rebuild_interner(&mut self) {
        self.interner.rebuild(self.entries.len(), |index| self.entries.hash_of(index as NodeId));
    }

    /// Of the interner, and of the entries that have been handed out.
    pub fn bytes(&self) -> usize {
        self.next_id.load(Relaxed) * self.entries.bytes_each() + self.interner.bytes()
    }

    /// The id of some content that is not empty, which is added if it is new.
    #[inline(always)]
    pub fn intern(
        &self,
        content: &E::Content,
        hash: u64,
        spare: &mut SpareIds,
    ) -> Result<NodeId, TableFull> {
        loop {
            let matches = |index| self.entries.holds(index as NodeId, content);
            let vacancy = match self.interner.find(hash, matches) {
                Ok(index) => return Ok(index as NodeId),
                Err(vacancy) => vacancy,
            };
            if Range::is_empty(spare) {
                *spare = self.take_ids()?;
            }
            let id = spare.start;
            self.entries.write(id, content);
            if self.interner.try_fill(vacancy, id as usize) {
                spare.start += 1;
                return Ok(id);
            }
            // The table may be rebuilt before the id is used, and must not find this twin.
            self.entries.erase(id);
        }
    }

    #[cold]
    fn take_ids(&self) -> Result<SpareIds, TableFull> {
        let len = self.entries.len();
        let block_end = |first: usize| len.min(first + ID_BLOCK);
        let first = self
            .next_id
            .fetch_update(Relaxed, Relaxed, |first| (first < len).then(|| block_end(first)))
            .map_err(|_| TableFull)?;
        Ok(first as NodeId..block_end(first) as NodeId)
    }

    /// Makes room for more entries, unless another thread has just done so.
    pub fn grow(&mut self, growth: Growth) {
        let len = self.entries.len();
        if *self.next_id.get_mut() < len {
            return;
        }
        if len == self.interner.room() {
            self.rebuild_interner();
        }
        let longer = growth.next_len(len, self.entries.bytes_each());
        self.entries.lengthen(longer.min(self.interner.room()), growth);
    }
}
