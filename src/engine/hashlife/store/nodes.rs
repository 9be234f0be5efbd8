//! The nodes of one level, with what is known of their futures.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::growth::Growth;
use super::table::Entries;
use crate::engine::hashlife::step_size::StepSize;
use crate::model::cells::arena::memory::prefetch_both_ends;
use crate::model::cells::arena::{EMPTY, NodeId, Quad, hash_node};

/// In place of a result that nobody has set out to find.
pub const UNKNOWN: NodeId = NodeId::MAX;
/// In place of a result that some thread is working out, or was when its step was abandoned.
pub const CLAIMED: NodeId = NodeId::MAX - 1;

#[inline(always)]
pub fn is_known(result: NodeId) -> bool {
    result < CLAIMED
}

/// Which of a node's results is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// As far ahead as the node can see.
    Full,
    Short(StepSize),
}

impl Reach {
    pub fn of(size: StepSize, level: u32) -> Self {
        if size.is_full_for(level) { Self::Full } else { Self::Short(size) }
    }
}

/// The result lies beside the children, so that the read that finds a node also finds its future.
struct Node {
    children: [AtomicU32; 4],
    full_result: AtomicU32,
}

impl Node {
    fn new(children: Quad, full_result: NodeId) -> Self {
        Self { children: children.map(AtomicU32::new), full_result: full_result.into() }
    }
}

/// The result of the last short step that was asked of a node.
#[derive(Clone, Copy)]
struct ShortResult {
    size_code: u32,
    id: NodeId,
}

impl ShortResult {
    const NONE: Self = Self { size_code: 0, id: UNKNOWN };

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self { size_code: (word >> 32) as u32, id: word as NodeId }
    }

    #[inline(always)]
    fn to_word(self) -> u64 {
        u64::from(self.size_code) << 32 | u64::from(self.id)
    }
}

pub struct Nodes {
    nodes: Vec<Node>,
    /// Most levels are never asked for a short step, so this is only as long as it has had to be.
    short_results: Vec<AtomicU64>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self { nodes: vec![Node::new([EMPTY; 4], EMPTY)], short_results: Vec::new() }
    }
}

impl Nodes {
    #[inline(always)]
    pub fn children(&self, id: NodeId) -> Quad {
        let [nw, ne, sw, se] = &self.nodes[id as usize].children;
        [nw.load(Relaxed), ne.load(Relaxed), sw.load(Relaxed), se.load(Relaxed)]
    }

    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        prefetch_both_ends(&self.nodes, id as usize);
    }

    /// It may be [`UNKNOWN`] or [`CLAIMED`].
    #[inline(always)]
    pub fn result(&self, id: NodeId, reach: Reach) -> NodeId {
        match reach {
            Reach::Full => self.nodes[id as usize].full_result.load(Acquire),
            Reach::Short(_) if id == EMPTY => EMPTY,
            Reach::Short(size) => {
                let short = self.short_result(id);
                if short.size_code == size.code() { short.id } else { UNKNOWN }
            }
        }
    }

    #[inline(always)]
    fn short_result(&self, id: NodeId) -> ShortResult {
        match self.short_results.get(id as usize) {
            Some(word) => ShortResult::from_word(word.load(Acquire)),
            None => ShortResult::NONE,
        }
    }

    /// A short one needs [`Self::make_room_for_short_results`] first.
    #[inline(always)]
    pub fn set_result(&self, id: NodeId, reach: Reach, result: NodeId) {
        match reach {
            Reach::Full => self.nodes[id as usize].full_result.store(result, Release),
            Reach::Short(size) => {
                let short = ShortResult { size_code: size.code(), id: result };
                self.short_results[id as usize].store(short.to_word(), Release);
            }
        }
    }

    /// The results of any reach that are known of a node.
    pub fn known_results(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let results = [self.result(id, Reach::Full), self.short_result(id).id];
        results.into_iter().filter(|&result| is_known(result))
    }

    pub fn has_room_for_short_results(&self) -> bool {
        self.short_results.len() == self.nodes.len()
    }

    pub fn make_room_for_short_results(&mut self, growth: Growth) {
        let none = || AtomicU64::new(ShortResult::NONE.to_word());
        growth.lengthen(&mut self.short_results, self.nodes.len(), none);
    }

    pub fn short_result_bytes(&self) -> usize {
        size_of_val(&self.short_results[..])
    }

    /// Drops the nodes whose new id is `EMPTY`, and moves the others to theirs. `moved_below` has
    /// the new ids of the level below, where the children and results are.
    pub fn compact(&mut self, moved: &[NodeId], moved_below: &[NodeId]) {
        let follow = |result: NodeId| match moved_below.get(result as usize) {
            Some(&new_id) if new_id != EMPTY || result == EMPTY => new_id,
            _ => UNKNOWN,
        };
        let mut len = 1;
        let mut short_len = 0;
        for old_id in (0..).zip(moved).filter(|&(_, &new_id)| new_id != EMPTY).map(|(id, _)| id) {
            let children = self.children(old_id).map(|child| moved_below[child as usize]);
            self.nodes[len] = Node::new(children, follow(self.result(old_id, Reach::Full)));
            if (old_id as usize) < self.short_results.len() {
                let short = self.short_result(old_id);
                let followed = ShortResult { id: follow(short.id), ..short };
                self.short_results[len] = followed.to_word().into();
                short_len = len + 1;
            }
            len += 1;
        }
        self.nodes.truncate(len);
        self.nodes.shrink_to_fit();
        self.short_results.truncate(short_len);
        self.short_results.shrink_to_fit();
    }
}

impl Entries for Nodes {
    type Content = Quad;

    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn bytes_each(&self) -> usize {
        size_of::<Node>()
    }

    fn lengthen(&mut self, len: usize, growth: Growth) {
        growth.lengthen(&mut self.nodes, len, || Node::new([EMPTY; 4], UNKNOWN));
    }

    #[inline(always)]
    fn holds(&self, id: NodeId, children: &Quad) -> bool {
        // One branch, where `==` might take four.
        let own = self.children(id);
        (0..4).fold(0, |difference, corner| difference | (own[corner] ^ children[corner])) == 0
    }

    #[inline(always)]
    fn write(&self, id: NodeId, children: &Quad) {
        for (place, &child) in self.nodes[id as usize].children.iter().zip(children) {
            place.store(child, Relaxed);
        }
    }

    fn erase(&self, id: NodeId) {
        self.write(id, &[EMPTY; 4]);
    }

    #[inline(always)]
    fn hash_of(&self, id: NodeId) -> Option<u64> {
        let children = self.children(id);
        (children != [EMPTY; 4]).then(|| hash_node(children))
    }
}
