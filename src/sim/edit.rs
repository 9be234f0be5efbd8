//! The changes that a user can make to a pattern.

use crate::model::area::Area;
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::{Join, Topology, TopologyError};
use crate::pattern::Pattern;
use crate::pattern::placement::fitted;
use crate::rule::Rule;

/// A change to the cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives a cell a state, or clears it if it has that state. It starts a stroke that does the
    /// same to other cells.
    Flip {
        cell: Point,
        state: u8,
    },
    /// Goes on with the stroke, as part of the same step of undo.
    Stroke(Vec<Point>),
    Clear(Area),
    /// Lays `cells`, whose origin goes to `at`, after clearing the area that they came from.
    Stamp {
        cells: Cells,
        at: Point,
        from: Option<Area>,
    },
}

/// Why a pattern stays as it is.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("that would reach past the edge")]
    PastTheEdge,
    #[error("some of these cells are in states that the rule does not have")]
    TooManyStates,
    #[error("the cells do not fit the {} grid", .0.describe())]
    Misfit(Topology),
    #[error("the edges stay as they are: {0}")]
    Edges(#[from] TopologyError),
}

impl Edit {
    /// `pen` is the state that the present stroke draws.
    pub fn apply(self, pattern: &Pattern, pen: &mut u8) -> Result<Pattern, EditError> {
        let cells = match self {
            Self::Flip { cell, state } => {
                *pen = if state_at(&pattern.cells, cell) == state { 0 } else { state };
                drawn(pattern, &[cell], *pen)
            }
            Self::Stroke(points) => drawn(pattern, &points, *pen),
            Self::Clear(area) => pattern.cells.without(area),
            Self::Stamp { cells, at, from } => {
                if !lands_on(&cells, at, pattern.topology) {
                    return Err(EditError::PastTheEdge);
                }
                let stamp = cells.limited_to(pattern.rule.states()).translated(at.x, at.y);
                if stamp.population() < cells.population() {
                    return Err(EditError::TooManyStates);
                }
                match from {
                    Some(area) => pattern.cells.without(area).overlaid(&stamp),
                    None => pattern.cells.overlaid(&stamp),
                }
            }
        };
        Ok(Pattern { cells, ..pattern.clone() })
    }
}

/// Makes an edit again, from the changes that it made to the same cells.
pub fn with_changes(pattern: Pattern, changes: &Cells) -> Pattern {
    Pattern { cells: pattern.cells.changes(changes), ..pattern }
}

fn state_at(cells: &Cells, cell: Point) -> u8 {
    let mut found = 0;
    cells.within(Rect::at(cell).into()).for_each_cell(|_, state| found = state);
    found
}

fn drawn(pattern: &Pattern, points: &[Point], state: u8) -> Cells {
    let mut stroke = Builder::new(pattern.rule.planes());
    for &cell in points {
        if pattern.topology.extent().contains(cell) {
            stroke.set(cell, state.max(1));
        }
    }
    if state == 0 {
        pattern.cells.erased(&stroke.finish())
    } else {
        pattern.cells.overlaid(&stroke.finish().limited_to(pattern.rule.states()))
    }
}

/// Whether all the cells lie on a grid once their origin is at `at`.
pub fn lands_on(cells: &Cells, at: Point, topology: Topology) -> bool {
    let Some(bounds) = cells.bounds() else { return true };
    topology.extent().encloses(Rect::new(bounds.corner().offset(at.x, at.y), bounds.size()))
}

/// The same cells under another rule, on another grid.
pub fn in_setting(
    pattern: &Pattern,
    rule: &Rule,
    topology: Topology,
) -> Result<Pattern, EditError> {
    let cells = rule.adopt(&pattern.cells, &pattern.rule);
    let cells = fitted(&cells, topology).map_err(|_| EditError::Misfit(topology))?;
    Ok(Pattern { cells, rule: rule.clone(), topology, ..pattern.clone() })
}

/// Bounded, torus, infinite, and round again. No cell is ever cut: a grid that gets walls again
/// is the size of `board`, or larger if the cells need it.
pub fn next_edges(pattern: &Pattern, board: Size) -> Result<Topology, EditError> {
    if pattern.topology.is_plane() {
        let size = pattern.cells.bounds().map_or(board, |bounds| board.max(bounds.size()));
        Ok(Topology::new(Join::Walls, size)?)
    } else if pattern.topology.join() == Join::Walls {
        Ok(pattern.topology.wrapped())
    } else {
        Ok(Topology::PLANE)
    }
}
