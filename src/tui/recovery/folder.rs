//! The folder of recovery files, which all of a user's viewers share.
//!
//! A recovery file such as `glider-1.rle` has a *marker* beside it, the empty file
//! `.glider-1.rle.new`, until it has been offered. The viewer that writes the file holds a lock on
//! the marker, and the system lifts that lock however the viewer ends.
//!
//! | marker | the file |
//! |---|---|
//! | locked | belongs to a viewer that is running |
//! | not locked | has been left behind, and the next viewer offers it |
//! | none | has been offered, and goes once it is among the oldest |

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::Destination;
use crate::pattern::Pattern;
use crate::tui::naming::FileName;

/// So many files are kept after they have been offered.
pub const MAX_OFFERED: usize = 50;
/// Version 0.2 had no markers, and named the files that were still to be offered in this one.
const OLD_LIST: &str = "unmentioned";

/// A file of this viewer's. Dropping it leaves it to be offered.
pub struct RecoveryFile {
    path: PathBuf,
    name: FileName,
    locked_marker: Option<File>,
    /// The time that the last write gave it.
    written_at: Option<SystemTime>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn marker_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().display()))
}

impl RecoveryFile {
    /// Under the first number that is free.
    pub fn create(folder: &Path, name: FileName, pattern: &Pattern) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let paths = (1..).map(|number| format!("{}-{number}.{}", name.stem, name.ending()));
        for path in paths.map(|path| folder.join(path)).filter(|path| !path.exists()) {
            // Of two viewers that have found the same name, only one can make its marker.
            let marker = match File::create_new(marker_of(&path)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                marker => marker?,
            };
            // A file system without locks can still keep the work.
            let _ = marker.lock();
            let mut file = Self { path, name, locked_marker: Some(marker), written_at: None };
            return match file.write(pattern) {
                Ok(()) => Ok(file),
                Err(error) => {
                    file.remove();
                    Err(error)
                }
            };
        }
        Err(io::Error::other("every name is taken"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Not once the user has removed it, or saved something under its name.
    fn is_still_ours(&self) -> bool {
        self.locked_marker.is_some() && modified(&self.path) == self.written_at
    }

    pub fn can_be_rewritten_as(&self, name: &FileName) -> bool {
        self.name == *name && self.is_still_ours()
    }

    /// A failure leaves the file as it was.
    pub fn write(&mut self, pattern: &Pattern) -> io::Result<()> {
        Destination::of(&self.path)?.write(|out| self.name.format.write(pattern, out))?;
        self.written_at = modified(&self.path);
        Ok(())
    }

    /// Lets other viewers offer the file. It is then no longer this one's to change.
    pub fn unlock(&mut self) {
        self.locked_marker = None;
    }

    /// At worst, a file stays and is offered needlessly.
    pub fn remove(self) {
        if self.is_still_ours() {
            let _ = fs::remove_file(&self.path);
            let _ = fs::remove_file(marker_of(&self.path));
        }
    }
}

/// Returns the newest file that has not been offered, and counts all of them as offered from now
/// on. It also removes the oldest of those that were offered before.
///
/// Failures are ignored: a file is then offered once more, or kept for longer.
pub fn offer(folder: &Path) -> Option<PathBuf> {
    let old_list = fs::read_to_string(folder.join(OLD_LIST)).unwrap_or_default();
    let _ = fs::remove_file(folder.join(OLD_LIST));
    let mut newest = None;
    let mut offered_before = Vec::new();
    for path in newest_first(folder) {
        let is_on_old_list = old_list.lines().any(|line| Path::new(line) == path);
        match File::options().write(true).open(marker_of(&path)) {
            Ok(marker) if matches!(marker.try_lock(), Err(TryLockError::WouldBlock)) => {}
            Err(error) if error.kind() == ErrorKind::NotFound && !is_on_old_list => {
                offered_before.push(path);
            }
            _ => {
                let _ = fs::remove_file(marker_of(&path));
                newest.get_or_insert(path);
            }
        }
    }
    for path in offered_before.iter().skip(MAX_OFFERED) {
        let _ = fs::remove_file(path);
    }
    newest
}

fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| has_recovery_name(path));
    paths.sort_by_cached_key(|path| modified(path));
    paths.reverse();
    paths
}

/// The user may have saved other files in the folder, and those are left alone.
fn has_recovery_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let has_number = stem.rsplit_once('-').is_some_and(|(_, last)| last.parse::<u32>().is_ok());
    has_number && path.extension().is_some_and(|ending| ending == "rle" || ending == "mc")
}
