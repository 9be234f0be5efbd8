//! What the components add to the frame and to the picture.

use std::time::Duration;

use ratatui::style::Style;
use ratatui::text::Line;

use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::tui::keymap::Hint;

/// It is gathered from the bottom up, so a higher component has the last word.
#[derive(Default)]
pub struct Overlay {
    /// The rule, as it is spelled.
    pub notation: String,
    /// Where room is short, the first go first.
    pub hints: Vec<Hint>,
    /// It takes the place of the hints. Of its wordings, the first that fits is shown.
    pub legend: Vec<Line<'static>>,
    /// Words that follow the pattern's name.
    pub remark: Option<String>,
    pub inspected: Option<Inspected>,
    pub long_work: Option<LongWork>,
    /// Of the task under way, from 0 to 1, if it knows.
    pub share_done: Option<f64>,
    pub editing: Option<EditMarks>,
    /// The first get their places first.
    pub labels: Vec<Label>,
    /// These stand right on their places, over any cells there.
    pub script_labels: Vec<Label>,
}

/// What keys are waiting for.
#[derive(Clone, Copy)]
pub struct LongWork {
    pub label: &'static str,
    pub time: Duration,
}

/// What the editor shows among the cells.
pub struct EditMarks {
    pub lattice: Lattice,
    pub cursor: Point,
    pub selection: Option<Area>,
    /// With their origin at the cursor.
    pub carried: Option<Cells>,
    pub lifted_from: Option<Area>,
}

/// The cell that is being explained.
pub struct Inspected {
    pub cell: Point,
    pub neighbours: Vec<Point>,
}

/// Words beside an object, which are written if there is room.
pub struct Label {
    pub object: Area,
    pub text: String,
    pub style: Style,
}
