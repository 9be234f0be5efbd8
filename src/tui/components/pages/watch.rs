//! Loads a pattern's file again when another program changes it.
//!
//! It asks the system for the file's time and length four times a second. That finds a file
//! which an editor has replaced by renaming too, and costs no time that can be measured.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use crate::files::{self, Opener};
use crate::pattern::placement::PlacementOptions;
use crate::pattern::{Document, EntryPlace};
use crate::sim::{Intent, Opening, PatternId};
use crate::tui::context::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::source::Source;

const INTERVAL: Duration = Duration::from_millis(250);
/// The other view and undo can bring back an earlier pattern, so some are remembered.
const MAX_FILES: usize = 32;

/// What tells one version of a file from another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Version {
    modified: SystemTime,
    length: u64,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }
}

/// How a pattern was read and placed, so that it can be again.
#[derive(Clone)]
pub struct Origin {
    pub source: Source,
    pub opener: Opener,
    pub placement: PlacementOptions,
}

struct WatchedFile {
    origin: Origin,
    /// Of the pattern that it was last opened as, and of the one that a reload is to make of it.
    id: Arc<OnceLock<PatternId>>,
    next_id: Arc<OnceLock<PatternId>>,
    /// The version that was last read, or that the user has been told of.
    known: Option<Version>,
    /// A file that is being written is left alone until it is the same twice.
    last_seen: Option<Version>,
}

#[derive(Default)]
pub struct Watch {
    /// The latest last.
    files: Vec<WatchedFile>,
    /// `None` while no pattern of a file is shown.
    next_look: Option<Instant>,
    /// Gives the pattern that it is to replace, too.
    reading: Job<(PatternId, Result<Document>)>,
}

impl Watch {
    /// Does nothing for a pattern that is from no file.
    pub fn add(&mut self, origin: Origin, id: Arc<OnceLock<PatternId>>) {
        let Some(known) = origin.source.file().map(Version::of) else { return };
        if self.files.len() == MAX_FILES {
            self.files.remove(0);
        }
        self.files.push(WatchedFile {
            origin,
            id,
            next_id: Arc::default(),
            known,
            last_seen: known,
        });
    }

    /// The viewer's own save is no change. `saved` is a canonical path.
    pub fn note_save(&mut self, saved: &Path) {
        for watched in &mut self.files {
            let path = watched.origin.source.file().and_then(|path| path.canonicalize().ok());
            if path.as_deref() == Some(saved) {
                watched.known = Version::of(saved);
            }
        }
    }

    pub fn idle_time(&self, now: Instant) -> Option<Duration> {
        Some(self.next_look?.saturating_duration_since(now))
    }

    /// Returns the source that it has just loaded again, if any, and its entry.
    pub fn update(&mut self, context: &mut Context) -> Option<(Source, EntryPlace)> {
        for watched in self.files.iter_mut().filter(|file| file.next_id.get().is_some()) {
            watched.id = std::mem::take(&mut watched.next_id);
        }
        let shown = context.status().timeline.id;
        let Some(watched) = self.files.iter_mut().find(|file| file.id.get() == Some(&shown)) else {
            self.next_look = None;
            return None;
        };
        let now = context.clock().now();
        let is_due = self.next_look.is_some_and(|next_look| now >= next_look);
        if is_due || self.next_look.is_none() {
            self.next_look = Some(now + INTERVAL);
        }
        // Until the work is done, the frame may not show an edit, and a save has not been noted.
        if context.is_busy() {
            return None;
        }
        match self.reading.take() {
            Some((replaced, document)) if replaced == shown => {
                return watched.show(document, context);
            }
            Some((replaced, _)) => self.forget_version(replaced),
            None if is_due && watched.has_changed() && !watched.spares_edits(context) => {
                self.reading = watched.read(shown, context);
            }
            None => {}
        }
        None
    }

    /// So that the file is read again when its pattern is back in view.
    fn forget_version(&mut self, pattern: PatternId) {
        if let Some(watched) = self.files.iter_mut().find(|file| file.id.get() == Some(&pattern)) {
            watched.known = None;
        }
    }
}

impl WatchedFile {
    /// It says so once for each version. A file that is missing is about to be back, or will not
    /// be missed.
    fn has_changed(&mut self) -> bool {
        let seen = self.origin.source.file().and_then(Version::of);
        let is_at_rest = std::mem::replace(&mut self.last_seen, seen) == seen;
        let has_changed = is_at_rest && seen.is_some() && seen != self.known;
        if has_changed {
            self.known = seen;
        }
        has_changed
    }

    fn name(&self) -> String {
        let name = self.origin.source.file().and_then(Path::file_name).unwrap_or_default();
        files::shown(name.as_ref())
    }

    /// Whether there are unsaved edits, which stay. The user is then told of the change.
    fn spares_edits(&self, context: &mut Context) -> bool {
        let has_edits = context.status().unsaved == Some(context.lattice());
        if has_edits {
            context.say(format!("{} has changed, but your edits stay; o opens it", self.name()));
        }
        has_edits
    }

    fn read(&self, shown: PatternId, context: &mut Context) -> Job<(PatternId, Result<Document>)> {
        let Origin { source, opener, .. } = self.origin.clone();
        let work = move |scope: &Scope<_>| Some((shown, source.read(&scope.opener(opener))));
        context.start(JobKind::Background, work)
    }

    fn show(
        &mut self,
        document: Result<Document>,
        context: &mut Context,
    ) -> Option<(Source, EntryPlace)> {
        let mut document = match document {
            Ok(_) if self.spares_edits(context) => return None,
            Ok(document) => document,
            Err(problem) => {
                context.say(format!("{problem:#}"));
                return None;
            }
        };
        let options = self.origin.placement.clone();
        if options.grid.is_some() {
            // The flag has won over the file's own grid before.
            document.grid = None;
        }
        let entry = document.entry;
        context.say(format!("reloaded {}", self.name()));
        let id = Arc::clone(&self.next_id);
        context.send(Intent::Open(Box::new(Opening { document, options, is_reload: true, id })));
        Some((self.origin.source.clone(), entry))
    }
}
