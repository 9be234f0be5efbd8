//! What the viewer and its worker say to each other.

use std::sync::mpsc::Sender;

use super::Fate;
use super::edit::Edit;
use super::pace::Speed;
use super::placement::Placed;
use super::session::Revision;
use crate::engine::Kind;
use crate::model::geometry::Rect;
use crate::model::lattice::Lattice;
use crate::model::pattern::{About, Pattern};
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::window::Window;

/// Chooses what a frame shows. It is aimed in the worker, so that it can follow a pattern
/// however far that moves between frames.
pub trait Lens: Clone + Send + 'static {
    /// A blank window to paint, given the bounds of the cells.
    fn aim(&mut self, bounds: Option<Rect>) -> Window;
}

pub enum Command<L> {
    Look(L),
    Play(bool),
    SetSpeed(Speed),
    /// Generations forward or back.
    Step(i64),
    GoTo(u64),
    /// Gives up a [`Command::GoTo`].
    Cancel,
    Restart,
    Edit(Edit),
    Undo,
    Redo,
    /// Into the view of the pattern's lattice, which it shows.
    Load(Box<Placed>),
    Show(Lattice),
    Snapshot(Sender<Snapshot>),
    MarkSaved(Lattice, Option<Revision>),
}

pub struct Snapshot {
    pub pattern: Pattern,
    pub revision: Option<Revision>,
}

pub enum Report {
    /// There is one to take.
    Frame,
    /// Why a command did nothing.
    Refused(String),
    /// Why the world stopped.
    Halted(String),
    TouchedWall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub from: u64,
    pub target: u64,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub generation: u64,
    pub population: u128,
    pub bounds: Option<Rect>,
    pub rule: Rule,
    pub topology: Topology,
    pub about: About,
    pub engine: Kind,
    pub fate: Option<Fate>,
    /// The generation that is being sought.
    pub goal: Option<Goal>,
    /// In either view.
    pub has_unsaved_edits: bool,
}

pub struct Frame<L> {
    pub status: Status,
    pub lens: L,
    pub window: Window,
    /// How many commands it reflects.
    pub commands: u64,
}
