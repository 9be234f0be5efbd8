//! The thread that owns the viewer's two worlds.
//!
//! Commands come down a channel and raise an interrupt. Frames go back through one slot that is
//! overwritten, so there is no queue to lag and no lock on an engine. Paused, it blocks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::pace::{Pace, Speed};
use super::placement::Placed;
use super::protocol::{Command, Frame, Goal, Lens, Report, Snapshot, Status};
use super::session::{Past, Session};
use super::watcher::Watcher;
use crate::engine::{Choice, Stop};
use crate::model::geometry::Rect;
use crate::model::lattice::Lattice;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;

/// A little over 60 frames a second.
const FRAME: Duration = Duration::from_micros(15_500);
/// How long a step or jump may keep later commands waiting, so that they act on its result.
const GRACE: Duration = Duration::from_millis(30);
/// A jump shows its progress this often.
const PROGRESS: Duration = Duration::from_millis(100);
/// For so many generations, the first touch of a wall is looked for in every one.
const WALL_WATCH: u64 = 5000;

struct Shared<L> {
    interrupt: AtomicBool,
    frame: Mutex<Option<Frame<L>>>,
}

/// The viewer's end. Dropping it ends the thread, without waiting for it.
pub struct Worker<L> {
    commands: Sender<Command<L>>,
    shared: Arc<Shared<L>>,
    sent: u64,
}

