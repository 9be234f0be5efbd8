//! How large a quadtree is, whichever engine has made it.

use hashbrown::HashMap;

use crate::model::cells::Cells;
use crate::model::cells::arena::{Arena, EMPTY, NodeId, is_leaf};

/// A plane of a leaf while a tree is being built: its draft, itself, and its share of the nodes.
pub const BUILDING_BYTES: usize = 512;

/// The size of a tree to an engine that stores every part of it, and to one that shares repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeSize {
    /// The squares of 32×32 that hold a cell.
    pub leaves: u128,
    /// The same for squares of 64×64.
    pub leaf_parents: u128,
    /// The leaves and the nodes above them, with equal ones counted once.
    pub distinct_nodes: usize,
}

/// What a node holds, with equal parts counted each time.
#[derive(Clone, Copy, Default)]
struct Contents {
    leaves: u128,
    leaf_parents: u128,
}

impl TreeSize {
    pub fn of(cells: &Cells) -> Self {
        let tree = cells.tree();
        let mut known = HashMap::new();
        let Contents { leaves, leaf_parents } = contents_of(tree.arena, tree.root.id, &mut known);
        Self { leaves, leaf_parents, distinct_nodes: known.len() }
    }

    /// What it takes to build the tree again in another place, where no two leaves may be equal.
    pub fn rebuilding_bytes(self, planes: usize) -> usize {
        let leaves = usize::try_from(self.leaves).unwrap_or(usize::MAX);
        leaves.saturating_mul(planes * BUILDING_BYTES)
    }
}

fn contents_of(arena: &Arena, id: NodeId, known: &mut HashMap<NodeId, Contents>) -> Contents {
    if id == EMPTY {
        return Contents::default();
    }
    if let Some(&contents) = known.get(&id) {
        return contents;
    }
    let mut contents = Contents::default();
    if is_leaf(id) {
        contents.leaves = 1;
    } else {
        for child in arena.children(id) {
            let part = contents_of(arena, child, known);
            contents.leaves += part.leaves;
            contents.leaf_parents += part.leaf_parents;
        }
        // Only a node whose children are leaves has none below it.
        contents.leaf_parents = contents.leaf_parents.max(1);
    }
    known.insert(id, contents);
    contents
}
