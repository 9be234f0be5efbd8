//! The input that waits, so that keys act in the order typed, however long each takes.
//!
//! - All input waits for a task, such as opening a file.
//! - The keymap says of each action whether it waits for the worker too.
//! - Once work has become long, the camera and the help overtake it, and Esc and `q` end it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{MouseEvent, MouseEventKind};

use super::event::Event;
use super::input::{Input, Key};
use super::jobs::JobKind;
use super::keymap::{self, Action, Mode, Timing};
use super::paste::is_paste;
use crate::clock::Clock;

/// Work that lasts this long shows its progress, and can be overtaken or cancelled.
const LONG: Duration = Duration::from_millis(100);

/// What the order depends on, beside the queue itself.
pub struct Situation {
    /// Of the open components, the topmost first.
    pub modes: Vec<Mode>,
    pub task: Option<JobKind>,
    /// Whether the worker or a task has work.
    pub is_busy: bool,
}

impl Situation {
    fn is_editing(&self) -> bool {
        self.modes.iter().any(|mode| mode.is_editing())
    }

    pub fn has_dialog(&self) -> bool {
        self.modes.iter().any(|mode| mode.is_dialog())
    }
}

/// What is to be done next.
pub enum Turn {
    Offer(Event),
    /// The user has given up on the work under way.
    GiveUp,
    /// `q` waits for a save.
    AwaitSave,
}

enum Waiting {
    Input(Input),
    /// The second half of a key, which needs the result of the first.
    Action(Action),
}

pub struct InputQueue {
    clock: Clock,
    inputs: VecDeque<Waiting>,
    /// Since when the worker or a task has been busy.
    busy_since: Option<Instant>,
    has_cancelled: bool,
}

fn waits_for_the_worker(action: Action, situation: &Situation) -> bool {
    let is_for_a_dialog = situation.modes.iter().any(|mode| mode.is_modal())
        || situation.has_dialog() && matches!(action, Action::Close | Action::Scroll(_));
    match action.timing() {
        _ if is_for_a_dialog => false,
        Timing::Cosmetic => false,
        Timing::Camera | Timing::InOrder => situation.is_editing(),
        Timing::AfterWork => true,
    }
}

fn is_pointer_move(waiting: &Waiting) -> bool {
    matches!(waiting, Waiting::Input(Input::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })))
}

impl InputQueue {
    pub fn new(clock: Clock) -> Self {
        Self { clock, inputs: VecDeque::new(), busy_since: None, has_cancelled: false }
    }

    /// Queues input. Returns its action instead if that overtakes everything: a global key, or
    /// `Close` for the Esc that cancels long work with all that waits behind it.
    pub fn push(&mut self, input: Input, situation: &Situation) -> Option<Action> {
        if let Input::Key(key) = input {
            if let Some(action) = Mode::Global.action_of(key) {
                return Some(action);
            }
            let is_for_a_dialog = situation.has_dialog() && situation.task.is_none();
            let is_esc = Mode::Normal.action_of(key) == Some(Action::Close);
            if is_esc && !is_for_a_dialog && self.long_wait(situation).is_some() {
                self.inputs.clear();
                self.has_cancelled = true;
                return Some(Action::Close);
            }
        }
        let input = Waiting::Input(input);
        // Terminals report every movement, and only the last matters.
        if is_pointer_move(&input) && self.inputs.back().is_some_and(is_pointer_move) {
            self.inputs.pop_back();
        }
        self.inputs.push_back(input);
        None
    }

    /// Makes an action the next.
    pub fn push_front(&mut self, action: Action) {
        self.inputs.push_front(Waiting::Action(action));
    }

    /// The first input, if its turn has come.
    pub fn next(&mut self, situation: &Situation) -> Option<Turn> {
        let action = self.next_action(situation);
        if !self.can_take(situation) {
            self.long_wait(situation)?;
            return self.end_long_work(action?, situation);
        }
        let event = match self.inputs.pop_front()? {
            Waiting::Action(_) | Waiting::Input(Input::Key(_)) => Event::Action(action?),
            Waiting::Input(Input::Mouse(mouse)) => Event::Mouse(mouse),
            Waiting::Input(Input::Paste(text)) => Event::Paste(text),
            Waiting::Input(Input::Burst(text)) => {
                let is_typing = situation.modes.iter().any(|mode| mode.takes_text());
                if !is_paste(&text, is_typing, situation.is_editing()) {
                    for character in text.chars().rev() {
                        self.inputs.push_front(Waiting::Input(Input::Key(Key::typing(character))));
                    }
                    return self.next(situation);
                }
                Event::Paste(text)
            }
        };
        Some(Turn::Offer(event))
    }

    fn next_action(&self, situation: &Situation) -> Option<Action> {
        match self.inputs.front()? {
            Waiting::Action(action) => Some(*action),
            Waiting::Input(Input::Key(key)) => Some(keymap::action_of(*key, &situation.modes)),
            Waiting::Input(_) => None,
        }
    }

    /// Whether there is input whose turn has come.
    pub fn can_take(&self, situation: &Situation) -> bool {
        let Some(next) = self.inputs.front() else { return false };
        if !situation.is_busy {
            return true;
        }
        let action = self.next_action(situation);
        if situation.task.is_some() {
            let only_looks = |action: Action| match action.timing() {
                Timing::Cosmetic => true,
                Timing::Camera => !situation.is_editing(),
                Timing::InOrder | Timing::AfterWork => false,
            };
            let is_harmless = is_pointer_move(next) && !situation.is_editing();
            let is_long = self.long_wait(situation).is_some();
            return is_harmless || is_long && action.is_some_and(only_looks);
        }
        match next {
            Waiting::Input(Input::Mouse(mouse)) => {
                !situation.is_editing() || matches!(mouse.kind, MouseEventKind::Drag(_))
            }
            _ => !action.is_some_and(|action| waits_for_the_worker(action, situation)),
        }
    }

    /// `q` and Esc that wait for long work end it, unless it is a save.
    fn end_long_work(&mut self, action: Action, situation: &Situation) -> Option<Turn> {
        let is_saving = situation.task == Some(JobKind::Save);
        match action {
            Action::Quit if is_saving => return Some(Turn::AwaitSave),
            Action::Quit if !self.has_cancelled => {}
            Action::Close if !is_saving && situation.modes.is_empty() => {
                self.inputs.pop_front();
            }
            _ => return None,
        }
        // A second cancel would end the way back from a cancelled rewind.
        if self.has_cancelled {
            return self.next(situation);
        }
        self.has_cancelled = true;
        Some(Turn::GiveUp)
    }

    /// Work that follows a rest is not long until it has lasted itself.
    pub fn note_load(&mut self, is_busy: bool) {
        if !is_busy {
            self.busy_since = None;
            self.has_cancelled = false;
        } else if self.busy_since.is_none() {
            self.busy_since = Some(self.clock.now());
        }
    }

    /// How long the work under way has lasted, once that is long enough to show.
    pub fn long_wait(&self, situation: &Situation) -> Option<Duration> {
        let time = self.clock.since(self.busy_since?);
        if time >= LONG && situation.is_busy { Some(time) } else { None }
    }

    /// How long until the work under way becomes long, or its progress is due again.
    pub fn until_progress(&self) -> Option<Duration> {
        Some(LONG.checked_sub(self.clock.since(self.busy_since?)).unwrap_or(LONG))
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
