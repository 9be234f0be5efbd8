//! Where the viewer looks, and how closely.

use ratatui::layout::{Position, Size};

use super::{Glyphs, Projection, Zoom};
use crate::model::area::Area;
use crate::model::geometry::{self, Point, Rect};
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::sim::{Lens, Scene};

/// The camera's units in a doubled column or a row. Every zoom's dots divide it.
pub(super) const UNIT: i128 = 256;
/// Following zooms out when the pattern passes this share of the view, and in when it would
/// fill less than the second. The gap between them keeps a pulsing pattern from flipping it.
const FOLLOW_SHARES: (f64, f64) = (0.85, 0.4);

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Resize(Size),
    /// By so many characters.
    Pan(i32, i32),
    /// Keeps the place under a character, or else the middle, where it is.
    ZoomIn(Option<Position>),
    ZoomOut(Option<Position>),
    Fit,
    ToggleFollow,
    /// Pans just enough to show a cell.
    Reveal(Point),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// Has yet to see a pattern.
    New,
    /// Unmoved since it was fitted, and so fitted again after a resize.
    Fitted,
    Free,
    Following {
        closest: Zoom,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    glyphs: Glyphs,
    pub lattice: Lattice,
    /// In characters.
    pub viewport: Size,
    pub zoom: Zoom,
    /// The doubled column and row in the middle of the viewport, in [`UNIT`]s.
    pub(super) centre: (i128, i128),
    grid: Topology,
    mode: Mode,
    has_narrow_cells: bool,
}

impl Camera {
    pub fn new(glyphs: Glyphs, lattice: Lattice, viewport: Size) -> Self {
        let zoom = glyphs.ladder(lattice)[0];
        Self {
            glyphs,
            lattice,
            viewport,
            zoom,
            centre: (0, 0),
            grid: Topology::PLANE,
            mode: Mode::New,
            has_narrow_cells: true,
        }
    }

    /// For a thumbnail, which should have the pattern's true shape.
    pub fn with_square_cells(self) -> Self {
        Self { has_narrow_cells: self.glyphs == Glyphs::Ascii, ..self }
    }

    pub fn is_following(&self) -> bool {
        matches!(self.mode, Mode::Following { .. })
    }

    pub fn middle_cell(&self) -> Point {
        self.lattice.cell_at(self.centre.0.div_euclid(UNIT), self.centre.1.div_euclid(UNIT))
    }

    pub fn adjust(&mut self, by: Move, scene: Scene) {
        self.catch_up(scene);
        match by {
            Move::Resize(viewport) => self.resize(viewport),
            Move::Pan(right, down) => {
                let (width, height) = self.character();
                self.mode = Mode::Free;
                self.shift_by(i128::from(right) * width, i128::from(down) * height);
            }
            Move::ZoomIn(at) => {
                self.zoom_to(self.rungs().rfind(|&zoom| self.is_closer(zoom)), at, scene)
            }
            Move::ZoomOut(at) => {
                self.zoom_to(
                    self.rungs().find(|&zoom| zoom != self.zoom && !self.is_closer(zoom)),
                    at,
                    scene,
                );
            }
            Move::Fit => self.fit(scene),
            Move::ToggleFollow if self.is_following() => self.mode = Mode::Free,
            Move::ToggleFollow => {
                let closest =
                    if self.zoom.is_large() { self.zoom } else { self.fitting_zooms()[0] };
                self.mode = Mode::Following { closest };
                if let Some(area) = self.cells(scene) {
                    self.centre = centre_of(area);
                    self.zoom = if self.holds(area, closest, FOLLOW_SHARES.0) {
                        closest
                    } else {
                        self.zoom_for(area, FOLLOW_SHARES.0)
                    };
                }
            }
            Move::Reveal(cell) => self.reveal(cell),
        }
    }

    pub fn aim(&mut self, scene: Scene) -> Window {
        self.catch_up(scene);
        if let (Mode::Following { closest }, Some(area)) = (self.mode, self.cells(scene)) {
            self.follow(area, closest);
        }
        Projection::of(self).window()
    }

