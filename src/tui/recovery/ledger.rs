//! Which work should have a recovery file, and which of it has yet to be written.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::model::lattice::Lattice;
use crate::pattern::Pattern;
use crate::sim::{EditId, Revision, UnsavedWork, Work};

/// Names an entry, and so its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(u64);

/// The work that one file is to hold.
#[derive(Clone)]
pub struct Entry {
    pub id: EntryId,
    /// The view that has the work, or `None` once it has been dropped.
    view: Option<Lattice>,
    edit: EditId,
    revision: Revision,
    /// `None` once it has been dropped and written, so that it then takes no memory.
    pub pattern: Option<Arc<Pattern>>,
    pub is_written: bool,
}

/// A view's entry follows its edits, and goes when they are saved or undone. When they are dropped
/// it stays as it is, until undo brings them back.
#[derive(Default)]
pub struct Ledger {
    entries: Vec<Entry>,
    next_id: EntryId,
}

/// Also after a panic, which is when the ledger matters most.
pub fn locked(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ledger {
    /// The oldest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries.clone()
    }

    /// Returns whether there is, or was, anything to keep.
    pub fn update(&mut self, work: UnsavedWork) -> bool {
        let was_empty = self.entries.is_empty();
        for dropped in work.dropped {
            self.enter(dropped).view = None;
        }
        let mut current = Vec::new();
        for work in work.current {
            current.push(self.enter(work).id);
        }
        self.entries.retain(|entry| entry.view.is_none() || current.contains(&entry.id));
        !(was_empty && self.entries.is_empty())
    }

    /// Gives work the entry that has its edit already, or else that of its view, or else a new one.
    fn enter(&mut self, work: Work) -> &mut Entry {
        let view = Some(work.pattern.rule.lattice());
        let of_edit = self.entries.iter().position(|entry| entry.edit == work.edit);
        let of_view = self.entries.iter().position(|entry| entry.view == view);
        let Work { edit, revision, pattern, .. } = work;
        let fresh = Entry {
            id: self.next_id,
            view,
            edit,
            revision,
            pattern: Some(pattern),
            is_written: false,
        };
        let index = of_edit.or(of_view).unwrap_or_else(|| {
            self.next_id.0 += 1;
            self.entries.push(fresh.clone());
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        *entry = Entry {
            id: entry.id,
            is_written: entry.is_written && entry.revision == revision,
            ..fresh
        };
        entry
    }

    pub fn give_up(&mut self, view: Lattice) {
        self.entries.retain(|entry| entry.view != Some(view));
    }

    /// It has no effect on an entry that has changed since the copy was taken.
    pub fn mark_written(&mut self, copy: &Entry) {
        let is_same = |entry: &&mut Entry| entry.id == copy.id && entry.revision == copy.revision;
        if let Some(entry) = self.entries.iter_mut().find(is_same) {
            entry.is_written = true;
            if entry.view.is_none() {
                entry.pattern = None;
            }
        }
    }
}
