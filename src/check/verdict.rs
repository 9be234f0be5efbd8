//! What is asked of a check, and what it answers.

use super::board::Board;
use super::difference::Difference;
use super::trial::GridKind;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::rule::LifeLike;

/// What the user has said of a recording.
#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// It has two states. Without one, the boards' lattice decides.
    pub rule: Option<LifeLike>,
    /// Without one, all are tried.
    pub grid: Option<GridKind>,
    pub live_symbols: Option<&'a str>,
}

/// What the boards are held against.
#[derive(Clone, Copy)]
pub struct Request {
    pub rule: LifeLike,
    pub grid: Option<GridKind>,
}

impl Request {
    pub fn allows(&self, grid: GridKind) -> bool {
        self.grid.is_none_or(|asked| asked == grid)
    }
}

/// A mistake that a program may have made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// It has other edges than the user has named.
    OtherGrid,
    OtherRule(LifeLike),
    /// It follows this rule, as a program does whose cells count as their own neighbours.
    CountsItself(LifeLike),
    InPlace,
    FrozenBorder,
}

/// A bug under which every board follows, and the grid on which they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub bug: Bug,
    pub grid: GridKind,
}

/// What a check has found.
pub struct Verdict {
    /// How many were read.
    pub boards: usize,
    pub rule: LifeLike,
    pub grid: GridKind,
    /// That of the last board.
    pub size: Size,
    /// The other grids that were tried, and on which all boards follow too.
    pub other_grids: Vec<GridKind>,
    pub difference: Option<Difference>,
    pub explanation: Option<Explanation>,
    pub warnings: Vec<String>,
}

/// Why a recording has no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{cause:#}")]
pub struct Unjudged {
    pub cause: anyhow::Error,
    pub first_board: Option<FirstBoard>,
}

/// What was read as the first board, so that the user can see whether it is one.
#[derive(Debug)]
pub struct FirstBoard {
    pub board: Board,
    pub line: usize,
    pub lattice: Lattice,
}
