//! The camera, and what it knows.

use crate::model::area::Area;
use crate::model::geometry::{Point, Size};
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::render::{Projection, Surface, Viewpoint, Zoom};

/// The share of the view's width or height that a fitted pattern takes.
pub(super) const FITTED_SHARE: f64 = 0.96;

/// What a camera is pointed at.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub grid: Topology,
    /// All the cells.
    pub cells: Option<Area>,
    /// The cells worth watching, which leaves out ships that have escaped.
    pub action: Option<Area>,
}

/// What the viewer asks of its cameras.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewSettings {
    pub surface: Surface,
    /// The surface that zooms are chosen for. It stays as it is when a panel takes some of the
    /// picture or the frame is hidden, so that the cells keep their size.
    pub fitted_to: Surface,
    /// Whether each cell is to show its count of neighbours.
    pub wants_counts: bool,
}

/// Who moves the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Following {
        was_asked_for: bool,
    },
    /// Unmoved since it was fitted, and so fitted again after a resize.
    Fitted,
    Free,
}

/// Moves take effect on `target` at once, so that they do not depend on timing, and `shown`
/// glides after it.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub surface: Surface,
    pub lattice: Lattice,
    pub(super) fitted_to: Surface,
    pub(super) wants_counts: bool,
    /// The details that following does not zoom out of.
    pub(super) keeps_tiles: bool,
    pub(super) keeps_counts: bool,
    /// Where it was before it zoomed in for the counts.
    pub(super) before_counts: Option<(Mode, Viewpoint)>,
    /// Whether it shows as much again around the action, as for the stream of a gun.
    pub(super) leaves_room: bool,
    pub(super) scene: Scene,
    pub(super) mode: Mode,
    pub(super) target: Viewpoint,
    pub(super) shown: Viewpoint,
    pub(super) shrunken_frames: u32,
    pub(super) tows: u32,
}

impl Camera {
    /// A camera that follows the action, and has all of it in view.
    pub fn new(surface: Surface, lattice: Lattice, scene: Scene) -> Self {
        let start = Viewpoint::at_origin(lattice, Zoom::NARROW);
        let mut camera = Self {
            surface,
            lattice,
            fitted_to: surface,
            wants_counts: false,
            keeps_tiles: false,
            keeps_counts: false,
            before_counts: None,
            leaves_room: false,
            scene,
            mode: Mode::Following { was_asked_for: false },
            target: start,
            shown: start,
            shrunken_frames: 0,
            tows: 0,
        };
        camera.frame_action();
        camera.shown = camera.target;
        camera
    }

    /// The same for the viewer, where tiles and counts can be worth more than the pattern's edges.
    pub fn for_viewer(settings: ViewSettings, lattice: Lattice, scene: Scene) -> Self {
        let mut camera = Self::new(settings.fitted_to, lattice, scene);
        camera.configure(settings);
        camera.shown = camera.target;
        camera
    }

    pub fn settings(&self) -> ViewSettings {
        ViewSettings {
            surface: self.surface,
            fitted_to: self.fitted_to,
            wants_counts: self.wants_counts,
        }
    }

    /// All the cells, in view or not.
    pub fn cells(&self) -> Option<Area> {
        self.scene.cells
    }

    pub fn projection(&self) -> Projection {
        Projection::new(self.surface, self.lattice, self.shown)
    }

    /// Where the camera will be once its glide has ended.
    pub fn final_projection(&self) -> Projection {
        Projection::new(self.surface, self.lattice, self.target)
    }

    pub fn zoom(&self) -> Zoom {
        self.target.zoom
    }

    pub fn middle_cell(&self) -> Point {
        self.target.middle_cell(self.lattice)
    }

    /// Whether it moves by itself. With the whole of a grid in view, it has no need to.
    pub fn is_following(&self) -> bool {
        matches!(self.mode, Mode::Following { .. }) && self.whole_grid().is_none()
    }

    /// Whether the user has taken it over.
    pub fn is_free(&self) -> bool {
        !matches!(self.mode, Mode::Following { .. })
    }

    /// Whether it is on the classic board, and has not been moved.
    pub fn shows_the_board(&self) -> bool {
        !self.is_free() && self.scene.grid.finite_size() == Some(Size::BOARD)
    }

    /// Notes a change that it should not move for, such as an edit.
    pub fn notice(&mut self, scene: Scene) {
        self.scene = scene;
    }
}
