//! Where the picker was, so that it can open there again.

use std::path::{Path, PathBuf};

use super::source::Source;

#[derive(Clone)]
pub struct Bookmark {
    /// What a path in the query is relative to.
    pub folder: PathBuf,
    /// Once the user has gone to a folder, its files come before the bundled patterns.
    pub is_browsing: bool,
    /// Whether a search goes into the folders below it too, as for that of the command line.
    pub is_deep: bool,
    pub selected: Option<Source>,
}

impl Bookmark {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), is_browsing: true, is_deep: false, selected: None }
    }

    pub fn at_file(path: &Path) -> Self {
        Self {
            selected: Some(Source::File(path.to_owned())),
            ..Self::in_folder(path.parent().unwrap_or(path))
        }
    }
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { folder: ".".into(), is_browsing: false, is_deep: false, selected: None }
    }
}
