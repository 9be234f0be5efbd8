//! HashLife's present generation as a tree that can be counted, bounded, painted and copied.

use super::convert::StoredNodes;
use crate::model::cells::arena::Root;
use crate::model::cells::{Copier, PopulationCache, Tree};
use crate::model::window::Window;

/// What a view remembers of earlier generations is dropped once it is past this, or past
/// one part in `MEMORY_SHARE` of the memory, and has doubled since it was last dropped.
const MAX_BYTES: usize = 16 << 20;
const MEMORY_SHARE: usize = 32;

/// A copy of the tree in a pattern's form, which takes on only the nodes that are new.
pub struct View {
    copier: Copier,
    /// In the copy.
    root: Root,
    populations: PopulationCache,
    /// What it held for one generation, once that is known.
    fresh_bytes: Option<usize>,
    /// What it held for one generation before it last forgot, and so will soon hold again.
    expected_bytes: usize,
}

impl View {
    /// It keeps the first so many planes.
    pub fn new(planes: usize) -> Self {
        let populations = PopulationCache::default();
        Self {
            copier: Copier::new(planes),
            root: Root::EMPTY,
            populations,
            fresh_bytes: None,
            expected_bytes: 0,
        }
    }

    /// The memory to set aside for it.
    pub fn room(&self) -> usize {
        self.bytes().max(self.expected_bytes)
    }

    fn bytes(&self) -> usize {
        self.populations.bytes() + self.copier.bytes()
    }

    /// Drops all that goes by the store's ids. It must [`Self::follow`] before it is read again.
    pub fn forget(&mut self) {
        let expected_bytes = self.fresh_bytes.unwrap_or(self.room());
        *self = Self { expected_bytes, ..Self::new(self.copier.arena().planes()) };
    }

    /// Shows the tree under `root` from now on.
    pub fn follow(&mut self, nodes: &StoredNodes, root: Root, memory: usize) {
        let limit = MAX_BYTES.min(memory / MEMORY_SHARE);
        match self.fresh_bytes {
            // Counting comes after following, so only now is the last generation's size known.
            None if self.root != Root::EMPTY => self.fresh_bytes = Some(self.bytes()),
            Some(fresh) if self.bytes() > limit.max(2 * fresh) => self.forget(),
            _ => {}
        }
        self.root = self.copier.copy(nodes, root);
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { arena: self.copier.arena(), root: self.root }
    }

    pub fn population(&mut self) -> u128 {
        Tree { arena: self.copier.arena(), root: self.root }.population(&mut self.populations)
    }

    pub fn paint(&mut self, window: &mut Window) {
        let tree = Tree { arena: self.copier.arena(), root: self.root };
        window.add_tree(tree, &mut self.populations);
    }
}
