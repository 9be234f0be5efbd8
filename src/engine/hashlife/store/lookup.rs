//! Looks up many nodes at once, so that their misses of the cache overlap.
//!
//! Each loop asks for the memory that the next will read, and hardly a branch depends on what is
//! read. What is left over, mostly new nodes, must be searched for one by one.

use super::nodes::Nodes;
use super::table::Entries;
use crate::model::cells::arena::{NodeId, Quad, hash_node};
use crate::model::cells::interner::Interner;

/// The most look-ups at once. A word has a bit for each.
pub const OVERLAPPED: usize = u64::BITS as usize;

/// Sets `ids` to the nodes that have these children, but for those whose bits it returns.
// Inlined, it would fetch the tables' addresses and lengths anew after each atomic load.
#[inline(never)]
pub fn guess_nodes(
    interner: &Interner,
    nodes: &Nodes,
    quads: &[Quad],
    hashes: &mut [u64; OVERLAPPED],
    ids: &mut [NodeId],
) -> u64 {
    let hashes = &mut hashes[..quads.len()];
    let ids = &mut ids[..quads.len()];
    for (hash, &quad) in hashes.iter_mut().zip(quads) {
        *hash = hash_node(quad);
        interner.prefetch(*hash);
    }
    for (id, &hash) in ids.iter_mut().zip(&*hashes) {
        *id = interner.guess(hash) as NodeId;
        nodes.prefetch(*id);
    }
    let mut missed = 0;
    for (&id, quad) in ids.iter().zip(quads).rev() {
        missed = missed << 1 | u64::from(!nodes.holds(id, quad));
    }
    missed
}
