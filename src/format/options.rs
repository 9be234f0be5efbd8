//! What the user has said about how to read patterns.

use crate::model::geometry::Point;
use crate::rule::{NoRuleFiles, RuleFinder, RuleSpec};
use crate::stop::Stop;

/// The user's choices for one file.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    /// Decodes the states of a file that names no rule, or one that cannot be found.
    pub fallback_rule: Option<&'a RuleSpec>,
    /// The characters that stand for live cells on a home-made board.
    pub live_symbols: Option<&'a str>,
    /// Which of several patterns to read, from 1. Without it, the first is read with a warning.
    pub entry: Option<usize>,
    /// Whether the cells are to run on the hex lattice.
    pub is_hex: bool,
    pub axes: Option<Axes>,
    pub rule_files: &'a dyn RuleFinder,
    pub stop: Stop<'a>,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self {
            fallback_rule: None,
            live_symbols: None,
            entry: None,
            is_hex: false,
            axes: None,
            rule_files: &NoRuleFiles,
            stop: Stop::NEVER,
        }
    }
}

/// What a pair of coordinates means on the hex lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// `q r`, with neighbours at (±1, 0), (0, ±1), (1, −1) and (−1, 1).
    Axial,
    /// `column row`, with neighbours at (±2, 0) and (±1, ±1).
    Doubled,
    /// lifescope's and Golly's `x y`.
    Stored,
}

impl Axes {
    pub const NAMED: [(&str, Self); 3] =
        [("axial", Self::Axial), ("doubled", Self::Doubled), ("stored", Self::Stored)];

    /// Where a tile is stored. `None` for doubled coordinates that lie between two tiles.
    pub(super) fn stored(self, pair: Point) -> Option<Point> {
        let sum = pair.x.saturating_add(pair.y);
        match self {
            Self::Axial => Some(from_axial(pair)),
            Self::Doubled => (sum % 2 == 0).then_some(Point::new(sum / 2, pair.y)),
            Self::Stored => Some(pair),
        }
    }
}

/// Where the tile `q r` is stored.
pub(super) fn from_axial(pair: Point) -> Point {
    pair.offset(pair.y, 0)
}
