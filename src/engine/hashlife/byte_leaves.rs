//! Leaves of 2×2 cells, a byte each. Under a table rule each cell costs a walk down a tree, so it
//! pays to remember the results of the smallest squares.

use super::region::Region;
use crate::engine::flat_tree::FlatTree;
use crate::model::cells::arena::Plane;

pub const SIDE: usize = 2;

/// The states of a leaf, by row and column. They are the low half of its one word.
type States = [[u8; SIDE]; SIDE];

fn states_of(leaf: u64) -> States {
    bytemuck::cast((leaf as u32).to_le_bytes())
}

fn leaf_of(states: States) -> u64 {
    u32::from_le_bytes(bytemuck::cast(states)).into()
}

/// `squares` has four leaves for each leaf of `middles`. They go one generation on, or none.
pub fn step(tree: &FlatTree, squares: &[u64], generations: u64, middles: &mut [u64]) {
    for (leaves, middle) in squares.as_chunks::<4>().0.iter().zip(middles) {
        let [nw, ne, sw, se] = leaves.map(states_of);
        let half_rows = [nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]];
        let square = half_rows.as_flattened();
        let next_row =
            |row: usize| tree.next_states::<{ 2 * SIDE }, SIDE>(&square[row * 2 * SIDE..]);
        *middle = if generations == 0 {
            leaf_of([[nw[1][1], ne[1][0]], [sw[0][1], se[0][0]]])
        } else {
            leaf_of([next_row(0), next_row(1)])
        };
    }
}

/// A part of a pattern's leaf, as a leaf.
pub fn pack(planes: &[Plane], part: Region) -> u64 {
    let mut leaf = States::default();
    for (plane, rows) in planes.iter().enumerate() {
        for (states, bits) in leaf.iter_mut().zip(&rows[part.y..]) {
            for (column, state) in states.iter_mut().enumerate() {
                *state |= ((bits >> (part.x + column) & 1) as u8) << plane;
            }
        }
    }
    leaf_of(leaf)
}

/// The reverse, for as many planes as there is room for.
pub fn unpack(leaf: u64, part: Region, planes: &mut [Plane]) {
    for (plane, rows) in planes.iter_mut().enumerate() {
        for (states, bits) in states_of(leaf).iter().zip(&mut rows[part.y..]) {
            for (column, state) in states.iter().enumerate() {
                *bits |= u32::from(state >> plane & 1) << (part.x + column);
            }
        }
    }
}
