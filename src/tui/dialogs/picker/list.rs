//! A list that narrows as the user types: of patterns and files, or of rules.

use std::io;
use std::path::{Path, PathBuf};

use super::entry::{Entry, EntryTarget};
use super::preview::Preview;
use super::ranking::{Exactness, ranked};
use crate::files::{FolderEntry, Opener};
use crate::model::text::name_key;
use crate::rule::NAMED_RULES;
use crate::tui::document::Bookmark;
use crate::tui::document::Source;
use crate::tui::document::best_first;
use crate::tui::widgets::Field;
use crate::{files, format, library};

const PARENT: &str = "../";

/// What is being picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickerKind {
    PatternToOpen,
    PatternToStamp,
    Rule,
}

/// A folder that has been read.
pub struct Listing {
    folder: PathBuf,
    entries: io::Result<Vec<Entry>>,
    /// The files in the folders below it, which only a search shows.
    below: Vec<Entry>,
}

impl Listing {
    pub fn read(folder: PathBuf, is_deep: bool, is_cancelled: &dyn Fn() -> bool) -> Self {
        let below = if is_deep { files::list_below(&folder, is_cancelled) } else { Vec::new() };
        Self {
            entries: entries_of(&folder, is_cancelled),
            below: below.into_iter().map(entry_of).collect(),
            folder,
        }
    }
}

/// The query, and the entries that match it.
pub struct List {
    pub kind: PickerKind,
    pub query: Field,
    pub folder: PathBuf,
    pub is_browsing: bool,
    /// The folder that is searched with all those below it.
    pub deep_folder: Option<PathBuf>,
    pub entries: Vec<Entry>,
    pub selected: usize,
    pub preview: Preview,
    /// The query that the entries match. Searching waits for a lull in the typing.
    searched: Option<String>,
    /// The folder that was last given out to be read, which is not given out again if that is cancelled.
    requested: Option<PathBuf>,
    listing: Option<Listing>,
    /// The entry to select once the folder has been read.
    to_select: Option<EntryTarget>,
    opener: Opener,
}

impl List {
    pub fn new(kind: PickerKind, bookmark: Bookmark, opener: Opener) -> Self {
        let mut list = Self {
            kind,
            query: Field::default(),
            deep_folder: bookmark.is_deep.then(|| bookmark.folder.clone()),
            folder: bookmark.folder,
            is_browsing: bookmark.is_browsing && kind != PickerKind::Rule,
            entries: Vec::new(),
            selected: 0,
            preview: Preview::Nothing,
            searched: None,
            requested: None,
            listing: None,
            to_select: bookmark.selected.map(EntryTarget::Pattern),
            opener,
        };
        list.search();
        list
    }

    /// A file that was found by typing its path is remembered with its folder.
    pub fn bookmark(&self) -> Bookmark {
        let is_deep = self.deep_folder.as_ref() == Some(&self.folder);
        let selected = match self.target() {
            Some(EntryTarget::Pattern(Source::File(path)))
                if !is_deep || !path.starts_with(&self.folder) =>
            {
                return Bookmark::at_file(path);
            }
            Some(EntryTarget::Pattern(source)) => Some(source.clone()),
            _ => None,
        };
        Bookmark { folder: self.folder.clone(), is_browsing: self.is_browsing, is_deep, selected }
    }

    pub fn target(&self) -> Option<&EntryTarget> {
        self.entries.get(self.selected).map(|entry| &entry.target)
    }

