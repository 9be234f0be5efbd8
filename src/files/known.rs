//! Telling whether a file still holds what it did.

use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::stop::Stop;

/// What the system says of a file. While that stays the same, so do the contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
    /// A program can set the time of modification back, but not these.
    #[cfg(unix)]
    inode: u64,
    #[cfg(unix)]
    changed: [i64; 2],
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: file.ino(),
            #[cfg(unix)]
            changed: [file.ctime(), file.ctime_nsec()],
        })
    }
}

fn hash_of(path: &Path, stop: Stop) -> io::Result<u64> {
    let mut file = BufReader::new(stop.guard(File::open(path)?));
    let mut hasher = DefaultHasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}

/// What has become of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    Missing,
    OtherContents,
}

/// A regular file, as it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownFile {
    pub path: PathBuf,
    /// The same for two names of one file.
    pub canonical_path: PathBuf,
    hash: Option<u64>,
    /// That of the hash, or `None` once the file has been found missing.
    version: Option<Version>,
    last_seen: Option<Version>,
}

impl KnownFile {
    /// `None` for what is no regular file.
    pub fn of(path: &Path, stop: Stop) -> Option<Self> {
        let version = Some(Version::of(path)?);
        let canonical_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let hash = hash_of(path, stop).ok();
        Some(Self { path: path.to_owned(), canonical_path, hash, version, last_seen: version })
    }

    /// Reports each change once. A file that is being written is left alone until it is the same
    /// at two looks.
    pub fn look(&mut self, stop: Stop) -> Option<FileChange> {
        let seen = Version::of(&self.path);
        let is_at_rest = std::mem::replace(&mut self.last_seen, seen) == seen;
        if !is_at_rest || seen == self.version {
            return None;
        }
        let Some(now) = Self::of(&self.path, stop) else {
            self.version = None;
            return Some(FileChange::Missing);
        };
        let before = std::mem::replace(self, now);
        (before.hash != self.hash).then_some(FileChange::OtherContents)
    }
}
