//! The patterns that PageDown and PageUp go through.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::source::Source;
use crate::files::{self, Opener};
use crate::library;
use crate::pattern::{Document, EntryPlace};

/// How many folders deep a folder without files is searched.
const MAX_DEPTH: u32 = 3;
/// Of the files that a turn passes over, so many are named.
const MAX_NAMED_FAILURES: usize = 3;

/// A list of patterns, and a place in it. Paging goes round from the last to the first.
#[derive(Clone, Debug)]
pub enum Gallery {
    /// `shown` is `None` before the first.
    Listed { sources: Vec<Source>, shown: Option<usize> },
    /// The folder of a file, which is not listed until it is paged through.
    Around(PathBuf),
}

/// The page that a turn has come to.
pub struct Page {
    pub gallery: Gallery,
    pub document: Document,
    /// Why each pattern on the way could not be opened.
    passed_over: Vec<String>,
}

impl Page {
    pub fn notices(&self) -> Vec<String> {
        let named = self.passed_over.iter().take(MAX_NAMED_FAILURES);
        let mut notices: Vec<_> = named.map(|why| format!("passed over {why}")).collect();
        if self.passed_over.len() > MAX_NAMED_FAILURES {
            notices.push(format!("and {} more", self.passed_over.len() - MAX_NAMED_FAILURES));
        }
        notices
    }
}

impl Gallery {
    /// The patterns that keep one company.
    pub fn around(source: &Source) -> Self {
        match source {
            Source::Entry(whole, _) => Self::around(whole),
            Source::File(path) => Self::Around(path.clone()),
            Source::Argument(path) if path.exists() => Self::Around(path.clone()),
            Source::Argument(name) => match library::find(&name.to_string_lossy()) {
                Some(pattern) => Self::around(&Source::Bundled(pattern)),
                None => Self::library(),
            },
            Source::Bundled(_) | Source::Text(_) => {
                let sources: Vec<_> = best_first().map(Source::Bundled).collect();
                let shown = sources.iter().position(|other| other == source);
                Self::Listed { sources, shown }
            }
        }
    }

    pub fn library() -> Self {
        Self::Listed { sources: best_first().map(Source::Bundled).collect(), shown: None }
    }

    pub fn highlights() -> Self {
        let sources = library::highlights().map(|highlight| Source::Bundled(highlight.pattern));
        Self::Listed { sources: sources.collect(), shown: None }
    }

    /// A folder stands for the files in it, or if it has none for those in the folders below.
    pub fn of_arguments(arguments: &[PathBuf]) -> Result<Self> {
        let mut sources = Vec::new();
        for argument in arguments {
            let is_bundled = library::find(&argument.to_string_lossy()).is_some();
            let found = if files::is_folder(argument) {
                files_below(argument, MAX_DEPTH)?
            } else {
                Vec::new()
            };
            if !found.is_empty() {
                sources.extend(found.into_iter().map(Source::File));
            } else if argument.is_dir() && !is_bundled {
                bail!("{}: this folder holds no pattern files", files::shown(argument));
            } else {
                sources.push(Source::Argument(argument.clone()));
            }
        }
        Ok(Self::Listed { sources, shown: None })
    }

    /// With a page for each entry of a source that has just been read. In a list those take the
    /// source's place, and otherwise they are the whole gallery.
    pub fn with_entries(self, source: &Source, entry: EntryPlace) -> Self {
        let whole = source.whole();
        if entry.count == 1 && source == whole {
            return self;
        }
        let mut sources = match self {
            Self::Listed { sources, .. } => sources,
            Self::Around(_) => Vec::new(),
        };
        let first = sources.iter().position(|listed| listed.whole() == whole);
        sources.retain(|listed| first.is_some() && listed.whole() != whole);
        let first = first.unwrap_or(0);
        let shared = Arc::new(whole.clone());
        let entries = (1..=entry.count).map(|number| Source::Entry(Arc::clone(&shared), number));
        sources.splice(first..first, entries);
        Self::Listed { sources, shown: Some(first + entry.number - 1) }
    }

    pub fn shown(&self) -> Option<&Source> {
        match self {
            Self::Listed { sources, shown } => sources.get((*shown)?),
            Self::Around(_) => None,
        }
    }

    /// As [`Self::shown`], also for a file whose folder has not been listed.
    pub fn present_source(&self) -> Option<Source> {
        match self {
            Self::Listed { .. } => self.shown().cloned(),
            Self::Around(file) => Some(Source::File(file.clone())),
        }
    }

    /// The number of the pattern that is shown, from 1, and how many there are.
    pub fn place(&self) -> Option<(usize, usize)> {
        match self {
            Self::Listed { sources, shown } => Some(((*shown)? + 1, sources.len())),
            Self::Around(_) => None,
        }
    }

    /// Reads the next pattern that can be read, in one direction.
    pub fn turn(
        self,
        is_forward: bool,
        opener: &Opener,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Page> {
        let (sources, shown) = match self {
            Self::Listed { sources, shown } => (sources, shown),
            Self::Around(file) => neighbours_of(&file)?,
        };
        let count = sources.len();
        let mut passed_over = Vec::new();
        let mut index = shown.unwrap_or(if is_forward { count.saturating_sub(1) } else { 0 });
        for _ in 0..count {
            index = if is_forward { (index + 1) % count } else { (index + count - 1) % count };
            match sources[index].read(opener) {
                Ok(document) => {
                    let source = sources[index].clone();
                    let mut gallery = Self::Listed { sources, shown: Some(index) };
                    if !matches!(source, Source::Entry(..)) {
                        gallery = gallery.with_entries(&source, document.entry);
                    }
                    return Ok(Page { gallery, document, passed_over });
                }
                Err(error) => passed_over.push(format!("{error:#}")),
            }
            if is_cancelled() {
                break;
            }
        }
        bail!(passed_over.into_iter().next().unwrap_or("there are no other patterns".into()))
    }
}

/// The whole library, with the best patterns to watch in front.
pub fn best_first() -> impl Iterator<Item = library::Bundled> {
    let best: Vec<_> = library::highlights().map(|highlight| highlight.pattern).collect();
    best.clone().into_iter().chain(library::all().filter(move |pattern| !best.contains(pattern)))
}

fn listing(folder: &Path) -> Result<Vec<files::FolderEntry>> {
    files::list_folder(folder)
        .map_err(|error| anyhow!("{}: {}", files::shown(folder), files::cause(&error)))
}

fn files_below(folder: &Path, depth: u32) -> Result<Vec<PathBuf>> {
    let (folders, files): (Vec<_>, Vec<_>) =
        listing(folder)?.into_iter().partition(|entry| entry.is_folder);
    let mut paths: Vec<_> = files.into_iter().map(|entry| entry.path).collect();
    if paths.is_empty() && depth > 0 {
        for inner in folders {
            // One folder that cannot be read is no reason to show none.
            paths.extend(files_below(&inner.path, depth - 1).unwrap_or_default());
        }
    }
    Ok(paths)
}

fn neighbours_of(file: &Path) -> Result<(Vec<Source>, Option<usize>)> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    let paths = files_below(folder.unwrap_or(Path::new(".")), 0)?;
    let shown = paths.iter().position(|path| path.file_name() == file.file_name());
    Ok((paths.into_iter().map(Source::File).collect(), shown))
}
