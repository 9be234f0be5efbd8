//! Zip archives, which are read where they lie and never unpacked.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path};

use zip::ZipArchive;

use crate::format::decode::{ZIP_SIGNATURE, read_capped};
use crate::stop::Stop;

trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// A file in an archive.
pub struct ArchiveMember {
    /// Its folders and name, joined by `/`.
    pub path: String,
    index: usize,
}

impl ArchiveMember {
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Its folders, each followed by `/`.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.file_name().len()]
    }
}

/// An open zip archive.
pub struct Archive {
    zip: RefCell<ZipArchive<Box<dyn ReadSeek>>>,
    /// Without hidden files, in natural order.
    members: Vec<ArchiveMember>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::new(Box::new(BufReader::new(File::open(path)?)))
    }

    /// An archive from a pipe, which has to be held in memory.
    pub fn read(input: impl Read) -> io::Result<Self> {
        Self::new(Box::new(Cursor::new(read_capped(input, Vec::new())?)))
    }

    fn new(source: Box<dyn ReadSeek>) -> io::Result<Self> {
        let damaged =
            |error| io::Error::other(format!("the zip is cut short or damaged ({error})"));
        let zip = ZipArchive::new(source).map_err(damaged)?;
        let mut members = Vec::new();
        for (index, name) in zip.file_names().enumerate() {
            // Some Windows programs write backslashes.
            let name = name.map_err(damaged)?.replace('\\', "/");
            let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
            if !name.ends_with('/') && !parts.is_empty() && !parts.iter().any(|p| is_hidden(p)) {
                members.push(ArchiveMember { path: parts.join("/"), index });
            }
        }
        members.sort_by(|a, b| natural_order(&a.path, &b.path));
        Ok(Self { zip: RefCell::new(zip), members })
    }

    pub fn members(&self) -> &[ArchiveMember] {
        &self.members
    }

    pub fn member(&self, path: &str) -> Option<&ArchiveMember> {
        self.members.iter().find(|member| member.path == path)
    }

    /// The members in a folder of the archive and below it. The empty path stands for all.
    pub fn members_under(&self, folder: &str) -> impl Iterator<Item = &ArchiveMember> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.members.iter().filter(move |member| member.path.starts_with(&prefix))
    }

    pub fn bytes(&self, member: &ArchiveMember, stop: Stop) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.borrow_mut();
        read_capped(stop.guard(zip.by_index(member.index).map_err(io::Error::other)?), Vec::new())
    }

    /// No more than so many of a member's first bytes.
    pub fn first_bytes(&self, member: &ArchiveMember, count: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.borrow_mut();
        let input = zip.by_index(member.index).map_err(io::Error::other)?;
        read_capped(input.take(count as u64), Vec::new())
    }
}

/// Whether a name is one that file managers hide, or the folder that macOS adds to a zip.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// `p2` before `p10`, whatever the case.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a.to_lowercase(), b.to_lowercase()).then_with(|| a.cmp(b))
}

/// Whether a path names a regular file that is a zip. A pipe is never opened to find out.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; ZIP_SIGNATURE.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == ZIP_SIGNATURE
}

/// A path such as `a.zip/inner/b.rle`, in its two parts.
pub struct ArchivePath<'a> {
    pub archive: &'a Path,
    /// As [`ArchiveMember::path`], and empty for the archive itself.
    pub inner: String,
}

impl<'a> ArchivePath<'a> {
    /// `None` unless the path is a zip or leads into one.
    pub fn of(path: &'a Path) -> Option<Self> {
        let archive = path.ancestors().find(|ancestor| ancestor.exists())?;
        if !is_zip(archive) {
            return None;
        }
        let mut parts = Vec::new();
        for component in path.strip_prefix(archive).ok()?.components() {
            match component {
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::CurDir => {}
                _ => return None,
            }
        }
        Some(Self { archive, inner: parts.join("/") })
    }
}
