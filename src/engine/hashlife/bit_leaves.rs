//! Leaves of 16×16 or 8×8 cells in bit planes, which the vector kernel steps.
//!
//! The squares of four leaves lie side by side in the kernel's column, in bands. Each spoils its
//! neighbours' rims, but no further than its own rim is spoilt anyway.

use std::ops::Range;

use super::region::Region;
use crate::engine::kernel::Kernel;
use crate::model::cells::arena::Plane;

/// The cells in a row of the kernel's column.
const COLUMN_WIDTH: usize = u64::BITS as usize;

/// The cells of one row of a leaf, the leftmost lowest. A leaf is as high as it is wide.
pub trait LeafRow: bytemuck::Pod + Into<u64> {
    const SIDE: usize = 8 * size_of::<Self>();

    fn from_lowest_bits(bits: u64) -> Self;
}

impl LeafRow for u8 {
    fn from_lowest_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl LeafRow for u16 {
    fn from_lowest_bits(bits: u64) -> Self {
        bits as Self
    }
}

/// `squares` has the words of four leaves for each leaf of `middles`.
#[inline(always)]
pub fn step<Row: LeafRow>(
    kernel: &mut Kernel,
    squares: &[u64],
    generations: Range<u64>,
    middles: &mut [u64],
) {
    let planes = kernel.planes_mut().len();
    let leaf_rows = planes * Row::SIDE;
    let squares: &[Row] = bytemuck::cast_slice(squares);
    let middles: &mut [Row] = bytemuck::cast_slice_mut(middles);
    let last_square = Region::in_column::<Row>(middles.len() / leaf_rows - 1);
    let height = last_square.y + last_square.side;

    for (plane, column) in kernel.planes_mut().iter_mut().enumerate() {
        column[..height].fill(0);
        for (index, leaves) in squares.chunks_exact(4 * leaf_rows).enumerate() {
            for (corner, place) in Region::in_column::<Row>(index).quadrants().iter().enumerate() {
                let rows = &leaves[corner * leaf_rows + plane * Row::SIDE..][..Row::SIDE];
                for (word, &row) in column[place.y..][..Row::SIDE].iter_mut().zip(rows) {
                    *word |= row.into() << place.x;
                }
            }
        }
    }
    kernel.run(0..height, generations);
    for (plane, column) in kernel.planes_mut().iter().enumerate() {
        for (index, leaf) in middles.chunks_exact_mut(leaf_rows).enumerate() {
            let place = Region::in_column::<Row>(index).middle();
            let rows = &mut leaf[plane * Row::SIDE..][..Row::SIDE];
            for (row, word) in rows.iter_mut().zip(&column[place.y..][..Row::SIDE]) {
                *row = Row::from_lowest_bits(word >> place.x);
            }
        }
    }
}

impl Region {
    /// Where a square of four leaves lies in the kernel's column.
    #[inline(always)]
    fn in_column<Row: LeafRow>(index: usize) -> Self {
        let side = 2 * Row::SIDE;
        let in_a_band = COLUMN_WIDTH / side;
        Self { x: index % in_a_band * side, y: index / in_a_band * side, side }
    }
}

/// Copies a part of a pattern's leaf into the words of an empty leaf, which may have more planes.
pub fn pack<Row: LeafRow>(planes: &[Plane], part: Region, leaf: &mut [u64]) {
    let leaf: &mut [Row] = bytemuck::cast_slice_mut(leaf);
    for (rows, plane) in leaf.chunks_exact_mut(Row::SIDE).zip(planes) {
        for (row, &bits) in rows.iter_mut().zip(&plane[part.y..]) {
            *row = Row::from_lowest_bits((bits >> part.x).into());
        }
    }
}

/// The reverse, for as many planes as there is room for.
pub fn unpack<Row: LeafRow>(leaf: &[u64], part: Region, planes: &mut [Plane]) {
    let leaf: &[Row] = bytemuck::cast_slice(leaf);
    for (rows, plane) in leaf.chunks_exact(Row::SIDE).zip(planes) {
        for (&row, bits) in rows.iter().zip(&mut plane[part.y..]) {
            *bits |= (row.into() as u32) << part.x;
        }
    }
}
