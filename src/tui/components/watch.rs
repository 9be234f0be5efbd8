//! Notices when another program changes a file. The pattern that was read from it is then loaded
//! again, and edits that were saved to it count as unsaved.
//!
//! It asks the system about the files four times a second, on another thread, since a network
//! folder can stall. That finds a file which an editor has replaced by renaming too.

use std::time::{Duration, Instant};

use crate::files::{self, FileChange, KnownFile};
use crate::rule::RuleSpec;
use crate::sim::{Intent, SavedFile};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::loading::{fetch, spares_edits};
use crate::tui::message::Purpose;

const INTERVAL: Duration = Duration::from_millis(250);

/// A file of which the system says something new.
struct Finding {
    before: KnownFile,
    now: KnownFile,
    change: Option<FileChange>,
}

#[derive(Default)]
pub struct Watch {
    /// `None` while there is no file to watch.
    next_look: Option<Instant>,
    looking: Job<Vec<Finding>>,
}

fn look(files: Vec<KnownFile>, scope: &Scope<Vec<Finding>>) -> Option<Vec<Finding>> {
    let mut findings = Vec::new();
    for before in files {
        let mut now = before.clone();
        let change = now.look(scope.stop());
        if now != before {
            findings.push(Finding { before, now, change });
        }
    }
    (!findings.is_empty()).then_some(findings)
}

fn take_in(Finding { before, now, change }: Finding, context: &mut Context) {
    if context.documents.note_look(&before, &now, change) {
        context.say(format!("{} no longer holds what was saved", files::shown(&before.path)));
        context.send(Intent::MarkSaved(SavedFile {
            path: before.canonical_path,
            edit: None,
            replaces: None,
        }));
    }
}

/// The rule and the edges stay, if the user has changed them.
fn reload(context: &mut Context) {
    let Some(mut origin) = context.documents.shown().origin.clone() else { return };
    let status = context.status();
    if status.rule != status.timeline.loaded().rule {
        origin.options.set_rule(RuleSpec { rule: status.rule.clone(), grid: None });
    }
    if status.topology != status.timeline.loaded().topology {
        origin.options.opener.has_grid = true;
        origin.options.placement.grid = None;
    }
    context.task = fetch(origin, Purpose::Reload, context);
}

impl Component for Watch {
    fn update(&mut self, context: &mut Context) {
        let now = context.clock().now();
        let is_due = self.next_look.is_some_and(|next_look| now >= next_look);
        if is_due || self.next_look.is_none() {
            self.next_look =
                (!context.documents.watched_files().is_empty()).then_some(now + INTERVAL);
        }
        // Until the work is done, the frame may not show an edit, and a save has not been noted.
        if context.is_busy() {
            return;
        }
        for finding in self.looking.take().unwrap_or_default() {
            take_in(finding, context);
        }
        if is_due && !self.looking.is_running() {
            let files = context.documents.watched_files();
            self.looking = context.start(JobKind::Quiet, move |scope| look(files, scope));
        }
        if !context.documents.shown().awaits_reload || context.is_busy() || context.has_dialog() {
            return;
        }
        if spares_edits(context.lattice(), context) {
            context.documents.shown_mut().awaits_reload = false;
        } else if !context.is_editing {
            context.documents.shown_mut().awaits_reload = false;
            reload(context);
        }
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        Some(self.next_look?.saturating_duration_since(now))
    }
}
