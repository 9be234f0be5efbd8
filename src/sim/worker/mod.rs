//! Applies intents in the order given, plays, and makes frames. It has no thread of its own: a
//! `Link` gives it one, and a test can instead give it one turn at a time.

mod play;
mod playback;
mod seek;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::clock::Clock;
use crate::engine::StartError;
use crate::sim::edit::Edit;
use crate::sim::outbox::Outbox;
use crate::sim::pace::Pace;
use crate::sim::protocol::{Command, Frame, Intent, Opening, Report, Start, Status};
use crate::sim::session::{Refusal, Session};
use crate::sim::viewport::{Change, Viewport};
use crate::stop::Stop;
use play::Batch;
use playback::PlaybackChoices;
pub use playback::Preference;
use seek::Seek;

/// A little over 60 frames a second.
const FRAME: Duration = Duration::from_micros(15_500);
/// A seek that lasts this long shows its progress, this often.
const PROGRESS: Duration = Duration::from_millis(100);
/// A large world is copied once it has been left alone for this long.
const REST: Duration = Duration::from_millis(150);

/// How much of the last frame is out of date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outdated {
    Nothing,
    Progress,
    Picture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayState {
    Playing,
    Paused,
    /// Paused since the pattern has ended, and so only until there is another.
    Resting,
}

/// Owns the worlds. No intent begins while a seek is under way, but for the camera's once that is long.
pub struct Worker {
    session: Session,
    viewport: Viewport,
    outbox: Outbox,
    clock: Clock,
    queue: VecDeque<Intent>,
    received: u64,
    seek: Option<Seek>,
    batch: Option<Batch>,
    playback: PlaybackChoices,
    pace: Pace,
    step: u64,
    play_state: PlayState,
    /// The last generation that was played and is known to differ from the present.
    last_active: u64,
    outdated: Outdated,
    frame: Frame,
    /// When the work on the last picture began, and how long it took to make once the engine
    /// had stopped.
    frame_started: Instant,
    picture_cost: Duration,
    /// When a seek next shows how far it has got.
    next_progress: Instant,
    last_change: Instant,
}

