//! Moves a run of a tile's awake rows into the kernel's column with its halo, and back out.
//!
//! On a thin pattern this costs more than the kernel does. So the loops here run over arrays of a
//! fixed length, which need no bounds checks, and leave early.

use std::ops::Range;

use super::index::TileId;
use super::shape::{CELLS_MASK, HALO, SIDE, TileCells};
use crate::engine::kernel::{ColumnPlane, LINE, Lanes};

/// Consecutive rows of a tile, as they lie in the column.
#[derive(Clone, Copy)]
pub struct Segment {
    /// In the tiles of a thread's share.
    pub tile: usize,
    pub first_row: usize,
    /// Whole vectors of rows.
    pub count: usize,
    /// The column's row that holds `first_row`.
    pub place: usize,
}

/// Takes the first awake rows out of a mask, up to a gap of eight rows, which is wide enough to
/// pay for two more halos. Returns them as whole vectors within the tile.
#[inline(always)]
pub fn take_rows<L: Lanes>(awake: &mut u64) -> Range<usize> {
    let first = awake.trailing_zeros() as usize;
    let mut gap_starts = !*awake;
    for rows in [1, 2, 4] {
        gap_starts &= gap_starts >> rows;
    }
    let length = (gap_starts >> first).trailing_zeros() as usize;
    *awake &= u64::MAX << (first + length);
    let count = length.div_ceil(L::WORDS) * L::WORDS;
    let start = first.min(SIDE - count);
    start..start + count
}

/// One plane of every tile.
#[derive(Clone, Copy)]
pub struct TilePlanes<'a> {
    /// From the plane's first row in the first tile on.
    pub words: &'a [u64],
    pub words_per_tile: usize,
}

impl TilePlanes<'_> {
    /// Copies some rows of the middle tile of a block, with a halo, to the start of `to`.
    #[inline(always)]
    pub fn gather<L: Lanes>(
        self,
        lanes: L,
        block: &[TileId; 9],
        rows: Range<usize>,
        depth: usize,
        to: &mut [u64],
    ) {
        let [north, middle, south]: &[[TileId; 3]; 3] = bytemuck::cast_ref(block);
        let from_north = depth.saturating_sub(rows.start);
        let own = rows.start.saturating_sub(depth)..(rows.end + depth).min(SIDE);
        let own_count = own.end - own.start;
        if from_north > 0 {
            self.merge(lanes, north, SIDE - from_north, HALO, to);
        }
        self.merge(lanes, middle, own.start, own_count, &mut to[from_north..]);
        if rows.end + depth > SIDE {
            self.merge(lanes, south, 0, HALO, &mut to[from_north + own_count..]);
        }
    }

    /// Copies rows of the middle one of three tiles, with the halo from those beside it.
    /// It goes on to the end of a vector, and the next copy overwrites the excess.
    #[inline(always)]
    fn merge<L: Lanes>(
        self,
        lanes: L,
        &[west, own, east]: &[TileId; 3],
        first_row: usize,
        count: usize,
        to: &mut [u64],
    ) {
        let rows_of =
            |id: TileId| &self.words[id as usize * self.words_per_tile + first_row..][..SIDE];
        let west = rows_of(west);
        let own = rows_of(own);
        let east = rows_of(east);
        let to = &mut to[..SIDE];
        for vector in 0..SIDE / L::WORDS {
            let row = vector * L::WORDS;
            let west = lanes.shift_down(lanes.load(&west[row..]), SIDE as u32);
            let east = lanes.shift_up(lanes.load(&east[row..]), SIDE as u32);
            lanes.store(lanes.or(lanes.or(west, east), lanes.load(&own[row..])), &mut to[row..]);
            if row + L::WORDS >= count {
                break;
            }
        }
    }
}

/// How many more cells the rows that have been stored hold than those that they replaced.
#[derive(Default)]
pub struct Growth {
    /// A sum for each lane, so that adding to them takes one instruction.
    by_lane: [i64; LINE],
}

impl Growth {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, new: L::Vector, old: L::Vector) {
        let new: &[u64] = bytemuck::cast_slice(bytemuck::bytes_of(&new));
        let old: &[u64] = bytemuck::cast_slice(bytemuck::bytes_of(&old));
        for lane in 0..L::WORDS {
            self.by_lane[lane] +=
                i64::from(new[lane].count_ones()) - i64::from(old[lane].count_ones());
        }
    }

    pub fn total(&self) -> i64 {
        self.by_lane.iter().sum()
    }
}

/// Stores a stepped segment in its tile, without the halo, and returns where it differs from the
/// rows that were there. The cells of the first `counted_planes`, if any, are counted in `growth`.
#[inline(always)]
pub fn scatter<L: Lanes>(
    lanes: L,
    segment: Segment,
    column: &[ColumnPlane],
    tile: &mut [[u64; SIDE]],
    counted_planes: usize,
    growth: &mut Growth,
) -> TileCells {
    let mut changed_rows = 0;
    let mut changed_columns = lanes.splat(false);
    for vector in 0..segment.count / L::WORDS {
        let row = segment.first_row + vector * L::WORDS;
        let place = segment.place + vector * L::WORDS;
        let mut changes = lanes.splat(false);
        let mut new_cells = lanes.splat(false);
        let mut old_cells = lanes.splat(false);
        for (plane, (stepped, stored)) in column.iter().zip(&mut *tile).enumerate() {
            let new = lanes.and(lanes.load(&stepped[place..]), lanes.repeat(CELLS_MASK));
            let old = lanes.load(&stored[row..]);
            lanes.store(new, &mut stored[row..]);
            changes = lanes.or(changes, lanes.xor(new, old));
            if plane < counted_planes {
                new_cells = lanes.or(new_cells, new);
                old_cells = lanes.or(old_cells, old);
            }
        }
        if counted_planes > 0 {
            growth.add::<L>(new_cells, old_cells);
        }
        changed_rows |= lanes.nonzero_words(changes) << row;
        changed_columns = lanes.or(changed_columns, changes);
    }
    TileCells { rows: changed_rows, columns: lanes.any(changed_columns) }
}