    fn resize(&mut self, viewport: Size) {
        self.viewport = viewport;
        if self.mode == Mode::Fitted {
            self.mode = Mode::New;
        }
    }

    /// Fits a pattern that it has not seen, or one that has got new walls.
    fn catch_up(&mut self, scene: Scene) {
        let has_new_walls = !scene.grid.is_plane() && scene.grid.extent() != self.grid.extent();
        self.grid = scene.grid;
        if self.mode == Mode::New || has_new_walls && !self.is_following() {
            self.fit(scene);
        }
    }

    /// Shows the whole grid if its cells stay distinct, or the pattern takes much of it anyway.
    fn fit(&mut self, scene: Scene) {
        let cells = self.cells(scene);
        let is_worth_showing = |grid: &Area| {
            let spans = |cells: Area| {
                2 * cells.columns() > grid.columns() || 2 * cells.rows() > grid.rows()
            };
            self.zoom_for(*grid, 1.0).height() >= 0.5 || cells.is_some_and(spans)
        };
        let grid =
            scene.grid.finite_size().map(|_| Area::around(self.lattice, scene.grid.extent()));
        let area = grid.filter(is_worth_showing).or(cells);
        let area = area.unwrap_or(Area::around(self.lattice, Rect::at(Point::ORIGIN)));
        (self.centre, self.zoom, self.mode) =
            (centre_of(area), self.zoom_for(area, 1.0), Mode::Fitted);
    }

