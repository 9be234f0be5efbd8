//! Holds the boards that someone's own Life program has printed against the rule.
//!
//! [`check`] gives a `recording` to a `judge`, which reads it in whichever way makes the program
//! right. It takes each [`Board`] of a run to a `checker`, which keeps only the last. That runs a
//! `trial` for each grid, and tries the usual `bugs`, all side by side:
//!
//! - a trial gathers `evidence`: what became of each block of 3×3 cells. The first board whose
//!   evidence is against the rule is its `difference`. Later ones show whether another rule fits;
//! - where boards are `cut` to their cells, a trial must also find how they lie over each other.
//!
//! Before a difference is blamed on the program, `misreading` asks whether it is ours.

mod board;
mod bugs;
mod checker;
mod cut;
mod difference;
mod evidence;
mod height;
mod judge;
mod misreading;
mod recording;
#[cfg(test)]
mod tests;
mod trial;
mod verdict;

use std::io::Read;
use std::ops::ControlFlow;

pub use board::Board;
pub use difference::{Difference, WrongCell};
use judge::Judge;
pub use trial::GridKind;
pub use verdict::{Bug, CheckOptions, Explanation, FirstBoard, Unjudged, Verdict};

/// Reads a recording until the verdict is known. `on_board` is told how many boards have been
/// read, and may end the check early.
pub fn check(
    input: impl Read,
    options: CheckOptions,
    mut on_board: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<Verdict, Box<Unjudged>> {
    let judge =
        Judge::new(input, options).map_err(|cause| Unjudged { cause, first_board: None })?;
    let first_board = Some(judge.first_board());
    Ok(judge.verdict(&mut on_board).map_err(|cause| Unjudged { cause, first_board })?)
}
