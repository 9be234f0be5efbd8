//! Which zoom shows an area best.

use super::state::Camera;
use crate::model::area::Area;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::render::{Viewpoint, Zoom};

/// By itself, the camera shows at least so many rows of cells, in cells at most so wide.
const MIN_ROWS_IN_VIEW: f64 = 11.0;
const MAX_AUTOMATIC_COLUMNS: f64 = 6.0;

impl Camera {
    /// Shows the whole grid if that is worth showing, and otherwise an area.
    pub(super) fn frame(&mut self, area: Option<Area>, share: f64) {
        self.shrunken_frames = 0;
        self.tows = 0;
        if let Some(grid) = self.whole_grid() {
            self.target = Viewpoint::centred_on(grid, self.zoom_for_grid(grid));
            self.pan_within(grid);
        } else if let Some(area) = area {
            self.target = Viewpoint::centred_on(area, self.zoom_for(area, share));
        } else {
            // There is nothing to see yet, so this leaves room to draw.
            let columns = if self.surface.is_ascii() { self.largest() } else { 2.0 };
            self.target.zoom = self.close_enough(self.surface.snap(self.lattice, columns));
        }
    }

    /// The grid, if its cells stay distinct in the view, or the pattern takes much of it anyway.
    pub(super) fn whole_grid(&self) -> Option<Area> {
        self.scene.grid.finite_size()?;
        let grid = Area::around(self.lattice, self.scene.grid.extent());
        let zoom = self.zoom_for_grid(grid);
        if self.close_enough(zoom) != zoom {
            return None;
        }
        let is_distinct = zoom.columns >= self.surface.finest_dot(self.lattice);
        let spans =
            |cells: Area| 2 * cells.columns() > grid.columns() || 2 * cells.rows() > grid.rows();
        if is_distinct || self.scene.cells.is_some_and(spans) { Some(grid) } else { None }
    }

    /// A grid of two cells to a character was made to fill the view. In pixels it does so too,
    /// though its cells are then not quite square.
    pub(super) fn zoom_for_grid(&self, grid: Area) -> Zoom {
        let fills_view = self.lattice == Lattice::Square
            && grid.columns() == 2 * i128::from(self.fitted_to.columns)
            && grid.rows() == 2 * i128::from(self.fitted_to.rows);
        if fills_view && self.surface.is_pixels() {
            return Zoom { columns: 1.0, rows: 0.5 };
        }
        self.fitting_zoom(grid, 1.0)
    }

    /// The classic board has a character to a cell, unless there is room for square ones.
    pub(super) fn is_narrow(&self, grid: Topology) -> bool {
        let is_board = self.lattice == Lattice::Square && grid.finite_size() == Some(Size::BOARD);
        if self.surface.is_pixels() {
            return is_board
                && self.wants_counts
                && self.board_lacks_room_for_digits(Size::BOARD.width);
        }
        let is_wide = u64::from(self.fitted_to.columns) >= 2 * Size::BOARD.width
            && u64::from(self.fitted_to.rows) >= Size::BOARD.height;
        self.surface.is_ascii() || is_board && !is_wide
    }

    pub(super) fn ladder(&self) -> Vec<Zoom> {
        let mut ladder = self.surface.ladder(self.lattice);
        ladder.extend(self.board_zooms());
        ladder.sort_by(|a, b| a.area().total_cmp(&b.area()));
        ladder
    }

    /// Those at which the cells of the classic board are solid, from the closest.
    fn board_zooms(&self) -> Vec<Zoom> {
        let mut zooms = Vec::new();
        if self.is_narrow(self.scene.grid) && !self.surface.is_ascii() {
            zooms.push(Zoom::NARROW);
            if self.surface.has_quadrants() {
                zooms.extend([Zoom { columns: 1.0, rows: 0.5 }, Zoom::QUADRANT]);
            }
        }
        zooms
    }

    /// The widest cells that the camera chooses by itself, in columns. In ASCII a cell is one
    /// letter, so that a script can read the screen.
    fn largest(&self) -> f64 {
        if self.surface.is_ascii() {
            return self.surface.finest_dot(self.lattice);
        }
        let rows_per_column = self.surface.zoom(self.lattice, 1.0).rows;
        let columns = f64::from(self.fitted_to.rows) / MIN_ROWS_IN_VIEW / rows_per_column;
        // In a small window, the hexagon character looks better than a small one of blocks.
        if self.lattice == Lattice::Hex
            && !self.surface.is_pixels()
            && columns < MAX_AUTOMATIC_COLUMNS
        {
            return 2.0;
        }
        columns.clamp(2.0, MAX_AUTOMATIC_COLUMNS)
    }

    /// The zoom that fits an area, unless that would lose a detail which the camera keeps.
    pub(super) fn zoom_for(&self, area: Area, share: f64) -> Zoom {
        self.close_enough(self.fitting_zoom(area, share))
    }

    fn close_enough(&self, zoom: Zoom) -> Zoom {
        match self.kept_detail() {
            Some(detail) if !self.shows(detail, zoom) => self.least_zoom(detail),
            _ => zoom,
        }
    }

    /// The closest zoom at which an area takes at most a share of the view.
    fn fitting_zoom(&self, area: Area, share: f64) -> Zoom {
        let surface = self.fitted_to;
        if let Some(zoom) =
            self.board_zooms().into_iter().find(|&zoom| self.share_of_view(area, zoom) <= 1.0)
        {
            return zoom;
        }
        let dot = surface.finest_dot(self.lattice);
        let dot_to_a_cell = surface.zoom(self.lattice, dot);
        let filling = dot / self.share_of_view(area, dot_to_a_cell);
        if filling >= dot {
            // A margin is not worth losing sight of single cells for.
            return surface.snap(self.lattice, (filling * share).clamp(dot, self.largest()));
        }
        // Blocks are aligned to the quadtree, so the outermost may be mostly empty.
        let spare = 2.0 * dot / f64::from(surface.columns.min(surface.rows).max(1));
        surface.snap(self.lattice, filling * share.min(1.0 - spare).max(0.25))
    }

    /// The larger of the shares of the view's width and height that an area takes.
    pub(super) fn share_of_view(&self, area: Area, zoom: Zoom) -> f64 {
        let across = area.columns() as f64 / 2.0 * zoom.columns;
        let down = area.rows() as f64 * zoom.rows;
        let columns = f64::from(self.fitted_to.columns.max(1));
        (across / columns).max(down / f64::from(self.fitted_to.rows.max(1)))
    }
}
