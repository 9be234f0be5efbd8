//! The one place that decides what waits, and what may overtake.
//!
//! Input waits here until a component may have it, and the intents that components make wait here
//! until the worker has finished the last. So keys act in the order typed, however long each takes:
//!
//! - A key that only makes an intent, such as `b`, is taken at once, and its intent waits.
//! - A key that has to see the world, such as `e` or `s`, waits until the worker is idle.
//! - All input waits for a task, such as opening a file.
//! - Once work has become long, the camera and the help overtake it, and Esc and `q` end it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{MouseEvent, MouseEventKind};

use super::event::Event;
use super::input::{Input, Key};
use super::jobs::JobKind;
use super::keymap::{self, Action, Mode};
use super::paste::is_paste;
use crate::clock::Clock;
use crate::sim::{Edit, Intent, Link};

/// Work that lasts this long shows its progress, and can be overtaken or cancelled.
const LONG: Duration = Duration::from_millis(100);

/// What the order depends on, beside the queue itself.
pub struct Situation {
    /// Of the open components, the topmost first.
    pub modes: Vec<Mode>,
    pub task: Option<JobKind>,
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
    /// The user has given up on the work under way, so any task has to be cancelled.
    GiveUp,
    /// `q` waits for a save.
    AwaitSave,
}

enum Waiting {
    Input(Input),
    /// The second half of a key, which needs the result of the first.
    Action(Action),
}

/// It holds the link, so that nothing reaches the worker any other way.
pub struct InputQueue {
    pub link: Link,
    clock: Clock,
    inputs: VecDeque<Waiting>,
    intents: VecDeque<Intent>,
    /// Whether the intent that the worker has will show another pattern.
    is_replacing_pattern: bool,
    /// Since when the present intent or task has been under way.
    busy_since: Option<Instant>,
    has_cancelled: bool,
}

/// Whether it changes only what is shown, and not where the camera is.
fn is_cosmetic(action: Action) -> bool {
    matches!(action, Action::Help | Action::Theme | Action::Colouring | Action::Graph)
}

fn moves_camera(action: Action) -> bool {
    matches!(action, Action::Go { .. } | Action::ZoomIn | Action::ZoomOut | Action::Fit)
        || matches!(action, Action::Explain | Action::Bare)
}

/// Whether a component has to see the world to carry it out. Any other action makes an intent, or
/// belongs to a dialog that ends in one.
fn needs_the_world(action: Action, situation: &Situation) -> bool {
    use Action::*;
    match action {
        _ if situation.modes.iter().any(|mode| mode.is_modal()) => false,
        Close | Scroll(_) if situation.has_dialog() => false,
        Save | SaveAndQuit | Soup | StepSize | Quit | Close | ToggleEdit | Edit(_) => true,
        _ => situation.is_editing() && !is_cosmetic(action),
    }
}

fn is_pointer_move(waiting: &Waiting) -> bool {
    matches!(waiting, Waiting::Input(Input::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })))
}

impl InputQueue {
    pub fn new(link: Link, clock: Clock) -> Self {
        Self {
            link,
            clock,
            inputs: VecDeque::new(),
            intents: VecDeque::new(),
            is_replacing_pattern: false,
            busy_since: None,
            has_cancelled: false,
        }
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
            if is_esc && !is_for_a_dialog && self.long_wait(situation.task).is_some() {
                self.inputs.clear();
                self.cancel();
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
            self.long_wait(situation.task)?;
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
        if !self.is_busy(situation.task) {
            return true;
        }
        let action = self.next_action(situation);
        if situation.task.is_some() {
            let only_looks =
                |action| is_cosmetic(action) || moves_camera(action) && !situation.is_editing();
            let is_harmless = is_pointer_move(next) && !situation.is_editing();
            let is_long = self.long_wait(situation.task).is_some();
            return is_harmless || is_long && action.is_some_and(only_looks);
        }
        match next {
            Waiting::Input(Input::Mouse(mouse)) => {
                !situation.is_editing() || matches!(mouse.kind, MouseEventKind::Drag(_))
            }
            _ => !action.is_some_and(|action| needs_the_world(action, situation)),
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
        if !self.has_cancelled {
            self.cancel();
        }
        Some(Turn::GiveUp)
    }

    fn cancel(&mut self) {
        self.intents.retain(Intent::survives_cancelling);
        self.link.cancel();
        self.has_cancelled = true;
    }

    pub fn push_intent(&mut self, intent: Intent) {
        match (intent, self.intents.back_mut()) {
            // A large world takes longer to redraw than the pointer takes to move.
            (Intent::Edit(Edit::Stroke(more)), Some(Intent::Edit(Edit::Stroke(points)))) => {
                points.extend(more);
            }
            (intent, _) => self.intents.push_back(intent),
        }
    }

    /// Gives the worker what it may have now.
    pub fn send_intents(&mut self, task: Option<JobKind>) {
        if self.link.is_idle() {
            self.send_next_intent();
        } else if self.long_wait(task).is_some() && !self.is_replacing_pattern {
            self.send_camera_moves_ahead();
        }
        if !self.is_busy(task) {
            self.busy_since = None;
            self.has_cancelled = false;
        } else if self.busy_since.is_none() {
            self.busy_since = Some(self.clock.now());
        }
    }

    /// With the camera's moves before it, which take no time.
    fn send_next_intent(&mut self) {
        self.is_replacing_pattern = false;
        while let Some(intent) = self.intents.pop_front() {
            let is_for_camera = matches!(intent, Intent::MoveCamera(_));
            self.is_replacing_pattern = intent.replaces_pattern();
            self.link.send(intent);
            if !is_for_camera {
                return;
            }
        }
    }

    /// A move is meant for the pattern that is shown by then, so none overtakes a new one.
    fn send_camera_moves_ahead(&mut self) {
        let mut is_same_pattern = true;
        for intent in std::mem::take(&mut self.intents) {
            is_same_pattern &= !intent.replaces_pattern();
            match intent {
                Intent::MoveCamera(by) if is_same_pattern => self.link.move_camera_now(by),
                _ => self.intents.push_back(intent),
            }
        }
    }

    /// On the way out, when no frame will be taken again.
    pub fn flush_intents(&mut self) {
        for intent in self.intents.drain(..) {
            self.link.send(intent);
        }
    }

    /// Call it with each frame. Work that follows work is not long until it has lasted itself.
    pub fn note_frame(&mut self) {
        if self.is_worker_idle() {
            self.busy_since = None;
        }
    }

    /// Whether the last frame shows the effect of every intent.
    pub fn is_worker_idle(&self) -> bool {
        self.link.is_idle() && self.intents.is_empty()
    }

    pub fn is_busy(&self, task: Option<JobKind>) -> bool {
        !self.is_worker_idle() || task.is_some()
    }

    /// How long the work under way has lasted, once that is long enough to show.
    pub fn long_wait(&self, task: Option<JobKind>) -> Option<Duration> {
        let time = self.clock.since(self.busy_since?);
        if time >= LONG && self.is_busy(task) { Some(time) } else { None }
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
