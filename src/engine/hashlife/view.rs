//! HashLife's present generation as a tree that can be counted, bounded, painted and copied.

use super::convert::StoredNodes;
use crate::model::cells::arena::Root;
use crate::model::cells::{Cells, Copier, PopulationCache, Tree};
use crate::model::geometry::Rect;
use crate::model::window::Window;

/// What a view remembers of earlier generations is dropped once it is past this, or past
/// one part in `MEMORY_SHARE` of the memory, and has doubled since it was last dropped.
const MAX_BYTES: usize = 16 << 20;
const MEMORY_SHARE: usize = 32;

/// Reads the store itself, or a copy of the tree that takes on only the nodes that are new.
pub struct View {
    copier: Option<Copier>,
    /// In the copy, if there is one.
    root: Root,
    populations: PopulationCache,
    /// What it held for one generation, once that is known.
    fresh_bytes: Option<usize>,
}

impl View {
    pub fn of_the_store() -> Self {
        let populations = PopulationCache::default();
        Self { copier: None, root: Root::EMPTY, populations, fresh_bytes: None }
    }

    /// For leaves that are slow to export, or to keep only the first so many planes.
    pub fn of_a_copy(planes: usize) -> Self {
        Self { copier: Some(Copier::new(planes)), ..Self::of_the_store() }
    }

    pub fn bytes(&self) -> usize {
        self.populations.bytes() + self.copier.as_ref().map_or(0, Copier::bytes)
    }

    /// Drops all that goes by the store's ids. It must [`Self::follow`] before it is read again.
    pub fn forget(&mut self) {
        *self = match &self.copier {
            Some(copier) => Self::of_a_copy(copier.arena().planes()),
            None => Self::of_the_store(),
        };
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
        self.root = match &mut self.copier {
            Some(copier) => copier.copy(nodes, root),
            None => root,
        };
    }

    pub fn population(&mut self, nodes: &StoredNodes) -> u128 {
        let root = self.root;
        match &self.copier {
            Some(copier) => Tree { arena: copier.arena(), root }.population(&mut self.populations),
            None => Tree { arena: nodes, root }.population(&mut self.populations),
        }
    }

    pub fn bounds(&self, nodes: &StoredNodes) -> Option<Rect> {
        match &self.copier {
            Some(copier) => Tree { arena: copier.arena(), root: self.root }.bounds(),
            None => Tree { arena: nodes, root: self.root }.bounds(),
        }
    }

    pub fn paint(&mut self, nodes: &StoredNodes, window: &mut Window) {
        let Self { copier, root, populations, .. } = self;
        match copier {
            Some(copier) => {
                window.add_tree(Tree { arena: copier.arena(), root: *root }, populations)
            }
            None => window.add_tree(Tree { arena: nodes, root: *root }, populations),
        }
    }

    pub fn to_cells(&self, nodes: &StoredNodes) -> Cells {
        match &self.copier {
            Some(copier) => Tree { arena: copier.arena(), root: self.root }.to_cells(),
            None => Tree { arena: nodes, root: self.root }.to_cells(),
        }
    }
}
