//! Paths and I/O errors, as people type and read them.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::text::printable;

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A path as typed in the viewer, where no shell has expanded `~`.
pub fn expanded(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

/// The folder that holds a file, also where the path names none.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Why a write failed. `name` is safe to print.
pub fn write_failure(name: &str, error: &io::Error) -> String {
    format!("cannot write {name}: {}", cause(error))
}

/// An I/O error in words alone, without its number, to follow a colon.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    words
}
