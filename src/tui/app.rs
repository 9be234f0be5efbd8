//! The viewer's interface: it takes input in order, offers it to the components, and draws them.
//!
//! ```text
//! input ─▶ InputQueue ─▶ keymap ─▶ components ─▶ Context ─▶ worker
//!                                      ▲                      │
//!                                      └─────── frame ◀───────┘
//! ```

use std::path::Path;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::event::MouseEventKind;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::clipboard::DesktopClipboard;
use super::component::Component;
use super::components;
use super::context::{Context, Request};
use super::dialogs;
use super::document::Bookmark;
use super::event::{Event, Handled};
use super::input::Input;
use super::jobs::{JobKind, Jobs};
use super::keymap::{Action, Hint};
use super::launch::Launch;
use super::message::{Message, Purpose};
use super::output::CellOutput;
use super::presentation::Presentation;
use super::queue::InputQueue;
use super::terminal::{self, Abilities, Depth, Image};
use super::view::{self, Canvas, LongWork, Overlay};
use crate::render::{Glyphs, Move, ViewSettings};
use crate::sim::{Link, Report, Runner, UnsavedWork};

/// In a flood of input, the screen is still drawn this often.
const MAX_UNDRAWN: Duration = Duration::from_millis(20);
/// How long the end waits for the worker to note a last save.
const LAST_NOTE_TIME: Duration = Duration::from_millis(300);

/// The terminal, as far as the viewer needs to know it at the start.
pub struct TerminalSetup {
    pub size: Size,
    pub depth: Depth,
    pub output: CellOutput,
    pub clipboard: Option<DesktopClipboard>,
    pub wakeups: Sender<terminal::Wakeup>,
}

/// The viewer. The world is the worker's; this has only the last frame of it.
pub struct App {
    pub context: Context,
    /// From the bottom up: those that are always there, and then the dialogs that are open.
    components: Vec<Box<dyn Component>>,
    queue: InputQueue,
    /// As the cameras were last told them.
    view: ViewSettings,
}

impl App {
    /// Nothing happens to the world until the runner is given turns, or a thread. `keep` is told
    /// the unsaved work on that thread, so that it does not depend on the interface.
    pub fn new(
        launch: Launch,
        terminal: TerminalSetup,
        keep: impl Fn(UnsavedWork) + Send + 'static,
    ) -> Result<(Self, Runner)> {
        let TerminalSetup { size, depth, output, clipboard, wakeups } = terminal;
        let presentation = Presentation::new(&launch, size, output, depth);
        let view = presentation.view_settings();
        let reports = wakeups.clone();
        // The receiver goes only when the program ends.
        let report = move |report| drop(reports.send(terminal::Wakeup::Report(report)));
        let wake = move || drop(wakeups.send(terminal::Wakeup::Job));
        let (link, runner, frame) = Link::new(launch.start(view)?, report, keep)?;
        let mut context =
            Context::new(&launch, presentation, link, frame, Jobs::new(launch.engine, wake));
        context.clipboard = clipboard;
        context.redraw();
        for notice in &launch.notices {
            context.say_also(notice);
        }
        if let Some(doubt) = launch.doubt.clone() {
            context.post(Message::Ask(doubt, Purpose::Start { is_playing: launch.is_playing }));
        }
        let components = components::all(&launch, &mut context);
        let mut app = Self { context, components, queue: InputQueue::default(), view };
        app.update();
        Ok((app, runner))
    }

    pub fn receive(&mut self, input: Input) {
        if !matches!(input, Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved) {
            self.context.clear_notice();
        }
        self.queue.push(input, &mut self.context);
    }

    /// Does all that can be done now: input whose turn has come, and whatever goes by the clock.
    pub fn advance(&mut self) {
        let started = self.context.clock().now();
        self.update();
        while let Some(event) = self.queue.next(&mut self.context) {
            self.offer(&event);
            self.update();
            if self.context.clock().since(started) > MAX_UNDRAWN {
                break;
            }
        }
        self.context.pending.needs_drawing |= self.long_wait().is_some();
    }

    fn offer(&mut self, event: &Event) {
        let mut is_handled = false;
        for index in (0..self.components.len()).rev() {
            is_handled = self.components[index].handle(event, &mut self.context) == Handled::Yes;
            if std::mem::take(&mut self.context.pending.closes_dialog) {
                self.components.remove(index);
            }
            if is_handled {
                break;
            }
        }
        if let (false, Event::Action(action)) = (is_handled, event) {
            self.components.extend(dialogs::opened_by_action(*action, &mut self.context));
        }
        self.context.pending.needs_drawing |= is_handled || !event.is_pointer_move();
        self.pass_on();
    }

    /// Lets each component see the last frame and the results of its jobs. What one makes of
    /// those can be news to another that has had its turn, and no further event need come.
    fn update(&mut self) {
        let was_busy = self.context.is_busy();
        self.update_components();
        let has_messages = !self.context.pending.messages.is_empty();
        self.pass_on();
        if has_messages || self.context.is_busy() != was_busy {
            self.update_components();
            self.pass_on();
        }
    }

    fn update_components(&mut self) {
        self.context.finish_task();
        self.context.has_waiting_input = self.queue.has_input();
        self.components.retain_mut(|component| {
            component.update(&mut self.context);
            !std::mem::take(&mut self.context.pending.closes_dialog)
        });
    }

