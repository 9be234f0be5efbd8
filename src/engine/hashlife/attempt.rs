//! One attempt at one step: what its threads have in common, and when they share out their work.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};

use super::base_case::BaseCase;
use super::evolve::{Evolution, Work, Workspace};
use super::step_size::StepSize;
use super::store::{SharedStore, Store};
use crate::engine::threads;
use crate::model::cells::arena::{NodeId, Root};
use crate::stop::Stop;

/// An attempt repays waking other threads once so many of its nodes have come in lists long enough to
/// share. Where nearly all lists are short, as in the race's `ruler`, two threads take half as long again.
const WORTH_THREADS: usize = 8192;
/// Fewer nodes than this are quicker in one batch than in two halves on two threads.
pub const MIN_SHARED_NODES: usize = 12;
/// Waking an idle thread takes as long as some tens of results. A node is taken to need twice as
/// many as one of the level below, and a list is shared if it needs at least this many.
const MIN_SHARED_RESULTS: u64 = 256;
/// Half of a list longer than this is put on offer even while every thread is busy.
const ALWAYS_SHARED_NODES: usize = 64;

/// A larger batch overlaps no more of its waits, and only falls out of the cache.
const MAX_BATCH: usize = 128;
/// A batch may have a node for every so many bytes of the memory, since a collection must keep
/// all that the batches in hand are working from.
const BYTES_PER_BATCHED_NODE: usize = 256 << 10;

/// Why an attempt was abandoned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unwind {
    Stopped,
    Full,
    /// It was on one thread, and has proved large enough for more.
    WantsThreads,
}

/// The workspaces that no thread is using.
pub struct Workspaces {
    pub base_case: BaseCase,
    idle: Mutex<Vec<Workspace>>,
}

impl Workspaces {
    pub fn new(base_case: BaseCase) -> Self {
        Self { base_case, idle: Mutex::default() }
    }

    pub fn lend<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let idle = || self.idle.lock().expect("no thread panics under this lock");
        let kept = idle().pop();
        let mut space = kept.unwrap_or_else(|| Workspace::new(self.base_case.clone()));
        let outcome = work(&mut space);
        idle().push(space);
        outcome
    }

    /// So that even an attempt that is stopped from the start gets some work done.
    fn forget_unreported_work(&mut self) {
        for space in self.idle.get_mut().expect("no thread panics under this lock") {
            space.unreported = Work::default();
        }
    }
}

pub struct Attempt<'a> {
    pub store: &'a SharedStore,
    pub workspaces: &'a Workspaces,
    pub size: StepSize,
    /// The most nodes in a batch.
    max_batch: usize,
    max_bytes: usize,
    stop: Stop<'a>,
    is_in_pool: bool,
    /// The threads of the pool, less the tasks that are running or on offer.
    idle_threads: AtomicIsize,
    /// What the threads have reported of [`Work::shareable`].
    shareable_work: AtomicUsize,
    /// Once the memory is full, the nodes that the abandoned calls were working from.
    unfinished: Mutex<Vec<Root>>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        store: &'a SharedStore,
        workspaces: &'a mut Workspaces,
        size: StepSize,
        max_bytes: usize,
        stop: Stop<'a>,
    ) -> Self {
        workspaces.forget_unreported_work();
        Self {
            store,
            workspaces,
            size,
            max_batch: (max_bytes / BYTES_PER_BATCHED_NODE).clamp(1, MAX_BATCH),
            max_bytes,
            stop,
            is_in_pool: false,
            idle_threads: 0.into(),
            shareable_work: 0.into(),
            unfinished: Mutex::default(),
        }
    }

    /// The result of a node. The attempt starts on this thread alone, unless it is expected to be
    /// large or the caller has entered a pool already.
    pub fn run(&mut self, node: Root, expects_large: bool) -> Result<NodeId, Unwind> {
        let wants_threads = expects_large || threads::is_in_a_pool();
        if !wants_threads || threads::available() == 1 {
            match self.find_result(node) {
                Err(Unwind::WantsThreads) => {}
                outcome => return outcome,
            }
        }
        self.is_in_pool = true;
        self.idle_threads = (threads::available() as isize - 1).into();
        threads::in_pool(|| self.find_result(node))
    }

    fn find_result(&self, node: Root) -> Result<NodeId, Unwind> {
        self.workspaces.lend(|space| Evolution::new(self, space).result(node.id, node.level))
    }

    pub fn is_large(&self) -> bool {
        self.shareable_work.load(Relaxed) >= WORTH_THREADS
    }

    pub fn into_unfinished(self) -> Vec<Root> {
        self.unfinished.into_inner().expect("no thread panics under this lock")
    }

    /// A thread calls this every so often, with the work that it has done since.
    pub fn check_limits(&self, store: &Store, work: Work) -> Result<(), Unwind> {
        self.shareable_work.fetch_add(work.shareable, Relaxed);
        if store.bytes() > self.max_bytes {
            Err(Unwind::Full)
        } else if self.stop.is_due() {
            Err(Unwind::Stopped)
        } else if !self.is_in_pool && self.is_large() && threads::available() > 1 {
            Err(Unwind::WantsThreads)
        } else {
            Ok(())
        }
    }

    #[cold]
    pub fn keep_unfinished(&self, why: Unwind, ids: &[NodeId], level: u32) {
        if why == Unwind::Full {
            let mut unfinished = self.unfinished.lock().expect("no thread panics under this lock");
            unfinished.extend(ids.iter().map(|&id| Root { id, level }));
        }
    }

    /// How many of so many nodes go in the first of some equal batches.
    #[inline(always)]
    pub fn next_batch_len(&self, nodes: usize) -> usize {
        if nodes <= self.max_batch { nodes } else { nodes / nodes.div_ceil(self.max_batch) }
    }

    /// Of so many nodes, so many levels above the leaves.
    #[inline(always)]
    pub fn is_worth_sharing(&self, nodes: usize, height: u32) -> bool {
        if !self.is_in_pool || nodes < MIN_SHARED_NODES {
            return false;
        }
        let results = (nodes as u64) << height.min(u32::BITS);
        let is_wanted = self.idle_threads.load(Relaxed) > 0 && results >= MIN_SHARED_RESULTS;
        is_wanted || nodes > ALWAYS_SHARED_NODES
    }

    /// Runs two tasks, the second on another thread if one is free.
    pub fn fork(
        &self,
        first: impl FnOnce() -> Result<(), Unwind> + Send,
        second: impl FnOnce() -> Result<(), Unwind> + Send,
    ) -> Result<(), Unwind> {
        let finish = |outcome| {
            self.idle_threads.fetch_add(1, Relaxed);
            outcome
        };
        // One task becomes two, and when both have finished this thread takes it up again.
        self.idle_threads.fetch_sub(1, Relaxed);
        let outcomes = rayon::join(|| finish(first()), || finish(second()));
        self.idle_threads.fetch_sub(1, Relaxed);
        outcomes.0.and(outcomes.1)
    }
}
