//! Where the picker was, so that it can open there again.

use std::path::{Path, PathBuf};

use super::source::Source;

#[derive(Clone)]
pub struct Bookmark {
    /// What a path in the query is relative to.
    pub folder: PathBuf,
    /// Once the user has gone to a folder, its files come before the bundled patterns.
    pub is_browsing: bool,
    pub selected: Option<Source>,
}

impl Bookmark {
    pub fn at_file(path: &Path) -> Self {
        Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            is_browsing: true,
            selected: Some(Source::File(path.to_owned())),
        }
    }
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { folder: ".".into(), is_browsing: false, selected: None }
    }
}
