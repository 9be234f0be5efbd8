//! Worlds that run: placing a pattern, stepping, identifying, rewinding, and the viewer's worker.

mod cycle;
pub mod edit;
mod history;
pub mod identify;
pub mod pace;
pub mod placement;
mod protocol;
mod session;
#[cfg(test)]
mod tests;
mod watcher;
mod worker;
mod world;

pub use protocol::{Command, Frame, Goal, Lens, Report, Snapshot, Status};
pub use watcher::Fate;
pub use worker::Worker;
pub use world::World;
