//! How close the camera stays by itself: so that tiles are hexagons, and so that cells have room
//! for their counts. It would rather lose the edges of a pattern than either of those.

use super::state::{Camera, Mode};
use crate::model::lattice::Lattice;
use crate::render::{Medium, Zoom};

/// A pattern that is more than this many views across is better seen whole, from afar.
const MAX_VIEWS_ACROSS: f64 = 2.3;
/// In text, a hexagon or a square cell with a digit in it is this many columns wide.
const TILE_COLUMNS: f64 = 2.0;
/// A hexagon that is fewer pixels across looks like a dot.
const TILE_PIXELS: f64 = 8.0;
/// The pixels that a cell needs for a digit, across and down.
const DIGIT_ROOM: (f64, f64) = (6.0, 11.0);
/// The width of a cell that the camera has zoomed in on for its digit, in pixels.
const ROOMY_PIXELS: f64 = 16.0;
/// Covers the error of turning pixels into columns and back.
const ROUNDING: f64 = 1e-6;

/// The least that a cell has to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Hexagon,
    Digit,
}

impl Camera {
    /// Whether the cells, as they are drawn now, have their counts in them.
    pub fn draws_counts(&self) -> bool {
        self.wants_counts && self.shows(Detail::Digit, self.shown.zoom)
    }

    /// Whether counts are wanted, and the camera would have to zoom in for them.
    pub fn is_too_far_for_counts(&self) -> bool {
        self.wants_counts && !self.shows(Detail::Digit, self.target.zoom)
    }

    /// Whether it is the tiles that keep the camera from showing the whole pattern.
    pub fn is_held_by_tiles(&self) -> bool {
        self.kept_detail() == Some(Detail::Hexagon)
            && self
                .scene
                .action
                .is_some_and(|action| self.share_of_view(action, self.target.zoom) > 1.0)
    }

    /// From now on it zooms out as far as the pattern needs.
    pub fn give_up_tiles(&mut self) {
        self.keeps_tiles = false;
        self.frame_action();
        self.shown = self.target;
    }

    pub(super) fn kept_detail(&self) -> Option<Detail> {
        match self.mode {
            Mode::Following { .. } if self.keeps_counts => Some(Detail::Digit),
            Mode::Following { .. } if self.keeps_tiles => Some(Detail::Hexagon),
            _ => None,
        }
    }

    /// Takes on each detail that is wanted, if the pattern is small enough for it. What it has
    /// taken on, it keeps however the pattern grows.
    pub(super) fn choose_details(&mut self) {
        self.keeps_tiles |= self.lattice == Lattice::Hex && self.nearly_fits(Detail::Hexagon);
        self.keeps_counts = self.wants_counts
            && (self.keeps_counts || self.keeps_tiles || self.nearly_fits(Detail::Digit));
    }

    fn nearly_fits(&self, detail: Detail) -> bool {
        let zoom = self.least_zoom(detail);
        self.scene.action.is_none_or(|action| self.share_of_view(action, zoom) <= MAX_VIEWS_ACROSS)
    }

    pub(super) fn shows(&self, detail: Detail, zoom: Zoom) -> bool {
        let Medium::Pixels { character_width, character_height } = self.surface.medium else {
            return zoom.rows >= 1.0;
        };
        let width = zoom.columns * f64::from(character_width) + ROUNDING;
        let height = zoom.rows * f64::from(character_height) + ROUNDING;
        match detail {
            Detail::Hexagon => width >= TILE_PIXELS,
            Detail::Digit => width >= DIGIT_ROOM.0 && height >= DIGIT_ROOM.1,
        }
    }

    /// The zoom to take where one that fits would lose the detail.
    pub(super) fn least_zoom(&self, detail: Detail) -> Zoom {
        let is_square = self.lattice == Lattice::Square;
        if is_square && self.is_narrow(self.scene.grid) && self.shows(detail, Zoom::NARROW) {
            return Zoom::NARROW;
        }
        let columns = match (self.surface.medium, detail) {
            (Medium::Text(_), _) => TILE_COLUMNS,
            (Medium::Pixels { character_width, .. }, Detail::Hexagon) => {
                TILE_PIXELS / f64::from(character_width)
            }
            (Medium::Pixels { character_width, .. }, Detail::Digit) => {
                ROOMY_PIXELS / f64::from(character_width)
            }
        };
        self.surface.snap(self.lattice, columns)
    }

    /// Whether square cells of a grid that fits the view would be too small for their digits.
    pub(super) fn board_lacks_room_for_digits(&self, board_columns: u64) -> bool {
        let columns = f64::from(self.fitted_to.columns) / board_columns as f64;
        !self.shows(Detail::Digit, self.surface.snap(self.lattice, columns))
    }
}
