//! What a tree is read from: a pattern's arena, or an engine's own tables.

use super::arena::{Arena, LEAF_LEVEL, NodeId, Plane, Quad, Root};

/// Holds the nodes and leaves of some trees. An id need only be unique within its level.
pub trait NodeSource {
    /// The planes of each leaf.
    fn planes(&self) -> usize;

    /// Of a node above the leaves.
    fn children_of(&self, node: Root) -> Quad;

    fn with_leaf<T>(&self, id: NodeId, read: impl FnOnce(&[Plane]) -> T) -> T;

    /// The children, with their level.
    #[inline]
    fn quadrants(&self, node: Root) -> [Root; 4] {
        debug_assert!(node.level > LEAF_LEVEL);
        self.children_of(node).map(|id| Root { id, level: node.level - 1 })
    }
}

impl NodeSource for Arena {
    fn planes(&self) -> usize {
        Arena::planes(self)
    }

    #[inline]
    fn children_of(&self, node: Root) -> Quad {
        self.children(node.id)
    }

    #[inline]
    fn with_leaf<T>(&self, id: NodeId, read: impl FnOnce(&[Plane]) -> T) -> T {
        read(self.leaf(id))
    }
}
