//! A pattern with all that is known about it.

pub mod placement;
pub mod script;
pub mod soup;

use std::fmt;
use std::sync::Arc;

use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::printable;
use crate::model::topology::Topology;
use crate::rule::Rule;
use script::Script;

/// What a file says in words. All of it is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    name: Option<String>,
    author: Option<String>,
    /// One to a line, and shared, so that millions cost no more than their text.
    comments: Arc<String>,
    script: Option<Arc<Script>>,
}

impl About {
    pub fn named(name: &str) -> Self {
        let mut about = Self::default();
        about.add_name(name);
        about
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.lines()
    }

    /// What the file's LifeViewer scripts ask for.
    pub fn script(&self) -> Option<&Script> {
        self.script.as_deref()
    }

    /// Moves any scripts out of the comments. Their coordinates count from `origin`.
    pub fn extract_script(&mut self, origin: Point) {
        self.script = Script::extract(Arc::make_mut(&mut self.comments), origin).map(Arc::new);
    }

    /// Moves the script's labels, for a pattern whose cells have moved as much.
    pub fn translate(&mut self, offset: Point) {
        if let Some(script) = &mut self.script {
            Arc::make_mut(script).translate(offset);
        }
    }

    /// A second name is kept as a comment.
    pub fn add_name(&mut self, name: &str) {
        if !Self::fill(&mut self.name, name) {
            self.add_comment(name);
        }
    }

    /// A second author is kept as a comment.
    pub fn add_author(&mut self, author: &str) {
        if !Self::fill(&mut self.author, author) {
            self.add_comment(author);
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        Arc::make_mut(&mut self.comments).extend([printable(comment).trim_end(), "\n"]);
    }

    /// Whether the field was free.
    fn fill(field: &mut Option<String>, text: &str) -> bool {
        if field.is_some() {
            return false;
        }
        let text = printable(text);
        if !text.trim().is_empty() {
            *field = Some(text.trim().to_owned());
        }
        true
    }
}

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
