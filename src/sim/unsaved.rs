//! Which edits are in a file, and which are in none.

use std::collections::HashMap;
use std::path::PathBuf;

use super::timeline::{EditId, Work};

/// A file that the viewer has written.
#[derive(Clone, Debug)]
pub struct SavedFile {
    /// Canonical, so that two names of one file are the same.
    pub path: PathBuf,
    /// The last edit that it holds, if it holds every cell.
    pub edit: Option<EditId>,
}

/// The edits that are in no file.
#[derive(Clone, Debug, Default)]
pub struct UnsavedWork {
    /// Those that the views have now, at most one for each.
    pub current: Vec<Work>,
    /// Those that a restart, a load or a change in the past has just thrown away.
    pub dropped: Vec<Work>,
}

/// The edit that each file holds now. A second save to a file takes the place of the first.
#[derive(Default)]
pub struct SavedFiles(HashMap<PathBuf, Option<EditId>>);

impl SavedFiles {
    pub fn add(&mut self, file: SavedFile) {
        self.0.insert(file.path, file.edit);
    }

    pub fn hold(&self, work: &Work) -> bool {
        self.0.values().any(|&edit| edit == Some(work.edit))
    }
}
