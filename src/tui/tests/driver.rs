//! A viewer whose worker gets its turns from the test, on a clock that moves only when it is read.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Size};

use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa};
use crate::library;
use crate::pattern::Pattern;
use crate::pattern::placement::{PlacementOptions, classic, place};
use crate::render::{Camera, Colouring, Glyphs};
use crate::sim::{Preference, Runner, Speed};
use crate::theme::THEMES;
use crate::tui::app::{App, TerminalSetup};
use crate::tui::input::{Input, Key};
use crate::tui::output::{CellOutput, Drawing};
use crate::tui::terminal::{Depth, Wakeup};
use crate::tui::{Gallery, Launch, LoadOptions, OpenDocument};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
pub const TEXT: Drawing = Drawing::Glyphs(Glyphs::Mixed);
pub const ASCII: Drawing = Drawing::Glyphs(Glyphs::Ascii);

/// A viewer under test.
pub struct Driver {
    pub app: App,
    pub runner: Runner,
    events: Receiver<Wakeup>,
}

/// Paused, on a bundled pattern or else the classic board.
pub fn launch(name: &str, drawing: Drawing) -> Launch {
    let document = library::find(name).map_or_else(classic, library::Bundled::document);
    let clock = Clock::ticking(Duration::from_micros(20));
    Launch {
        placed: place(document, PlacementOptions::default()).unwrap(),
        is_first_screen: name.is_empty(),
        open: OpenDocument::without_origin(Gallery::library(), LoadOptions::default()),
        doubt: None,
        bookmark: Default::default(),
        chosen_grid: None,
        engine: EngineOptions { kind: EngineKind::Auto, memory: 64 << 20, isa: Isa::best(), clock },
        is_playing: false,
        speed: Preference::of(None, Speed::USUAL),
        step: Preference::of(None, 1),
        drawing,
        theme: &THEMES[0],
        own_theme: None,
        colouring: Colouring::Age,
        is_bare: false,
        is_explaining: false,
        tour: None,
        notices: Vec::new(),
    }
}

/// The arrows stand for the arrow keys.
pub fn key_of(character: char) -> Key {
    match character {
        '←' => Key::plain(KeyCode::Left),
        '→' => Key::plain(KeyCode::Right),
        '↑' => Key::plain(KeyCode::Up),
        '↓' => Key::plain(KeyCode::Down),
        _ => Key::typing(character),
    }
}

impl Driver {
    pub fn new(name: &str, drawing: Drawing, columns: u16, rows: u16) -> Self {
        Self::of(launch(name, drawing), columns, rows)
    }

    pub fn of(launch: Launch, columns: u16, rows: u16) -> Self {
        let (sender, events) = mpsc::channel();
        let output = CellOutput::new(launch.drawing, |_| None);
        let surroundings = TerminalSetup {
            size: Size::new(columns, rows),
            depth: Depth::True,
            output,
            clipboard: None,
            wakeups: sender,
        };
        let (app, runner) = App::new(launch, surroundings, drop).unwrap();
        let mut driver = Self { app, runner, events };
        driver.settle();
        driver
    }

    /// Lets the interface see what has happened, and act on it.
    pub fn take_events(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.take_event(event);
        }
        self.app.advance();
    }

    fn take_event(&mut self, event: Wakeup) {
        match event {
            Wakeup::Report(report) => self.app.report(report),
            _ => self.app.context.redraw(),
        }
    }

    fn run_until(&mut self, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.take_events();
            if is_done(self) {
                return self;
            }
            assert!(Instant::now() < deadline, "it never came to rest");
            // An idle turn would move the clock on, and the searches that read it.
            if self.runner.has_work() {
                self.runner.turn();
            } else {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
    }

    /// Waits until every key has had its effect on the world.
    pub fn answer(&mut self) -> &mut Self {
        self.run_until(|driver| driver.app.has_answered())
    }

    /// Also waits for all that goes on beside the world.
    pub fn settle(&mut self) -> &mut Self {
        self.answer().run_until(|driver| {
            driver.app.has_answered()
                && !driver.app.has_jobs()
                && (driver.app.context.status().is_playing || !driver.runner.has_work())
        })
    }

    pub fn play_until(&mut self, holds: impl Fn(&App) -> bool) -> &mut Self {
        self.run_until(|driver| holds(&driver.app))
    }

    /// The same, as if jobs took no time, however busy the machine is.
    pub fn play_with_instant_jobs_until(&mut self, holds: impl Fn(&App) -> bool) -> &mut Self {
        self.run_until(|driver| {
            while driver.app.has_jobs() {
                let event = driver.events.recv_timeout(PATIENCE).expect("a job never ended");
                driver.take_event(event);
                driver.take_events();
            }
            holds(&driver.app)
        })
    }

    /// One at a time.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.app.receive(Input::Key(key_of(character)));
            self.answer();
        }
        self.settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.app.receive(Input::Paste(text.into()));
        self.settle()
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.app.receive(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.settle()
    }

    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
        self.mouse(MouseEventKind::Up(MouseButton::Left), column, row)
    }

    /// Lets a quarter of a second go by, on a clock that moves only when it is read.
    pub fn pass_time(&mut self) -> &mut Self {
        let clock = self.app.context.clock();
        let started = clock.now();
        while clock.since(started) < Duration::from_millis(250) {}
        self.settle()
    }

    pub fn camera(&self) -> Camera {
        self.app.context.frame().picture.camera
    }

    /// The characters within the frame that are among `wanted`, by their column and row there.
    pub fn found(&mut self, wanted: &str) -> BTreeMap<(u16, u16), char> {
        let buffer = self.buffer();
        let mut found = BTreeMap::new();
        for at in buffer.area.inner(Margin::new(1, 1)).positions() {
            if let Some(symbol) =
                buffer[at].symbol().chars().find(|&symbol| wanted.contains(symbol))
            {
                found.insert((at.x - 1, at.y - 1), symbol);
            }
        }
        found
    }

    pub fn pattern(&mut self) -> Pattern {
        self.settle().app.context.frame().sample.pattern.clone()
    }

    pub fn buffer(&mut self) -> Buffer {
        self.app.draw().0
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        let rows: Vec<String> =
            rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect();
        rows.join("\n")
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
        self
    }
}
