//! Where output goes: a file that is replaced safely, or a stream that is added to.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::atomic::{self, Existing};
use super::paths::folder_of;

/// The most symbolic links that are followed to the file.
const MAX_LINKS: usize = 40;
const BUFFER_BYTES: usize = 1 << 16;

/// Where output goes, which decides how it is written.
pub enum Destination {
    Stdout,
    /// A device, a pipe or a descriptor that the shell has opened, which is written in place.
    Stream(PathBuf),
    /// A regular file, which a failure leaves as it was.
    File(PathBuf, Existing),
}

impl Destination {
    /// Fails now if writing would plainly fail later, so that a long run is not wasted.
    pub fn of(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(found) => Some(found),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        if let Some(existing) = &existing {
            if existing.is_dir() {
                return Err(io::Error::other("it is a folder"));
            }
            if is_descriptor(&target) && is_stdout(existing) {
                return Ok(Self::Stdout);
            }
            if is_descriptor(&target) || !existing.is_file() {
                return Ok(Self::Stream(path.into()));
            }
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            // A rename asks only whether the folder may be written, so ask about the file too.
            OpenOptions::new().write(true).open(&target)?;
        }
        atomic::new_draft(&target)?;
        Ok(Self::File(target, Existing::Replace))
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(..))
    }

    /// Makes the write fail where it would replace a file.
    pub fn keeping_existing(self) -> Self {
        match self {
            Self::File(path, _) => Self::File(path, Existing::Keep),
            stream => stream,
        }
    }

    pub fn write<T, E: From<io::Error>>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        match self {
            Self::Stdout => write_buffered(&mut io::stdout().lock(), write),
            Self::Stream(path) => {
                let mut stream = OpenOptions::new().append(true).open(path)?;
                write_buffered(&mut stream, write)
            }
            Self::File(path, existing) => {
                let mut draft = atomic::new_draft(path)?;
                let result = write_buffered(&mut draft, write)?;
                atomic::publish(&mut draft, path, *existing)?;
                Ok(result)
            }
        }
    }
}

fn write_buffered<T, E: From<io::Error>>(
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// The file that a chain of links ends at, so that a link stays a link.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if is_descriptor(&path) {
            break;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

/// Whether a path such as `/dev/fd/1` stands for a file that is already open.
fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder_of(path)) else { return false };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

#[cfg(unix)]
fn is_stdout(file: &Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let Ok(stdout) = io::stdout().as_fd().try_clone_to_owned() else { return false };
    let Ok(stdout) = fs::File::from(stdout).metadata() else { return false };
    stdout.dev() == file.dev() && stdout.ino() == file.ino()
}

#[cfg(not(unix))]
fn is_stdout(_: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(path: &Path, text: &str) -> io::Result<()> {
        Destination::of(path)?.write(|out| out.write_all(text.as_bytes()))
    }

    #[cfg(unix)]
    #[test]
    fn a_draft_has_no_name_until_it_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        let destination = Destination::of(&folder.path().join("new.rle")).unwrap();
        let files_meanwhile = destination.write(|_| Ok::<_, io::Error>(files())).unwrap();
        assert_eq!([files_meanwhile, files()], [0, 1]);
    }

    #[test]
    fn a_file_that_appears_during_the_write_is_kept_if_that_was_asked() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new.rle");
        let outcome = Destination::of(&path).unwrap().keeping_existing().write(|out| {
            fs::write(&path, "theirs")?;
            out.write_all(b"ours")
        });
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_the_link_the_owner_and_the_permissions() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let link = folder.path().join("link");
        fs::write(&file, "old").unwrap();
        symlink("file", &link).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else the owner stays the user.
        let _ = chown(&file, Some(1234), Some(1234));
        let identity = |file: Metadata| [file.uid(), file.gid(), file.mode()];
        let before = identity(fs::metadata(&file).unwrap());

        save(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(identity(fs::metadata(&file).unwrap()), before);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(save(&link, "newer").is_err());
    }
}
