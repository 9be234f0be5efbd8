//! Between a pattern's form and HashLife's store: copying a tree in, and reading one out.

use super::base_case::BaseCase;
use super::store::{Access, LEVELS, MAX_LEAF_WORDS, Store, WORDS_IN_A_PLANE};
use crate::model::cells::arena::{Arena, EMPTY, LEAF_LEVEL, NodeId, PerId, Plane, Quad, Root};
use crate::model::cells::{Cells, NodeSource};

/// A pattern that has been copied into the store.
pub struct Imported {
    pub root: Root,
    /// How many distinct nodes it has at each level.
    pub widths: [usize; LEVELS],
}

pub fn import(store: &mut Access, base_case: &BaseCase, cells: &Cells) -> Imported {
    let tree = cells.tree();
    let copies = tree.arena.per_id(EMPTY);
    let mut import = Import { base_case, from: tree.arena, copies, widths: [0; LEVELS] };
    let id = import.copy(store, tree.root);
    Imported { root: Root { id, ..tree.root }, widths: import.widths }
}

struct Import<'a> {
    base_case: &'a BaseCase,
    from: &'a Arena,
    copies: PerId<NodeId>,
    widths: [usize; LEVELS],
}

impl Import<'_> {
    fn copy(&mut self, store: &mut Access, node: Root) -> NodeId {
        if node.id != EMPTY && self.copies[node.id] == EMPTY {
            self.widths[node.level as usize] += 1;
            self.copies[node.id] = if node.level == LEAF_LEVEL {
                self.base_case.import(store, self.from.leaf(node.id))
            } else {
                let level = node.level - 1;
                let children =
                    self.from.children(node.id).map(|id| self.copy(store, Root { id, level }));
                store.join(node.level, &children)
            };
        }
        self.copies[node.id]
    }
}

/// The store, as a pattern's tree is read.
pub struct StoredNodes<'a> {
    pub store: &'a Store,
    pub base_case: &'a BaseCase,
    pub planes: usize,
}

impl NodeSource for StoredNodes<'_> {
    fn planes(&self) -> usize {
        self.planes
    }

    #[inline]
    fn children_of(&self, node: Root) -> Quad {
        self.store.nodes(node.level).children(node.id)
    }

    #[inline]
    fn with_leaf<T>(&self, id: NodeId, read: impl FnOnce(&[Plane]) -> T) -> T {
        let mut words = [0; MAX_LEAF_WORDS];
        let words = &mut words[..self.planes * WORDS_IN_A_PLANE];
        self.base_case.export(self.store, id, words);
        read(bytemuck::cast_slice(words))
    }
}
