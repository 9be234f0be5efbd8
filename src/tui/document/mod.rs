//! Where each pattern of the viewer has come from, and where it has been saved.
//!
//! A [`Source`] is what can be read, and an [`Origin`] adds how. An [`OpenDocument`] holds the
//! origin of one pattern, its place in a [`Gallery`], and what is known of its files.
//! [`OpenDocuments`] has one for each pattern that undo or the other view can bring back.

mod bookmark;
mod gallery;
mod open;
mod origin;
mod source;

pub use bookmark::Bookmark;
pub use gallery::{Direction, Gallery, best_first};
pub use open::{OpenDocument, OpenDocuments, Page};
pub use origin::{Alternative, Doubt, LoadOptions, Origin};
pub use source::Source;
