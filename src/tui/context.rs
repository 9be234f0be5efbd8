//! All that a component can see and do beyond its own state.

use std::sync::mpsc;
use std::time::Instant;

use crossterm::event::MouseEvent;

use super::clipboard::DesktopClipboard;
use super::jobs::{Job, JobKind, Jobs, Scope};
use super::keymap::Action;
use super::message::Message;
use super::presentation::Presentation;
use super::styles::{Appearance, Styles};
use crate::analysis::Verdict;
use crate::clock::Clock;
use crate::model::area::Area;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::render::Move;
use crate::sim::{Frame, Intent, Snapshot, Status};

/// What only the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Interrupt,
    Suspend,
    Repaint,
    Copy(Vec<u8>),
}

/// What one component knows and others go by. Each field has one writer.
#[derive(Default)]
pub struct Shared {
    /// From the editor.
    pub is_editing: bool,
    /// From the editor.
    pub selection: Option<Area>,
    /// From the status: how the pattern is proven to have ended.
    pub verdict: Option<Verdict>,
}

/// What the queue holds at the moment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Load {
    /// The worker or a task has work, so the frame may be out of date.
    pub is_busy: bool,
    pub has_waiting_input: bool,
    pub has_dialog: bool,
}

/// Something to tell the user.
pub(super) struct Notice {
    pub text: String,
    pub since: Instant,
}

/// What the components have asked for, until the app passes it on.
#[derive(Default)]
pub(super) struct Outbox {
    pub intents: Vec<Intent>,
    pub messages: Vec<Message>,
    pub next_actions: Vec<Action>,
    pub requests: Vec<Request>,
}

/// The last frame, and ways to send an intent, start a job and post a notice.
pub struct Context {
    pub presentation: Presentation,
    pub shared: Shared,
    pub clipboard: Option<DesktopClipboard>,
    pub(super) frame: Frame,
    pub(super) load: Load,
    pub(super) clock: Clock,
    pub(super) jobs: Jobs,
    pub(super) notice: Option<Notice>,
    pub(super) outbox: Outbox,
    pub(super) needs_drawing: bool,
}

impl Context {
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn status(&self) -> &Status {
        &self.frame.status
    }

    pub fn generation(&self) -> u64 {
        self.status().moment.generation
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

    pub fn load(&self) -> Load {
        self.load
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
        if matches!(intent, Intent::StartWith(..)) {
            self.post(Message::StartedAfresh);
        }
        self.load.is_busy = true;
        self.outbox.intents.push(intent);
    }

    pub fn move_camera(&mut self, by: Move) {
        self.send(Intent::MoveCamera(by));
    }

    /// To every component.
    pub fn post(&mut self, message: Message) {
        self.outbox.messages.push(message);
    }

    /// Makes an action the next, as if its key had been typed.
    pub fn then(&mut self, action: Action) {
        self.outbox.next_actions.push(action);
    }

    pub fn request(&mut self, request: Request) {
        self.outbox.requests.push(request);
    }

    /// For what changes by the clock, and not for input or a frame.
    pub fn redraw(&mut self) {
        self.needs_drawing = true;
    }

    /// Shows a notice until the next key.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), since: self.clock.now() });
        self.needs_drawing = true;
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

    /// The same, for work on the world as it is once the intents sent so far have been applied.
    pub fn start_on_world<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(Snapshot, &Scope<T>) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let (reply, snapshot) = mpsc::channel();
        self.send(Intent::Snapshot(reply));
        // There is no snapshot if the user cancels first.
        self.start(kind, move |scope| work(snapshot.recv().ok()?, scope))
    }
}