impl Worker {
    pub fn new(start: Start, outbox: Outbox) -> Result<Self, StartError> {
        let clock = start.options.clock;
        let mut session =
            Session::new(start.shown, start.hidden, start.chosen_grid, start.options)?;
        let mut viewport = Viewport::new(&mut session, start.view, clock);
        let pace = Pace::new(start.speed.value, clock.now());
        let play_state = if start.is_playing { PlayState::Playing } else { PlayState::Paused };
        let frame = Frame {
            status: status(&mut session, &viewport, play_state, &pace, start.step.value),
            picture: Arc::new(viewport.paint(&mut session, FRAME)),
            sample: viewport.sample().clone(),
            progress: None,
            finished: 0,
        };
        let mut worker = Self {
            session,
            viewport,
            outbox,
            clock,
            queue: VecDeque::new(),
            received: 0,
            seek: None,
            batch: None,
            playback: PlaybackChoices::new(start.speed, start.step),
            pace,
            step: start.step.value,
            play_state,
            last_active: 0,
            outdated: Outdated::Nothing,
            frame,
            frame_started: clock.now(),
            picture_cost: Duration::ZERO,
            next_progress: clock.now(),
            last_change: clock.now(),
        };
        worker.suit_playback_to_pattern();
        worker.frame.status.speed = worker.pace.speed();
        worker.frame.status.step = worker.step;
        Ok(worker)
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn receive(&mut self, command: Command) {
        self.received += 1;
        match (command, self.queue.back_mut()) {
            // A large world takes longer to redraw than the pointer takes to move.
            (
                Command::Intent(Intent::Edit(Edit::Stroke(more))),
                Some(Intent::Edit(Edit::Stroke(points))),
            ) => points.extend(more),
            (Command::Intent(intent), _) => self.queue.push_back(intent),
            (Command::Cancel, _) => self.cancel(),
        }
    }

    /// How long until there is work without a command. `None` is for ever.
    pub fn idle_time(&self) -> Option<Duration> {
        let is_busy = self.seek.is_some() || self.batch.is_some() || !self.queue.is_empty();
        if is_busy || self.outdated > Outdated::Nothing {
            return Some(Duration::ZERO);
        }
        let mut times = Vec::new();
        if self.is_playing() {
            times.push(self.next_play());
        } else if self.viewport.sample().moment != self.session.moment() {
            times.push(self.last_change + REST);
        }
        if self.viewport.is_gliding() {
            times.push(self.frame_started + FRAME);
        }
        Some(times.into_iter().min()?.saturating_duration_since(self.clock.now()))
    }

    /// Works for about a frame, or until `interrupt` says that a command waits.
    pub fn turn(&mut self, interrupt: Stop) {
        let started = self.clock.now();
        while let Some(intent) = self.next_intent() {
            if let Err(refusal) = self.apply(intent) {
                self.outbox.say(refusal.to_string());
            }
            if self.clock.since(started) > FRAME {
                break;
            }
        }
        if let Some(seek) = self.seek {
            if self.outdated < Outdated::Picture || self.clock.since(seek.started) < PROGRESS {
                self.continue_seek(seek, interrupt);
            }
        } else if self.queue.is_empty() {
            self.use_spare_time(interrupt);
        }
        let is_quick_seek = self.seek.is_some_and(|seek| self.clock.since(seek.started) < PROGRESS);
        if self.outdated > Outdated::Nothing && !is_quick_seek {
            self.publish();
        }
    }

    fn use_spare_time(&mut self, interrupt: Stop) {
        let now = self.clock.now();
        if self.is_playing() {
            // The answer to a key goes out before any more is played.
            if self.outdated == Outdated::Nothing
                && (self.batch.is_some() || now >= self.next_play())
                && let Err(refusal) = self.play(interrupt)
            {
                self.halt(&refusal);
            }
        } else if self.viewport.sample().moment != self.session.moment()
            && now >= self.last_change + REST
        {
            self.viewport.catch_up(&mut self.session);
            self.outdated = self.outdated.max(Outdated::Progress);
        }
        if self.viewport.is_gliding() && self.batch.is_none() && now >= self.frame_started + FRAME {
            self.frame_started = now;
            self.outdated = Outdated::Picture;
        }
    }

    fn next_intent(&mut self) -> Option<Intent> {
        // Only whole steps are shown, so an intent on the world lets the present one end.
        let is_for_camera = matches!(self.queue.front()?, Intent::MoveCamera(_));
        if !is_for_camera && let Some(batch) = self.batch.take() {
            self.start_seek(batch.target, false);
        }
        match self.seek {
            None => self.queue.pop_front(),
            Some(seek) if self.clock.since(seek.started) < PROGRESS => None,
            Some(_) => self.overtaking_camera_move(),
        }
    }

    /// A move is meant for the pattern that is shown by then, so none overtakes a new one.
    fn overtaking_camera_move(&mut self) -> Option<Intent> {
        let mut for_this_pattern =
            self.queue.iter().take_while(|intent| !intent.replaces_pattern());
        let index = for_this_pattern.position(|intent| matches!(intent, Intent::MoveCamera(_)))?;
        self.queue.remove(index)
    }

    fn apply(&mut self, intent: Intent) -> Result<(), Refusal> {
        self.outdated = Outdated::Picture;
        let now = self.session.world.generation();
        match intent {
            Intent::MoveCamera(by) => self.viewport.move_camera(&mut self.session, by),
            Intent::Pause => self.set_playing(false),
            Intent::Rest(revision) => self.rest(revision)?,
            Intent::Play => self.set_playing(true),
            Intent::TogglePlay => self.set_playing(!self.is_playing()),
            Intent::Faster => self.set_speed(self.pace.speed().faster()),
            Intent::Slower => self.set_speed(self.pace.speed().slower()),
            Intent::SetSpeed(speed) => self.set_speed(speed),
            Intent::SetStep(step) => self.set_step(step),
            Intent::Step => self.go_to(now.saturating_add(self.step), false)?,
            Intent::StepBack => self.step_back(self.step, false)?,
            Intent::GoTo(target) => self.go_to(target, true)?,
            Intent::GoAhead(by) => self.go_to(now.saturating_add(by), true)?,
            Intent::GoBack(by) => self.step_back(by, true)?,
            Intent::GoToLastEdit => {
                let work = self.session.timeline().last_work();
                if let Some(ahead) = work.filter(|work| work.generation > now) {
                    self.go_to(ahead.generation, true)?;
                }
            }
            Intent::Restart => {
                self.change(Change::Jump, Session::restart)?;
                self.wake();
            }
            Intent::Edit(edit) => self.change(Change::Edit, |session| session.edit(edit))?,
            Intent::NextEdges => self.change(Change::Jump, Session::next_edges)?,
            Intent::ChangeRule(spec) => {
                self.change(Change::Edit, |session| session.change_rule(&spec))?;
            }
            Intent::Undo => self.change(Change::Edit, Session::undo)?,
            Intent::Redo => self.change(Change::Edit, Session::redo)?,
            Intent::Open(opening) => self.open(*opening)?,
            Intent::StartWith(cells, about, grid) => {
                self.change(Change::NewPattern, |session| session.start_with(&cells, about, grid))?;
            }
            Intent::SwitchView => self.change(Change::OtherView, Session::switch_view)?,
            Intent::Snapshot(reply) => {
                // Whoever asked may have lost interest.
                let _ = reply.send(self.session.snapshot());
            }
            Intent::MarkSaved(file) => {
                self.session.mark_saved(file);
                self.outbox.share_unsaved(self.session.take_unsaved_work());
            }
        }
        Ok(())
    }

    fn open(&mut self, opening: Opening) -> Result<(), Refusal> {
        let Opening { document, options, is_reload, id } = opening;
        let has_script = document.about.script().is_some();
        let change = if is_reload { Change::Reload } else { Change::NewPattern };
        let outcome = self.change(change, |session| session.open(id, document, options));
        outcome.inspect_err(|_| (self.outbox.report)(Report::NotOpened(id)))?;
        if is_reload && has_script {
            self.suit_playback_to_pattern();
        }
        Ok(())
    }

    fn is_playing(&self) -> bool {
        self.play_state == PlayState::Playing
    }

    fn set_playing(&mut self, is_playing: bool) {
        self.play_state = if is_playing { PlayState::Playing } else { PlayState::Paused };
        self.pace = Pace::new(self.pace.speed(), self.clock.now());
    }

    /// `least` is what the viewport is told, unless the change turns out to be larger.
    fn change(
        &mut self,
        least: Change,
        change: impl FnOnce(&mut Session) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let id = self.session.timeline().id;
        let generation = self.session.world.generation();
        let grid = self.session.world.topology();
        let lattice = self.session.lattice();
        change(&mut self.session)?;
        let world = &self.session.world;
        let change = match least {
            Change::Reload if self.session.lattice() != lattice => Change::NewPattern,
            Change::Edit if self.session.timeline().id != id => Change::NewPattern,
            Change::Edit if world.generation() != generation || world.topology() != grid => {
                Change::Jump
            }
            _ => least,
        };
        if self.session.has_dropped_edits() {
            self.outbox.say("edits dropped: u brings them back".into());
        }
        self.outbox.share_unsaved(self.session.take_unsaved_work());
        self.observe(change);
        if matches!(change, Change::NewPattern | Change::OtherView) {
            self.suit_playback_to_pattern();
        }
        match least {
            Change::NewPattern | Change::OtherView | Change::Reload => self.wake(),
            Change::Edit if self.play_state == PlayState::Resting => self.set_playing(false),
            _ => {}
        }
        self.last_active = 0;
        Ok(())
    }

    fn wake(&mut self) {
        if self.play_state == PlayState::Resting {
            self.set_playing(true);
        }
    }

    fn observe(&mut self, change: Change) {
        self.viewport.observe(&mut self.session, change);
        self.last_change = self.clock.now();
        self.outdated = Outdated::Picture;
    }

    fn publish(&mut self) {
        if self.outdated == Outdated::Picture {
            let started = self.clock.now();
            let session = &mut self.session;
            self.frame.picture = Arc::new(self.viewport.paint(session, FRAME));
            self.frame.status =
                status(session, &self.viewport, self.play_state, &self.pace, self.step);
            self.picture_cost = self.clock.since(started);
        }
        self.outdated = Outdated::Nothing;
        self.frame.sample = self.viewport.sample().clone();
        self.frame.progress = self.seek.map(|seek| self.progress(seek));
        if self.seek.is_none() && self.queue.is_empty() {
            self.frame.finished = self.received;
        }
        self.outbox.show(self.frame.clone());
    }
}

fn status(
    session: &mut Session,
    viewport: &Viewport,
    play_state: PlayState,
    pace: &Pace,
    step: u64,
) -> Status {
    Status {
        moment: session.moment(),
        timeline: Arc::clone(session.timeline()),
        population: session.world.population(),
        bounds: viewport.bounds(),
        rule: session.world.rule().clone(),
        topology: session.world.topology(),
        about: session.world.about().clone(),
        engine: session.world.engine(),
        is_playing: play_state == PlayState::Playing,
        is_resting: play_state == PlayState::Resting,
        speed: pace.speed(),
        reached_speed: pace.reached().filter(|_| play_state == PlayState::Playing),
        step,
        unsaved: session.unsaved_view(),
    }
}