impl<L: Lens> Worker<L> {
    /// Starts paused on `shown`. Returns the first frame too.
    pub fn spawn(
        shown: Placed,
        hidden: Pattern,
        choice: Choice,
        lens: L,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<(Self, Frame<L>), String> {
        let shared = Arc::new(Shared { interrupt: AtomicBool::new(false), frame: Mutex::new(None) });
        let mut state = State {
            session: Session::new(Past::starting_at(shown.pattern.clone()), &shown.pattern, choice)?,
            hidden_past: Past::starting_at(hidden.clone()),
            hidden,
            watcher: Watcher::new(choice),
            lens,
            pace: Pace::new(Speed::START, Instant::now()),
            is_playing: false,
            goal: None,
            watches_wall: shown.has_unasked_walls,
            commands: 0,
            next_frame: Instant::now(),
            report: Box::new(report),
            shared: Arc::clone(&shared),
        };
        let first = state.frame();
        let (commands, inbox) = mpsc::channel();
        std::thread::spawn(move || state.serve(&inbox));
        Ok((Self { commands, shared, sent: 0 }, first))
    }

    pub fn send(&mut self, command: Command<L>) {
        self.sent += 1;
        // The thread ends before this handle only by a panic, which ends the program.
        let _ = self.commands.send(command);
        self.shared.interrupt.store(true, Ordering::Relaxed);
    }

    /// The world as it is once the commands sent so far have acted.
    pub fn snapshot(&mut self) -> Receiver<Snapshot> {
        let (reply, snapshot) = mpsc::channel();
        self.send(Command::Snapshot(reply));
        snapshot
    }

    pub fn take_frame(&self) -> Option<Frame<L>> {
        self.shared.frame.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Whether a frame reflects every command sent.
    pub fn is_current(&self, frame: &Frame<L>) -> bool {
        frame.commands == self.sent
    }
}

struct State<L> {
    session: Session,
    hidden: Pattern,
    hidden_past: Past,
    watcher: Watcher,
    lens: L,
    pace: Pace,
    is_playing: bool,
    goal: Option<Goal>,
    watches_wall: bool,
    commands: u64,
    /// When the next frame of a playing or seeking world is wanted.
    next_frame: Instant,
    report: Box<dyn Fn(Report) + Send>,
    shared: Arc<Shared<L>>,
}

impl<L: Lens> State<L> {
    fn serve(&mut self, inbox: &Receiver<Command<L>>) {
        let shared = Arc::clone(&self.shared);
        loop {
            let first = match (self.goal, self.is_playing) {
                (Some(_), _) => inbox.recv_timeout(Duration::ZERO),
                (None, true) => inbox.recv_timeout(self.next_play().saturating_duration_since(Instant::now())),
                (None, false) => inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            shared.interrupt.store(false, Ordering::Relaxed);
            let mut has_news = false;
            for command in first.into_iter().chain(inbox.try_iter()) {
                // A step that is still replaying would flash its starting point.
                has_news = !matches!(command, Command::Step(_) | Command::GoTo(_));
                self.commands += 1;
                if let Err(why) = self.obey(command) {
                    (self.report)(Report::Refused(why));
                }
                has_news |= self.goal.is_none();
            }
            if has_news {
                self.publish();
            }
            self.work(Stop::on(&shared.interrupt));
        }
    }

    /// At `max`, the engine has the whole of each frame's time.
    fn next_play(&self) -> Instant {
        self.pace.next_due().max(self.next_frame.checked_sub(FRAME).unwrap_or(self.next_frame))
    }

    fn work(&mut self, interrupt: Stop) {
        let now = Instant::now();
        if let Some(goal) = self.goal {
            self.pursue(goal, interrupt.or_after(self.next_frame.saturating_duration_since(now)));
            if self.goal.is_none() || Instant::now() >= self.next_frame {
                self.publish();
                self.next_frame = Instant::now() + if self.goal.is_some() { PROGRESS } else { FRAME };
            }
        } else if self.is_playing && now >= self.next_play() {
            let (asked, before) = (self.pace.due(now), self.session.world.generation());
            self.next_frame = self.next_frame.max(now + FRAME / 2);
            self.seek(before + asked, interrupt.or_after(self.next_frame - now));
            let done = self.session.world.generation().saturating_sub(before);
            self.pace.record(asked, done);
            self.next_frame += FRAME;
            self.publish();
        }
    }

    fn obey(&mut self, command: Command<L>) -> Result<(), String> {
        let goal = self.goal.take();
        let now = self.session.world.generation();
        match command {
            Command::Look(lens) => (self.lens, self.goal) = (lens, goal),
            Command::SetSpeed(speed) => (self.pace, self.goal) = (Pace::new(speed, Instant::now()), goal),
            Command::Play(is_playing) => {
                self.is_playing = is_playing;
                self.pace = Pace::new(self.pace.speed(), Instant::now());
                self.goal = goal.filter(|goal| goal.target < goal.from);
            }
            Command::Step(by) => {
                let from = goal.filter(|goal| goal.target < goal.from).map_or(now, |goal| goal.target);
                self.set_out(goal.map_or(now, |goal| goal.from.max(now)), from.saturating_add_signed(by))?;
            }
            Command::GoTo(target) => self.set_out(now, target)?,
            Command::Cancel => {
                if let Some(goal) = goal.filter(|goal| goal.target < goal.from) {
                    self.pursue(Goal { from: now, target: goal.from }, Stop::NEVER.or_after(GRACE));
                }
            }
            Command::Restart => self.session.restart()?,
            Command::Edit(edit) => self.session.edit(edit)?,
            Command::Undo => self.session.undo()?,
            Command::Redo => self.session.redo()?,
            Command::Load(placed) => {
                self.show(placed.pattern.rule.lattice())?;
                self.session.load(placed.pattern)?;
                self.watches_wall = placed.has_unasked_walls;
            }
            Command::Show(lattice) => self.show(lattice)?,
            Command::Snapshot(reply) => {
                self.goal = goal;
                let snapshot = Snapshot { pattern: self.session.world.pattern(), revision: self.session.revision() };
                // Whoever asked may have lost interest.
                let _ = reply.send(snapshot);
            }
            Command::MarkSaved(lattice, revision) => {
                self.goal = goal;
                let is_shown = lattice == self.session.world.rule().lattice();
                if is_shown { &mut self.session.past } else { &mut self.hidden_past }.mark_saved(revision);
            }
        }
        Ok(())
    }

    fn show(&mut self, lattice: Lattice) -> Result<(), String> {
        if lattice == self.session.world.rule().lattice() {
            return Ok(());
        }
        self.session.exchange(&mut self.hidden_past, &mut self.hidden)
    }

    fn set_out(&mut self, from: u64, target: u64) -> Result<(), String> {
        let (first, now) = (self.session.first_generation(), self.session.world.generation());
        self.is_playing = false;
        if target <= first && now == first && from == first {
            return Err("this is the first generation".into());
        }
        if target < now {
            // So that cancelling can come back here.
            self.session.add_waypoint();
        }
        self.pursue(Goal { from, target: target.max(first) }, Stop::NEVER.or_after(GRACE));
        self.next_frame = Instant::now() + if self.goal.is_some() { PROGRESS } else { FRAME };
        Ok(())
    }

    fn pursue(&mut self, goal: Goal, stop: Stop) {
        self.goal = Some(goal);
        self.seek(goal.target, stop);
        if self.session.world.generation() == goal.target {
            self.goal = None;
            self.pace = Pace::new(self.pace.speed(), Instant::now());
        }
    }

    fn seek(&mut self, target: u64, stop: Stop) {
        let watched_until = target.min(self.session.first_generation() + WALL_WATCH);
        let mut outcome = Ok(());
        while self.awaits_wall() && self.session.world.generation() < watched_until && outcome.is_ok() {
            outcome = self.session.seek(self.session.world.generation() + 1, Stop::NEVER);
        }
        if let Err(why) = outcome.and_then(|()| self.session.seek(target, stop)) {
            (self.goal, self.is_playing) = (None, false);
            (self.report)(Report::Halted(why));
        }
        self.awaits_wall();
    }

    /// Reports the first touch of a wall that nobody asked for. Returns whether it is yet to come.
    fn awaits_wall(&mut self) -> bool {
        let (world, topology) = (&self.session.world, self.session.world.topology());
        if !self.watches_wall || topology != Topology::BOARD {
            return false;
        }
        let Rect { left, top, right, bottom } = topology.extent();
        let touches = |cells: Rect| cells.left == left || cells.top == top || cells.right == right || cells.bottom == bottom;
        if world.bounds().is_some_and(touches) {
            self.watches_wall = false;
            (self.report)(Report::TouchedWall);
        }
        self.watches_wall
    }

    fn frame(&mut self) -> Frame<L> {
        let population = self.session.world.population();
        let is_moving = self.is_playing || self.goal.is_some();
        let fate = self.watcher.fate(&self.session, population, is_moving);
        let world = &mut self.session.world;
        let bounds = world.bounds();
        let mut window = self.lens.aim(bounds);
        world.paint(&mut window);
        let status = Status {
            generation: world.generation(),
            population,
            bounds,
            rule: *world.rule(),
            topology: world.topology(),
            about: world.about().clone(),
            engine: world.engine(),
            fate,
            goal: self.goal,
            has_unsaved_edits: self.session.past.has_unsaved_edits() || self.hidden_past.has_unsaved_edits(),
        };
        Frame { status, lens: self.lens.clone(), window, commands: self.commands }
    }

    fn publish(&mut self) {
        let frame = self.frame();
        let unread = self.shared.frame.lock().unwrap_or_else(PoisonError::into_inner).replace(frame);
        if unread.is_none() {
            (self.report)(Report::Frame);
        }
    }
}
