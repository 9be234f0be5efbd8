//! All that the viewer knows.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::Sender;
use std::time::Instant;

use anyhow::Result;
use ratatui::layout::{Position, Rect, Size};

use crate::clock::Clock;
use crate::engine::EngineOptions;
use crate::files::Opener;
use crate::library;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::pattern::placement::{PlacementOptions, classic, place};
use crate::render::{Colouring, Move, Surface};
use crate::sim::{Frame, Intent, Link, PatternId, Runner, Start, Status, UnsavedWork};
use crate::tui::dialog::{Dialog, Topic};
use crate::tui::editor::Editor;
use crate::tui::findings::Findings;
use crate::tui::gallery::Gallery;
use crate::tui::input::Input;
use crate::tui::jobs::Jobs;
use crate::tui::keymap::Action;
use crate::tui::launch::Launch;
use crate::tui::output::CellOutput;
use crate::tui::panes::Panes;
use crate::tui::picker::Bookmark;
use crate::tui::styles::{Appearance, Inks, Styles};
use crate::tui::terminal::{Depth, Event};
use crate::tui::tour::Tour;

/// What only the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Interrupt,
    Suspend,
    Repaint,
    Copy(Vec<u8>),
}

/// The terminal, as far as the viewer needs to know it at the start.
pub struct TerminalSetup {
    pub size: Size,
    pub depth: Depth,
    pub output: CellOutput,
    pub events: Sender<Event>,
}

/// What the last drawing found out, for scrolling and the mouse.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    pub max_scroll: usize,
    pub max_side_scroll: usize,
    pub list: Option<ListTarget>,
}

/// Where a list was drawn.
#[derive(Clone, Copy)]
pub struct ListTarget {
    pub area: Rect,
    /// The index of the entry at the top.
    pub first: usize,
    pub rows_per_entry: u16,
}

impl ListTarget {
    pub fn entry_at(self, at: Position) -> Option<usize> {
        if !self.area.contains(at) {
            return None;
        }
        Some(self.first + usize::from((at.y - self.area.y) / self.rows_per_entry))
    }
}

/// What can stand beside the picture while the pattern runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Census,
    Comments,
}

/// Something to tell the user.
pub struct Notice {
    pub text: String,
    pub(super) since: Instant,
}

/// What waits for its turn.
pub enum Waiting {
    Input(Input),
    /// The second half of a key, which needs the result of the first.
    Action(Action),
}

/// What a mouse button that is held down is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// From where the pointer last was.
    Pan(Position),
    Draw(Point),
    Select,
    Carry,
}

/// The viewer. The world is the worker's; this has only the last frame of it.
pub struct App {
    pub frame: Frame,
    /// Of the rule, which takes too long to spell for every frame.
    pub notation: String,
    pub size: Size,
    pub output: CellOutput,
    pub appearance: Appearance,
    pub styles: Styles,
    pub inks: Inks,
    pub shows_graph: bool,
    pub side_panel: Option<SidePanel>,
    pub side_scroll: usize,
    pub editor: Option<Editor>,
    pub dialog: Option<Dialog>,
    /// Of the dialog's text.
    pub scroll: usize,
    pub notice: Option<Notice>,
    pub findings: Findings,
    pub gallery: Gallery,
    /// Whether the gallery is in use, so that the place in it is worth showing.
    pub is_paging: bool,
    pub tour: Option<Tour>,
    pub jobs: Jobs<Self>,
    pub targets: Targets,
    /// The classic board's pattern, if the viewer started on that.
    pub first_screen: Option<PatternId>,
    pub clock: Clock,
    pub(super) link: Link,
    pub(super) waiting: VecDeque<Waiting>,
    /// Since when the worker or a task has owed an answer.
    pub(super) busy_since: Option<Instant>,
    pub(super) has_cancelled: bool,
    pub(super) engine: EngineOptions,
    pub opener: Opener,
    /// The rule and lattice of the command line, for the patterns that it names.
    pub(super) placement: PlacementOptions,
    pub(super) drag: Option<Drag>,
    pub bookmark: Bookmark,
    /// What each prompt has been answered, the latest last.
    pub(super) answers: HashMap<Topic, Vec<String>>,
    /// What was last copied or stamped.
    pub(super) clipboard: Option<Cells>,
    /// What was last typed to save this pattern.
    pub(super) saved_as: Option<String>,
    pub(super) requests: Vec<Request>,
    pub(super) has_changed: bool,
    /// What the cameras were last told that they draw on.
    pub(super) surface: Surface,
}

