//! One pass over the awake rows: into the kernel with their halo, and back out.
//!
//! The awake rows of several tiles are stacked in the kernel's column, and stepped together:
//!
//! ```text
//! halo rows          spoilt by the end of the pass
//! tile 7, rows 3–10
//! halo rows
//! halo rows
//! tile 9, rows 0–55
//! halo rows
//! ```

use super::index::{AwakeTile, TileId, TileIndex};
use super::segment::{Growth, Segment, TilePlanes, scatter, take_rows};
use super::shape::{HALO, SIDE, row_mask};
use crate::engine::kernel::{COLUMN, ColumnPlane, Kernel, LINE, Lanes, VectorTask};
use crate::engine::setup::Setup;

/// Eight rows lie between a tile's segments.
const MAX_SEGMENTS: usize = 7;
/// The most rows of the column that a tile can need. Many short segments need the most, and
/// gathering asks for a tile's rows to spare.
const MAX_TILE_HEIGHT: usize = MAX_SEGMENTS * (LINE + 2 * HALO) + SIDE;

/// What a thread steps its tiles with.
#[derive(Clone)]
pub struct TileStepper {
    kernel: Kernel,
    /// Those that are stacked in the kernel's column.
    segments: Vec<Segment>,
}

impl TileStepper {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, segments: Vec::new() }
    }
}

/// What all the threads of a pass read.
#[derive(Clone, Copy)]
pub struct TilePass<'a> {
    pub setup: &'a Setup,
    pub index: &'a TileIndex,
    pub planes: usize,
    pub now: &'a [u64],
    pub first_generation: u64,
    /// The number of generations, and so the depth of the halo.
    pub depth: usize,
    /// How many planes to count the population of: none, unless it is being kept up to date.
    pub counted_planes: usize,
}

/// Some awake tiles, in order of id, and the part of the buffer that they are stepped into.
pub struct TileShare<'a> {
    pub tiles: &'a mut [AwakeTile],
    /// The tile that `next` starts with.
    pub first_id: TileId,
    pub next: &'a mut [u64],
}

impl TilePass<'_> {
    /// Steps the tiles with a thread for each stepper, and notes the changes beside each tile.
    /// Returns how many more cells the buffer holds than it did, if they are being counted.
    pub fn run(&self, share: TileShare, steppers: &mut [TileStepper]) -> i64 {
        if steppers.len() == 1 || share.tiles.len() < steppers.len() {
            let mut growth = 0;
            let task =
                ShareTask { pass: self, share, stepper: &mut steppers[0], growth: &mut growth };
            self.setup.isa.dispatch(task);
            return growth;
        }
        let early_tiles = share.tiles.len() * (steppers.len() / 2) / steppers.len();
        let (early, late) = share.split_at(early_tiles, self.planes);
        let (early_steppers, late_steppers) = steppers.split_at_mut(steppers.len() / 2);
        let (early_growth, late_growth) =
            rayon::join(|| self.run(early, early_steppers), || self.run(late, late_steppers));
        early_growth + late_growth
    }

    /// Kills those of a stepped segment's cells that lie off the grid.
    fn clip(&self, id: TileId, segment: Segment, column: &mut [ColumnPlane]) {
        let tile = self.index.rect(id);
        let grid = self.setup.topology.extent();
        for plane in column {
            let rows = &mut plane[segment.place..][..segment.count];
            for (y, row) in (tile.top + segment.first_row as i64..).zip(rows) {
                *row &= row_mask(tile, y, grid);
            }
        }
    }
}

impl TileShare<'_> {
    fn split_at(self, count: usize, planes: usize) -> (Self, Self) {
        let (early, late) = self.tiles.split_at_mut(count);
        let late_id = late[0].id;
        let early_words = (late_id - self.first_id) as usize * planes * SIDE;
        let (early_next, late_next) = self.next.split_at_mut(early_words);
        (
            TileShare { tiles: early, first_id: self.first_id, next: early_next },
            TileShare { tiles: late, first_id: late_id, next: late_next },
        )
    }
}

/// One thread's part of a pass.
struct ShareTask<'a> {
    pass: &'a TilePass<'a>,
    share: TileShare<'a>,
    stepper: &'a mut TileStepper,
    growth: &'a mut i64,
}

impl VectorTask for ShareTask<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        // Fetching and storing are most of a thin pattern's cost, and constants take most of the
        // loops out of both.
        let pass = *self.pass;
        match (pass.planes, pass.counted_planes) {
            (1, 0) => self.step_tiles(lanes, TilePass { planes: 1, counted_planes: 0, ..pass }),
            (1, _) if pass.depth == 1 => {
                self.step_tiles(lanes, TilePass { planes: 1, counted_planes: 1, depth: 1, ..pass });
            }
            _ => self.step_tiles(lanes, pass),
        }
    }
}

impl ShareTask<'_> {
    #[inline(always)]
    fn step_tiles<L: Lanes>(&mut self, lanes: L, pass: TilePass) {
        let generations = pass.first_generation..pass.first_generation + pass.depth as u64;
        let mut next_tile = 0;
        while next_tile < self.share.tiles.len() {
            let height = self.fill_column(lanes, pass, &mut next_tile);
            self.stepper.kernel.run(0..height.next_multiple_of(LINE), generations.clone());
            self.store_column(lanes, pass);
        }
    }

    /// Stacks the awake rows of as many tiles as are sure to fit, and returns their height.
    #[inline(always)]
    fn fill_column<L: Lanes>(&mut self, lanes: L, pass: TilePass, next_tile: &mut usize) -> usize {
        let TileStepper { kernel, segments } = &mut *self.stepper;
        let column = &mut kernel.planes_mut()[..pass.planes];
        segments.clear();
        let mut height = 0;
        while height + MAX_TILE_HEIGHT <= COLUMN
            && let Some(tile) = self.share.tiles.get(*next_tile)
        {
            let block = &pass.index.tile(tile.id).block;
            let mut awake = tile.rows;
            while awake != 0 {
                let rows = take_rows::<L>(&mut awake);
                for (plane, to) in column.iter_mut().enumerate() {
                    let words = &pass.now[plane * SIDE..];
                    let planes = TilePlanes { words, words_per_tile: pass.planes * SIDE };
                    planes.gather(lanes, block, rows.clone(), pass.depth, &mut to[height..]);
                }
                let count = rows.end - rows.start;
                let place = height + pass.depth;
                segments.push(Segment { tile: *next_tile, first_row: rows.start, count, place });
                height += count + 2 * pass.depth;
            }
            *next_tile += 1;
        }
        height
    }

    /// Copies the stepped segments to their tiles, and notes what that changes.
    #[inline(always)]
    fn store_column<L: Lanes>(&mut self, lanes: L, pass: TilePass) {
        let TileStepper { kernel, segments } = &mut *self.stepper;
        let TileShare { tiles, first_id, next } = &mut self.share;
        let column = &mut kernel.planes_mut()[..pass.planes];
        let next = next.as_chunks_mut::<SIDE>().0;
        let mut growth = Growth::default();
        for &segment in segments.iter() {
            let tile = &mut tiles[segment.tile];
            if pass.index.tile(tile.id).is_on_rim {
                pass.clip(tile.id, segment, column);
            }
            let stored = &mut next[(tile.id - *first_id) as usize * pass.planes..][..pass.planes];
            let changes = scatter(lanes, segment, column, stored, pass.counted_planes, &mut growth);
            tile.changes.rows |= changes.rows;
            tile.changes.columns |= changes.columns;
        }
        *self.growth += growth.total();
    }
}
