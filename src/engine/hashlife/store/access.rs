//! How threads take turns with the store.
//!
//! Each thread holds a read lock for as long as it works, so that a look-up takes no lock of its
//! own. One that finds a table full asks the others to let go, which they do before their next
//! batch, and grows the table under the write lock. Ids stay as they are, so all go on from where
//! they were.

use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, RwLock, RwLockReadGuard};

use super::collect::Keep;
use super::leaves::hash_leaf;
use super::lookup::{OVERLAPPED, guess_nodes};
use super::table::{SpareIds, TableFull};
use super::{LEVELS, Store};
use crate::model::cells::arena::{EMPTY, NodeId, Quad, Root, hash_node};
use crate::model::geometry::ones;

/// A lock is poisoned only by a panic, which ends the step on every thread.
const NO_PANIC: &str = "no thread has panicked";
const IS_HELD: &str = "the store is held";

pub struct SharedStore {
    store: RwLock<Store>,
    /// The threads that want the write lock.
    writers: AtomicUsize,
    /// What each earlier access has left over, by level.
    leftover_ids: Mutex<Vec<Vec<SpareIds>>>,
}

impl SharedStore {
    pub fn new(store: Store) -> Self {
        Self { store: store.into(), writers: 0.into(), leftover_ids: Mutex::default() }
    }

    /// A thread must have no more than one at a time.
    pub fn access(&self) -> Access<'_> {
        Access {
            shared: self,
            guard: Some(self.read()),
            spare_ids: self.take_leftover_ids(),
            hashes: [0; OVERLAPPED],
        }
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read().expect(NO_PANIC)
    }

    fn take_leftover_ids(&self) -> Vec<SpareIds> {
        let leftover = self.leftover_ids.lock().expect(NO_PANIC).pop();
        leftover.unwrap_or_else(|| vec![SpareIds::default(); LEVELS])
    }

    /// Drops all but the trees under `roots`, and gives those their new ids.
    pub fn collect(&mut self, roots: &mut [Root], keep: Keep) {
        self.leftover_ids = Mutex::default();
        self.store.get_mut().expect(NO_PANIC).collect(roots, keep);
    }
}

/// One thread's way to read the store, to which it derefs, and to add to it.
pub struct Access<'a> {
    shared: &'a SharedStore,
    /// `None` only within [`Self::while_released`].
    guard: Option<RwLockReadGuard<'a, Store>>,
    /// By level.
    spare_ids: Vec<SpareIds>,
    /// Of the look-ups in hand.
    hashes: [u64; OVERLAPPED],
}

impl Deref for Access<'_> {
    type Target = Store;

    #[inline(always)]
    fn deref(&self) -> &Store {
        self.guard.as_ref().expect(IS_HELD)
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        if let Ok(mut leftover) = self.shared.leftover_ids.lock() {
            leftover.push(std::mem::take(&mut self.spare_ids));
        }
    }
}

