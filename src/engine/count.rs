//! `count`: the classic engine. The board is a fixed array, and a generation is two sweeps.
//!
//! First, each live cell adds 1 to each of its neighbours in a second array. Then each cell looks
//! at its own count, and the rule says whether it lives. In Life, a dead cell is born with 3
//! neighbours and a live one survives with 2 or 3:
//!
//! ```text
//!    cells          counts        next cells
//!  · · · · ·      0 0 0 0 0      · · · · ·
//!  · · · · ·      1 2 3 2 1      · · █ · ·
//!  · █ █ █ ·      1 1 2 1 1      · · █ · ·
//!  · · · · ·      1 2 3 2 1      · · █ · ·
//!  · · · · ·      0 0 0 0 0      · · · · ·
//! ```
//!
//! The arrays have a margin, so the cells at the edge need no special case. Between walls the
//! margin is dead. On a torus it holds a copy of the opposite edge.
//!
//! `count/array.rs` is the array, and `count/engine.rs` runs this step, and the rules that ask
//! for more than a count. `count/explain.rs` gives the counts to the viewer, which shows them.

mod array;
pub mod engine;
pub mod explain;

use super::classic::{ALIVE, CountingRule, DEAD};
use array::CellArray;

/// Advances `cells` by one generation. `counts` is room to work in.
fn step(cells: &mut CellArray, counts: &mut CellArray, rule: &CountingRule) {
    count_neighbours(cells, counts, rule);
    for cell in cells.places() {
        let lives = rule.lives(cells[cell] == ALIVE, counts[cell]);
        cells[cell] = if lives { ALIVE } else { DEAD };
    }
}

fn count_neighbours(cells: &CellArray, counts: &mut CellArray, rule: &CountingRule) {
    counts.clear();
    for cell in cells.places_with_margin() {
        if cells[cell] == ALIVE {
            for neighbour in rule.neighbours(cell) {
                counts[neighbour] += 1;
            }
        }
    }
}
