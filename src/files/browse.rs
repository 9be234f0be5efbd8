//! The patterns in a folder. A zip counts as a folder, and so does each folder in it.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::{Archive, ArchiveMember, ArchivePath, is_hidden, is_zip, natural_order};
use super::paths::shown;
use crate::format;
use crate::model::text::printable;

const PATTERN_ENDINGS: [&str; 9] = ["rle", "mc", "mcl", "cells", "lif", "life", "l", "glf", "pbm"];
/// Files that often hold a pattern as an example or a string, but are not one.
const OTHER_ENDINGS: [&str; 22] = [
    "rule", "table", "tree", "colors", "md", "html", "htm", "lua", "py", "pl", "rs", "c", "cpp",
    "h", "java", "js", "ts", "go", "sh", "toml", "lock", "snap",
];
/// How much of a file of any other ending is looked at.
const SAMPLE_BYTES: usize = 4096;
/// A search goes no further, so that one in a home folder ends.
const MAX_FOLDERS_BELOW: usize = 1000;

/// Whether a listing is no longer wanted.
type IsCancelled<'a> = &'a dyn Fn() -> bool;

/// A pattern file or a folder, within a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// Safe to print.
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

pub fn is_folder(path: &Path) -> bool {
    match ArchivePath::of(path) {
        None => path.is_dir(),
        Some(ArchivePath { inner, .. }) if inner.is_empty() => true,
        Some(ArchivePath { archive, inner }) => {
            Archive::open(archive).is_ok_and(|zip| zip.members_under(&inner).next().is_some())
        }
    }
}

/// Folders first and then files, each in natural order, without what is plainly no pattern.
pub fn list_folder(path: &Path) -> io::Result<Vec<FolderEntry>> {
    list_folder_until(path, &|| false)
}

/// As [`list_folder`], but it gives up once `is_cancelled`, since it looks into many files.
pub fn list_folder_until(path: &Path, is_cancelled: IsCancelled) -> io::Result<Vec<FolderEntry>> {
    let mut entries = match ArchivePath::of(path) {
        Some(place) => list_in_archive(path, &place, is_cancelled)?,
        None => list_on_disk(path, is_cancelled)?,
    };
    entries.sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then(natural_order(&a.name, &b.name)));
    entries.dedup();
    Ok(entries)
}

/// The pattern files in the folders below one, the nearest first, each named by its path from there.
/// A folder that cannot be read is no reason to list none.
pub fn list_below(folder: &Path, is_cancelled: IsCancelled) -> Vec<FolderEntry> {
    let mut found = Vec::new();
    let mut folders = VecDeque::from([folder.to_owned()]);
    for _ in 0..MAX_FOLDERS_BELOW {
        let Some(next) = folders.pop_front() else { break };
        for entry in list_folder_until(&next, is_cancelled).unwrap_or_default() {
            if entry.is_folder {
                // A link could lead back up.
                folders.extend(Some(entry.path).filter(|path| !path.is_symlink()));
            } else if next != folder {
                let name = shown(entry.path.strip_prefix(folder).unwrap_or(&entry.path));
                found.push(FolderEntry { name, ..entry });
            }
        }
    }
    found
}

fn list_on_disk(folder: &Path, is_cancelled: IsCancelled) -> io::Result<Vec<FolderEntry>> {
    let mut entries = Vec::new();
    let is_current = folder.as_os_str().is_empty();
    for entry in fs::read_dir(if is_current { Path::new(".") } else { folder })? {
        if is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let file_name = entry?.file_name();
        let path = folder.join(&file_name);
        let name = file_name.to_string_lossy();
        if is_hidden(&name) {
            continue;
        }
        let is_folder = path.is_dir() || ending(&name) == "zip" && is_zip(&path);
        if is_folder || path.is_file() && may_be_pattern(&name, || first_bytes(&path)) {
            entries.push(FolderEntry { name: printable(&name), path, is_folder });
        }
    }
    Ok(entries)
}

