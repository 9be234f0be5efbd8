//! All that a component can see and do beyond its own state.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::MouseEvent;

use super::clipboard::DesktopClipboard;
use super::document::{Bookmark, LoadOptions, OpenDocuments};
use super::jobs::{Job, JobKind, Jobs, Scope};
use super::keymap::{Action, Mode};
use super::launch::Launch;
use super::message::Message;
use super::presentation::Presentation;
use super::styles::{Appearance, Styles};
use crate::analysis::Verdict;
use crate::clock::Clock;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::render::Move;
use crate::sim::{Frame, Intent, Link, PatternId, Snapshot, Status};

/// A notice lasts until the next key, or this long while the pattern plays.
const NOTICE_LIFE: Duration = Duration::from_secs(6);

/// What is left for the interface to do, once a task has done the slow part.
pub type Callback = Box<dyn FnOnce(&mut Context) + Send>;

pub fn callback(rest: impl FnOnce(&mut Context) + Send + 'static) -> Callback {
    Box::new(rest)
}

/// What only the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Interrupt,
    Suspend,
    Repaint,
    Copy(Vec<u8>),
}

/// Something to tell the user.
struct Notice {
    text: String,
    since: Instant,
}

/// What the components have asked for, until the app passes it on.
#[derive(Default)]
pub struct Pending {
    pub messages: Vec<Message>,
    pub next_actions: Vec<Action>,
    pub requests: Vec<Request>,
    pub needs_drawing: bool,
    /// Whether the dialog that has just been called is to be popped.
    pub closes_dialog: bool,
}

/// The last frame, and ways to send an intent, start a job and post a notice.
pub struct Context {
    pub presentation: Presentation,
    pub documents: OpenDocuments,
    /// For the patterns that the user opens in the viewer.
    pub usual_options: LoadOptions,
    /// What dialogs keep from one opening to the next: the answers to each prompt, the latest
    /// last, and where the picker was.
    pub answers: HashMap<Action, Vec<String>>,
    pub bookmark: Bookmark,
    pub is_touring: bool,
    /// The classic board's pattern, if the viewer started on that.
    pub first_screen: Option<PatternId>,
    pub clipboard: Option<DesktopClipboard>,
    /// What was last copied or stamped, with its middle at the origin.
    pub copied: Option<Cells>,
    pub jobs: Jobs,
    /// One that no component has to keep. Input waits for it, so none starts before it has ended.
    pub task: Job<Result<Callback>>,
    pub pending: Pending,
    /// The editor sets these two.
    pub is_editing: bool,
    pub selection: Option<Area>,
    /// The status line sets this: how the pattern is proven to have ended.
    pub verdict: Option<Verdict>,
    /// The app sets these two.
    pub has_waiting_input: bool,
    /// Of the components that are open, the topmost first.
    pub modes: Vec<Mode>,
    link: Link,
    frame: Frame,
    clock: Clock,
    notice: Option<Notice>,
}

impl Context {
    pub fn new(
        launch: &Launch,
        presentation: Presentation,
        link: Link,
        frame: Frame,
        jobs: Jobs,
    ) -> Self {
        let opener = launch.open.gallery_options.opener.without_pattern_flags();
        Self {
            documents: OpenDocuments::new(frame.status.timeline.id, launch.open.clone()),
            usual_options: LoadOptions { opener, ..LoadOptions::default() },
            answers: HashMap::new(),
            bookmark: launch.bookmark.clone(),
            first_screen: launch.is_first_screen.then_some(frame.status.timeline.id),
            is_touring: launch.tour.is_some(),
            task: Job::default(),
            presentation,
            clipboard: None,
            copied: None,
            jobs,
            pending: Pending::default(),
            is_editing: false,
            selection: None,
            verdict: None,
            has_waiting_input: false,
            modes: Vec::new(),
            link,
            frame,
            clock: launch.engine.clock,
            notice: None,
        }
    }

    /// Takes the worker's latest frame, if it has made one.
    pub fn take_frame(&mut self) {
        let Some(frame) = self.link.take_frame() else { return };
        let old = std::mem::replace(&mut self.frame, frame);
        self.redraw();
        self.presentation.suit_grid(self.frame.status.topology);
        self.documents.follow(self.frame.status.timeline.id);
        let appearance = self.presentation.appearance;
        let has_pixels = self.frame.picture.camera.surface.is_pixels();
        let has_new_table = !Arc::ptr_eq(&self.frame.picture.table, &old.picture.table);
        if has_new_table || has_pixels != appearance.has_pixels {
            self.restyle(Appearance { has_pixels, ..appearance });
        }
        if self.status().is_playing {
            self.notice.take_if(|notice| self.clock.since(notice.since) > NOTICE_LIFE);
        }
    }

