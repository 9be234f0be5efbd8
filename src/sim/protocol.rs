//! What the interface and the worker say to each other.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::timeline::{PatternId, Revision};
use super::{Edit, Preference, SavedFile, Speed, Timeline};
use crate::engine::{EngineKind, EngineOptions, Explanation};
use crate::model::cells::Cells;
use crate::model::geometry::Rect;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::pattern::placement::{Placed, PlacementOptions};
use crate::pattern::{About, Document, Pattern};
use crate::render::{Camera, Move, Projection, ShadeTable, Shades, ViewSettings};
use crate::rule::{Rule, RuleSpec};

/// What a worker starts with.
pub struct Start {
    pub shown: Placed,
    /// The world of the other lattice.
    pub hidden: Pattern,
    /// The grid that the user has asked for, if any.
    pub chosen_grid: Option<Topology>,
    pub options: EngineOptions,
    pub view: ViewSettings,
    pub speed: Preference<Speed>,
    pub step: Preference<u64>,
    pub is_playing: bool,
}

/// What the user wants. It is worked out against the world as the intents before it have left
/// it, and has ended before the next begins.
pub enum Intent {
    MoveCamera(Move),
    Pause,
    /// The pattern has died, or stands still. It is paused where that began.
    Rest(Revision),
    Play,
    TogglePlay,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// The generations in a step, also while playing.
    SetStep(u64),
    Step,
    StepBack,
    GoTo(u64),
    GoAhead(u64),
    GoBack(u64),
    /// If that is ahead, so that a save will hold it.
    GoToLastEdit,
    Restart,
    Edit(Edit),
    NextEdges,
    ChangeRule(RuleSpec),
    Undo,
    Redo,
    Open(Box<Opening>),
    /// A new pattern under the present rule, and the present grid unless one is given.
    StartWith(Cells, About, Option<Topology>),
    SwitchView,
    Snapshot(Sender<Snapshot>),
    MarkSaved(SavedFile),
}

impl Intent {
    /// Whether another pattern is shown after it.
    pub fn replaces_pattern(&self) -> bool {
        match self {
            Self::Open(opening) => !opening.is_reload,
            _ => matches!(self, Self::SwitchView | Self::StartWith(..)),
        }
    }

    /// Cancelling drops the intents that wait, except those that take no time and that the
    /// interface counts on.
    pub fn survives_cancelling(&self) -> bool {
        matches!(self, Self::MoveCamera(_) | Self::MarkSaved(_) | Self::Snapshot(_))
    }
}

/// A pattern to show.
pub struct Opening {
    pub document: Document,
    pub options: PlacementOptions,
    /// Whether it is a newer version of the pattern that is shown, for which the camera stays.
    pub is_reload: bool,
    pub id: PatternId,
}

/// What goes down the channel.
pub enum Command {
    Intent(Intent),
    /// Gives up the seek that is under way, and the intents that wait behind it.
    Cancel,
}

/// What comes back, beside frames.
pub enum Report {
    /// There is one to take.
    Frame,
    /// Something to tell the user, such as why an intent did nothing.
    Notice(String),
    /// The pattern of an [`Opening`] could not be shown.
    NotOpened(PatternId),
}

/// Names one generation of one timeline, and so one set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub revision: Revision,
    pub generation: u64,
}

/// A copy of the world.
#[derive(Clone)]
pub struct Snapshot {
    pub moment: Moment,
    pub pattern: Pattern,
    pub timeline: Arc<Timeline>,
    /// The classic board is there without anybody asking for it.
    pub is_grid_asked_for: bool,
}

/// How far a seek has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeekProgress {
    pub target: u64,
    /// From 0 to 1.
    pub share: f64,
}

/// The world, in figures.
#[derive(Clone)]
pub struct Status {
    pub moment: Moment,
    pub timeline: Arc<Timeline>,
    pub population: u128,
    pub bounds: Option<Rect>,
    pub rule: Rule,
    pub topology: Topology,
    pub about: About,
    pub engine: EngineKind,
    pub is_playing: bool,
    /// Whether it has been paused for having ended.
    pub is_resting: bool,
    pub speed: Speed,
    /// The speed that playing reaches, if that is well under the one asked for.
    pub reached_speed: Option<Speed>,
    pub step: u64,
    /// A view that has edits which are in no file: the one shown, if it has.
    pub unsaved: Option<Lattice>,
}

/// The world, as the camera sees it.
pub struct Picture {
    pub camera: Camera,
    pub projection: Projection,
    pub shades: Shades,
    pub table: Arc<ShadeTable>,
    /// Of the cells in view, if their counts are wanted and have room.
    pub explanation: Option<Explanation>,
}

/// All that the interface knows of the world. A new frame takes the place of one not yet seen.
#[derive(Clone)]
pub struct Frame {
    pub status: Status,
    pub picture: Arc<Picture>,
    /// A recent copy, for whatever studies the world on another thread. Once the world has
    /// come to rest, it is of the present.
    pub sample: Snapshot,
    pub progress: Option<SeekProgress>,
    /// How many commands have had their whole effect.
    pub finished: u64,
}
