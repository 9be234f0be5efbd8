//! What one component tells the others.

use super::document::Doubt;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::rule::RuleSpec;
use crate::sim::Moment;

/// Why a pattern is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is the one of the command line, whose reading was in doubt.
    Start {
        is_playing: bool,
    },
    Open,
    /// It is the next of the gallery.
    Turn,
    Reload,
    Stamp,
}

/// Every component is told each of them, and some open a dialog.
pub enum Message {
    /// Another pattern is about to be shown.
    PatternReplaced,
    /// The user has to choose a reading.
    Ask(Doubt, Purpose),
    /// The user has chosen a rule that has no state for so many cells.
    ConfirmRule(RuleSpec, u128),
    /// Cells for the editor to carry, with their middle at the origin.
    PickUp(Cells),
    /// The camera has been sent to a cell, and the cursor goes with it.
    WentTo(Point),
    /// A census has proven that no objects will meet.
    Stabilised(Moment),
}
