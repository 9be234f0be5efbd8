//! One pass over the awake tiles: into the kernel with their halos, and back out.

use std::ops::Range;

use super::atlas::{Atlas, Compass, TileId};
use super::{CELLS_MASK, HALO, SIDE};
use crate::engine::Setting;
use crate::engine::kernel::{COLUMN, Job, Kernel, Lanes};
use crate::model::geometry::{Rect, bit_range};

const HALOED: usize = SIDE + 2 * HALO;

pub struct Pass<'a> {
    pub setting: &'a Setting,
    pub atlas: &'a Atlas,
    pub now: &'a [u64],
    pub generations: Range<u64>,
}

impl Pass<'_> {
    /// Steps the tiles of `work` into `next`, which starts at tile `first`, with a thread for
    /// each kernel. Notes beside each tile which of its block the change reaches.
    pub fn run(
        &self,
        work: &mut [(TileId, Compass)],
        first: TileId,
        next: &mut [u64],
        kernels: &mut [Kernel],
    ) {
        if kernels.len() == 1 || work.len() < kernels.len() {
            return self.setting.isa.dispatch(Share {
                pass: self,
                work,
                first,
                next,
                kernel: &mut kernels[0],
            });
        }
        let (early, late) = work.split_at_mut(work.len() * (kernels.len() / 2) / kernels.len());
        let middle = late[0].0;
        let (before, after) =
            next.split_at_mut((middle - first) as usize * SIDE * self.setting.rule.planes());
        let (ours, theirs) = kernels.split_at_mut(kernels.len() / 2);
        rayon::join(
            || self.run(early, first, before, ours),
            || self.run(late, middle, after, theirs),
        );
    }

    #[inline(always)]
    fn step<L: Lanes>(
        &self,
        lanes: L,
        batch: &mut [(TileId, Compass)],
        first: TileId,
        next: &mut [u64],
        kernel: &mut Kernel,
    ) {
        let planes = self.setting.rule.planes();
        let now = self.now.as_chunks::<SIDE>().0;
        for plane in 0..planes {
            for (&(id, _), haloed) in batch.iter().zip(kernel.column(plane).as_chunks_mut().0) {
                let mut block = [&now[0]; 9];
                for (rows, &id) in block.iter_mut().zip(&self.atlas.tile(id).block) {
                    *rows = &now[id as usize * planes + plane];
                }
                gather(lanes, block, haloed);
            }
        }
        kernel.run(0..batch.len() * HALOED, self.generations.clone());
        let next = next.as_chunks_mut::<SIDE>().0;
        for plane in 0..planes {
            for ((id, reach), haloed) in
                batch.iter_mut().zip(kernel.column(plane).as_chunks_mut().0)
            {
                if self.atlas.tile(*id).on_rim {
                    clip(haloed, self.atlas.rect(*id), self.setting.topology.extent());
                }
                *reach = *reach
                    | scatter(lanes, haloed, &mut next[(*id - first) as usize * planes + plane]);
            }
        }
    }
}

/// One thread's part of a pass.
struct Share<'a> {
    pass: &'a Pass<'a>,
    work: &'a mut [(TileId, Compass)],
    first: TileId,
    next: &'a mut [u64],
    kernel: &'a mut Kernel,
}

impl Job for Share<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        for batch in self.work.chunks_mut(COLUMN / HALOED) {
            self.pass.step(lanes, batch, self.first, self.next, self.kernel);
        }
    }
}

#[inline(always)]
fn gather<L: Lanes>(lanes: L, block: [&[u64; SIDE]; 9], haloed: &mut [u64; HALOED]) {
    let (north, rest) = haloed.split_at_mut(HALO);
    let (middle, south) = rest.split_at_mut(SIDE);
    merge(lanes, &block[..3], SIDE - HALO, north);
    merge(lanes, &block[3..6], 0, middle);
    merge(lanes, &block[6..], 0, south);
}

/// Rows of the middle one of three tiles, with the halo on either side.
#[inline(always)]
fn merge<L: Lanes>(lanes: L, tiles: &[&[u64; SIDE]], first_row: usize, to: &mut [u64]) {
    for (index, to) in to.chunks_exact_mut(L::WORDS).enumerate() {
        let row = first_row + index * L::WORDS;
        let west = lanes.shift_down(lanes.load(&tiles[0][row..]), SIDE as u32);
        let east = lanes.shift_up(lanes.load(&tiles[2][row..]), SIDE as u32);
        lanes.store(lanes.or(lanes.or(west, east), lanes.load(&tiles[1][row..])), to);
    }
}

/// Stores a tile, and returns the reach of what differs from the old contents.
#[inline(always)]
fn scatter<L: Lanes>(lanes: L, haloed: &[u64; HALOED], tile: &mut [u64; SIDE]) -> Compass {
    let [mut top, mut all, mut bottom] = [lanes.splat(false); 3];
    for row in (0..SIDE / L::WORDS).map(|vector| vector * L::WORDS) {
        let cells = lanes.and(lanes.load(&haloed[HALO + row..]), lanes.repeat(CELLS_MASK));
        let changes = lanes.xor(cells, lanes.load(&tile[row..]));
        lanes.store(cells, &mut tile[row..]);
        all = lanes.or(all, changes);
        if row < HALO {
            top = all;
        } else if row >= SIDE - HALO {
            bottom = lanes.or(bottom, changes);
        }
    }
    reach([lanes.any(top), lanes.any(all), lanes.any(bottom)])
}

/// The tiles of the block whose cells or halo hold any of these bits.
pub fn reach_of(rows: &[u64; SIDE]) -> Compass {
    let columns = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
    reach([&rows[..HALO], rows, &rows[SIDE - HALO..]].map(columns))
}

/// The same, from the columns that have bits in the top halo's depth, anywhere, and at the bottom.
#[inline(always)]
fn reach(bands: [u64; 3]) -> Compass {
    const WEST: u64 = ((1 << HALO) - 1) << HALO;
    const EAST: u64 = WEST << (SIDE - HALO);
    let sides = |columns: u64| {
        u16::from(columns & WEST != 0)
            | u16::from(columns != 0) << 1
            | u16::from(columns & EAST != 0) << 2
    };
    Compass(sides(bands[0]) | sides(bands[1]) << 3 | sides(bands[2]) << 6)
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
