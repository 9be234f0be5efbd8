//! Takes input in order, whatever the load.
//!
//! Most keys become intents at once, and the worker obeys those in order. A key that the
//! interface has to carry out itself, such as `e` or `s`, waits until every intent has been
//! answered, and all input waits for a task. So no key ever acts on a stale frame.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyModifiers, MouseEventKind};

use super::state::{App, Drag, Request, Waiting};
use crate::tui::dialog::Dialog;
use crate::tui::input::{ESC, Input, Key};
use crate::tui::jobs::Purpose;
use crate::tui::keymap::{self, Action};
use crate::tui::paste::is_paste;

/// Work that lasts this long shows its progress, and can be cancelled.
const PROGRESS: Duration = Duration::from_millis(100);
/// In a flood of input, the screen is still drawn this often.
const MAX_UNDRAWN: Duration = Duration::from_millis(20);

impl App {
    /// Queues input, unless it is of the few kinds that overtake the queue.
    pub fn receive(&mut self, input: Input) {
        let is_a_panel_open = self.dialog.is_some() && !self.jobs.is_running(Purpose::Task);
        match input {
            Input::Key(Key { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL }) => {
                self.requests.push(Request::Interrupt)
            }
            Input::Key(Key { code: KeyCode::Char('z'), modifiers: KeyModifiers::CONTROL }) => {
                self.requests.push(Request::Suspend)
            }
            Input::Key(Key { code: KeyCode::Char('l'), modifiers: KeyModifiers::CONTROL }) => {
                self.requests.push(Request::Repaint)
            }
            Input::Key(ESC) if self.busy_time().is_some() && !is_a_panel_open => self.cancel(),
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {
                // Terminals report every movement, and only the last matters.
                if let Some(Waiting::Input(Input::Mouse(last))) = self.waiting.back()
                    && last.kind == MouseEventKind::Moved
                {
                    self.waiting.pop_back();
                }
                if self.editor.is_some() {
                    self.waiting.push_back(Waiting::Input(input));
                }
            }
            _ => {
                self.has_changed |= self.notice.take().is_some();
                self.waiting.push_back(Waiting::Input(input));
            }
        }
    }

    /// Does all that can be done now: input whose turn has come, and whatever goes by the clock.
    pub fn advance(&mut self) {
        let started = self.clock.now();
        self.overtake();
        while self.waiting.front().is_some_and(|next| self.can_take(next)) {
            if let Some(next) = self.waiting.pop_front() {
                self.take(next);
                self.read_pickers_folder();
            }
            if self.clock.since(started) > MAX_UNDRAWN {
                break;
            }
        }
        self.refresh_picker();
        self.continue_tour();
        self.study();
        if !self.is_busy() {
            self.busy_since = None;
            self.has_cancelled = false;
        } else if self.busy_since.is_none() {
            self.busy_since = Some(self.clock.now());
        }
        self.has_changed |= self.busy_time().is_some();
    }

    /// How long until [`Self::advance`] has something to do without an event. `None` is for ever.
    pub fn idle_time(&self) -> Option<Duration> {
        if self.waiting.front().is_some_and(|next| self.can_take(next)) {
            return Some(Duration::ZERO);
        }
        let until_progress = self
            .busy_since
            .map(|since| PROGRESS.checked_sub(self.clock.since(since)).unwrap_or(PROGRESS));
        until_progress.into_iter().chain(self.until_next_pattern()).min()
    }

    /// Whether the worker or a task owes an answer.
    pub fn is_busy(&self) -> bool {
        !self.link.is_answered_by(&self.frame) || self.jobs.is_running(Purpose::Task)
    }

    pub fn has_waiting_input(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// How long an answer has been owed, once that is long enough to show.
    pub fn busy_time(&self) -> Option<Duration> {
        let time = self.clock.since(self.busy_since?);
        if time >= PROGRESS && self.is_busy() { Some(time) } else { None }
    }

    /// The action of a key, unless a dialog is going to take it.
    fn action_of(&self, next: &Waiting) -> Option<Action> {
        match next {
            Waiting::Action(action) => Some(*action),
            Waiting::Input(Input::Key(ESC)) if self.dialog.is_some() => None,
            Waiting::Input(Input::Key(key))
                if self.dialog.as_ref().is_none_or(Dialog::is_only_read) =>
            {
                keymap::action_of(*key, self.editor.is_some())
            }
            Waiting::Input(_) => None,
        }
    }

    fn can_take(&self, next: &Waiting) -> bool {
        if !self.is_busy() {
            return true;
        }
        let action = self.action_of(next);
        if self.jobs.is_running(Purpose::Task) {
            let is_a_look = |action: Action| {
                let moves_camera = matches!(
                    action,
                    Action::Go(..) | Action::ZoomIn | Action::ZoomOut | Action::Fit
                );
                action.is_cosmetic() || moves_camera && self.editor.is_none()
            };
            return self.busy_time().is_some() && action.is_some_and(is_a_look);
        }
        match next {
            Waiting::Input(Input::Mouse(mouse)) => {
                let is_stroke = matches!(mouse.kind, MouseEventKind::Drag(_))
                    && matches!(self.drag, Some(Drag::Draw(_) | Drag::Pan(_)));
                self.editor.is_none() || is_stroke
            }
            _ => !action.is_some_and(|action| action.needs_the_world(self.editor.is_some())),
        }
    }

    /// Once work has become long, `q` and Esc that wait for it end it.
    fn overtake(&mut self) {
        if self.busy_time().is_none() {
            return;
        }
        let has_something_to_close =
            self.editor.is_some() || self.side_panel.is_some() || self.shows_graph;
        match self.waiting.front().and_then(|next| self.action_of(next)) {
            Some(Action::Quit) if self.is_saving() => {
                self.say("finishing the save, and then quitting")
            }
            Some(Action::Quit) => self.give_up_work(),
            Some(Action::Close) if !has_something_to_close && !self.is_saving() => {
                self.waiting.pop_front();
                self.give_up_work();
            }
            _ => {}
        }
    }

    fn cancel(&mut self) {
        self.waiting.clear();
        self.has_cancelled = false;
        self.give_up_work();
        self.say("cancelled");
    }

    fn give_up_work(&mut self) {
        self.jobs.abandon(Purpose::Task);
        if !std::mem::replace(&mut self.has_cancelled, true) {
            self.link.cancel();
        }
    }

    fn take(&mut self, next: Waiting) {
        match next {
            Waiting::Action(action) => self.act(action),
            Waiting::Input(Input::Key(key)) => self.press(key),
            Waiting::Input(Input::Mouse(mouse)) => return self.use_mouse(mouse),
            Waiting::Input(Input::Paste(text)) => self.paste(text),
            Waiting::Input(Input::Burst(text)) => {
                let is_typing = self.dialog.as_ref().is_some_and(Dialog::takes_text);
                if is_paste(&text, is_typing, self.editor.is_some()) {
                    self.paste(text);
                } else {
                    for character in text.chars().rev() {
                        self.waiting.push_front(Waiting::Input(Input::Key(Key::typing(character))));
                    }
                }
            }
        }
        self.has_changed = true;
    }

    fn press(&mut self, key: Key) {
        if self.dialog_takes(key) || self.side_panel_takes(key) {
            return;
        }
        if let Some(action) = keymap::action_of(key, self.editor.is_some()) {
            self.act(action);
        }
    }

    /// Makes an action the next, once the world has answered what has been sent.
    pub(super) fn then(&mut self, action: Action) {
        self.waiting.push_front(Waiting::Action(action));
    }
}
