//! One pass over the awake tiles: into the kernel with their halos, and back out.

use std::ops::Range;

use super::atlas::{Atlas, Compass, TileId};
use super::{CELLS_MASK, HALO, SIDE};
use crate::engine::Setting;
use crate::engine::kernel::{COLUMN, Kernel, LINE, lines, lines_mut};
use crate::model::geometry::{Rect, bit_range};

const HALOED: usize = SIDE + 2 * HALO;
const TILE_LINES: usize = SIDE / LINE;

pub struct Pass<'a> {
    pub setting: &'a Setting,
    pub atlas: &'a Atlas,
    pub now: &'a [u64],
    pub generations: Range<u64>,
}

impl Pass<'_> {
    /// Steps the tiles of `work` into `next`, which starts at tile `first`, with a thread for
    /// each kernel. Notes beside each tile which of its block the change reaches.
    pub fn run(&self, work: &mut [(TileId, Compass)], first: TileId, next: &mut [u64], kernels: &mut [Kernel]) {
        if kernels.len() == 1 || work.len() < kernels.len() {
            return self.setting.isa.vectorize(
                #[inline(always)]
                || {
                    for batch in work.chunks_mut(COLUMN / HALOED) {
                        self.step(batch, first, next, &mut kernels[0]);
                    }
                },
            );
        }
        let (early, late) = work.split_at_mut(work.len() * (kernels.len() / 2) / kernels.len());
        let middle = late[0].0;
        let (before, after) = next.split_at_mut((middle - first) as usize * SIDE * self.setting.rule.planes());
        let (ours, theirs) = kernels.split_at_mut(kernels.len() / 2);
        rayon::join(|| self.run(early, first, before, ours), || self.run(late, middle, after, theirs));
    }

    #[inline(always)]
    fn step(&self, batch: &mut [(TileId, Compass)], first: TileId, next: &mut [u64], kernel: &mut Kernel) {
        let planes = self.setting.rule.planes();
        let now = self.now.as_chunks::<SIDE>().0;
        for plane in 0..planes {
            for (&(id, _), haloed) in batch.iter().zip(kernel.column(plane).as_chunks_mut().0) {
                let mut block = [&now[0]; 9];
                for (rows, &id) in block.iter_mut().zip(&self.atlas.tile(id).block) {
                    *rows = &now[id as usize * planes + plane];
                }
                gather(block, haloed);
            }
        }
        kernel.run(0..batch.len() * HALOED, self.generations.clone());
        let next = next.as_chunks_mut::<SIDE>().0;
        for plane in 0..planes {
            for ((id, reach), haloed) in batch.iter_mut().zip(kernel.column(plane).as_chunks_mut().0) {
                if self.atlas.tile(*id).on_rim {
                    clip(haloed, self.atlas.rect(*id), self.setting.topology.extent());
                }
                *reach = *reach | scatter(haloed, &mut next[(*id - first) as usize * planes + plane]);
            }
        }
    }
}

#[inline(always)]
fn gather(block: [&[u64; SIDE]; 9], haloed: &mut [u64; HALOED]) {
    for (line, to) in lines_mut(haloed).iter_mut().enumerate() {
        let (west, line) = match line {
            0 => (0, TILE_LINES - 1),
            1..=TILE_LINES => (3, line - 1),
            _ => (6, 0),
        };
        let (own, east) = (lines(block[west + 1])[line], lines(block[west + 2])[line]);
        let mut merged = lines(block[west])[line];
        for row in 0..LINE {
            merged[row] = merged[row] >> SIDE | own[row] | east[row] << SIDE;
        }
        *to = merged;
    }
}

/// Stores a tile, and returns the reach of what differs from the old contents.
#[inline(always)]
fn scatter(haloed: &[u64; HALOED], tile: &mut [u64; SIDE]) -> Compass {
    let mut changes = [0; SIDE];
    for row in 0..SIDE {
        let cells = haloed[HALO + row] & CELLS_MASK;
        changes[row] = cells ^ tile[row];
        tile[row] = cells;
    }
    reach_of(&changes)
}

/// The tiles of the block whose cells or halo hold any of these bits.
#[inline(always)]
pub fn reach_of(rows: &[u64; SIDE]) -> Compass {
    const WEST: u64 = ((1 << HALO) - 1) << HALO;
    const EAST: u64 = WEST << (SIDE - HALO);
    let mut reach = 0;
    for (band, rows) in [&rows[..HALO], &rows[..], &rows[SIDE - HALO..]].into_iter().enumerate() {
        let mut columns = 0;
        for row in rows {
            columns |= row;
        }
        let sides = u16::from(columns & WEST != 0) | u16::from(columns != 0) << 1 | u16::from(columns & EAST != 0) << 2;
        reach |= sides << (3 * band);
    }
    Compass(reach)
}

/// Kills the cells of a tile that lie off the grid.
fn clip(haloed: &mut [u64; HALOED], tile: Rect, grid: Rect) {
    for (row, y) in haloed[HALO..][..SIDE].iter_mut().zip(tile.top..) {
        *row &= row_mask(tile, y, grid);
    }
}

/// The bits of a tile's row `y` that lie within a rectangle.
#[inline]
pub fn row_mask(tile: Rect, y: i64, within: Rect) -> u64 {
    let bit = |x: i64| i128::from(x) - i128::from(tile.left) + HALO as i128;
    let has_row = (within.top..=within.bottom).contains(&y);
    if has_row { bit_range(bit(within.left), bit(within.right)) } else { 0 }
}
