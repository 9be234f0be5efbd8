//! Leaves of 32×32 cells in bit planes, as patterns have them. The vector kernel steps four of
//! them faster than smaller nodes could be looked up.
//!
//! Several such squares are stacked in the kernel's column. With only one, each generation would
//! wait for the last one's rows to reach the cache.

use std::ops::Range;

use super::store::{Access, MAX_LEAF_WORDS};
use crate::engine::kernel::{COLUMN, Isa, Kernel, LINE};
use crate::model::cells::arena::{LEAF_SIDE, NodeId, Plane};

const HALF_LEAF: usize = LEAF_SIDE / 2;
/// The squares that fit in the column.
const STACK: usize = COLUMN / (2 * LEAF_SIDE);
/// The halo above and below each middle is cut back after every so many generations.
const STAGE: usize = LINE;

/// The base case of the rules that the kernel has code for.
#[derive(Clone)]
pub struct BitLeaves {
    kernel: Kernel,
    isa: Isa,
}

impl BitLeaves {
    pub fn new(kernel: Kernel, isa: Isa) -> Self {
        Self { kernel, isa }
    }

    /// `squares` has the words of four leaves for each leaf of `middles`.
    pub fn step(&mut self, squares: &[u64], generations: Range<u64>, middles: &mut [u64]) {
        let planes = self.kernel.planes_mut().len();
        let squares: &[Plane] = bytemuck::cast_slice(squares);
        let middles: &mut [Plane] = bytemuck::cast_slice_mut(middles);
        let stacks = squares.chunks(STACK * 4 * planes).zip(middles.chunks_mut(STACK * planes));
        self.isa.vectorize(
            #[inline(always)]
            || {
                for (squares, middles) in stacks {
                    let count = middles.len() / planes;
                    if generations.end - generations.start > STAGE as u64 {
                        let late = generations.end - STAGE as u64;
                        self.fill_column::<HALF_LEAF>(squares);
                        self.kernel.run(0..count * height(HALF_LEAF), generations.start..late);
                        self.cut_halos(count);
                        self.kernel.run(0..count * height(STAGE), late..generations.end);
                    } else {
                        self.fill_column::<STAGE>(squares);
                        self.kernel.run(0..count * height(STAGE), generations.clone());
                    }
                    self.copy_middles(middles);
                }
            },
        );
    }

    /// Stacks the middle rows of each square, with a halo of so many rows.
    #[inline(always)]
    fn fill_column<const HALO: usize>(&mut self, squares: &[Plane]) {
        let columns = self.kernel.planes_mut();
        let planes = columns.len();
        let half_height = height(HALO) / 2;
        for (index, square) in squares.chunks_exact(4 * planes).enumerate() {
            for (plane, column) in columns.iter_mut().enumerate() {
                let rows = &mut column[index * height(HALO)..][..height(HALO)];
                let (north, south) = rows.split_at_mut(half_height);
                let leaf = |corner: usize| &square[corner * planes + plane];
                let skipped = LEAF_SIDE - half_height;
                join_rows(&leaf(0)[skipped..], &leaf(1)[skipped..], north);
                join_rows(leaf(2), leaf(3), south);
            }
        }
    }

    /// From halos of half a leaf to those of the last stage.
    #[inline(always)]
    fn cut_halos(&mut self, count: usize) {
        for column in self.kernel.planes_mut() {
            for index in 0..count {
                let first = index * height(HALF_LEAF) + HALF_LEAF - STAGE;
                column.copy_within(first..first + height(STAGE), index * height(STAGE));
            }
        }
    }

    #[inline(always)]
    fn copy_middles(&mut self, middles: &mut [Plane]) {
        let columns = self.kernel.planes_mut();
        for (index, leaf) in middles.chunks_exact_mut(columns.len()).enumerate() {
            for (rows, column) in leaf.iter_mut().zip(&*columns) {
                let middle = &column[index * height(STAGE) + STAGE..][..LEAF_SIDE];
                *rows = std::array::from_fn(|row| (middle[row] >> HALF_LEAF) as u32);
            }
        }
    }
}

/// Of a middle with a halo above and below.
const fn height(halo: usize) -> usize {
    LEAF_SIDE + 2 * halo
}

#[inline(always)]
fn join_rows(west: &[u32], east: &[u32], rows: &mut [u64]) {
    for ((row, &west), &east) in rows.iter_mut().zip(west).zip(east) {
        *row = u64::from(west) | u64::from(east) << LEAF_SIDE;
    }
}

/// The pattern may have fewer planes than the rule.
pub fn import(store: &mut Access, planes: &[Plane]) -> NodeId {
    let words = &mut [0; MAX_LEAF_WORDS][..store.leaves().words_each()];
    let copies: &mut [Plane] = bytemuck::cast_slice_mut(words);
    for (copy, plane) in copies.iter_mut().zip(planes) {
        *copy = *plane;
    }
    store.add_leaf(words)
}
