//! One round of a batch: some squares of one level, and the search for their results.
//!
//! A thread *claims* each square whose result nobody has set out to find, and works those out. If
//! some that another thread has claimed are still missing after that, it works them out too. So it
//! never waits, and it helps the other with whatever that has not yet claimed further down.
//!
//! Whether a result is known cannot be foretold, so these loops list by counting, not by branching.

use super::buffer::Buffer;
use super::store::{CLAIMED, Nodes, Reach, UNKNOWN, is_known};
use crate::model::cells::arena::NodeId;

#[derive(Default)]
pub struct Round {
    squares: Buffer<NodeId>,
    /// Of each square.
    results: Buffer<NodeId>,
    /// The places of the squares whose results are not yet known.
    pending: Buffer<u32>,
    /// Those of them that this thread is to work out next, each once.
    missing: Buffer<NodeId>,
}

impl Round {
    /// Returns the list of squares, to be filled in.
    #[inline(always)]
    pub fn start(&mut self, len: usize) -> &mut [NodeId] {
        self.squares.reuse(len)
    }

    /// For a round that goes nowhere. Returns the list of results, to be filled in.
    pub fn skip(&mut self, len: usize) -> &mut [NodeId] {
        self.squares.truncate(0);
        self.results.reuse(len)
    }

    pub fn squares(&self) -> &[NodeId] {
        &self.squares
    }

    #[inline(always)]
    pub fn missing(&self) -> &[NodeId] {
        &self.missing
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// Once it is finished.
    #[inline(always)]
    pub fn results(&self) -> &[NodeId] {
        &self.results
    }

    /// Reads the results that are known, and claims what it can of the rest.
    #[inline(always)]
    pub fn look_up(&mut self, nodes: &Nodes, reach: Reach) {
        // A constant takes the test out of the loops.
        match reach {
            Reach::Full => self.look_up_full(nodes),
            Reach::Short(_) => self.read_and_claim(nodes, reach),
        }
    }

    #[inline(never)]
    fn look_up_full(&mut self, nodes: &Nodes) {
        self.read_and_claim(nodes, Reach::Full);
    }

    #[inline(always)]
    fn read_and_claim(&mut self, nodes: &Nodes, reach: Reach) {
        let squares = &*self.squares;
        let results = self.results.reuse(squares.len());
        let pending = self.pending.reuse(squares.len());
        let mut pending_count = 0;
        for (place, (result, &id)) in results.iter_mut().zip(squares).enumerate() {
            *result = nodes.result(id, reach);
            pending[pending_count] = place as u32;
            pending_count += usize::from(!is_known(*result));
        }
        self.pending.truncate(pending_count);

        // Two threads may claim one square at the same moment, or one may claim a square that the
        // other has just finished. That wastes less time than an atomic exchange would take.
        let missing = self.missing.reuse(pending_count);
        let mut missing_count = 0;
        for &place in self.pending.iter() {
            let id = squares[place as usize];
            if nodes.result(id, reach) == UNKNOWN {
                nodes.set_result(id, reach, CLAIMED);
                missing[missing_count] = id;
                missing_count += 1;
            }
        }
        self.missing.truncate(missing_count);
    }

    /// Follows the working out of the missing results.
    #[inline(always)]
    pub fn look_up_again(&mut self, nodes: &Nodes, reach: Reach) {
        let squares = &*self.squares;
        let results = self.results.reuse(squares.len());
        let mut are_known = true;
        for place in self.pending.iter().map(|&place| place as usize) {
            results[place] = nodes.result(squares[place], reach);
            are_known &= is_known(results[place]);
        }
        if are_known {
            self.pending.truncate(0);
        } else {
            self.take_over_claims();
        }
    }

    /// The rest were claimed by another thread, or by an attempt that was abandoned.
    #[cold]
    fn take_over_claims(&mut self) {
        let mut places = self.pending.to_vec();
        places.retain(|&place| !is_known(self.results[place as usize]));
        let mut ids: Vec<_> = places.iter().map(|&place| self.squares[place as usize]).collect();
        ids.sort_unstable();
        ids.dedup();
        self.pending.reuse(places.len()).copy_from_slice(&places);
        self.missing.reuse(ids.len()).copy_from_slice(&ids);
    }
}
