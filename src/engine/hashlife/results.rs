//! What is known of each node's future.
//!
//! The results lie apart from the nodes, by id. The full ones are then so dense that most
//! look-ups stay in the cache, and none has to wait for its node.

use crate::model::cells::arena::{EMPTY, NodeId, PerId, map_apart, prefetch};

const UNKNOWN: NodeId = NodeId::MAX;
/// The tables grow by this many entries at a time.
const GROWTH: usize = 1024;

/// How far a step goes: a power of two, or one generation by the odd table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leap(u32);

impl Leap {
    pub const ONE_FROM_ODD: Self = Self(64);

    pub fn of(log: u32) -> Self {
        Self(log)
    }

    pub fn log(self) -> u32 {
        self.0 % 64
    }

    pub fn first_generation(self) -> u64 {
        (self == Self::ONE_FROM_ODD).into()
    }

    /// Whether it goes as far ahead as a node of this level can see.
    #[inline(always)]
    pub fn is_full_for(self, level: u32) -> bool {
        self.log() >= level - 2
    }
}

pub struct Results {
    full: Vec<NodeId>,
    /// For the last shorter leap that was asked of the node.
    short: Vec<(NodeId, Leap)>,
}

#[inline(always)]
fn set<T: Copy>(table: &mut Vec<T>, id: NodeId, value: T, unknown: T) {
    if id as usize >= table.len() {
        table.resize(id as usize + GROWTH, unknown);
    }
    table[id as usize] = value;
}

impl Results {
    pub fn new() -> Self {
        let (mut full, mut short) = (Vec::new(), Vec::new());
        map_apart(&mut full);
        map_apart(&mut short);
        Self { full, short }
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId, level: u32, leap: Leap) -> Option<NodeId> {
        let result = match leap.is_full_for(level) {
            true => *self.full.get(id as usize)?,
            false => self.short.get(id as usize).filter(|(_, of)| *of == leap)?.0,
        };
        (result != UNKNOWN).then_some(result)
    }

    #[inline(always)]
    pub fn set(&mut self, id: NodeId, level: u32, leap: Leap, result: NodeId) {
        match leap.is_full_for(level) {
            true => set(&mut self.full, id, result, UNKNOWN),
            false => set(&mut self.short, id, (result, leap), (UNKNOWN, leap)),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        prefetch(&self.full, id);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.full[..]) + size_of_val(&self.short[..])
    }

    pub fn of(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let short = self.short.get(id as usize).map(|&(result, _)| result);
        [self.full.get(id as usize).copied(), short]
            .into_iter()
            .flatten()
            .filter(|&id| id != UNKNOWN)
    }

    /// Follows a compaction, and forgets the results that it dropped.
    pub fn renumber(&mut self, moved: &PerId<NodeId>) {
        let follow = |result: NodeId| match result {
            UNKNOWN | EMPTY => result,
            _ => Some(moved[result]).filter(|&id| id != EMPTY).unwrap_or(UNKNOWN),
        };
        moved.compact(&mut self.full);
        moved.compact(&mut self.short);
        self.full.iter_mut().for_each(|result| *result = follow(*result));
        self.short.iter_mut().for_each(|(result, _)| *result = follow(*result));
    }
}
