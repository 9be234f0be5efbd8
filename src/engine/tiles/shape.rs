//! The shape of one tile, and which tiles a change in it can reach.
//!
//! ```text
//! bit 0    4                    60   64
//!     ┌────┬─────────────────────┬────┐
//!     │ NW │     north halo      │ NE │   4 rows
//!     ├────┼─────────────────────┼────┤
//!     │ W  │   56 × 56 cells,    │ E  │  56 rows
//!     │    │  a word to a row    │    │
//!     ├────┼─────────────────────┼────┤
//!     │ SW │     south halo      │ SE │   4 rows
//!     └────┴─────────────────────┴────┘
//! ```
//!
//! Only the 56 rows are stored, with zeros in their halo bits. The halo is filled from the tiles
//! around on the way into the kernel.

use crate::model::geometry::{Point, Rect, bit_range};

pub const SIDE: usize = 56;
pub const HALO: usize = 4;
/// The bits of a row that hold its cells.
pub const CELLS_MASK: u64 = ALL_ROWS << HALO;
/// A bit for each row of a tile.
const ALL_ROWS: u64 = (1 << SIDE) - 1;

/// The corner of the tile at place (0, 0). A small pattern starts at the origin or about it, and
/// in one tile Golly's `white-whale` takes 0.6 of the time that it would in four.
pub const ORIGIN: Point = Point::new(-16, -16);

/// The place of the tile that holds a cell.
pub fn place_of(cell: Point) -> Point {
    let along = |distance: i64| distance.div_euclid(SIDE as i64);
    Point::new(along(cell.x - ORIGIN.x), along(cell.y - ORIGIN.y))
}

/// A cell's row in its tile.
pub fn row_of(cell: Point) -> usize {
    (cell.y - ORIGIN.y).rem_euclid(SIDE as i64) as usize
}

/// A cell's bit in its row.
pub fn bit_of(cell: Point) -> usize {
    HALO + (cell.x - ORIGIN.x).rem_euclid(SIDE as i64) as usize
}

/// The bits of a tile's row `y` that lie within a rectangle.
#[inline]
pub fn row_mask(tile: Rect, y: i64, within: Rect) -> u64 {
    if y < within.top || y > within.bottom {
        return 0;
    }
    let bit = |x: i64| i128::from(x) - i128::from(tile.left) + HALO as i128;
    bit_range(bit(within.left), bit(within.right))
}

/// Where in a tile some cells lie: a bit for each row that has any, and for each column.
#[derive(Clone, Copy, Default)]
pub struct TileCells {
    pub rows: u64,
    pub columns: u64,
}

impl TileCells {
    /// Takes in the cells of a plane of the tile.
    pub fn add_plane(&mut self, plane: &[u64]) {
        for (row, &cells) in plane.iter().enumerate() {
            self.rows |= u64::from(cells != 0) << row;
            self.columns |= cells;
        }
    }

    /// The rows that these cells can affect within so many generations, if they reach no other tile.
    #[inline(always)]
    pub fn reach_within_the_tile(self, generations: usize) -> Option<u64> {
        let inner = ALL_ROWS >> (2 * generations) << generations;
        let is_inner = (self.rows | self.columns >> HALO) & !inner == 0;
        is_inner.then(|| spread(self.rows, generations))
    }

    /// What these cells can affect within so many generations, which is at most the halo.
    #[inline(always)]
    pub fn reach(self, generations: usize) -> Reach {
        // Bit 0 is now the first row of the north halo.
        let rows = spread(self.rows << HALO, generations);
        let north = rows << (SIDE - HALO) & ALL_ROWS;
        let middle = rows >> HALO & ALL_ROWS;
        let south = rows >> (HALO + SIDE);

        let west_edge = ((1 << generations) - 1) << HALO;
        let east_edge = west_edge << (SIDE - generations);
        let across = u64::from(self.columns & west_edge != 0)
            | 0b010
            | u64::from(self.columns & east_edge != 0) << 2;
        let down = u64::from(north != 0) | u64::from(middle != 0) << 3 | u64::from(south != 0) << 6;
        // The product has a copy of `across` for each row of tiles that is reached.
        Reach { tiles: across * down, rows: [north, middle, south] }
    }
}

/// Sets the bits that lie within a distance of one that is set.
#[inline(always)]
fn spread(mut bits: u64, distance: usize) -> u64 {
    for _ in 0..distance {
        bits |= bits << 1 | bits >> 1;
    }
    bits
}

/// The part of a tile's 3×3 block of tiles that something in it can affect.
pub struct Reach {
    /// A bit for each tile of the block, in reading order.
    pub tiles: u64,
    /// The rows that are reached in the tiles to the north, level with it, and to the south.
    pub rows: [u64; 3],
}
