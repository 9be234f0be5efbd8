//! How the user moves the camera.

use super::closeness::Detail;
use super::state::{Camera, FITTED_SHARE, Mode, ViewSettings};
use crate::model::area::Area;
use crate::model::geometry::{Point, Rect};
use crate::model::window::{Blocks, Window};
use crate::render::viewpoint::UNIT;
use crate::render::{Viewpoint, Zoom};

/// A step of the zoom keys changes a cell's area by at least this ratio.
const MIN_ZOOM_STEP: f64 = 1.4;
/// Cells narrower than this many columns are seen from far out.
const NEAR_COLUMNS: f64 = 0.5;
/// The share of the view that an object takes when it is visited.
const VISITED_SHARE: f64 = 0.15;

/// What the user can do to a camera. Places are characters from the surface's corner.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Configure(ViewSettings),
    Pan {
        right: i32,
        down: i32,
    },
    /// A pan that keeps up with the pointer, without a glide.
    Drag {
        right: i32,
        down: i32,
    },
    /// Keeps the place under a character, or else the middle, where it is.
    ZoomIn(Option<(u16, u16)>),
    ZoomOut(Option<(u16, u16)>),
    /// Shows every cell.
    Fit,
    /// Gives the camera back to itself. A second in a row stops it following.
    Follow,
    /// Pans just enough to show a cell.
    Reveal(Point),
    /// Puts a cell in the middle, at a row of text to a cell.
    GoTo(Point),
    /// Looks closely at something small.
    Visit(Area),
    /// Shows as much again around the action, as for the stream of a gun.
    LeaveRoom,
}

impl Camera {
    pub fn adjust(&mut self, by: Move) {
        match by {
            Move::Configure(settings) => self.configure(settings),
            Move::Pan { right, down } => self.pan(right.into(), down.into()),
            Move::Drag { right, down } => {
                self.pan(right.into(), down.into());
                self.shown = self.target;
            }
            Move::ZoomIn(at) => {
                let least = self.target.zoom.area() * MIN_ZOOM_STEP;
                self.zoom_to(self.ladder().into_iter().find(|zoom| zoom.area() >= least), at);
            }
            Move::ZoomOut(at) => {
                let most = self.target.zoom.area() / MIN_ZOOM_STEP;
                self.zoom_to(self.ladder().into_iter().rfind(|zoom| zoom.area() <= most), at);
            }
            Move::Fit => {
                self.mode = Mode::Fitted;
                self.frame(self.scene.cells, FITTED_SHARE);
            }
            Move::Follow if self.mode == (Mode::Following { was_asked_for: true }) => {
                self.mode = Mode::Free;
            }
            Move::Follow => {
                self.mode = Mode::Following { was_asked_for: true };
                self.keeps_counts = self.wants_counts;
                self.frame_action();
            }
            Move::LeaveRoom => {
                self.leaves_room = true;
                self.frame_action();
                self.shown = self.target;
            }
            Move::Reveal(cell) => self.reveal(cell),
            Move::GoTo(cell) => {
                self.mode = Mode::Free;
                self.target = Viewpoint::centred_on(
                    Area::around(self.lattice, Rect::at(cell)),
                    self.least_zoom(Detail::Digit),
                );
            }
            Move::Visit(area) => {
                self.mode = Mode::Free;
                self.target = Viewpoint::centred_on(area, self.zoom_for(area, VISITED_SHARE));
            }
        }
        // Text has too few sizes for a glide to be smooth.
        if !self.surface.is_pixels() {
            self.shown = self.target;
        }
    }

    /// From far out, zooming in on the middle would often end in empty space.
    pub fn is_far_out(&self) -> bool {
        self.target.zoom.columns < NEAR_COLUMNS.max(self.surface.finest_dot(self.lattice))
    }

    /// Pans to the nearest cells, unless some are near the middle. `window` is that
    /// of [`Self::final_projection`], painted.
    pub fn steer_towards_cells(&mut self, window: &Window) {
        let (Blocks::Cells { states } | Blocks::Squares { states, .. }) = window.blocks();
        let mut nearest: Option<(f64, f64)> = None;
        let distance = |(right, down): (f64, f64)| right.abs() + 2.0 * down.abs();
        for (block, &state) in window.places().zip(states) {
            if state == 0 {
                continue;
            }
            let first = Rect::at(Window::cell_of(block, window.shift()));
            let past = Rect::at(Window::cell_of(block.offset(1, 1), window.shift()));
            let area = Area::around(self.lattice, first.union(past));
            let offset = self.target.offset_of(Viewpoint::centred_on(area, self.target.zoom));
            if nearest.is_none_or(|known| distance(offset) < distance(known)) {
                nearest = Some(offset);
            }
        }
        if let Some((right, down)) = nearest {
            let is_far = |offset: f64, view: u16| 8.0 * offset.abs() > f64::from(view);
            if is_far(right, self.surface.columns) || is_far(down, self.surface.rows) {
                self.pan(right, down);
            }
        }
    }

