//! How the camera moves by itself: after the action, and smoothly.

use std::time::Duration;

use super::state::{Camera, FITTED_SHARE, Mode, Scene};
use crate::model::area::Area;
use crate::render::{Viewpoint, Zoom};

/// The share that it takes just after the camera has zoomed out for it, leaving room to grow.
const GROWING_SHARE: f64 = 0.68;
/// The camera zooms back in once the action has taken less than this share for so many frames.
/// The wide gap and the wait keep a pulsing pattern from pumping the zoom.
const SHRUNKEN_SHARE: f64 = 0.3;
const SHRUNKEN_FRAMES: u32 = 60;
/// The action may stray this share of the view from the middle, or this many cells, before the
/// camera moves. It is towed on a slack line, which a ship's wobble does not pull taut.
const SLACK_SHARE: f64 = 0.12;
const MIN_SLACK_CELLS: f64 = 1.5;
/// Of the room between the action and the edge, the slack and the glide's lag take at most these.
const SLACK_OF_ROOM: f64 = 0.5;
const LAG_OF_ROOM: f64 = 0.7;
/// What has towed the camera so often is on its way somewhere, and gets room ahead of it once it
/// takes this share of the view.
const TOWS_OF_A_TRAVELLER: u32 = 12;
const TRAVELLING_SHARE: f64 = 0.85;
/// A glide covers about two thirds of what is left in this time: for a key, while a growing
/// pattern is past the edge of the view, and otherwise.
const QUICK_GLIDE: Duration = Duration::from_millis(55);
const WIDENING_GLIDE: Duration = Duration::from_millis(130);
const SLOW_GLIDE: Duration = Duration::from_millis(260);
/// A glide ends when its zoom is within this ratio of the last.
const ZOOM_TOLERANCE: f64 = 0.004;

impl Camera {
    /// After a jump in time, or a change of grid.
    pub fn find(&mut self, scene: Scene) {
        let has_new_walls =
            !scene.grid.is_plane() && scene.grid.extent() != self.scene.grid.extent();
        let has_lost_narrow_cells = self.target.zoom == Zoom::NARROW && !self.is_narrow(scene.grid);
        self.scene = scene;
        if has_new_walls || has_lost_narrow_cells {
            self.mode = Mode::Following { was_asked_for: false };
        }
        if matches!(self.mode, Mode::Following { .. }) {
            if scene.action.is_none() {
                // Not where the cells were last seen, which depends on the frames of the jump.
                self.target = Viewpoint::at_origin(self.lattice, self.target.zoom);
            }
            self.frame_action();
            self.shown = self.target;
        }
    }

    pub(super) fn frame_action(&mut self) {
        let share = if self.has_escapees() { self.roomy_share() } else { FITTED_SHARE };
        self.frame(self.watched_area(), share);
    }

    /// The share of the view for the watched area, when that needs room around it.
    fn roomy_share(&self) -> f64 {
        if self.leaves_room { FITTED_SHARE } else { GROWING_SHARE }
    }

    /// The action, and any room that is to be left around it.
    fn watched_area(&self) -> Option<Area> {
        let action = self.scene.action?;
        if !self.leaves_room {
            return Some(action);
        }
        let across = action.columns() / 2;
        let down = action.rows() / 2;
        Some(Area {
            left: action.left - across,
            right: action.right + across,
            top: action.top - down,
            bottom: action.bottom + down,
            ..action
        })
    }

    /// Whether ships are leaving the action. A gun gets room about it, so that they are seen to.
    fn has_escapees(&self) -> bool {
        self.scene.cells != self.scene.action
    }

    /// After the world has moved on a little.
    pub fn track(&mut self, scene: Scene) {
        self.scene = scene;
        if !matches!(self.mode, Mode::Following { .. }) {
            return;
        }
        if let Some(grid) = self.whole_grid() {
            self.target.zoom = self.zoom_for_grid(grid);
            self.pan_within(grid);
            return;
        }
        let Some(action) = self.watched_area() else { return };
        let share = self.share_of_view(action, self.target.zoom);
        self.shrunken_frames = if share < SHRUNKEN_SHARE { self.shrunken_frames + 1 } else { 0 };
        let roomy_zoom = self.zoom_for(action, self.roomy_share());
        let has_shrunk =
            self.shrunken_frames >= SHRUNKEN_FRAMES && roomy_zoom.area() > self.target.zoom.area();
        let wants_room = self.tows >= TOWS_OF_A_TRAVELLER || self.has_escapees();
        let is_cramped = share > 1.0 || wants_room && !self.leaves_room && share > TRAVELLING_SHARE;
        if has_shrunk || is_cramped && roomy_zoom.area() < self.target.zoom.area() {
            self.target = Viewpoint::centred_on(action, roomy_zoom);
            self.shrunken_frames = 0;
            return;
        }
        let before = self.target;
        self.tow(action);
        self.tows += u32::from(self.target != before && self.tows < TOWS_OF_A_TRAVELLER);
    }

