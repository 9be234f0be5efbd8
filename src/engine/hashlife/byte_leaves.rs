//! Leaves of 4×4 cells, a byte each. Under a table rule each cell costs a walk down a tree, so it
//! pays to remember the results of much smaller squares.

use std::ops::Range;

use super::region::Region;
use crate::engine::flat_tree::FlatTree;
use crate::model::cells::arena::Plane;
use crate::rule::DecisionTree;

pub const SIDE: usize = 4;

/// The states of a leaf, by row and column.
type SmallLeaf = [[u8; SIDE]; SIDE];
/// The states of four leaves.
type Square = [[u8; 2 * SIDE]; 2 * SIDE];

/// The base case of table rules.
#[derive(Clone)]
pub struct ByteLeaves {
    tree: FlatTree,
}

impl ByteLeaves {
    pub fn new(tree: &DecisionTree) -> Self {
        Self { tree: FlatTree::new(tree) }
    }

    /// The next generation of the middle `COUNT`×`COUNT` cells.
    #[inline(always)]
    fn step_middle<const COUNT: usize>(&self, square: &Square) -> Square {
        let first = SIDE - COUNT / 2;
        let mut next = Square::default();
        for (above, row) in (first - 1..).zip(&mut next[first..first + COUNT]) {
            let north_west = &square.as_flattened()[above * 2 * SIDE + first - 1..];
            let states = self.tree.next_states::<{ 2 * SIDE }, COUNT>(north_west);
            row[first..first + COUNT].copy_from_slice(&states);
        }
        next
    }

    /// `squares` has the words of four leaves for each leaf of `middles`.
    pub fn step(&self, squares: &[u64], generations: Range<u64>, middles: &mut [u64]) {
        let squares: &[[SmallLeaf; 4]] = bytemuck::cast_slice(squares);
        let middles: &mut [SmallLeaf] = bytemuck::cast_slice_mut(middles);
        for (leaves, middle) in squares.iter().zip(middles) {
            *middle = self.step_square(leaves, generations.end - generations.start);
        }
    }

    #[inline(always)]
    fn step_square(&self, leaves: &[SmallLeaf; 4], generations: u64) -> SmallLeaf {
        let mut square = Square::default();
        for (index, leaf) in leaves.iter().enumerate() {
            for (row, states) in leaf.iter().enumerate() {
                square[index / 2 * SIDE + row][index % 2 * SIDE..][..SIDE].copy_from_slice(states);
            }
        }
        if generations == 2 {
            square = self.step_middle::<{ SIDE + 2 }>(&square);
        }
        if generations >= 1 {
            square = self.step_middle::<SIDE>(&square);
        }
        let mut middle = SmallLeaf::default();
        for (row, states) in middle.iter_mut().enumerate() {
            states.copy_from_slice(&square[SIDE / 2 + row][SIDE / 2..][..SIDE]);
        }
        middle
    }
}

/// Copies a part of a pattern's leaf into the words of an empty leaf.
pub fn pack(planes: &[Plane], part: Region, leaf: &mut [u64]) {
    let leaf: &mut [[u8; SIDE]] = bytemuck::cast_slice_mut(leaf);
    for (plane, rows) in planes.iter().enumerate() {
        for (states, bits) in leaf.iter_mut().zip(&rows[part.y..]) {
            for (column, state) in states.iter_mut().enumerate() {
                *state |= ((bits >> (part.x + column) & 1) as u8) << plane;
            }
        }
    }
}

/// The reverse, for as many planes as there is room for.
pub fn unpack(leaf: &[u64], part: Region, planes: &mut [Plane]) {
    let leaf: &[[u8; SIDE]] = bytemuck::cast_slice(leaf);
    for (plane, rows) in planes.iter_mut().enumerate() {
        for (states, bits) in leaf.iter().zip(&mut rows[part.y..]) {
            for (column, state) in states.iter().enumerate() {
                *bits |= u32::from(state >> plane & 1) << (part.x + column);
            }
        }
    }
}