impl App {
    /// Nothing happens to the world until the runner is given turns, or a thread.
    pub fn new(launch: Launch, surroundings: TerminalSetup) -> Result<(Self, Runner)> {
        let TerminalSetup { size, depth, output, events } = surroundings;
        let is_hex = launch.placed.pattern.rule.lattice() == Lattice::Hex;
        let hidden = if is_hex { classic() } else { library::first_hex() };
        let picture = Panes::new(size, false).picture;
        let surface =
            Surface { medium: output.medium(), columns: picture.width, rows: picture.height };
        let start = Start {
            shown: launch.placed,
            hidden: place(hidden, PlacementOptions::default())?.pattern,
            chosen_grid: launch.placement.grid,
            options: launch.engine,
            surface,
            speed: launch.speed,
            step: launch.step,
            is_playing: launch.is_playing,
        };
        // The receiver goes only when the program ends.
        let reports = events.clone();
        let (link, runner, frame) =
            Link::new(start, move |report| drop(reports.send(Event::Report(report))))?;
        let jobs = Jobs::new(move || drop(events.send(Event::Job)));
        let appearance = Appearance {
            theme: launch.theme,
            depth,
            colouring: Colouring::Age,
            has_pixels: surface.is_pixels(),
        };
        let clock = launch.engine.clock;
        let mut app = Self {
            notation: frame.status.rule.to_string(),
            size,
            output,
            appearance,
            styles: Styles::new(appearance),
            inks: Inks::new(appearance, &frame.picture.table),
            shows_graph: false,
            side_panel: None,
            side_scroll: 0,
            editor: None,
            dialog: None,
            scroll: 0,
            notice: None,
            findings: Findings::new(&frame.status),
            gallery: launch.gallery,
            is_paging: launch.is_paging,
            tour: launch.tour.map(Tour::new),
            jobs,
            targets: Targets::default(),
            first_screen: if launch.is_first_screen {
                Some(frame.status.timeline.id)
            } else {
                None
            },
            clock,
            link,
            waiting: VecDeque::new(),
            busy_since: None,
            has_cancelled: false,
            engine: launch.engine,
            opener: launch.opener,
            placement: launch.placement,
            drag: None,
            bookmark: Bookmark::default(),
            answers: HashMap::new(),
            clipboard: None,
            saved_as: None,
            requests: Vec::new(),
            has_changed: true,
            surface,
            frame,
        };
        for notice in launch.notices {
            app.say_also(notice);
        }
        app.mention_warnings();
        Ok((app, runner))
    }

    pub fn status(&self) -> &Status {
        &self.frame.status
    }

    pub fn generation(&self) -> u64 {
        self.frame.status.moment.generation
    }

    pub fn lattice(&self) -> Lattice {
        self.frame.status.rule.lattice()
    }

    pub fn panes(&self) -> Panes {
        Panes::new(self.size, self.side_panel.is_some())
    }

    /// Whether the screen needs drawing, which the caller then does.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// A function that gives the unsaved work at the time, on any thread.
    pub fn unsaved_work(&self) -> impl Fn() -> UnsavedWork + Send + Sync + use<> {
        self.link.unsaved_work()
    }

    pub(super) fn look(&mut self, by: Move) {
        self.link.send(Intent::Look(by));
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), since: self.clock.now() });
        self.has_changed = true;
    }

    /// Adds a line to the notice, if there is one, so that neither is lost.
    pub(super) fn say_also(&mut self, text: impl Into<String>) {
        let text = text.into();
        match self.notice.take() {
            Some(notice) if notice.text.lines().any(|line| line == text) => self.say(notice.text),
            Some(notice) => self.say(format!("{}\n{text}", notice.text)),
            None => self.say(text),
        }
    }
}