    /// Moves only if the action has strayed from the middle.
    fn tow(&mut self, action: Area) {
        let zoom = self.target.zoom;
        let (room_across, room_down) = self.room_about(action, zoom);
        // What is going to be cut off anyway is not worth shaking the view for.
        let may_overflow = self.kept_detail().is_some() || self.surface != self.fitted_to;
        let slack = |view: u16, cell: f64, room: f64| {
            let usual = (f64::from(view) * SLACK_SHARE).max(MIN_SLACK_CELLS * cell);
            if may_overflow && room < usual { usual } else { usual.min(room * SLACK_OF_ROOM) }
        };
        self.target.approach(
            Viewpoint::centred_on(action, zoom),
            slack(self.surface.columns, zoom.columns, room_across),
            slack(self.surface.rows, zoom.rows, room_down),
        );
    }

    /// Keeps a grid in the middle. If a panel has left too little room for it, the view goes
    /// after the action as far as the grid's edges.
    pub(super) fn pan_within(&mut self, grid: Area) {
        if let Some(action) = self.scene.action {
            self.tow(action);
        }
        let zoom = self.target.zoom;
        let overflow = |view: u16, size: f64| ((size - f64::from(view)) / 2.0).max(0.0);
        self.target.approach(
            Viewpoint::centred_on(grid, zoom),
            overflow(self.surface.columns, grid.columns() as f64 / 2.0 * zoom.columns),
            overflow(self.surface.rows, grid.rows() as f64 * zoom.rows),
        );
    }

    /// The characters by which a view can be off an area's middle, across and down, and still
    /// hold it. One is kept back, since text moves by whole ones.
    fn room_about(&self, area: Area, zoom: Zoom) -> (f64, f64) {
        let room = |view: u16, size: f64| ((f64::from(view) - size) / 2.0 - 1.0).max(0.0);
        (
            room(self.surface.columns, area.columns() as f64 / 2.0 * zoom.columns),
            room(self.surface.rows, area.rows() as f64 * zoom.rows),
        )
    }

    pub fn is_gliding(&self) -> bool {
        self.shown != self.target
    }

    pub fn glide(&mut self, elapsed: Duration) {
        let time = if !self.is_following() {
            QUICK_GLIDE
        } else if self.target.zoom.area() < self.shown.zoom.area() {
            WIDENING_GLIDE
        } else {
            SLOW_GLIDE
        };
        let share = 1.0 - (-elapsed.div_duration_f64(time)).exp();
        let keeps_zoom = self.shown.zoom == self.target.zoom;
        let dot = self.surface.finest_dot(self.lattice);
        let is_far_out = self.shown.zoom.columns.max(self.target.zoom.columns) <= dot;
        let is_smooth = self.surface.is_pixels() || keeps_zoom || is_far_out;
        if self.surface.is_ascii() || !is_smooth {
            self.shown = self.target;
            return;
        }
        self.shown = self.shown.towards(self.target, share);
        // However fast the action is, the glide does not lose it.
        if let (true, Some(action)) = (self.is_following(), self.scene.action) {
            let (across, down) = self.room_about(action, self.target.zoom);
            let middle = Viewpoint::centred_on(action, self.shown.zoom);
            let (off_across, off_down) =
                Viewpoint { zoom: middle.zoom, ..self.target }.offset_of(middle);
            self.shown.approach(
                middle,
                (across * LAG_OF_ROOM).max(off_across.abs()),
                (down * LAG_OF_ROOM).max(off_down.abs()),
            );
        }
        if (self.shown.zoom.columns / self.target.zoom.columns - 1.0).abs() < ZOOM_TOLERANCE {
            self.shown.zoom = self.target.zoom;
            let (right, down) = self.shown.offset_of(self.target);
            if right.abs() + 2.0 * down.abs() < dot {
                self.shown = self.target;
            }
        }
    }
}