impl Access<'_> {
    /// Lets go of the store while this thread waits for others, or takes another access.
    pub fn while_released<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.guard = None;
        let outcome = work();
        self.guard = Some(self.shared.read());
        outcome
    }

    /// Steps aside if another thread is waiting to grow a table.
    #[inline(always)]
    pub fn yield_to_writers(&mut self) {
        if self.shared.writers.load(Relaxed) > 0 {
            self.while_released(|| {});
        }
    }

    #[cold]
    fn change(&mut self, change: impl FnOnce(&mut Store)) {
        let shared = self.shared;
        self.while_released(|| {
            shared.writers.fetch_add(1, Relaxed);
            let mut store = shared.store.write().expect(NO_PANIC);
            shared.writers.fetch_sub(1, Relaxed);
            change(&mut store);
        });
    }

    /// For all the nodes that a level has now.
    pub fn make_room_for_short_results(&mut self, level: u32) {
        if !self.nodes(level).has_room_for_short_results() {
            self.change(|store| {
                store.nodes[level as usize].entries.make_room_for_short_results(store.growth);
            });
        }
    }

    /// The node of some level that has these children, which is added if it is new.
    pub fn join(&mut self, level: u32, children: &Quad) -> NodeId {
        if *children == [EMPTY; 4] {
            return EMPTY;
        }
        loop {
            let table = &self.guard.as_ref().expect(IS_HELD).nodes[level as usize];
            let spare = &mut self.spare_ids[level as usize];
            match table.intern(children, hash_node(*children), spare) {
                Ok(id) => return id,
                Err(TableFull) => self.change(|store| store.grow_table(level)),
            }
        }
    }

    /// Sets `ids` to the [`Self::join`] of each quad.
    #[inline]
    pub fn join_all(&mut self, level: u32, quads: &[Quad], ids: &mut [NodeId]) {
        for (quads, ids) in quads.chunks(OVERLAPPED).zip(ids.chunks_mut(OVERLAPPED)) {
            while self.try_join_all(level, quads, ids).is_err() {
                self.change(|store| store.grow_table(level));
            }
        }
    }

    #[inline(always)]
    fn try_join_all(
        &mut self,
        level: u32,
        quads: &[Quad],
        ids: &mut [NodeId],
    ) -> Result<(), TableFull> {
        let table = &self.guard.as_ref().expect(IS_HELD).nodes[level as usize];
        let missed = guess_nodes(&table.interner, &table.entries, quads, &mut self.hashes, ids);
        let spare = &mut self.spare_ids[level as usize];
        for index in ones(missed).map(|index| index as usize) {
            let quad = &quads[index];
            ids[index] = if *quad == [EMPTY; 4] {
                EMPTY
            } else {
                table.intern(quad, self.hashes[index], spare)?
            };
        }
        Ok(())
    }

    /// The leaf that has these words, which is added if it is new.
    pub fn add_leaf(&mut self, leaf: &[u64]) -> NodeId {
        hash_leaf(leaf).map_or(EMPTY, |hash| self.add_hashed_leaf(leaf, hash))
    }

    /// Sets `ids` to the [`Self::add_leaf`] of each of up to 64 leaves that lie end to end.
    pub fn add_leaves(&mut self, words: &[u64], ids: &mut [NodeId]) {
        let leaves = words.chunks_exact(self.leaves().words_each());
        let hashes = &mut [None; OVERLAPPED][..leaves.len()];
        for (hash, leaf) in hashes.iter_mut().zip(leaves.clone()) {
            *hash = hash_leaf(leaf);
            self.leaves.interner.prefetch(hash.unwrap_or_default());
        }
        for &hash in hashes.iter().flatten() {
            self.leaves().prefetch(self.leaves.interner.guess(hash) as NodeId);
        }
        for ((id, hash), leaf) in ids.iter_mut().zip(hashes).zip(leaves) {
            *id = hash.map_or(EMPTY, |hash| self.add_hashed_leaf(leaf, hash));
        }
    }

    fn add_hashed_leaf(&mut self, leaf: &[u64], hash: u64) -> NodeId {
        let level = self.leaf_level;
        loop {
            let store = self.guard.as_ref().expect(IS_HELD);
            match store.leaves.intern(leaf, hash, &mut self.spare_ids[level as usize]) {
                Ok(id) => return id,
                Err(TableFull) => self.change(|store| store.grow_table(level)),
            }
        }
    }

    /// The same cells under a root of twice the side.
    pub fn pad(&mut self, root: Root) -> Root {
        let children = self.nodes(root.level).children(root.id);
        let padded = std::array::from_fn(|corner| {
            let mut quad = [EMPTY; 4];
            quad[3 - corner] = children[corner];
            self.join(root.level, &quad)
        });
        Root { id: self.join(root.level + 1, &padded), level: root.level + 1 }
    }

    /// The same cells under the smallest root.
    pub fn trim(&mut self, mut root: Root) -> Root {
        while root.level > Root::EMPTY.level {
            let level = root.level - 1;
            let children = self.nodes(root.level).children(root.id);
            let mut rim = children.map(|child| self.nodes(level).children(child));
            let middle = std::array::from_fn(|corner| std::mem::take(&mut rim[corner][3 - corner]));
            if rim != [[EMPTY; 4]; 4] {
                break;
            }
            root = Root { id: self.join(level, &middle), level };
        }
        root
    }
}
