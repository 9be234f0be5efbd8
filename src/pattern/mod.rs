//! A pattern with all that is known about it.

mod about;
pub mod placement;
pub mod script;
pub mod soup;

use std::fmt;

use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Size;
use crate::model::topology::Topology;
use crate::rule::Rule;
pub use about::About;

/// Cells on a grid, under a rule, at some generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// Within the grid, and in the rule's states and planes.
    pub cells: Cells,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: u64,
    pub about: About,
}

impl Pattern {
    /// The rule with its grid suffix, as files have it.
    pub fn rule_string(&self) -> String {
        format!("{}{}", self.rule, self.topology)
    }

    /// The cells of an area, or else the whole pattern. A part of a pattern is not that pattern,
    /// and has no use for its name or its grid.
    pub fn part(&self, area: Option<Area>) -> Self {
        let Some(area) = area else { return self.clone() };
        let cells = self.cells.within(area);
        Self { cells, topology: Topology::PLANE, about: About::default(), ..self.clone() }
    }

    /// The cells that a format of two states can hold: those in state 1, or in a live marked state.
    pub fn two_state_cells(&self) -> Cells {
        self.rule.live_cells(&self.cells).limited_to(2)
    }
}

/// Something that a pattern's user should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The input that it is about, if any.
    pub origin: Option<String>,
    pub text: String,
}

impl From<String> for Warning {
    fn from(text: String) -> Self {
        Self { origin: None, text }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.origin {
            Some(origin) => write!(f, "{origin}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// Which of a text's patterns one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPlace {
    /// From 1.
    pub number: usize,
    pub count: usize,
}

impl EntryPlace {
    pub const ONLY: Self = Self { number: 1, count: 1 };
}

/// A pattern as a file gives it, before it is put on a grid.
#[derive(Clone, Debug)]
pub struct Document {
    pub cells: Cells,
    pub rule: Option<Rule>,
    pub grid: Option<Topology>,
    /// Set where the file gives no position: its cells then lie in a box of this size at the
    /// origin, and on a finite grid that box is centred.
    pub frame: Option<Size>,
    pub generation: u64,
    pub about: About,
    /// The file or other input that it was read from, as messages name it.
    pub origin: Option<String>,
    pub entry: EntryPlace,
    /// Whether it is one of the successive boards that a program has printed.
    pub is_recording: bool,
    pub warnings: Vec<String>,
}

impl Document {
    /// Cells at their own position, and nothing else.
    pub fn of(cells: Cells) -> Self {
        Self {
            cells,
            rule: None,
            grid: None,
            frame: None,
            generation: 0,
            about: About::default(),
            origin: None,
            entry: EntryPlace::ONLY,
            is_recording: false,
            warnings: Vec::new(),
        }
    }
}