    /// Whether the frame shows the effect of every intent.
    pub fn is_worker_idle(&self) -> bool {
        self.link.is_idle()
    }

    /// Whether work is under way that may make the frame out of date.
    pub fn is_busy(&self) -> bool {
        !self.is_worker_idle() || self.jobs.task().is_some() || !self.pending.messages.is_empty()
    }

    pub fn has_dialog(&self) -> bool {
        self.modes.iter().any(|mode| mode.is_dialog())
    }

    /// Gives up any task, the seek that is under way, and the intents that wait behind it.
    pub fn cancel(&mut self) {
        self.jobs.cancel_tasks();
        self.cancel_seek();
    }

    /// A step that is under way ends at the generation that it has reached.
    pub fn cancel_seek(&mut self) {
        self.link.cancel();
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn status(&self) -> &Status {
        &self.frame.status
    }

    pub fn generation(&self) -> u64 {
        self.status().moment.generation
    }

    /// The generations since the first.
    pub fn elapsed(&self) -> u64 {
        self.generation().saturating_sub(self.status().timeline.first_generation())
    }

    pub fn lattice(&self) -> Lattice {
        self.status().rule.lattice()
    }

    /// The cell under the pointer, or if that is off the picture the nearest on it.
    pub fn cell_under(&self, mouse: MouseEvent) -> Point {
        let at = self.presentation.panes().in_picture(mouse);
        self.frame.picture.projection.cell_under(at.x.into(), at.y.into())
    }

    pub fn styles(&self) -> &Styles {
        &self.presentation.styles
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn restyle(&mut self, appearance: Appearance) {
        self.presentation.restyle(appearance, &self.frame.picture.table);
    }

    pub fn send(&mut self, intent: Intent) {
        if intent.replaces_pattern() {
            self.post(Message::PatternReplaced);
        }
        self.link.send(intent);
    }

    pub fn finish_task(&mut self) {
        match self.task.take() {
            None => {}
            Some(Ok(callback)) => callback(self),
            Some(Err(problem)) => {
                self.say(format!("{problem:#}"));
                self.is_touring = false;
            }
        }
    }

    /// Pops the dialog that calls it.
    pub fn close(&mut self) {
        self.pending.closes_dialog = true;
        self.redraw();
    }

    pub fn move_camera(&mut self, by: Move) {
        self.send(Intent::MoveCamera(by));
    }

    /// To every component.
    pub fn post(&mut self, message: Message) {
        self.pending.messages.push(message);
    }

    /// Makes an action the next, as if its key had been typed.
    pub fn then(&mut self, action: Action) {
        self.pending.next_actions.push(action);
    }

    pub fn request(&mut self, request: Request) {
        self.pending.requests.push(request);
    }

    /// For what changes by the clock, and not for input or a frame.
    pub fn redraw(&mut self) {
        self.pending.needs_drawing = true;
    }

    /// Shows a notice until the next key.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), since: self.clock.now() });
        self.redraw();
    }

    /// Adds a line to the notice, if there is one, so that neither is lost.
    pub fn say_also(&mut self, text: impl Into<String>) {
        let text = text.into();
        match self.notice.take() {
            Some(notice) if notice.text.lines().any(|line| line == text) => self.say(notice.text),
            Some(notice) => self.say(format!("{}\n{text}", notice.text)),
            None => self.say(text),
        }
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| notice.text.as_str())
    }

    pub fn clear_notice(&mut self) {
        if self.notice.take().is_some() {
            self.redraw();
        }
    }

    /// The world as it is once the intents sent so far have been applied.
    pub fn snapshot(&mut self) -> Receiver<Snapshot> {
        let (reply, snapshot) = mpsc::channel();
        self.send(Intent::Snapshot(reply));
        snapshot
    }

    /// Does `work` on another thread. See [`Jobs::start`].
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&Scope<T>) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        self.jobs.start(kind, work).unwrap_or_else(|error| {
            self.say(format!("no thread for {}: {}", kind.label(), crate::files::cause(&error)));
            Job::default()
        })
    }

    /// The same, for work on a [`Self::snapshot`].
    pub fn start_on_world<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(Snapshot, &Scope<T>) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let snapshot = self.snapshot();
        self.start(kind, move |scope| work(snapshot.recv().ok()?, scope))
    }
}
