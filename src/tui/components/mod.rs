//! The parts of the interface. Each keeps its own state, takes its own input and draws itself.
//!
//! A component reaches the rest only through its [`Context`]. To add one, write its file and put it
//! in [`all`].

mod appearance;
mod camera;
mod census;
mod comments;
mod copy;
mod editor;
mod explain;
mod find_action;
mod go_to;
mod graph;
mod help;
mod info;
mod pages;
mod picker;
mod playback;
mod quit;
mod save;
mod script_labels;
mod soup;
mod status;
mod step_size;
mod tour;
mod welcome;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{MouseEvent, MouseEventKind};

use super::app::Context;
use super::keymap::{Action, Mode};
use super::launch::Launch;
use super::source::Source;
use super::view::{Canvas, Overlay};
use crate::model::cells::Cells;
use crate::pattern::Document;
use crate::sim::Moment;

/// Every component, from the bottom up. Those above are offered input first, and drawn last.
pub fn all(launch: &Launch, context: &mut Context) -> Vec<Box<dyn Component>> {
    vec![
        Box::new(playback::Playback),
        Box::new(camera::CameraControls::default()),
        Box::new(appearance::AppearanceControls::new(launch)),
        Box::new(copy::Copy::default()),
        Box::new(pages::Pages::new(launch, context)),
        Box::new(status::StatusLine::new(launch, context)),
        Box::new(script_labels::ScriptLabels),
        Box::new(welcome::Welcome::new(launch, context)),
        Box::new(tour::Tour::new(launch)),
        Box::new(census::CensusPanel::new(context)),
        Box::new(comments::Comments::new(context)),
        Box::new(graph::Graph::new(context)),
        Box::new(editor::Editor::default()),
        Box::new(explain::Explain::default()),
        Box::new(picker::Picker::new(launch)),
        Box::new(find_action::FindAction::default()),
        Box::new(go_to::GoTo::default()),
        Box::new(step_size::StepSize::default()),
        Box::new(soup::SoupPrompt::default()),
        Box::new(quit::Quit::default()),
        Box::new(save::Save::new(launch, context)),
        Box::new(info::Info::default()),
        Box::new(help::Help::default()),
    ]
}

/// A part of the interface. Only [`Self::handle`] has to be written.
pub trait Component {
    /// The keys that it takes, while it is open.
    fn mode(&self, _context: &Context) -> Option<Mode> {
        None
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled;

    fn notify(&mut self, _message: &Message, _context: &mut Context) {}

    /// Follows every input, frame and result of a job.
    fn update(&mut self, _context: &mut Context) {}

    /// How long until it needs an update, if it goes by the clock.
    fn idle_time(&self, _now: Instant) -> Option<Duration> {
        None
    }

    /// Adds to the frame and to the picture, before they are drawn.
    fn annotate(&self, _context: &Context, _overlay: &mut Overlay) {}

    /// It may note where it has drawn, for scrolling and the mouse.
    fn draw(&mut self, _canvas: &mut Canvas) {}

    /// On the way out, waits for what must not be cut short.
    fn finish(&mut self, _context: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// Input whose turn has come.
pub enum Event {
    Action(Action),
    Mouse(MouseEvent),
    Paste(String),
}

impl Event {
    pub fn is(&self, action: Action) -> bool {
        matches!(self, Self::Action(own) if *own == action)
    }

    pub fn is_pointer_move(&self) -> bool {
        matches!(self, Self::Mouse(mouse) if mouse.kind == MouseEventKind::Moved)
    }
}

/// Whether an event is used up, or goes on to the components below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handled {
    Yes,
    No,
}

/// What one component tells the others.
pub enum Message {
    /// Another pattern is about to be shown.
    PatternReplaced,
    /// It is an empty pattern or a soup, and so from no gallery.
    StartedAfresh,
    /// The user has chosen a pattern, and it has been read.
    Opened(Source, Box<Document>),
    /// The gallery has come to a pattern, or has none that can be read.
    PageTurned(Option<Source>),
    /// The editor wants a pattern to stamp.
    ChooseStamp,
    /// Cells for the editor to carry, with their middle at the origin.
    PickUp(Cells),
    /// The same, for the editor to keep until they are asked for.
    Copied(Cells),
    /// A census has proven that no objects will meet.
    Stabilised(Moment),
    /// The viewer has written this file, whose path is canonical.
    Saved(PathBuf),
    /// The last file of edits that an earlier viewer left unsaved.
    Recovered(PathBuf),
}
