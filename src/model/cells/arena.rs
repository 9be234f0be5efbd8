//! Hash-consed quadtree nodes, the storage of patterns.
//!
//! A node of level n is a square of side 2^n. Level 5 is a leaf: for each bit of the state, a
//! plane of 32 rows of 32 bits, with the leftmost cell lowest. Above that, a node is the ids of
//! its quadrants in reading order. Equal squares have equal ids, and id 0 is an empty square of
//! any level. Leaves are numbered apart from nodes and marked by their top bit, so a node's
//! children also fix its level. A node always comes after its children.

pub mod memory;

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::interner::Interner;
use memory::map_apart;

/// Names a node or a leaf within one arena.
pub type NodeId = u32;
pub const EMPTY: NodeId = 0;
const LEAF_MARK: NodeId = 1 << 31;

pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
pub const MAX_PLANES: usize = 8;
/// The level of the square that holds every coordinate within the limit.
pub const TOP_LEVEL: u32 = 63;

/// One bit of the state of each cell of a leaf.
pub type Plane = [u32; LEAF_SIDE];
/// The children of a node, in reading order.
pub type Quad = [NodeId; 4];

/// A tree whose middle lies at [`super::TREE_CENTRE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Root {
    pub id: NodeId,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { id: EMPTY, level: LEAF_LEVEL + 1 };
}

/// The nodes and leaves of some trees, each stored once. A leaf is `planes` planes.
#[derive(Clone)]
pub struct Arena {
    planes: usize,
    nodes: Vec<Quad>,
    leaves: Vec<Plane>,
    node_ids: Interner,
    leaf_ids: Interner,
}

/// Something for each node and each leaf of an arena.
pub struct PerId<T> {
    nodes: Vec<T>,
    leaves: Vec<T>,
}

impl<T> std::ops::Index<NodeId> for PerId<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        if is_leaf(id) { &self.leaves[leaf_index(id)] } else { &self.nodes[id as usize] }
    }
}

impl<T> std::ops::IndexMut<NodeId> for PerId<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        if is_leaf(id) { &mut self.leaves[leaf_index(id)] } else { &mut self.nodes[id as usize] }
    }
}

pub fn is_leaf(id: NodeId) -> bool {
    id & LEAF_MARK != 0
}

fn leaf_index(id: NodeId) -> usize {
    (id & !LEAF_MARK) as usize
}

#[inline]
pub fn hash_node(children: Quad) -> u64 {
    FixedState::default().hash_one(bytemuck::cast::<Quad, u128>(children))
}

#[inline]
fn hash_leaf(leaf: &[Plane]) -> u64 {
    FixedState::default().hash_one(bytemuck::cast_slice::<Plane, u8>(leaf))
}

/// The rows of a leaf with a one wherever a cell has any state but dead.
#[inline]
pub fn occupied(leaf: &[Plane]) -> Plane {
    let mut all = leaf[0];
    for plane in &leaf[1..] {
        for (all, row) in all.iter_mut().zip(plane) {
            *all |= row;
        }
    }
    all
}

impl Arena {
    pub fn new(planes: usize) -> Self {
        Self {
            planes,
            nodes: vec![[EMPTY; 4]],
            leaves: vec![Plane::default(); planes],
            node_ids: Interner::default(),
            leaf_ids: Interner::default(),
        }
    }

    /// Copies a tree, passing each leaf through `map`. `done` remembers the copies.
    pub(super) fn import_mapped(
        &mut self,
        from: &Self,
        id: NodeId,
        done: &mut HashMap<NodeId, NodeId>,
        map: &impl Fn(&[Plane], &mut [Plane]),
    ) -> NodeId {
        if id == EMPTY {
            return EMPTY;
        }
        if let Some(&copy) = done.get(&id) {
            return copy;
        }
        let copy = if is_leaf(id) {
            self.make_leaf(|leaf| map(from.leaf(id), leaf))
        } else {
            let children =
                from.children(id).map(|child| self.import_mapped(from, child, done, map));
            self.join(children)
        };
        done.insert(id, copy);
        copy
    }

