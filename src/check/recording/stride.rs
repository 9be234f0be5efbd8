//! Cells that take several characters, as programs draw them to look square.
//!
//! Where a blank is dead, nothing but the places of the live cells shows that `* * *` is three of
//! them. Over a few generations, no real pattern keeps to every second column.

use super::style::{Part, Row, rows_of};

/// No program draws a wider cell.
const MAX_STRIDE: usize = 4;

/// How many characters a cell takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellStride {
    /// Every so many from `offset` show the cells. The others are spaces, as in `* * *`, or repeat
    /// them, as in `██..██`.
    Every { stride: usize, offset: usize },
    /// Hex tiles on one colour of a chessboard, without any symbol for the dead ones.
    Chessboard,
}

/// Live characters side by side.
struct LiveRun {
    start: usize,
    length: usize,
}

fn live_runs(row: &Row) -> impl Iterator<Item = LiveRun> {
    let mut end = 0;
    row.cells.chunk_by(|left, right| left == right).filter_map(move |run| {
        end += run.len();
        run[0].then_some(LiveRun { start: end - run.len(), length: run.len() })
    })
}

/// The colour of a chessboard on which each live character of some rows lies.
pub fn chessboard_colours<'r>(rows: impl Iterator<Item = &'r Row>) -> impl Iterator<Item = usize> {
    rows.enumerate().flat_map(|(y, row)| {
        let live = row.cells.iter().enumerate().filter(|(_, is_live)| **is_live);
        live.map(move |(x, _)| (x + y) % 2)
    })
}

impl CellStride {
    pub const ONE: Self = Self::Every { stride: 1, offset: 0 };

    pub fn of(parts: &[Part], has_blank_cells: bool, is_hex: bool) -> Self {
        let runs: Vec<LiveRun> = rows_of(parts).flat_map(live_runs).collect();
        let Some(first) = runs.first() else { return Self::ONE };
        let is_spaced = has_blank_cells && runs.iter().all(|run| run.length == 1);
        let mut boards = parts.split(|part| !matches!(part, Part::Row(_)));
        let has_one_colour = |board| chessboard_colours(rows_of(board)).is_sorted_by(|a, b| a == b);
        if is_hex && is_spaced && boards.all(has_one_colour) {
            return Self::Chessboard;
        }
        for stride in (2..=MAX_STRIDE).rev() {
            let offset = first.start % stride;
            if runs.iter().any(|run| run.start % stride != offset) {
                continue;
            }
            // One column of stars, or some blocks, would fit any stride.
            if is_spaced && runs.iter().any(|run| run.start != first.start) {
                return Self::Every { stride, offset };
            }
            let is_repeated = runs.iter().all(|run| run.length % stride == 0);
            if is_repeated && runs.iter().any(|run| run.length > stride) {
                return Self::Every { stride, offset: offset + stride - 1 };
            }
        }
        Self::ONE
    }

    /// Leaves one value for each cell. On a chessboard, `colour` says where the row's first lies.
    pub fn narrow(self, cells: &mut Vec<bool>, colour: usize) {
        let (stride, offset) = match self {
            Self::ONE => return,
            Self::Every { stride, offset } => (stride, offset),
            Self::Chessboard => (2, colour),
        };
        *cells = cells.iter().skip(offset).step_by(stride).copied().collect();
    }
}
