//! `hashlife`: a hash-consed quadtree in which each node remembers its own future.
//!
//! The *result* of a node of level n is its middle half, 2^(n−2) generations on, or fewer when
//! the step asks for fewer. That is as far as the node can see: nothing outside it can reach the
//! middle in that time. A node of four leaves is the *base case*, and is stepped cell by cell. A
//! larger one is put together from the results of 13 nodes of the level below (`evolve.rs`).
//!
//! All threads work on one `store`. `engine.rs` takes steps, as long as `schedule.rs` says, and
//! `attempt.rs` shares each out between the threads.
//!
//! A step that is interrupted, or runs out of memory, unwinds and leaves the old root standing.
//! Only finished results are remembered, so trying again soon gets back to where it was.

mod attempt;
mod base_case;
mod bit_leaves;
mod buffer;
mod byte_leaves;
mod convert;
mod engine;
mod evolve;
mod region;
mod round;
mod schedule;
mod step_size;
mod store;
#[cfg(test)]
mod tests;
mod view;

pub use engine::HashLife;

use super::kernel::{self, Kernel};
use super::setup::Setup;
use crate::model::cells::Cells;

/// What the first step costs for each distinct leaf: so much, and as much again for each unit of
/// the kernel's effort.
const LEAF_SECONDS: f64 = 2e-6;

/// Roughly the least time in which the engine could take a first step, knowing nothing yet.
/// The trials that it spares are a twentieth of the race's `plane` and `hex`, which is their margin.
pub fn first_step_seconds(setup: &Setup, cells: &Cells) -> f64 {
    // A table's small leaves repeat even where the pattern's do not.
    if !kernel::is_native(&setup.rule) {
        return 0.0;
    }
    let effort = Kernel::new(&setup.rule, setup.isa).effort();
    cells.tree().arena.leaf_count() as f64 * LEAF_SECONDS * (1 + effort) as f64
}
