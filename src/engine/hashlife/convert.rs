//! Between a pattern's form and HashLife's store: copying a tree in, and reading one out.

use super::base_case::BaseCase;
use super::region::Region;
use super::store::{Access, LEVELS, MAX_LEAF_WORDS, Store};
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
                self.copy_part(store, self.from.leaf(node.id), Region::PATTERN_LEAF)
            } else {
                let level = node.level - 1;
                let children =
                    self.from.children(node.id).map(|id| self.copy(store, Root { id, level }));
                store.join(node.level, &children)
            };
        }
        self.copies[node.id]
    }

    /// The store's leaves are smaller than a pattern's.
    fn copy_part(&self, store: &mut Access, planes: &[Plane], part: Region) -> NodeId {
        if part.level() > store.leaf_level() {
            let children = part.quadrants().map(|quadrant| self.copy_part(store, planes, quadrant));
            return store.join(part.level(), &children);
        }
        let leaf = &mut [0; MAX_LEAF_WORDS][..store.leaves().words_each()];
        self.base_case.pack(planes, part, leaf);
        store.add_leaf(leaf)
    }
}

/// The store, as a pattern's tree is read.
pub struct StoredNodes<'a> {
    pub store: &'a Store,
    pub base_case: &'a BaseCase,
}

impl StoredNodes<'_> {
    fn read_part(&self, id: NodeId, part: Region, planes: &mut [Plane]) {
        if id == EMPTY {
            return;
        }
        if part.level() > self.store.leaf_level() {
            let children = self.store.nodes(part.level()).children(id);
            for (child, quadrant) in children.into_iter().zip(part.quadrants()) {
                self.read_part(child, quadrant, planes);
            }
            return;
        }
        let leaf = &mut [0; MAX_LEAF_WORDS][..self.store.leaves().words_each()];
        self.store.leaves().read(id, leaf);
        self.base_case.unpack(leaf, part, planes);
    }
}

impl NodeSource for StoredNodes<'_> {
    fn children_of(&self, node: Root) -> Quad {
        self.store.nodes(node.level).children(node.id)
    }

    fn read_leaf(&self, id: NodeId, planes: &mut [Plane]) {
        self.read_part(id, Region::PATTERN_LEAF, planes);
    }
}