fn list_in_archive(
    folder: &Path,
    place: &ArchivePath,
    is_cancelled: IsCancelled,
) -> io::Result<Vec<FolderEntry>> {
    let archive = Archive::open(place.archive)?;
    if archive.members_under(&place.inner).next().is_none() && !place.inner.is_empty() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "the zip has no such folder"));
    }
    let mut entries = Vec::new();
    for member in archive.members_under(&place.inner) {
        if is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let below = member.path[place.inner.len()..].trim_start_matches('/');
        let name = below.split('/').next().unwrap_or(below);
        let is_folder = name != below;
        if is_folder || is_pattern_member(&archive, member) {
            entries.push(FolderEntry { name: printable(name), path: folder.join(name), is_folder });
        }
    }
    Ok(entries)
}

/// The patterns in a folder of an archive and below it, the likeliest to be the main one first:
/// one named as the archive is, then those that are least deep, and those with a usual ending.
pub fn patterns_in<'a>(archive: &'a Archive, folder: &str, title: &str) -> Vec<&'a ArchiveMember> {
    let mut patterns: Vec<_> = archive.members_under(folder).collect();
    patterns.retain(|member| is_pattern_member(archive, member));
    patterns.sort_by_key(|member| {
        let name = member.file_name();
        let is_unusual = !PATTERN_ENDINGS.contains(&ending(name).as_str());
        (is_unusual, !stem(name).eq_ignore_ascii_case(title), member.path.matches('/').count())
    });
    patterns
}

fn is_pattern_member(archive: &Archive, member: &ArchiveMember) -> bool {
    may_be_pattern(member.file_name(), || archive.first_bytes(member, SAMPLE_BYTES))
}

fn may_be_pattern(name: &str, first_bytes: impl FnOnce() -> io::Result<Vec<u8>>) -> bool {
    let ending = ending(name);
    if PATTERN_ENDINGS.contains(&ending.as_str()) {
        return true;
    }
    !OTHER_ENDINGS.contains(&ending.as_str())
        && first_bytes()
            .is_ok_and(|start| format::may_be_pattern(&start, start.len() == SAMPLE_BYTES))
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(SAMPLE_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// In lower case, and from before any `.gz`.
fn ending(name: &str) -> String {
    let name = name.to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, ending)| ending).to_owned()
}

/// A file's name without its ending and any `.gz`.
pub fn stem(name: &str) -> &str {
    let name = name.trim_end_matches(".gz");
    match name.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const FILES: [(&str, &str); 8] = [
        ("p10.rle", "3o!"),
        ("P2.rle", "3o!"),
        ("board.txt", "011\n110\n010\n"),
        ("notes.txt", "Some words about the patterns.\n"),
        ("Mine.rule", "@RULE Mine\n"),
        (".hidden.rle", "3o!"),
        ("z/inner/deep.rle", "3o!"),
        ("z/other.rle", "3o!"),
    ];

    fn names(path: &Path) -> Vec<String> {
        let name = |entry: FolderEntry| entry.name + if entry.is_folder { "/" } else { "" };
        list_folder(path).unwrap().into_iter().map(name).collect()
    }

    #[test]
    fn a_folder_and_its_zip_list_the_same_patterns_in_natural_order() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("folder");
        let archive = scratch.path().join("all.zip");
        let mut zip = zip::ZipWriter::new(File::create(&archive).unwrap());
        for (name, text) in FILES {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();

        assert_eq!(names(scratch.path()), ["all.zip/", "folder/"]);
        for root in [folder, archive] {
            assert_eq!(names(&root), ["z/", "board.txt", "P2.rle", "p10.rle"]);
            assert_eq!(names(&root.join("z")), ["inner/", "other.rle"]);
            assert!(is_folder(&root) && is_folder(&root.join("z/inner")));
            assert!(!is_folder(&root.join("p10.rle")) && !is_folder(&root.join("none")));
            assert!(list_folder(&root.join("none")).is_err());
            let cancelled = list_folder_until(&root, &|| true).unwrap_err();
            assert_eq!(cancelled.kind(), io::ErrorKind::Interrupted);
        }
    }
}
