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
//! | none | has been offered, and stays until the user deletes it |

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{self, Destination};
use crate::pattern::Pattern;
use crate::tui::naming::FileName;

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

/// Unsaved work is for its user's eyes alone. Windows keeps the user's folders private by itself,
/// and a file system without permissions can still keep the work.
#[cfg(unix)]
fn make_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let mode = if path.is_dir() { 0o700 } else { 0o600 };
    let _ = fs::set_permissions(path, fs::Permissions::from_mode(mode));
}

#[cfg(not(unix))]
fn make_private(_: &Path) {}

/// Whether a running viewer holds the lock on a file.
fn is_locked(path: &Path) -> bool {
    let file = File::options().write(true).open(path);
    file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

impl RecoveryFile {
    /// Under the first number that is free.
    pub fn create(folder: &Path, name: FileName, pattern: &Pattern) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        make_private(folder);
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
    pub fn is_intact(&self) -> bool {
        modified(&self.path) == self.written_at
    }

    fn is_still_ours(&self) -> bool {
        self.locked_marker.is_some() && self.is_intact()
    }

    pub fn can_be_rewritten_as(&self, name: &FileName) -> bool {
        self.name == *name && self.is_still_ours()
    }

    /// A failure leaves the file as it was.
    pub fn write(&mut self, pattern: &Pattern) -> io::Result<()> {
        Destination::of(&self.path)?.write(|out| self.name.format.write(pattern, out))?;
        make_private(&self.path);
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
        }
        if self.locked_marker.is_some() {
            let _ = fs::remove_file(marker_of(&self.path));
        }
    }
}

/// Returns the newest file that has not been offered, and counts all of them as offered from now
/// on. It also removes the temporary files of viewers that were killed while they wrote.
///
/// Failures are ignored: a file is then offered once more, or kept for longer.
pub fn offer(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?;
    make_private(folder);
    let mut unoffered = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        let marker = marker_of(&path);
        if files::is_temporary(&path) && !is_locked(&path) {
            let _ = fs::remove_file(&path);
        } else if has_recovery_name(&path) && marker.exists() && !is_locked(&marker) {
            let _ = fs::remove_file(marker);
            unoffered.push(path);
        }
    }
    unoffered.into_iter().max_by_key(|path| modified(path))
}

pub fn is_recovery_file(path: &Path) -> bool {
    has_recovery_name(path) && path.parent() == files::state_folder().as_deref()
}

pub fn delete(path: &Path) -> io::Result<()> {
    if is_locked(&marker_of(path)) {
        return Err(io::Error::other("a viewer that is running keeps its edits in it"));
    }
    fs::remove_file(path)
}

/// The user may have saved other files in the folder, and those are left alone.
fn has_recovery_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let has_number = stem.rsplit_once('-').is_some_and(|(_, last)| last.parse::<u32>().is_ok());
    has_number && path.extension().is_some_and(|ending| ending == "rle" || ending == "mc")
}
