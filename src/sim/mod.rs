//! Worlds that run: placing a pattern, stepping, identifying, rewinding, and the viewer's worker.

mod cycle;
pub mod edit;
mod history;
pub mod identify;
pub mod pace;
mod pilot;
pub mod placement;
mod protocol;
mod session;
mod slot;
#[cfg(test)]
mod tests;
mod watcher;
mod worker;
mod world;

pub use protocol::{Command, Frame, Goal, Lens, Report, Scene, Snapshot, Start, Status};
pub use watcher::Fate;
pub use worker::Worker;
pub use world::World;
