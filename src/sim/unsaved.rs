//! Which edits are in a file, and which are in none.

use std::collections::HashMap;
use std::path::PathBuf;

use super::timeline::{EditId, PatternId, Timeline, Work};

/// A file that the viewer has written.
#[derive(Clone, Debug)]
pub struct SavedFile {
    /// Canonical, so that two names of one file are the same.
    pub path: PathBuf,
    /// The last edit that it holds, if it holds every cell.
    pub edit: Option<EditId>,
    /// The pattern that was read from the file which it has replaced.
    pub replaces: Option<PatternId>,
}

/// The edits that are in no file.
#[derive(Clone, Debug, Default)]
pub struct UnsavedWork {
    /// Those that the views have now, at most one for each.
    pub current: Vec<Work>,
    /// Those that a restart, a load or a change in the past has just thrown away.
    pub dropped: Vec<Work>,
}

/// What the viewer's saves have put in files, and what they have taken out.
#[derive(Default)]
pub struct SavedFiles {
    /// A second save to a file takes the place of the first.
    edits: HashMap<PathBuf, Option<EditId>>,
    replaced: Vec<PatternId>,
}

impl SavedFiles {
    pub fn add(&mut self, file: SavedFile) {
        self.edits.insert(file.path, file.edit);
        self.replaced.extend(file.replaces);
    }

    pub fn hold(&self, work: &Work) -> bool {
        self.edits.values().any(|&edit| edit == Some(work.edit))
    }

    /// The last work of a timeline, if no file holds it.
    pub fn unsaved_of(&self, timeline: &Timeline) -> Option<Work> {
        let has_lost_its_file = self.replaced.contains(&timeline.id);
        let work = timeline.last_work().or(has_lost_its_file.then(|| timeline.unedited_work()));
        work.filter(|work| !self.hold(work))
    }
}
