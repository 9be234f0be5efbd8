//! Patterns on the file system: finding and opening them, and saving them safely.

mod atomic;
mod open;
mod save;

pub use atomic::Destination;
pub use open::{open, open_file, open_text};
pub use save::{Encoding, Medium};

use std::path::Path;

use crate::model::text::printable;

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// An I/O error in words alone, without its number.
pub fn cause(error: &std::io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
