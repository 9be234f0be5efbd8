//! The patterns that PageDown and PageUp go through.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, bail};

use super::origin::{Loaded, Origin};
use super::source::Source;
use crate::files;
use crate::format::WantedEntry;
use crate::library;
use crate::pattern::EntryPlace;

/// How many folders deep a folder without files is searched.
const MAX_DEPTH: u32 = 3;

/// A list of patterns, and a place in it. Paging goes round from the last to the first.
#[derive(Clone, Debug)]
pub enum Gallery {
    /// `shown` is `None` before the first.
    Listed { sources: Arc<[Source]>, shown: Option<usize> },
    /// The folder of a file, which is not listed until it is paged through.
    Around(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// The pattern that a turn has come to.
pub struct Turn {
    /// It has yet to be told of the pattern's entries.
    pub gallery: Gallery,
    pub loaded: Loaded,
    /// Why each pattern on the way could not be opened.
    pub passed_over: Vec<String>,
}

impl Gallery {
    /// The patterns that keep one company.
    pub fn around(source: &Source) -> Self {
        match source.whole() {
            Source::File(path) => Self::Around(path.clone()),
            Source::Argument(path) if path.exists() => Self::Around(path.clone()),
            whole => {
                let bundled = whole.bundled();
                let shown = best_first().position(|pattern| Some(pattern) == bundled);
                Self::Listed { sources: best_first().map(Source::Bundled).collect(), shown }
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
        Ok(Self::Listed { sources: sources.into(), shown: None })
    }

    /// With a page for each entry of a source that has just been read. In a list those take the
    /// source's place, and otherwise they are the whole gallery.
    pub fn with_entries(self, source: &Source, entry: EntryPlace) -> Self {
        let whole = source.whole();
        if entry.count == 1 && source == whole {
            return self;
        }
        let listed = match self {
            Self::Listed { sources, .. } => sources,
            Self::Around(_) => Arc::default(),
        };
        let first = listed.iter().position(|other| other.whole() == whole);
        let is_entry =
            |other: &&Source| matches!(other, Source::Entry(text, _) if **text == *whole);
        if let (Some(first), true) = (first, listed.iter().filter(is_entry).count() == entry.count)
        {
            return Self::Listed { sources: listed, shown: Some(first + entry.number - 1) };
        }
        let others = listed.iter().filter(|other| first.is_some() && other.whole() != whole);
        let mut sources: Vec<_> = others.cloned().collect();
        let first = first.unwrap_or(0);
        let shared = Arc::new(whole.clone());
        let entries = (1..=entry.count).map(|number| Source::Entry(Arc::clone(&shared), number));
        sources.splice(first..first, entries);
        Self::Listed { sources: sources.into(), shown: Some(first + entry.number - 1) }
    }

    /// The number of the pattern that is shown, from 1, and how many there are.
    pub fn place(&self) -> Option<(usize, usize)> {
        match self {
            Self::Listed { sources, shown } => Some(((*shown)? + 1, sources.len())),
            Self::Around(_) => None,
        }
    }

    /// Reads the next pattern that can be read.
    pub fn turn(
        &self,
        direction: Direction,
        origin_of: impl Fn(&Source) -> Origin,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Result<Turn> {
        let (sources, shown) = match self {
            Self::Listed { sources, shown } => (Arc::clone(sources), *shown),
            Self::Around(file) => neighbours_of(file)?,
        };
        let count = sources.len();
        let indexes = (0..count).map(|steps| match direction {
            Direction::Forward => (shown.map_or(0, |shown| shown + 1) + steps) % count,
            Direction::Back => (shown.unwrap_or(0) + count - 1 - steps) % count,
        });
        let mut passed_over = Vec::new();
        let mut previous: Option<&Source> = None;
        for index in indexes.take_while(|_| !is_cancelled.load(Ordering::Relaxed)) {
            let source = &sources[index];
            let has_gone_round =
                index == if direction == Direction::Forward { 0 } else { count - 1 };
            let previous = previous.replace(source);
            if !has_gone_round
                && previous.is_some_and(|previous| previous.whole() == source.whole())
            {
                continue;
            }
            if let Some(loaded) =
                load_onward(origin_of(source), direction, is_cancelled, &mut passed_over)
            {
                let gallery = Self::Listed { sources: Arc::clone(&sources), shown: Some(index) };
                return Ok(Turn { gallery, loaded, passed_over });
            }
        }
        bail!(passed_over.into_iter().next().unwrap_or("there are no other patterns".into()))
    }
}

/// A pattern, or else the nearest entry beyond it that can be read. One reading of the text finds
/// that, however many are broken.
fn load_onward(
    mut origin: Origin,
    direction: Direction,
    is_cancelled: &Arc<AtomicBool>,
    passed_over: &mut Vec<String>,
) -> Option<Loaded> {
    match origin.load(is_cancelled) {
        Ok(loaded) => return Some(loaded),
        Err(error) => passed_over.push(format!("{error:#}")),
    }
    origin.options.opener.entry = match (&origin.source, direction) {
        (Source::Entry(_, number), Direction::Forward) => WantedEntry::FirstFrom(number + 1),
        (Source::Entry(_, number), Direction::Back) => WantedEntry::LastUpTo(number - 1),
        _ => WantedEntry::FirstFrom(2),
    };
    origin.source = origin.source.whole().clone();
    origin.load(is_cancelled).ok()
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

fn neighbours_of(file: &Path) -> Result<(Arc<[Source]>, Option<usize>)> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    let paths = files_below(folder.unwrap_or(Path::new(".")), 0)?;
    let shown = paths.iter().position(|path| path.file_name() == file.file_name());
    Ok((paths.into_iter().map(Source::File).collect(), shown))
}
