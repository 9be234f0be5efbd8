//! Keeps edits that are in no file when the viewer ends, and mentions them when it next starts.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::naming::suggested_file_name;
use crate::files::{self, Destination};
use crate::format::Format;
use crate::pattern::Pattern;

/// Lists the files that no start has mentioned yet, one to a line.
const UNMENTIONED: &str = "unmentioned";

/// Writes each pattern to a new file, and says where on standard error.
pub fn rescue(patterns: &[Arc<Pattern>]) {
    let state_folder = files::state_folder();
    let folders = state_folder.iter().cloned().chain([std::env::temp_dir()]).collect::<Vec<_>>();
    for pattern in patterns {
        let mut outcome = Err(io::Error::other("there is no folder for them"));
        for folder in &folders {
            outcome = write_new(pattern, folder);
            if outcome.is_ok() {
                break;
            }
        }
        let message = match &outcome {
            Ok(path) => format!("unsaved edits are kept in {}", files::shown(path)),
            Err(error) => format!("cannot keep the unsaved edits: {}", files::cause(error)),
        };
        super::terminal::say(&message);
        if let (Ok(path), Some(folder)) = (&outcome, &state_folder) {
            let _ = note(path, folder);
        }
    }
}

fn write_new(pattern: &Pattern, folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (stem, format) = suggested_file_name(&pattern.about, pattern.cells.population());
    let ending = if format == Format::Macrocell { "mc" } else { "rle" };
    let paths = (1..).map(|number| folder.join(format!("{stem}-{number}.{ending}")));
    for path in paths.filter(|path| !path.exists()) {
        match Destination::of(&path)?.keeping_existing().write(|out| format.write(pattern, out)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| path),
        }
    }
    Err(io::Error::other("every name is taken"))
}

fn note(path: &Path, folder: &Path) -> io::Result<()> {
    let mut list = OpenOptions::new().append(true).create(true).open(folder.join(UNMENTIONED))?;
    writeln!(list, "{}", path.display())
}

/// The last of the files that have been kept since this was last called.
pub fn take_unmentioned() -> Option<PathBuf> {
    let list = files::state_folder()?.join(UNMENTIONED);
    let text = fs::read_to_string(&list).ok()?;
    // If it cannot be removed, they are mentioned again.
    let _ = fs::remove_file(&list);
    text.lines().map(PathBuf::from).rfind(|path| path.is_file())
}
