//! What the picker lists.

use std::path::PathBuf;

use crate::tui::document::Source;

/// What choosing an entry leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryTarget {
    Pattern(Source),
    Folder(PathBuf),
    Rule { notation: String, character: &'static str },
}

/// A row of the list.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// Its kind, or a rule's notation.
    pub tag: &'static str,
    pub target: EntryTarget,
}
