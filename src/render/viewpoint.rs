//! A place to look at, and how closely.

use super::Zoom;
use crate::model::area::Area;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;

/// The parts of a doubled column, or of a row, that a place is measured in. Places are integers
/// because a float cannot tell two cells apart near the coordinate limit.
pub(super) const UNIT: i128 = 1 << 16;

/// The middle of a view, and its zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// A doubled column, in [`UNIT`]s.
    pub(super) column: i128,
    /// In [`UNIT`]s.
    pub(super) row: i128,
    pub zoom: Zoom,
}

impl Viewpoint {
    pub fn centred_on(area: Area, zoom: Zoom) -> Self {
        Self {
            column: area.left * UNIT + area.columns() * UNIT / 2,
            row: area.top * UNIT + area.rows() * UNIT / 2,
            zoom,
        }
    }

    pub(super) fn at_origin(lattice: Lattice, zoom: Zoom) -> Self {
        Self::centred_on(Area::between(lattice, Point::ORIGIN, Point::ORIGIN), zoom)
    }

    pub fn middle_cell(self, lattice: Lattice) -> Point {
        lattice.cell_at(self.column.div_euclid(UNIT), self.row.div_euclid(UNIT))
    }

    /// Moves by so many characters.
    pub(super) fn shift(&mut self, right: f64, down: f64) {
        self.column += (right / self.zoom.columns * 2.0 * UNIT as f64).round() as i128;
        self.row += (down / self.zoom.rows * UNIT as f64).round() as i128;
    }

    /// The characters from here to the middle of another view, to the right and down.
    pub(super) fn offset_of(self, other: Self) -> (f64, f64) {
        let cells_right = (other.column - self.column) as f64 / (2 * UNIT) as f64;
        let cells_down = (other.row - self.row) as f64 / UNIT as f64;
        (cells_right * self.zoom.columns, cells_down * self.zoom.rows)
    }

    /// Moves as little as will bring the middle of another view within so many characters.
    pub(super) fn approach(&mut self, other: Self, slack_across: f64, slack_down: f64) {
        let across = (slack_across / self.zoom.columns * 2.0 * UNIT as f64) as i128;
        let down = (slack_down / self.zoom.rows * UNIT as f64) as i128;
        self.column = self.column.clamp(other.column - across, other.column + across);
        self.row = self.row.clamp(other.row - down, other.row + down);
    }

    /// A share of the way to another view, from 0 to 1. The zoom changes at a steady ratio, and
    /// the middle keeps pace with it, so that the place being zoomed into stays where it is.
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        let ratio = other.zoom.columns / self.zoom.columns;
        let zoom = Zoom {
            columns: self.zoom.columns * ratio.powf(share),
            rows: self.zoom.rows * (other.zoom.rows / self.zoom.rows).powf(share),
        };
        let keeps_zoom = (ratio - 1.0).abs() < 1e-6;
        let travelled =
            if keeps_zoom { share } else { (1.0 - ratio.powf(-share)) / (1.0 - ratio.recip()) };
        Self {
            column: self.column + ((other.column - self.column) as f64 * travelled) as i128,
            row: self.row + ((other.row - self.row) as f64 * travelled) as i128,
            zoom,
        }
    }
}
