//! The viewer's worlds, and the thread that runs them.
//!
//! The interface sends [`Intent`]s down a [`Link`]. The `Worker` applies them in order on its
//! `Session`, which is the world that is shown and the `History` of each view. A history holds a
//! [`Timeline`], from which any generation can be replayed. The worker's `Viewport` turns the world
//! into the [`Frame`]s that come back.

mod board;
mod edit;
mod history;
mod link;
mod outbox;
mod pace;
mod populations;
mod protocol;
mod replay;
mod session;
#[cfg(test)]
mod tests;
mod timeline;
mod unsaved;
mod viewport;
mod waypoints;
mod worker;

pub use board::Boards;
pub use edit::{Edit, lands_on};
pub use link::{Link, Runner};
pub use pace::Speed;
pub use populations::{Extremes, Populations};
pub use protocol::{Frame, Intent, Moment, Opening, Report, SeekProgress, Snapshot, Start, Status};
pub use replay::reach;
pub use timeline::{EditId, PatternId, Revision, Timeline, Work};
pub use unsaved::{SavedFile, UnsavedWork};
pub use worker::Preference;
