//! What one component tells the others.

use std::path::PathBuf;

use super::source::Source;
use crate::model::cells::Cells;
use crate::pattern::Document;
use crate::sim::Moment;

/// Every component is told each of them.
pub enum Message {
    /// Another pattern is about to be shown.
    PatternReplaced,
    /// It is an empty pattern or a soup, and so from no gallery.
    StartedAfresh,
    /// The user has chosen a pattern, and it has been read.
    Opened(Source, Box<Document>),
    /// The gallery has come to a pattern, or has none that can be read.
    PageTurned(Option<Source>),
    /// The editor wants a pattern to stamp.
    ChooseStamp,
    /// Cells for the editor to carry, with their middle at the origin.
    PickUp(Cells),
    /// The same, for the editor to keep until they are asked for.
    Copied(Cells),
    /// A census has proven that no objects will meet.
    Stabilised(Moment),
    /// The viewer has written this file, whose path is canonical.
    Saved(PathBuf),
    /// The last file of edits that an earlier viewer left unsaved.
    Recovered(PathBuf),
}
