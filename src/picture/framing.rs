//! Which part of the world a picture shows.

use crate::analysis::focus;
use crate::model::area::Area;
use crate::model::geometry::{Point, Rect};
use crate::model::lattice::Lattice;
use crate::pattern::Pattern;

/// A grid with no side longer than this is shown whole.
const MAX_WHOLE_GRID: u64 = 1024;
/// The cells of space round the action.
const MARGIN: i128 = 2;
/// Where ships leave the picture, the margin is this share of its longer side, so that they are
/// seen to leave.
const LEAVING_MARGIN_SHARE: i128 = 8;

/// Gathers the part of the world that holds the action of one generation or of many.
#[derive(Clone, Copy)]
pub struct Framing {
    lattice: Lattice,
    /// The user's view, or a small grid.
    fixed: Option<Rect>,
    action: Option<Area>,
    last_focus: Option<Rect>,
    leaves_ships_out: bool,
}

impl Framing {
    /// Starts with the action of `first`, unless there is a `view` to show instead.
    pub fn new(first: &Pattern, view: Option<Rect>) -> Self {
        let small_grid = match first.topology.finite_size() {
            Some(size) if size.width.max(size.height) <= MAX_WHOLE_GRID => {
                Some(first.topology.extent())
            }
            _ => None,
        };
        let mut framing = Self {
            lattice: first.rule.lattice(),
            fixed: view.or(small_grid),
            action: None,
            last_focus: None,
            leaves_ships_out: false,
        };
        framing.include(first);
        framing
    }

    pub fn include(&mut self, pattern: &Pattern) {
        if self.fixed.is_some() {
            return;
        }
        // The marks of a History rule are often what the picture is for.
        self.last_focus = if pattern.rule.has_marks() {
            pattern.cells.bounds()
        } else {
            focus(pattern, self.last_focus)
        };
        let Some(bounds) = self.last_focus else { return };
        self.leaves_ships_out |= Some(bounds) != pattern.cells.bounds();
        let area = Area::of_cells_within(self.lattice, &pattern.cells, bounds);
        self.action = Some(self.action.map_or(area, |so_far| so_far.union(area)));
    }

    pub fn area(&self) -> Area {
        if let Some(fixed) = self.fixed {
            // Hexagons have tips that reach past their rows.
            let margin = i128::from(self.lattice == Lattice::Hex);
            return with_margin(Area::around(self.lattice, fixed), margin);
        }
        let action = self.action.unwrap_or(Area::around(self.lattice, Rect::at(Point::ORIGIN)));
        let mut margin = MARGIN;
        if self.leaves_ships_out {
            margin += (action.columns() / 2).max(action.rows()) / LEAVING_MARGIN_SHARE;
        }
        with_margin(action, margin)
    }
}

fn with_margin(area: Area, cells: i128) -> Area {
    Area {
        left: area.left - 2 * cells,
        right: area.right + 2 * cells,
        top: area.top - cells,
        bottom: area.bottom + cells,
        ..area
    }
}