    fn follow(&mut self, area: Area, closest: Zoom) {
        let (most, least) = FOLLOW_SHARES;
        let is_roomy =
            |&zoom: &Zoom| zoom.closeness() <= closest.closeness() && self.holds(area, zoom, least);
        let zoom = match self.rungs().find(is_roomy).filter(|&zoom| self.is_closer(zoom)) {
            Some(closer) => closer,
            None if self.holds(area, self.zoom, most) => self.zoom,
            None => self.zoom_for(area, most),
        };
        let (x, y) = centre_of(area);
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            self.centre = (x, y);
        }
        // The camera is towed on a slack line, which a pattern's wobble does not pull taut.
        let (width, height) = self.character();
        let slack = |characters: u16, size: i128| i128::from(characters) * size / 14;
        let (across, down) =
            (slack(self.viewport.width, width), slack(self.viewport.height, height));
        self.centre =
            (self.centre.0.clamp(x - across, x + across), self.centre.1.clamp(y - down, y + down));
    }

    fn zoom_to(&mut self, zoom: Option<Zoom>, at: Option<Position>, scene: Scene) {
        let Some(zoom) = zoom else { return };
        let before = self.character();
        self.zoom = zoom;
        let still_fits =
            self.cells(scene).is_none_or(|area| self.holds(area, zoom, FOLLOW_SHARES.0));
        if self.is_following() && still_fits {
            self.mode = Mode::Following { closest: zoom };
            return;
        }
        self.mode = Mode::Free;
        if let Some(at) = at {
            let after = self.character();
            let halves = |at: u16, size: u16| 2 * i128::from(at) + 1 - i128::from(size);
            let (right, down) =
                (halves(at.x, self.viewport.width), halves(at.y, self.viewport.height));
            self.shift_by(right * (before.0 - after.0) / 2, down * (before.1 - after.1) / 2);
        }
    }

    fn reveal(&mut self, cell: Point) {
        let (width, height) = self.character();
        let (right, down) = Projection::of(self).overhang(cell);
        if (right, down) != (0, 0) {
            self.mode = Mode::Free;
            self.shift_by(right * width, down * height);
        }
    }

    /// The middle of the view never leaves the grid.
    fn shift_by(&mut self, right: i128, down: i128) {
        let Rect { left, top, right: last, bottom } = self.grid.extent();
        let row =
            (self.centre.1 + down).clamp(i128::from(top) * UNIT, (i128::from(bottom) + 1) * UNIT);
        let edge = |x: i128| 2 * x * UNIT - self.lattice.shear() * row;
        self.centre =
            ((self.centre.0 + right).clamp(edge(left.into()), edge(i128::from(last) + 1)), row);
    }

    /// The width and height of a character, in [`UNIT`]s.
    fn character(&self) -> (i128, i128) {
        let Zoom { raster, across, down, shift } = self.zoom;
        let (dots_across, dots_down) = raster.dots();
        let size =
            |dots: i64, of_pixel: i64| (i128::from(dots) * UNIT / i128::from(of_pixel)) << shift;
        (size(2 * dots_across, across), size(dots_down, down))
    }

    fn cells(&self, scene: Scene) -> Option<Area> {
        scene.bounds.map(|bounds| Area::around(self.lattice, bounds))
    }

    fn is_closer(&self, zoom: Zoom) -> bool {
        zoom.closeness() > self.zoom.closeness()
    }

    /// The zoom levels. Where the board fits with square cells, there is no call for narrow ones.
    fn rungs(&self) -> impl DoubleEndedIterator<Item = Zoom> + use<> {
        let is_wide = !self.has_narrow_cells
            || u64::from(self.viewport.width) >= 2 * geometry::Size::BOARD.width;
        self.glyphs
            .ladder(self.lattice)
            .into_iter()
            .filter(move |zoom| !(is_wide && zoom.is_narrow()))
    }

    /// Those that the camera chooses by itself: no large cells, and at 80 columns a character each.
    fn fitting_zooms(&self) -> Vec<Zoom> {
        let is_classic = u64::from(self.viewport.width) <= geometry::Size::BOARD.width
            && self.lattice == Lattice::Square
            && self.has_narrow_cells;
        let is_too_close =
            |zoom: &Zoom| if is_classic { !zoom.is_narrow() } else { zoom.is_large() };
        self.glyphs.ladder(self.lattice).into_iter().skip_while(is_too_close).collect()
    }

    fn zoom_for(&self, area: Area, share: f64) -> Zoom {
        let zooms = self.fitting_zooms();
        let is_offered = |zoom: &Zoom| !zoom.is_narrow() || self.rungs().any(|rung| rung == *zoom);
        let fitting =
            zooms.iter().copied().filter(is_offered).find(|&zoom| self.holds(area, zoom, share));
        fitting.unwrap_or(zooms[zooms.len() - 1])
    }

    /// Whether an area takes at most a share of the viewport's width and height.
    fn holds(&self, area: Area, zoom: Zoom, share: f64) -> bool {
        // Pixels are aligned to the quadtree, so the first and last may be mostly outside.
        let slack = if zoom.shift > 0 { 2 } else { 0 };
        let across = ((area.columns() >> zoom.shift) + (2 + self.lattice.shear()) * slack)
            * i128::from(zoom.across);
        let down = ((area.rows() >> zoom.shift) + slack) * i128::from(zoom.down);
        let room = |characters: u16, dots: i64| f64::from(characters) * dots as f64 * share;
        let (dots_across, dots_down) = zoom.raster.dots();
        across as f64 / 2.0 <= room(self.viewport.width, dots_across)
            && down as f64 <= room(self.viewport.height, dots_down)
    }
}

fn centre_of(area: Area) -> (i128, i128) {
    (area.left * UNIT + area.columns() * UNIT / 2, area.top * UNIT + area.rows() * UNIT / 2)
}

/// Each view keeps its own camera.
#[derive(Clone, Copy)]
pub struct Cameras([Camera; 2]);

impl Cameras {
    pub fn new(glyphs: Glyphs, viewport: Size) -> Self {
        Self([Lattice::Square, Lattice::Hex].map(|lattice| Camera::new(glyphs, lattice, viewport)))
    }

    pub fn of(&self, lattice: Lattice) -> &Camera {
        &self.0[lattice as usize]
    }
}

impl Lens for Cameras {
    type Move = Move;

    fn adjust(&mut self, by: Move, scene: Scene) {
        self.0[scene.lattice as usize].adjust(by, scene);
        if let Move::Resize(viewport) = by {
            self.0[scene.lattice.other() as usize].resize(viewport);
        }
    }

    fn start_over(&mut self, scene: Scene) {
        self.0[scene.lattice as usize].mode = Mode::New;
    }

    fn aim(&mut self, scene: Scene) -> Window {
        self.0[scene.lattice as usize].aim(scene)
    }
}