    /// Takes what the components have asked for to where it is going.
    fn pass_on(&mut self) {
        while !self.context.pending.messages.is_empty() {
            for message in std::mem::take(&mut self.context.pending.messages) {
                for component in &mut self.components {
                    component.notify(&message, &mut self.context);
                }
                self.components.extend(dialogs::opened_by_message(&message));
            }
        }
        let view = self.context.presentation.view_settings();
        if view != self.view {
            self.view = view;
            self.context.move_camera(Move::Configure(view));
        }
        for action in self.context.pending.next_actions.drain(..).rev() {
            self.queue.push_front(action);
        }
        if self.context.pending.requests.contains(&Request::Quit) {
            self.queue.clear_input();
        }
        self.queue.note_load(self.context.is_busy(), self.context.clock());
        let top_down = self.components.iter().rev();
        self.context.modes =
            top_down.filter_map(|component| component.mode(&self.context)).collect();
    }

    /// How long until [`Self::advance`] has something to do without an event. `None` is for ever.
    pub fn idle_time(&self) -> Option<Duration> {
        if self.queue.can_take(&self.context) {
            return Some(Duration::ZERO);
        }
        let now = self.context.clock().now();
        let timers = self.components.iter().filter_map(|component| component.idle_time(now));
        timers.chain(self.queue.until_progress(now)).min()
    }

    pub fn report(&mut self, report: Report) {
        match report {
            Report::Notice(text) => self.context.say_also(text),
            Report::NotOpened(pattern) => self.context.documents.pass_over(pattern),
            Report::Frame => {
                self.context.take_frame();
                if self.context.is_worker_idle() {
                    self.queue.note_load(false, self.context.clock());
                }
            }
        }
    }

    pub fn long_wait(&self) -> Option<Duration> {
        self.queue.long_wait(&self.context)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.context.pending.requests)
    }

    /// The text of the screen, and the images that go with it.
    pub fn draw(&mut self) -> (Buffer, Vec<Image>) {
        let (mut text, images) = self.draw_in_unicode();
        let output = self.context.presentation.output;
        if output.glyphs == Glyphs::Ascii {
            view::ascii::convert(&mut text);
        } else if output.abilities.has_wide_blocks {
            view::ascii::convert_ambiguous(&mut text);
        }
        self.context.pending.needs_drawing = false;
        (text, images)
    }

    pub fn draw_in_unicode(&mut self) -> (Buffer, Vec<Image>) {
        let overlay = self.overlay();
        let mut buffer = Buffer::empty(Rect::from(self.context.presentation.size));
        let mut canvas = Canvas::new(&self.context, &mut buffer);
        let unshown_notice = view::draw_frame(&mut canvas, &overlay, self.context.notice());
        view::draw_world(&mut canvas, &overlay);
        for component in &mut self.components {
            component.draw(&mut canvas);
        }
        if let Some(text) = unshown_notice {
            canvas.draw_notice(text);
        }
        let images = canvas.images;
        (buffer, images)
    }

    fn overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        for component in &self.components {
            component.annotate(&self.context, &mut overlay);
        }
        if let Some(time) = self.long_wait() {
            let label = self.context.jobs.task().unwrap_or(JobKind::Background).label();
            overlay.long_work = Some(LongWork { label, time });
            overlay.hints = vec![Hint::of(Action::Close).saying("cancel")];
            overlay.legend.clear();
        }
        if self.context.has_dialog() {
            overlay.hints.clear();
        }
        overlay
    }

    /// Takes the answers that came in time, which decide between pixels and text.
    pub fn meet_terminal(&mut self, abilities: Abilities) {
        let output = &mut self.context.presentation.output;
        if output.is_automatic {
            output.wants_pixels = abilities.protocol().is_some();
        }
        self.learn(abilities);
    }

    pub fn learn(&mut self, abilities: Abilities) {
        self.context.presentation.output.abilities = abilities;
        self.pass_on();
    }

    pub fn note_slow_link(&mut self) {
        let output = &mut self.context.presentation.output;
        if output.is_automatic && output.wants_pixels {
            output.wants_pixels = false;
            self.context.say("pixels are too slow here, so this is text; T goes back");
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.context.presentation.size = size;
        self.context.redraw();
        self.pass_on();
    }

    pub fn offer_recovered(&mut self, last: &Path) {
        // The picker shows where the files are, so the notice is short, and hides no cell.
        self.context.say_also("edits were recovered; o opens them");
        self.context.bookmark = Bookmark::at_file(last);
    }

    pub fn is_saving(&self) -> bool {
        self.context.jobs.task() == Some(JobKind::Save)
    }

    /// On the way out: waits for a save that is under way. Fails if that does, or if a save was
    /// typed and has not begun.
    pub fn finish_saving(&mut self) -> Result<()> {
        if self.is_saving() {
            for component in &mut self.components {
                component.finish(&mut self.context)?;
            }
            self.pass_on();
            // At worst, a recovery file stays that is not needed.
            let _ = self.context.snapshot().recv_timeout(LAST_NOTE_TIME);
        }
        ensure!(!self.queue.has_waiting_save(), "a save was still waiting, and was not made");
        Ok(())
    }
}

#[cfg(test)]
impl App {
    /// Whether every key has had its effect on the world.
    pub fn has_answered(&self) -> bool {
        !self.context.is_busy() && !self.queue.has_input()
    }

    pub fn has_waiting_input(&self) -> bool {
        self.queue.has_input()
    }

    pub fn has_jobs(&self) -> bool {
        self.context.jobs.running().next().is_some()
    }
}
