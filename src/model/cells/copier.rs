//! Copies trees into an arena of their own, each node once.

use hashbrown::HashMap;

use super::arena::memory::LARGE_BYTES;
use super::arena::{Arena, EMPTY, LEAF_LEVEL, NodeId, Plane, Root};
use super::source::NodeSource;

/// A copy of more nodes than this may be too large for the heap to give back.
const MANY_NODES: usize = LARGE_BYTES / size_of::<Plane>();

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
            let planes = self.arena.planes();
            from.with_leaf(node.id, |leaf| self.arena.add_leaf(&leaf[..planes]))
        } else {
            let children = from.quadrants(node).map(|child| self.copy(from, child).id);
            self.arena.join(children)
        };
        self.copies.insert(node, id);
        if self.copies.len() == MANY_NODES {
            self.arena.map_leaves_apart();
        }
        Root { id, ..node }
    }
}
