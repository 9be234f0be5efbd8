//! The flags that settle a doubt, which is a text that fits several readings.

use std::fmt;

use super::options::{Axes, LineRange};
use crate::model::text::printable;
use crate::model::topology::Topology;

/// One reading of a text, as the flag that asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Live(String),
    Lines(LineRange),
    Axes(Axes),
    Rule(String),
    /// The plane, or a torus of the usual size.
    Grid(Topology),
}

/// As it is typed in a shell.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Live(symbols) => write!(f, "--live '{}'", printable(symbols)),
            Self::Lines(lines) => write!(f, "--lines {lines}"),
            Self::Axes(axes) => write!(f, "--axes {}", axes.name()),
            Self::Rule(rule) => write!(f, "--rule {}", printable(rule)),
            Self::Grid(grid) => write!(f, "--grid {}", grid.name()),
        }
    }
}
