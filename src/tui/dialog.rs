//! What can be open over the cells, one thing at a time.

use std::path::PathBuf;

use super::field::Field;
use super::picker::Picker;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;

pub enum Dialog {
    Help,
    Info(Info),
    Prompt(Prompt),
    Picker(Box<Picker>),
    Confirm(Question),
    /// An error too long for the frame.
    Problem(String),
}

/// Identification goes on while the panel is open, and adds to it.
#[derive(Default)]
pub struct Info {
    pub findings: Vec<Finding>,
}

/// What the cells of one generation turn out to be on some grid.
pub struct Finding {
    pub generation: u64,
    pub grid: Topology,
    pub facts: Vec<(&'static str, String)>,
}

pub struct Prompt {
    pub topic: Topic,
    pub field: Field,
    /// Why the last answer was not taken.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Generation,
    Save,
    Soup,
}

pub enum Question {
    Overwrite {
        typed: String,
        path: PathBuf,
    },
    /// With unsaved edits in this view.
    Quit(Lattice),
}

impl Dialog {
    pub fn prompt(topic: Topic, text: &str, problem: Option<String>) -> Self {
        Self::Prompt(Prompt { topic, field: Field::with(text), problem })
    }
}
