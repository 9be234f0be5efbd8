//! Garbage collection, between attempts at a step: mark what is to be kept, and compact it.
//!
//! A node's children and results are all of the level below, so marking is one sweep of each
//! table from the top down, and compacting is one from the bottom up.

use super::table::Entries;
use super::{LEVELS, Store};
use crate::model::cells::arena::{EMPTY, NodeId, Root};

/// What is kept besides some trees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The results of all their nodes, and the results of those in turn.
    Results,
    NothingElse,
}

impl Store {
    pub(super) fn collect(&mut self, roots: &mut [Root], keep: Keep) {
        let marked = self.mark(roots, keep);
        let mut moved_below = Vec::new();
        for level in self.leaf_level..LEVELS as u32 {
            let moved = new_ids(&marked[level as usize]);
            if level == self.leaf_level {
                self.leaves.entries.compact(&moved);
                self.leaves.reindex();
            } else {
                let table = &mut self.nodes[level as usize];
                table.entries.compact(&moved, &moved_below);
                table.reindex();
            }
            for root in roots.iter_mut().filter(|root| root.level == level) {
                root.id = moved[root.id as usize];
            }
            moved_below = moved;
        }
    }

    /// By level and id.
    fn mark(&self, roots: &[Root], keep: Keep) -> Vec<Vec<bool>> {
        let mut marked: Vec<_> =
            self.nodes.iter().map(|table| vec![false; table.entries.len()]).collect();
        marked[self.leaf_level as usize] = vec![false; self.leaves().len()];
        for root in roots {
            marked[root.level as usize][root.id as usize] = true;
        }
        for level in (self.leaf_level + 1..LEVELS as u32).rev() {
            let nodes = self.nodes(level);
            let (lower_levels, higher_levels) = marked.split_at_mut(level as usize);
            let below = &mut lower_levels[level as usize - 1];
            for (id, _) in (0..).zip(&higher_levels[0]).filter(|&(_, &is_marked)| is_marked) {
                for child in nodes.children(id) {
                    below[child as usize] = true;
                }
                if keep == Keep::Results {
                    for result in nodes.known_results(id) {
                        below[result as usize] = true;
                    }
                }
            }
        }
        marked
    }
}

/// Numbers the marked entries from 1 in their order, and gives the others `EMPTY`.
fn new_ids(marked: &[bool]) -> Vec<NodeId> {
    let mut moved = vec![EMPTY; marked.len()];
    let mut last = EMPTY;
    for (new_id, &is_marked) in moved.iter_mut().zip(marked).skip(1) {
        if is_marked {
            last += 1;
            *new_id = last;
        }
    }
    moved
}