    /// Adds the leaf that `draw` makes of an empty one.
    #[inline]
    pub fn make_leaf(&mut self, draw: impl FnOnce(&mut [Plane])) -> NodeId {
        if self.planes == 1 {
            let mut leaf = [Plane::default()];
            draw(&mut leaf);
            return self.add_leaf(&leaf);
        }
        let leaf = &mut [Plane::default(); MAX_PLANES][..self.planes];
        draw(leaf);
        self.add_leaf(leaf)
    }

    /// Moves the leaves out of the heap, so that dropping them returns their memory to the system.
    pub fn map_leaves_apart(&mut self) {
        map_apart(&mut self.leaves);
    }

    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
        self.leaves.shrink_to_fit();
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len() / self.planes - 1
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.leaves[..])
            + self.node_ids.bytes()
            + self.leaf_ids.bytes()
    }

    #[inline]
    pub fn children(&self, id: NodeId) -> Quad {
        self.nodes[id as usize]
    }

    #[inline]
    pub fn leaf(&self, id: NodeId) -> &[Plane] {
        &self.leaves[leaf_index(id) * self.planes..][..self.planes]
    }

    /// The node that has these children, which is added if it is new.
    #[inline]
    pub fn join(&mut self, children: Quad) -> NodeId {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        let nodes = &self.nodes;
        match self.node_ids.find(hash_node(children), |id| nodes[id] == children) {
            Ok(index) => index as NodeId,
            Err(vacancy) => {
                let index = self.nodes.len();
                self.nodes.push(children);
                self.node_ids.fill(vacancy, index);
                if self.nodes.len() == self.node_ids.room() {
                    self.index_nodes();
                }
                index as NodeId
            }
        }
    }

    /// The leaf that has these cells, which is added if it is new.
    #[inline]
    pub fn add_leaf(&mut self, leaf: &[Plane]) -> NodeId {
        let words: &[u32] = bytemuck::cast_slice(leaf);
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return EMPTY;
        }
        let matches = |index: usize| self.leaves[index * leaf.len()..][..leaf.len()] == *leaf;
        let index = match self.leaf_ids.find(hash_leaf(leaf), matches) {
            Ok(index) => index,
            Err(vacancy) => {
                let index = self.leaves.len() / leaf.len();
                self.leaves.extend_from_slice(leaf);
                self.leaf_ids.fill(vacancy, index);
                if index + 1 == self.leaf_ids.room() {
                    self.index_leaves();
                }
                index
            }
        };
        index as NodeId | LEAF_MARK
    }

    #[cold]
    fn index_nodes(&mut self) {
        self.node_ids.rebuild(self.nodes.len(), |index| Some(hash_node(self.nodes[index])));
    }

    #[cold]
    fn index_leaves(&mut self) {
        let planes = self.planes;
        let hash_of = |index| Some(hash_leaf(&self.leaves[index * planes..][..planes]));
        self.leaf_ids.rebuild(self.leaves.len() / planes, hash_of);
    }

    /// The square of the children's size at the middle of four nodes (not leaves).
    #[inline]
    fn middle(&mut self, quad: Quad) -> NodeId {
        let [nw, ne, sw, se] = quad;
        self.join([
            self.children(nw)[3],
            self.children(ne)[2],
            self.children(sw)[1],
            self.children(se)[0],
        ])
    }

    /// The same cells under a root of twice the side.
    pub fn grow(&mut self, root: Root) -> Root {
        let children = self.children(root.id);
        let padded = std::array::from_fn(|corner| {
            let mut quad = [EMPTY; 4];
            quad[3 - corner] = children[corner];
            self.join(quad)
        });
        Root { id: self.join(padded), level: root.level + 1 }
    }

    /// The same cells under the smallest root.
    pub fn trim(&mut self, mut root: Root) -> Root {
        while root.level > Root::EMPTY.level {
            let children = self.children(root.id);
            let has_empty_rim = (0..4).all(|corner| {
                let quad = self.children(children[corner]);
                (0..4).all(|inner| inner == 3 - corner || quad[inner] == EMPTY)
            });
            if !has_empty_rim {
                break;
            }
            root = Root { id: self.middle(children), level: root.level - 1 };
        }
        root
    }

    pub fn per_id<T: Clone>(&self, value: T) -> PerId<T> {
        PerId {
            nodes: vec![value.clone(); self.nodes.len()],
            leaves: vec![value; self.leaf_count() + 1],
        }
    }
}
