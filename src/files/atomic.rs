//! Writing a file whole or not at all.
//!
//! The contents go first into a *draft*, a file without a name, which the system removes however
//! the program ends. Only a finished draft is copied to a name, and renamed over the old file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use super::paths::folder_of;

/// Of a finished draft, for the moment before it is renamed.
const HIDDEN_PREFIX: &str = ".lifescope-";

/// What becomes of a file that is there by the time that the new one is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// The write fails instead.
    Keep,
}

pub fn new_draft(path: &Path) -> io::Result<File> {
    match tempfile::tempfile_in(folder_of(path)) {
        // A file may be open to the user in a folder that is not.
        Err(error) if error.kind() == ErrorKind::PermissionDenied && path.exists() => {
            tempfile::tempfile()
        }
        draft => draft,
    }
}

/// Puts a finished draft in the place of `path`.
pub fn publish(draft: &mut File, path: &Path, existing: Existing) -> io::Result<()> {
    let replacement = copy_beside(draft, path);
    // Not `persist_noclobber`, which needs hard links where a rename cannot refuse, as on FAT.
    if existing == Existing::Keep && path.exists() {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it has appeared meanwhile"));
    }
    // Not `persist`, which on Windows fails for a path of over 260 characters.
    match replacement.and_then(|replacement| fs::rename(replacement.path(), path)) {
        Ok(()) => {
            // So that the new name outlasts a power cut, where a folder can be opened and synced.
            let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
            Ok(())
        }
        // The user may write the file but cannot make another like it, or it is a mount point.
        Err(error)
            if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
                && path.exists() =>
        {
            copy_whole(draft, &mut File::options().write(true).open(path)?)
        }
        Err(error) => Err(error),
    }
}

/// Whether it is named as a finished draft is. The program that writes one holds a lock on it.
pub fn is_temporary(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(HIDDEN_PREFIX))
}

/// The copy has the owner and permissions of the file at `path`, or those of any new file.
fn copy_beside(draft: &mut File, path: &Path) -> io::Result<NamedTempFile> {
    let mut copy = tempfile::Builder::new()
        .prefix(HIDDEN_PREFIX)
        .make_in(folder_of(path), |name| File::create_new(name))?;
    // A file system without locks can still hold the file.
    let _ = copy.as_file().try_lock();
    if let Ok(old) = fs::metadata(path) {
        // It also fails for an owner whom a container or a file system has no number for.
        copy_access(&old, copy.as_file()).map_err(|_| ErrorKind::PermissionDenied)?;
    }
    copy_whole(draft, copy.as_file_mut())?;
    Ok(copy)
}

fn copy_whole(from: &mut File, to: &mut File) -> io::Result<()> {
    from.rewind()?;
    let length = io::copy(from, to)?;
    to.set_len(length)?;
    match to.sync_all() {
        // macOS asks for a full sync, which a network share does not have.
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => Ok(rustix::fs::fsync(to)?),
        synced => synced,
    }
}

/// It asks only for what differs, since a file system without permissions refuses any change.
fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    let now = new.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        if now.uid() != old.uid() || now.gid() != old.gid() {
            fchown(new, Some(old.uid()), Some(old.gid()))?;
        }
    }
    if now.permissions() != old.permissions() {
        new.set_permissions(old.permissions())?;
    }
    Ok(())
}
