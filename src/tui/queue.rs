//! The input that waits, so that keys act in the order typed, however long each takes.
//!
//! - All input waits for a task, such as opening a file.
//! - The keymap says of each action whether it waits for the worker too.
//! - Once work has become long, the camera and the help overtake it, and Esc and `q` end it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{MouseEvent, MouseEventKind};

use super::context::{Context, Request};
use super::event::Event;
use super::input::{Input, Key};
use super::jobs::JobKind;
use super::keymap::{self, Action, Mode, Timing};
use super::paste::is_paste;
use crate::clock::Clock;

/// Work that lasts this long shows its progress, and can be overtaken or cancelled.
const LONG: Duration = Duration::from_millis(100);

enum Waiting {
    Input(Input),
    /// The second half of a key, which needs the result of the first.
    Action(Action),
}

#[derive(Default)]
pub struct InputQueue {
    inputs: VecDeque<Waiting>,
    /// Since when the worker or a task has been busy.
    busy_since: Option<Instant>,
    has_cancelled: bool,
}

fn waits_for_the_worker(action: Action, context: &Context) -> bool {
    let is_for_a_dialog = context.modes.iter().any(|mode| mode.is_modal())
        || context.has_dialog() && matches!(action, Action::Close | Action::Scroll(_));
    match action.timing() {
        _ if is_for_a_dialog => false,
        Timing::Cosmetic => false,
        Timing::Camera | Timing::InOrder => context.is_editing,
        Timing::AfterWork => true,
    }
}

fn is_pointer_move(waiting: &Waiting) -> bool {
    matches!(waiting, Waiting::Input(Input::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })))
}

impl InputQueue {
    /// Queues input, unless it overtakes everything: a global key, or the Esc that cancels long
    /// work with all that waits behind it.
    pub fn push(&mut self, input: Input, context: &mut Context) {
        if let Input::Key(key) = input {
            match Mode::Global.action_of(key) {
                Some(Action::Interrupt) => return context.request(Request::Interrupt),
                Some(Action::Suspend) => return context.request(Request::Suspend),
                Some(Action::Repaint) => return context.request(Request::Repaint),
                _ => {}
            }
            let is_for_a_dialog = context.has_dialog() && context.jobs.task().is_none();
            let is_esc = Mode::Normal.action_of(key) == Some(Action::Close);
            if is_esc && !is_for_a_dialog && self.long_wait(context).is_some() {
                self.inputs.clear();
                self.has_cancelled = true;
                context.cancel();
                return context.say("cancelled");
            }
        }
        let input = Waiting::Input(input);
        // Terminals report every movement, and only the last matters.
        if is_pointer_move(&input) && self.inputs.back().is_some_and(is_pointer_move) {
            self.inputs.pop_back();
        }
        self.inputs.push_back(input);
    }

    /// Makes an action the next.
    pub fn push_front(&mut self, action: Action) {
        self.inputs.push_front(Waiting::Action(action));
    }

    /// The first input, if its turn has come.
    pub fn next(&mut self, context: &mut Context) -> Option<Event> {
        let action = self.next_action(context);
        if !self.can_take(context) {
            self.long_wait(context)?;
            return self.end_long_work(action?, context);
        }
        let event = match self.inputs.pop_front()? {
            Waiting::Action(_) | Waiting::Input(Input::Key(_)) => Event::Action(action?),
            Waiting::Input(Input::Mouse(mouse)) => Event::Mouse(mouse),
            Waiting::Input(Input::Paste(text)) => Event::Paste(text),
            Waiting::Input(Input::Burst(text)) => {
                let is_typing = context.modes.iter().any(|mode| mode.takes_text());
                if !is_paste(&text, is_typing) {
                    for character in text.chars().rev() {
                        self.inputs.push_front(Waiting::Input(Input::Key(Key::typing(character))));
                    }
                    return self.next(context);
                }
                Event::Paste(text)
            }
        };
        Some(event)
    }

    fn next_action(&self, context: &Context) -> Option<Action> {
        match self.inputs.front()? {
            Waiting::Action(action) => Some(*action),
            Waiting::Input(Input::Key(key)) => Some(keymap::action_of(*key, &context.modes)),
            Waiting::Input(_) => None,
        }
    }

    /// Whether there is input whose turn has come.
    pub fn can_take(&self, context: &Context) -> bool {
        let Some(next) = self.inputs.front() else { return false };
        if !context.is_busy() {
            return true;
        }
        let action = self.next_action(context);
        if context.jobs.task().is_some() {
            let only_looks = |action: Action| match action.timing() {
                Timing::Cosmetic => true,
                Timing::Camera => !context.is_editing,
                Timing::InOrder | Timing::AfterWork => false,
            };
            let is_harmless = is_pointer_move(next) && !context.is_editing;
            let is_long = self.long_wait(context).is_some();
            return is_harmless || is_long && action.is_some_and(only_looks);
        }
        match next {
            Waiting::Input(Input::Mouse(mouse)) => {
                !context.is_editing || matches!(mouse.kind, MouseEventKind::Drag(_))
            }
            _ => !action.is_some_and(|action| waits_for_the_worker(action, context)),
        }
    }

    /// `q` and Esc that wait for long work end it, unless it is a save.
    fn end_long_work(&mut self, action: Action, context: &mut Context) -> Option<Event> {
        let is_saving = context.jobs.task() == Some(JobKind::Save);
        match action {
            Action::Quit if is_saving => {
                context.say("finishing the save, and then quitting");
                return None;
            }
            Action::Quit if !self.has_cancelled => {}
            Action::Close if !is_saving && context.modes.is_empty() => {
                self.inputs.pop_front();
            }
            _ => return None,
        }
        // A second cancel would end the way back from a cancelled rewind.
        if !self.has_cancelled {
            self.has_cancelled = true;
            context.cancel();
        }
        self.next(context)
    }

    /// Work that follows a rest is not long until it has lasted itself.
    pub fn note_load(&mut self, is_busy: bool, clock: Clock) {
        if !is_busy {
            self.busy_since = None;
            self.has_cancelled = false;
        } else if self.busy_since.is_none() {
            self.busy_since = Some(clock.now());
        }
    }

    /// How long the work under way has lasted, once that is long enough to show.
    pub fn long_wait(&self, context: &Context) -> Option<Duration> {
        let time = context.clock().since(self.busy_since?);
        if time >= LONG && context.is_busy() { Some(time) } else { None }
    }

    /// How long until the work under way becomes long, or its progress is due again.
    pub fn until_progress(&self, now: Instant) -> Option<Duration> {
        Some(LONG.checked_sub(now - self.busy_since?).unwrap_or(LONG))
    }

    pub fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Whether the key that saves is among those that wait.
    pub fn has_waiting_save(&self) -> bool {
        let saves = |key| Mode::Normal.action_of(key) == Some(Action::Save);
        self.inputs.iter().any(|waiting| match waiting {
            Waiting::Action(action) => *action == Action::SaveAndQuit,
            Waiting::Input(Input::Key(key)) => saves(*key),
            Waiting::Input(Input::Burst(text)) => text.chars().map(Key::typing).any(saves),
            Waiting::Input(_) => false,
        })
    }

    pub fn clear_input(&mut self) {
        self.inputs.clear();
    }
}