    pub(super) fn configure(&mut self, settings: ViewSettings) {
        let old = self.settings();
        self.surface = settings.surface;
        self.fitted_to = settings.fitted_to;
        self.wants_counts = settings.wants_counts;
        self.choose_details();
        if settings.wants_counts != old.wants_counts {
            self.switch_counts();
        }
        let has_new_scale = settings.fitted_to != old.fitted_to;
        match (self.mode, self.whole_grid()) {
            (Mode::Following { .. }, _) if has_new_scale || self.lacks_kept_detail() => {
                self.frame_action()
            }
            (Mode::Following { .. } | Mode::Fitted, Some(grid)) if !has_new_scale => {
                self.pan_within(grid)
            }
            (Mode::Fitted, _) if has_new_scale => self.frame(self.scene.cells, FITTED_SHARE),
            (Mode::Free, _) if settings.surface.medium != old.surface.medium => {
                self.target.zoom = self.surface.snap(self.lattice, self.target.zoom.columns);
            }
            _ => {}
        }
        self.shown = self.target;
    }

    fn lacks_kept_detail(&self) -> bool {
        self.kept_detail().is_some_and(|detail| !self.shows(detail, self.target.zoom))
    }

    /// Notes where it is before it zooms in for the counts, and goes back there after them.
    fn switch_counts(&mut self) {
        if self.is_too_far_for_counts() {
            self.before_counts = Some((self.mode, self.target));
        } else if let Some((mode, viewpoint)) = self.before_counts.take() {
            self.mode = mode;
            self.target = viewpoint;
            self.target.zoom = self.surface.snap(self.lattice, viewpoint.zoom.columns);
            match mode {
                Mode::Following { .. } => self.frame_action(),
                Mode::Fitted => self.frame(self.scene.cells, FITTED_SHARE),
                Mode::Free => {}
            }
        }
    }

    fn zoom_to(&mut self, zoom: Option<Zoom>, at: Option<(u16, u16)>) {
        let Some(zoom) = zoom else { return };
        let (right, down) = match at {
            Some((column, row)) => (
                f64::from(column) + 0.5 - f64::from(self.surface.columns) / 2.0,
                f64::from(row) + 0.5 - f64::from(self.surface.rows) / 2.0,
            ),
            None => (0.0, 0.0),
        };
        self.target.shift(right, down);
        self.target.zoom = zoom;
        self.pan(-right, -down);
    }

    fn reveal(&mut self, cell: Point) {
        let area = Area::around(self.lattice, Rect::at(cell));
        let zoom = self.target.zoom;
        let projection = self.final_projection();
        let place = projection.characters_of(projection.dots_of(cell));
        let is_in_view = place.left >= 0
            && place.top >= 0
            && place.right <= self.surface.columns.into()
            && place.bottom <= self.surface.rows.into();
        if !is_in_view {
            let slack = |view: u16, cell: f64| ((f64::from(view) - cell) / 2.0 - 1.0).max(0.0);
            let across = slack(self.surface.columns, zoom.columns.max(1.0));
            let down = slack(self.surface.rows, zoom.rows.max(1.0));
            self.target.approach(Viewpoint::centred_on(area, zoom), across, down);
            self.mode = Mode::Free;
        }
    }

    /// The middle of the view never leaves the grid.
    fn pan(&mut self, right: f64, down: f64) {
        self.mode = Mode::Free;
        self.target.shift(right, down);
        let grid = self.scene.grid.extent();
        let top = i128::from(grid.top) * UNIT;
        self.target.row = self.target.row.clamp(top, (i128::from(grid.bottom) + 1) * UNIT);
        let edge = |x: i128| 2 * x * UNIT - self.lattice.shear() * self.target.row;
        self.target.column =
            self.target.column.clamp(edge(grid.left.into()), edge(i128::from(grid.right) + 1));
    }
}
