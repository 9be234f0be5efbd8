//! The one owner of what is known about a pattern's files. Opening, paging, reloading, saving and
//! undo all go through it, so that they cannot disagree.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::gallery::{Direction, Gallery};
use super::origin::{LoadOptions, Loaded, Origin};
use super::source::Source;
use crate::files::{FileChange, KnownFile};
use crate::model::number::grouped;
use crate::pattern::Document;
use crate::sim::PatternId;
use crate::tui::keymap::{Action, Hint};

/// Of the files that a turn passes over, so many are named.
const MAX_NAMED_FAILURES: usize = 3;
/// As many as the undo of both views can bring back.
const MAX_DOCUMENTS: usize = 2048;

#[derive(Clone)]
pub struct OpenDocument {
    /// `None` for a pattern that the viewer has made.
    pub origin: Option<Origin>,
    pub gallery: Gallery,
    /// For the other patterns of the gallery.
    pub gallery_options: LoadOptions,
    /// Whether the gallery is in use, so that the place in it is worth showing.
    pub is_paging: bool,
    /// The file that it was read from.
    pub file: Option<KnownFile>,
    /// Whether another program has changed that file, and nothing has been done about it yet.
    pub awaits_reload: bool,
    /// What was last typed to save it.
    pub saved_as: Option<String>,
}

/// A pattern that is ready to be shown.
pub struct Page {
    pub open: OpenDocument,
    pub document: Document,
    pub notices: Vec<String>,
}

impl OpenDocument {
    pub fn without_origin(gallery: Gallery, gallery_options: LoadOptions) -> Self {
        Self {
            origin: None,
            gallery,
            gallery_options,
            is_paging: false,
            file: None,
            awaits_reload: false,
            saved_as: None,
        }
    }

    /// For another pattern, from which paging goes on as it would from this one.
    fn successor(&self) -> Self {
        Self::without_origin(self.gallery.clone(), self.gallery_options.clone())
    }

    /// A pattern that takes this one's place in the gallery.
    pub fn page_of(&self, Loaded { origin, document, file }: Loaded) -> Page {
        let count = document.entry.count;
        let is_new_text =
            self.origin.as_ref().is_none_or(|own| own.source.whole() != origin.source.whole());
        let mut notices = Vec::new();
        if is_new_text && count > 1 {
            let next = Hint::of(Action::NextPattern).keys;
            notices.push(format!("{} patterns here; {next} shows the next", grouped(count as u64)));
        }
        if is_new_text && document.is_recording {
            notices.push("a program printed these boards; `lifescope check` can judge it".into());
        }
        let open = Self {
            gallery: self.gallery.clone().with_entries(&origin.source, document.entry),
            is_paging: self.is_paging || count > 1,
            origin: Some(origin),
            file,
            ..self.successor()
        };
        Page { open, document, notices }
    }

    pub fn turn(&self, direction: Direction, is_cancelled: &Arc<AtomicBool>) -> Result<Page> {
        // The reading that was chosen for one entry of a text holds for the others.
        let origin_of = |source: &Source| {
            let own = self.origin.as_ref().filter(|own| own.source.whole() == source.whole());
            let options = own.map_or(&self.gallery_options, |own| &own.options).clone();
            Origin { source: source.clone(), options }
        };
        let turn = self.gallery.turn(direction, origin_of, is_cancelled)?;
        let mut page =
            Self { gallery: turn.gallery, is_paging: true, ..self.clone() }.page_of(turn.loaded);
        let named = turn.passed_over.iter().take(MAX_NAMED_FAILURES);
        page.notices.extend(named.map(|why| format!("passed over {why}")));
        if turn.passed_over.len() > MAX_NAMED_FAILURES {
            page.notices.push(format!("and {} more", turn.passed_over.len() - MAX_NAMED_FAILURES));
        }
        Ok(page)
    }
}

/// By the pattern that the worker has made of each.
pub struct OpenDocuments {
    shown_pattern: PatternId,
    shown: OpenDocument,
    others: BTreeMap<PatternId, OpenDocument>,
    /// The files to which all of some pattern has been saved.
    saves: Vec<KnownFile>,
}

impl OpenDocuments {
    pub fn new(shown_pattern: PatternId, shown: OpenDocument) -> Self {
        Self { shown_pattern, shown, others: BTreeMap::new(), saves: Vec::new() }
    }

    pub fn shown(&self) -> &OpenDocument {
        &self.shown
    }

    pub fn shown_mut(&mut self) -> &mut OpenDocument {
        &mut self.shown
    }

    pub fn add(&mut self, pattern: PatternId, document: OpenDocument) {
        self.others.insert(pattern, document);
        if self.others.len() > MAX_DOCUMENTS {
            self.others.pop_first();
        }
    }

    /// Call it with the pattern of each frame.
    pub fn follow(&mut self, pattern: PatternId) {
        if pattern != self.shown_pattern {
            let next = self.others.remove(&pattern).unwrap_or_else(|| self.shown.successor());
            let left_pattern = std::mem::replace(&mut self.shown_pattern, pattern);
            let left = std::mem::replace(&mut self.shown, next);
            self.add(left_pattern, left);
        }
    }

    /// The worker could not show a pattern, so paging must not come to it again.
    pub fn pass_over(&mut self, pattern: PatternId) {
        if let Some(refused) = self.others.remove(&pattern) {
            self.shown.gallery = refused.gallery;
            self.shown.is_paging = false;
        }
    }

    /// The viewer's own save is no change. `name` is given if the file holds all that is shown.
    pub fn note_save(&mut self, saved: &KnownFile, name: Option<&str>) {
        let is_same = |file: &KnownFile| file.canonical_path == saved.canonical_path;
        self.saves.retain(|file| !is_same(file));
        for document in self.others.values_mut().chain([&mut self.shown]) {
            if document.file.as_ref().is_some_and(is_same) {
                document.file = Some(saved.clone());
                document.awaits_reload = false;
            }
        }
        if let Some(name) = name {
            self.saves.push(saved.clone());
            self.shown.saved_as = Some(name.to_owned());
        }
    }

    /// The file of the pattern that is shown, and each that holds a save.
    pub fn watched_files(&self) -> Vec<KnownFile> {
        let others = self.saves.iter().filter(|&save| Some(save) != self.shown.file.as_ref());
        self.shown.file.iter().chain(others).cloned().collect()
    }

    /// Takes in what a look at a file has found. Returns whether a save has been lost by it.
    pub fn note_look(
        &mut self,
        before: &KnownFile,
        now: &KnownFile,
        change: Option<FileChange>,
    ) -> bool {
        // A file that is missing is about to be back, or will not be missed.
        if self.shown.file.as_ref() == Some(before) && change == Some(FileChange::OtherContents) {
            self.shown.awaits_reload = true;
        }
        let has_lost_a_save = change.is_some() && self.saves.contains(before);
        if has_lost_a_save {
            self.saves.retain(|file| file != before);
        }
        let documents = self.others.values_mut().chain([&mut self.shown]);
        for file in documents.flat_map(|document| &mut document.file).chain(&mut self.saves) {
            if file == before {
                file.clone_from(now);
            }
        }
        has_lost_a_save
    }
}
