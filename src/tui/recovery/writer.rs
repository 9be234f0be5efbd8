//! Makes one viewer's recovery files match its ledger.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::folder::RecoveryFile;
use super::ledger::{Entry, EntryId, Ledger, locked};
use crate::files;
use crate::pattern::Pattern;
use crate::tui::naming::suggested_file_name;

/// Each lock is an open file, and macOS allows 256 of those.
const MAX_LOCKS: usize = 100;

pub struct Writer {
    /// `None` for a user who has no home.
    folder: Option<PathBuf>,
    ledger: Arc<Mutex<Ledger>>,
    files: BTreeMap<EntryId, RecoveryFile>,
}

pub fn failure_message(error: &io::Error) -> String {
    format!("cannot keep the unsaved edits: {}", files::cause(error))
}

/// A last resort, for when the recovery files' own folder cannot be written.
fn write_temporary(pattern: &Pattern) -> io::Result<PathBuf> {
    let name = suggested_file_name(&pattern.about, pattern.cells.population());
    let prefix = format!("{}-", name.stem);
    let suffix = format!(".{}", name.ending());
    let mut file = tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile()?;
    name.format.write(pattern, file.as_file_mut())?;
    Ok(file.into_temp_path().keep()?)
}

impl Writer {
    pub fn new(folder: Option<PathBuf>, ledger: Arc<Mutex<Ledger>>) -> Self {
        Self { folder, ledger, files: BTreeMap::new() }
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    fn holds(&self, entry: &Entry) -> bool {
        entry.is_written && self.files.contains_key(&entry.id)
    }

    /// A file that cannot be written stays as it was, and the others are still written.
    pub fn write(&mut self) -> io::Result<()> {
        let entries = locked(&self.ledger).entries();
        self.remove_files_unless(|_, file| file.is_intact());
        let mut outcome = Ok(());
        for entry in &entries {
            let Some(pattern) = &entry.pattern else { continue };
            let written =
                if self.holds(entry) { Ok(()) } else { self.write_file(entry.id, pattern) };
            match written {
                Ok(()) => locked(&self.ledger).mark_written(entry),
                Err(error) => outcome = Err(error),
            }
        }
        self.remove_files_unless(|id, _| entries.iter().any(|entry| entry.id == id));
        for oldest in self.files.values_mut().rev().skip(MAX_LOCKS) {
            oldest.unlock();
        }
        outcome
    }

    fn remove_files_unless(&mut self, stays: impl Fn(EntryId, &RecoveryFile) -> bool) {
        for (id, file) in std::mem::take(&mut self.files) {
            if stays(id, &file) {
                self.files.insert(id, file);
            } else {
                file.remove();
            }
        }
    }

    fn write_file(&mut self, id: EntryId, pattern: &Pattern) -> io::Result<()> {
        let name = suggested_file_name(&pattern.about, pattern.cells.population());
        if let Some(file) = self.files.get_mut(&id).filter(|file| file.can_be_rewritten_as(&name)) {
            return file.write(pattern);
        }
        let folder = self.folder.as_ref().ok_or(io::Error::other("there is no home folder"))?;
        let file = RecoveryFile::create(folder, name, pattern)?;
        if let Some(old) = self.files.insert(id, file) {
            old.remove();
        }
        Ok(())
    }

    /// Writes for the last time, and returns what the user should be told.
    pub fn finish(mut self) -> Vec<String> {
        let kept_in = |path: &_| format!("unsaved edits are kept in {}", files::shown(path));
        // What has failed is still in the ledger, and is tried once more below.
        let _ = self.write();
        let entries = locked(&self.ledger).entries();
        let mut lines = Vec::new();
        for entry in entries {
            let path = self.files.get(&entry.id).map(RecoveryFile::path);
            match entry.pattern.as_deref().filter(|_| !self.holds(&entry)).map(write_temporary) {
                None => lines.extend(path.map(kept_in)),
                Some(Ok(temporary)) => lines.push(kept_in(&temporary)),
                Some(Err(error)) => {
                    lines.push(failure_message(&error));
                    let older = |path| format!("the earlier ones are in {}", files::shown(path));
                    lines.extend(path.map(older));
                }
            }
        }
        lines
    }
}
