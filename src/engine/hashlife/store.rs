//! All of HashLife's squares, each stored once, in tables that every thread shares.
//!
//! The [`Store`] has a table of leaves, and a table of nodes for each level above them. An id
//! means something only with its level, and id 0 is an empty square of any. The lower levels,
//! which are searched the most, so stay in the cache together, and a table that grows holds up
//! the run only for as long as its own level takes.
//!
//! A thread reads and adds through an [`Access`] to the [`SharedStore`]. Growing a table and
//! collecting garbage are the only things that need the store to themselves.

mod access;
mod collect;
mod growth;
mod leaves;
mod lookup;
mod nodes;
mod table;

pub use access::{Access, SharedStore};
pub use collect::Keep;
pub use leaves::{Leaves, MAX_LEAF_WORDS};
pub use nodes::{CLAIMED, Nodes, Reach, UNKNOWN, is_known};

use crate::model::cells::arena::TOP_LEVEL;
use growth::Growth;
use table::Table;

/// A step pads the root with two levels.
pub const LEVELS: usize = TOP_LEVEL as usize + 3;

pub struct Store {
    leaf_level: u32,
    leaves: Table<Leaves>,
    /// By level. Those up to the leaves' are not used.
    nodes: Vec<Table<Nodes>>,
    growth: Growth,
}

impl Store {
    /// `memory` only decides how far the tables grow ahead of their use.
    pub fn new(leaf_level: u32, leaf_words: usize, memory: usize) -> Self {
        Self {
            leaf_level,
            leaves: Table::new(Leaves::new(leaf_words)),
            nodes: (0..LEVELS).map(|_| Table::new(Nodes::default())).collect(),
            growth: Growth::within(memory),
        }
    }

    #[inline(always)]
    pub fn leaf_level(&self) -> u32 {
        self.leaf_level
    }

    #[inline(always)]
    pub fn leaves(&self) -> &Leaves {
        &self.leaves.entries
    }

    #[inline(always)]
    pub fn nodes(&self, level: u32) -> &Nodes {
        &self.nodes[level as usize].entries
    }

    pub fn bytes(&self) -> usize {
        let of_level = |table: &Table<Nodes>| table.bytes() + table.entries.short_result_bytes();
        self.leaves.bytes() + self.nodes.iter().map(of_level).sum::<usize>()
    }

    fn grow_table(&mut self, level: u32) {
        if level == self.leaf_level {
            self.leaves.grow(self.growth);
        } else {
            self.nodes[level as usize].grow(self.growth);
        }
    }
}
