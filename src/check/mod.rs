//! Holds the boards that someone's own Life program has printed against the rule.
//!
//! [`check`] takes each [`Board`](board::Board) of a recording to a `checker`, which keeps only the
//! last. That runs a `trial` for each grid, and tries the usual `bugs`, all side by side:
//!
//! - a trial gathers `evidence`: what became of each block of 3×3 cells. The first board whose
//!   evidence is against the rule is its `difference`. Later ones show whether another rule fits;
//! - where boards are `cut` to their cells, a trial must also find how they lie over each other.

mod board;
mod bugs;
mod checker;
mod cut;
mod difference;
mod evidence;
#[cfg(test)]
mod tests;
mod trial;

use std::io::Read;
use std::ops::ControlFlow;

use anyhow::{Result, bail};

use crate::format::{RecordedBoard, Recording};
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::rule::LifeLike;
pub use board::Board;
use checker::Checker;
pub use difference::{Difference, WrongCell};
pub use trial::GridKind;

/// What the user has said of a recording.
#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// It has two states. Without one, the boards' lattice decides.
    pub rule: Option<LifeLike>,
    /// Without one, all are tried.
    pub grid: Option<GridKind>,
    pub live_symbols: Option<&'a str>,
}

/// What the boards are held against.
struct Request {
    rule: LifeLike,
    grid: Option<GridKind>,
}

impl Request {
    fn allows(&self, grid: GridKind) -> bool {
        self.grid.is_none_or(|asked| asked == grid)
    }
}

/// A mistake that a program may have made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// It has other edges than the user has named.
    OtherGrid,
    OtherRule(LifeLike),
    /// It follows this rule, as a program does whose cells count as their own neighbours.
    CountsItself(LifeLike),
    InPlace,
    FrozenBorder,
}

/// A bug under which every board follows, and the grid on which they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub bug: Bug,
    pub grid: GridKind,
}

/// What a check has found.
pub struct Verdict {
    /// How many were read.
    pub boards: usize,
    pub rule: LifeLike,
    pub grid: GridKind,
    /// That of the last board.
    pub size: Size,
    /// The other grids that were tried, and on which all boards follow too.
    pub other_grids: Vec<GridKind>,
    pub difference: Option<Difference>,
    pub explanation: Option<Explanation>,
    pub warnings: Vec<String>,
}

/// Reads a recording until the verdict is known. `on_board` is told how many boards have been
/// read, and may end the check early.
pub fn check(
    input: impl Read,
    options: CheckOptions,
    mut on_board: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<Verdict> {
    let is_hex = options.rule.is_some_and(|rule| rule.lattice() == Lattice::Hex);
    let mut recording = Recording::new(input, options.live_symbols, is_hex)?;
    let lattice = if recording.is_staggered() { Lattice::Hex } else { Lattice::Square };
    let rule = options.rule.unwrap_or(LifeLike::default_for(lattice));
    if lattice == Lattice::Hex && rule.lattice() != Lattice::Hex {
        bail!("its rows are offset as those of hex tiles are, but {rule} is no hex rule");
    }
    let Some(first) = recording.next_board()? else { bail!("it has no boards") };
    check_is_even(&first)?;
    let request = Request { rule, grid: options.grid };
    let mut checker = Checker::new(request, Board::of(&first))?;
    let mut warnings = Vec::new();
    match add_boards(&mut recording, &mut checker, &mut on_board) {
        Ok(None) => {}
        Ok(Some(line)) => {
            warnings.push(format!("line {line}: the last board is cut short, and is left out"))
        }
        Err(error) if checker.has_difference() => {
            warnings.push(format!("{error}; the rest is not read"))
        }
        Err(error) => return Err(error),
    }
    if checker.boards() == 1 {
        bail!(
            "it has only one whole board, which proves nothing; print at least two, with a blank \
             line or a heading between them"
        );
    }
    Ok(checker.into_verdict(recording.warnings().chain(warnings).collect()))
}

/// Returns the line of a last board that is cut short.
fn add_boards(
    recording: &mut Recording,
    checker: &mut Checker,
    on_board: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<Option<usize>> {
    let mut next = recording.next_board()?;
    while let Some(recorded) = next.take() {
        let board = Board::of(&recorded);
        if recorded.uneven_line.is_some() || checker.may_be_cut_short(&board, recorded.ends_mid_row)
        {
            next = recording.next_board()?;
            if next.is_none() && checker.may_be_cut_short(&board, true) {
                return Ok(Some(recorded.line));
            }
        }
        check_is_even(&recorded)?;
        checker.add(board, recorded.line)?;
        if checker.has_seen_enough() || on_board(checker.boards()).is_break() {
            break;
        }
        if next.is_none() {
            next = recording.next_board()?;
        }
    }
    Ok(None)
}

fn check_is_even(board: &RecordedBoard) -> Result<()> {
    match board.uneven_line {
        Some(line) => {
            bail!("line {line}: this row is not as wide as the one on line {}", board.line)
        }
        None => Ok(()),
    }
}
