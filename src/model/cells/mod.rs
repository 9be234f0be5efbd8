//! The cells of a pattern: an immutable, shared quadtree, so that trillions cost little.
//!
//! Files, engines and history all trade in [`Cells`]. Where cells must be listed, they travel
//! as *spans*: a point, and for each bit of the state a word of up to 64 cells to its right.

pub mod arena;
mod builder;
mod copier;
mod edit;
pub mod interner;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

pub use builder::Builder;
pub use copier::{Copier, NodeSource};
pub use tree::{PopulationCache, Tree};

use super::geometry::{Point, Rect, ones};
use arena::{Arena, MAX_PLANES, NodeId, Root};

/// The top left cell of a root's south-east quadrant. The odd y is the macrocell format's, and
/// lets such a file load and save without being rebuilt.
pub const TREE_CENTRE: Point = Point::new(0, 1);

/// The state of every cell of the plane. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Cells(Arc<SharedCells>);

/// A tree, with the answers that have been worked out for it.
struct SharedCells {
    arena: Arena,
    root: Root,
    population: OnceLock<u128>,
    bounds: OnceLock<Option<Rect>>,
}

/// How many bits it takes to tell so many states apart.
pub fn planes_for(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

/// The cells of a span that have any state but dead.
#[inline]
pub fn span_occupied(planes: &[u64]) -> u64 {
    planes.iter().fold(0, |all, plane| all | plane)
}

/// The state of one cell of a span.
#[inline]
pub fn span_state(planes: &[u64], bit: u32) -> u8 {
    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane >> bit & 1) as u8)
}

/// The planes of a span whose `cells` all have one state.
#[inline]
pub fn span_of(cells: u64, state: u8) -> [u64; MAX_PLANES] {
    std::array::from_fn(|plane| if state >> plane & 1 == 1 { cells } else { 0 })
}

impl Cells {
    pub fn new(mut arena: Arena, root: Root) -> Self {
        let root = arena.trim(root);
        Self(Arc::new(SharedCells {
            arena,
            root,
            population: OnceLock::new(),
            bounds: OnceLock::new(),
        }))
    }

    pub fn empty() -> Self {
        Self::new(Arena::new(1), Root::EMPTY)
    }

    /// Live cells at some points.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        let mut builder = Builder::new(1);
        for point in points {
            builder.set(point, 1);
        }
        builder.finish()
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { arena: &self.0.arena, root: self.0.root }
    }

    pub fn planes(&self) -> usize {
        self.0.arena.planes()
    }

    /// The memory that these cells hold.
    pub fn bytes(&self) -> usize {
        self.0.arena.bytes() + size_of::<SharedCells>()
    }

    pub fn is_empty(&self) -> bool {
        self.0.root.id == arena::EMPTY
    }

    /// How many cells are in any state but 0.
    pub fn population(&self) -> u128 {
        *self.0.population.get_or_init(|| self.tree().population(&mut PopulationCache::default()))
    }

    pub fn bounds(&self) -> Option<Rect> {
        *self.0.bounds.get_or_init(|| self.tree().bounds())
    }

    /// Visits every span that holds a cell, leaf by leaf.
    pub fn for_each_span(&self, mut visit: impl FnMut(Point, &[u64])) {
        self.tree().for_each_span(Rect::WORLD, &mut visit);
    }

    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, u8)) {
        self.for_each_span(|start, planes| {
            for bit in ones(span_occupied(planes)) {
                visit(start.offset(bit.into(), 0), span_state(planes, bit));
            }
        });
    }

    /// Whether a node of ours has the same cells as one of theirs, of the same level.
    fn same_node(
        &self,
        other: &Self,
        ours: NodeId,
        theirs: NodeId,
        compared: &mut HashSet<(NodeId, NodeId)>,
    ) -> bool {
        if ours == arena::EMPTY || theirs == arena::EMPTY {
            return ours == theirs;
        }
        if arena::is_leaf(ours) {
            return self.0.arena.leaf(ours) == other.0.arena.leaf(theirs);
        }
        // A pair met again was equal, or the comparison would have ended.
        if !compared.insert((ours, theirs)) {
            return true;
        }
        let mut pairs = self.0.arena.children(ours).into_iter().zip(other.0.arena.children(theirs));
        pairs.all(|(ours, theirs)| self.same_node(other, ours, theirs, compared))
    }
}

/// The same states at the same places.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let planes = self.planes().max(other.planes());
        let ours = self.widened(planes);
        let theirs = other.widened(planes);
        ours.0.root.level == theirs.0.root.level
            && ours.same_node(&theirs, ours.0.root.id, theirs.0.root.id, &mut HashSet::new())
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())
    }
}
