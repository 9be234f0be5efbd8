//! Copies trees into an arena of their own, each node once.

use hashbrown::HashMap;

use super::arena::memory::LARGE_BYTES;
use super::arena::{Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, NodeId, Plane, Quad, Root};

/// A copy of more nodes than this may be too large for the heap to give back.
const MANY_NODES: usize = LARGE_BYTES / size_of::<Plane>();

/// What a tree is copied from: a pattern's arena, or an engine's own tables. An id need only be
/// unique within its level.
pub trait NodeSource {
    /// Of a node above the leaves.
    fn children_of(&self, node: Root) -> Quad;

    /// Fills in empty planes, as many of the leaf's as there is room for.
    fn read_leaf(&self, id: NodeId, planes: &mut [Plane]);
}

impl NodeSource for Arena {
    fn children_of(&self, node: Root) -> Quad {
        self.children(node.id)
    }

    fn read_leaf(&self, id: NodeId, planes: &mut [Plane]) {
        planes.copy_from_slice(&self.leaf(id)[..planes.len()]);
    }
}

/// Copies of some nodes of one source.
pub struct Copier {
    arena: Arena,
    /// By the ids of the originals, and so only until those are renumbered.
    copies: HashMap<Root, NodeId>,
}

impl Copier {
    /// The copies keep the first so many planes.
    pub fn new(planes: usize) -> Self {
        Self { arena: Arena::new(planes), copies: HashMap::new() }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn into_arena(mut self) -> Arena {
        self.arena.shrink_to_fit();
        self.arena
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes() + self.copies.allocation_size()
    }

    /// The copy of a tree. Only the nodes that have not been copied before take any work.
    pub fn copy(&mut self, from: &impl NodeSource, node: Root) -> Root {
        if node.id == EMPTY {
            return node;
        }
        if let Some(&id) = self.copies.get(&node) {
            return Root { id, ..node };
        }
        let id = if node.level == LEAF_LEVEL {
            self.copy_leaf(from, node.id)
        } else {
            let level = node.level - 1;
            let children = from.children_of(node).map(|id| self.copy(from, Root { id, level }).id);
            self.arena.join(children)
        };
        self.copies.insert(node, id);
        if self.copies.len() == MANY_NODES {
            self.arena.map_leaves_apart();
        }
        Root { id, ..node }
    }

    fn copy_leaf(&mut self, from: &impl NodeSource, id: NodeId) -> NodeId {
        let planes = &mut [[0; LEAF_SIDE]; MAX_PLANES][..self.arena.planes()];
        from.read_leaf(id, planes);
        self.arena.add_leaf(planes)
    }
}
