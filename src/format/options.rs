//! What the user has said about how to read patterns.

use std::fmt;
use std::str::FromStr;

use super::error::{Fault, Parsed};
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
    /// The lines that hold the cells of a home-made pattern.
    pub lines: Option<LineRange>,
    pub entry: WantedEntry,
    /// Whether the user has chosen the grid, so that the file's edges do not matter.
    pub has_grid: bool,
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
            lines: None,
            entry: WantedEntry::Unnamed,
            has_grid: false,
            is_hex: false,
            axes: None,
            rule_files: &NoRuleFiles,
            stop: Stop::NEVER,
        }
    }
}

/// Which of a text's patterns to read. They are numbered from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WantedEntry {
    /// The first, with a warning if there are others.
    #[default]
    Unnamed,
    Number(usize),
    /// The first that can be read, from this one on.
    FirstFrom(usize),
    /// The last that can be read, up to this one.
    LastUpTo(usize),
}

impl WantedEntry {
    pub fn number(self) -> usize {
        match self {
            Self::Unnamed => 1,
            Self::Number(number) | Self::FirstFrom(number) | Self::LastUpTo(number) => number,
        }
    }
}

/// Some lines of a text, which count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRange {
    pub first: usize,
    /// `None` is the text's last.
    pub last: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("write it as FIRST-LAST, such as 2-9 or 2-; lines count from 1")]
pub struct BadLineRange;

impl FromStr for LineRange {
    type Err = BadLineRange;

    fn from_str(text: &str) -> Result<Self, BadLineRange> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let number = |digits: &str| match digits.trim() {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| BadLineRange),
        };
        let range = Self { first: number(first)?.unwrap_or(1), last: number(last)? };
        let is_valid = range.first > 0 && range.last.is_none_or(|last| last >= range.first);
        if is_valid { Ok(range) } else { Err(BadLineRange) }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-", self.first)?;
        self.last.map_or(Ok(()), |last| last.fmt(f))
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

    pub fn name(self) -> &'static str {
        let named = Self::NAMED.into_iter().find(|&(_, axes)| axes == self);
        named.map_or("", |(name, _)| name)
    }

    /// Where a tile is stored. `text` is blamed for doubled coordinates that lie between two tiles.
    pub(super) fn stored(self, pair: Point, text: &str) -> Parsed<'_, Point> {
        let sum = pair.x.saturating_add(pair.y);
        match self {
            Self::Axial => Ok(Self::from_axial(pair)),
            Self::Doubled if sum % 2 == 0 => Ok(Point::new(sum / 2, pair.y)),
            Self::Doubled => {
                Err(Fault::at(text, "in doubled coordinates, column and row have an even sum"))
            }
            Self::Stored => Ok(pair),
        }
    }

    /// Where the tile `q r` is stored.
    pub(super) fn from_axial(pair: Point) -> Point {
        pair.offset(pair.y, 0)
    }
}
