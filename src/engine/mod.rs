//! The engines. A rule and a grid say what happens; an engine only decides how fast.
//!
//! A [`World`] is a pattern on an engine, and is all that the rest of the program runs.
//! [`EngineOptions`] say which [`EngineKind`] to start and what it may use. Every engine
//! implements the `Engine` trait, advances until a `Stop` is due, and says with a [`Halt`] why
//! it can go no further. Start reading at `count.rs` and `set.rs`; `docs/engines.md` is the map.

mod auto;
mod bits;
mod classic;
mod count;
mod cycle;
mod factory;
mod flat_tree;
mod halt;
mod hashlife;
mod interface;
mod kernel;
mod kind;
mod larger;
mod options;
mod rows;
mod set;
mod setup;
mod squares;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;
mod world;

pub use count::explain::{Explanation, Fate, Outlook, Setting, neighbours_of};
pub use factory::StartError;
pub use halt::Halt;
pub use kernel::Isa;
pub use kind::EngineKind;
pub use options::EngineOptions;
pub use world::World;