    pub fn move_by(&mut self, rows: isize) {
        let last = self.entries.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    pub fn enter(&mut self, folder: &Path) {
        let left = EntryTarget::Folder(self.folder.clone());
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        self.query = Field::default();
        self.is_browsing = true;
        self.listing = None;
        self.requested = None;
        self.to_select = Some(left);
    }

    /// Reads the folder again, and then selects the entry after the present one.
    pub fn refresh(&mut self) {
        self.to_select = self.entries.get(self.selected + 1).map(|entry| entry.target.clone());
        self.requested = None;
    }

    /// Whether Backspace has no text to delete, and a folder to leave.
    pub fn can_go_up(&self) -> bool {
        self.is_browsing && self.query.text().is_empty()
    }

    pub fn go_up(&mut self) {
        self.enter(&parent_of(&self.folder));
    }

    /// Types out the rest of the selected name.
    pub fn complete(&mut self) {
        self.search();
        let Some(entry) = self.entries.get(self.selected) else { return };
        let completed = match &entry.target {
            EntryTarget::Rule { notation, .. } => notation.clone(),
            _ => format!("{}{}", split_path(self.query.text()).0, entry.name),
        };
        self.query = Field::with(&completed);
    }

    /// Brings the entries up to date with the query. Returns whether they were not.
    pub fn search(&mut self) -> bool {
        let query = self.query.text().trim().to_owned();
        if self.searched.as_ref() == Some(&query) {
            return false;
        }
        self.selected = 0;
        self.preview = Preview::Nothing;
        self.entries =
            if self.kind == PickerKind::Rule { self.rules(&query) } else { self.patterns(&query) };
        self.searched = Some(query);
        true
    }

    /// The folder that the query is in.
    fn queried_folder(&self) -> PathBuf {
        match split_path(self.query.text().trim()) {
            ("", _) => self.folder.clone(),
            (path, _) => self.folder.join(files::expanded(path)),
        }
    }

    /// The folder that has to be read next, if any. A large one takes seconds, so the caller does
    /// that beside the interface, and gives the result to [`Self::take_listing`].
    pub fn folder_to_read(&mut self) -> Option<PathBuf> {
        let folder = self.queried_folder();
        if self.kind == PickerKind::Rule || self.requested.as_ref() == Some(&folder) {
            return None;
        }
        self.requested = Some(folder.clone());
        Some(folder)
    }

    pub fn take_listing(&mut self, listing: Listing) {
        self.listing = Some(listing);
        self.searched = None;
        self.search();
        let wanted = self.to_select.take();
        let index = self.entries.iter().position(|entry| Some(&entry.target) == wanted.as_ref());
        self.selected = index.unwrap_or(0);
    }

    fn patterns(&mut self, query: &str) -> Vec<Entry> {
        let (path, name) = split_path(query);
        let folder = self.queried_folder();
        let listed = match self.listing.as_ref().filter(|listing| listing.folder == folder) {
            None => &[][..],
            Some(Listing { entries: Ok(entries), .. }) => entries,
            Some(Listing { entries: Err(error), .. }) => {
                self.preview =
                    Preview::Problem(format!("{}: {}", files::shown(&folder), files::cause(error)));
                &[]
            }
        };
        let mut files = Vec::new();
        for entry in listed {
            let is_hidden = entry.name.starts_with('.') && entry.name != PARENT;
            if !is_hidden || name.starts_with('.') {
                files.push(entry.clone());
            }
        }
        if let Some(listing) =
            self.listing.as_ref().filter(|listing| listing.folder == folder && !name.is_empty())
        {
            files.extend(listing.below.iter().cloned());
        }
        // The listing leaves out what does not look like a pattern, but its name still opens it.
        let typed = folder.join(name);
        if !files.iter().any(|entry| entry.name == name)
            && typed.is_file()
            && !files::is_folder(&typed)
        {
            files.push(Entry {
                name: name.into(),
                tag: "file",
                target: EntryTarget::Pattern(Source::File(typed)),
            });
        }
        let bundled =
            if path.is_empty() { best_first().map(bundled_entry).collect() } else { Vec::new() };
        let mut all =
            if self.is_browsing { [files, bundled].concat() } else { [bundled, files].concat() };
        if format::is_apgcode(query) {
            let target = EntryTarget::Pattern(Source::Text(query.to_owned().into()));
            all.push(Entry { name: query.into(), tag: "apgcode", target });
        }
        let named = library::find(name);
        ranked(all, name, |entry| match entry.target {
            EntryTarget::Pattern(Source::Bundled(pattern)) if named == Some(pattern) => {
                Exactness::Name
            }
            EntryTarget::Pattern(Source::Bundled(_)) => Exactness::Inexact,
            EntryTarget::Folder(_) if entry.name.strip_suffix('/') == Some(name) => {
                Exactness::Folder
            }
            _ if entry.name == name => Exactness::File,
            _ => Exactness::Inexact,
        })
    }

    fn rules(&self, query: &str) -> Vec<Entry> {
        let entry = |name: &str, tag, notation: &str, character| Entry {
            name: name.into(),
            tag,
            target: EntryTarget::Rule { notation: notation.into(), character },
        };
        let named = NAMED_RULES
            .iter()
            .map(|rule| entry(rule.name, rule.notation, rule.notation, rule.character));
        let is_named = |entry: &Entry| {
            name_key(&entry.name) == name_key(query) && !query.contains(['+', '-', '/'])
                || entry.name.eq_ignore_ascii_case(query)
                || entry.tag.eq_ignore_ascii_case(query)
        };
        let exactness =
            |entry: &Entry| if is_named(entry) { Exactness::Name } else { Exactness::Inexact };
        let mut entries = ranked(named.collect(), query, exactness);
        // What looks like notation is never taken for a near miss of some other rule.
        let is_meant = query.contains('/') || entries.is_empty() || self.opener.rule(query).is_ok();
        if is_meant && !query.is_empty() && !entries.first().is_some_and(is_named) {
            entries.insert(0, entry(query, "as typed", query, ""));
        }
        entries
    }
}

fn bundled_entry(pattern: library::Bundled) -> Entry {
    Entry {
        name: pattern.name.into(),
        tag: pattern.kind,
        target: EntryTarget::Pattern(Source::Bundled(pattern)),
    }
}

/// The folder, with its last separator, and the name.
fn split_path(query: &str) -> (&str, &str) {
    query.split_at(query.rfind(std::path::is_separator).map_or(0, |index| index + 1))
}

/// Inside a zip, the system knows nothing of `..`.
fn parent_of(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if !folder.is_dir() => parent.to_owned(),
        _ => folder.join(".."),
    }
}

fn entries_of(folder: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<Vec<Entry>> {
    let mut entries = vec![Entry {
        name: PARENT.into(),
        tag: "folder",
        target: EntryTarget::Folder(parent_of(folder)),
    }];
    entries.extend(files::list_folder_until(folder, is_cancelled)?.into_iter().map(entry_of));
    Ok(entries)
}

fn entry_of(FolderEntry { name, path, is_folder }: FolderEntry) -> Entry {
    if is_folder {
        Entry { name: name + "/", tag: "folder", target: EntryTarget::Folder(path) }
    } else {
        Entry { name, tag: "file", target: EntryTarget::Pattern(Source::File(path)) }
    }
}
