//! Recordings: the successive boards that someone's own Life program has printed.
//!
//! A recording may never end, so it is read as it comes, and only one board is held:
//!
//! 1. `screen` turns bytes and escape codes into lines, and `brackets` makes rows of nested lists.
//!    `output` holds the first lines back as a sample, and follows its `colours`;
//! 2. the sample gives the `style`: the shape of a home-made board, with its `stride`;
//! 3. in that style each line is a row, or else it ends a board.

mod brackets;
mod colours;
mod ink;
mod output;
mod packed;
mod screen;
mod stride;
mod style;

use std::io::Read;

use anyhow::{Result, ensure};

use super::board::Board;
use crate::model::lattice::Lattice;
use output::Output;
use stride::{CellStride, chessboard_colours};
use style::{Part, Row, Style};

/// The area around a board's rows: 4,096 cells a side.
const MAX_BOARD_CELLS: usize = 1 << 24;
const MAX_BOARD_ROWS: usize = 1 << 16;
/// Four of the largest boards are enough to show where they end.
const MAX_UNDIVIDED_CELLS: usize = 4 * MAX_BOARD_CELLS;

/// How a board follows the one before, by their headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Succession {
    /// The count starts again.
    NewRun,
    /// The headings count on by so many generations.
    Counted(u64),
    /// They say nothing, so it is as many as between the first two that do, or else one.
    Usual(u64),
}

/// One board of a recording. A heading with nothing below it is a board without rows.
pub struct RecordedBoard {
    /// The line on which it starts.
    pub line: usize,
    pub board: Board,
    pub succession: Succession,
    /// The line of the first row that has not the width that it should.
    pub uneven_line: Option<usize>,
    /// Whether the input has ended within what looks like a part of a row.
    pub ends_mid_row: bool,
}

/// Gives the boards of a recording, one after another.
pub struct Recording<'a> {
    output: Output<'a>,
    style: Style,
    /// What has been read but belongs to the next board.
    next_part: Option<Part>,
    /// The rows of each board, where nothing stands between them.
    height: Option<usize>,
    first_generation: Option<u64>,
    last_generation: Option<u64>,
    last_line: usize,
}

impl<'a> Recording<'a> {
    /// `live` are the symbols that the user says are alive.
    pub fn new(input: impl Read + 'a, live: Option<&str>, is_hex: bool) -> Result<Self> {
        let mut output = Output::new(input)?;
        let style = output.learn_style(live, is_hex)?;
        Ok(Self {
            output,
            style,
            next_part: None,
            height: None,
            first_generation: None,
            last_generation: None,
            last_line: 0,
        })
    }

    /// It is the hex one if the rows are offset from each other.
    pub fn lattice(&self) -> Lattice {
        let is_staggered =
            self.style.half_tile.is_some() || self.style.stride == CellStride::Chessboard;
        if is_staggered { Lattice::Hex } else { Lattice::Square }
    }

    /// Whether the cells that are given as dead could be the live ones.
    pub fn may_be_inverted(&self) -> bool {
        self.style.shape.alphabet.named.is_none() && self.style.ragged_width.is_none()
    }

    /// Whether not even custom says which symbol is alive. White squares are alive on a dark screen.
    pub fn has_no_custom(&self) -> bool {
        let alphabet = &self.style.shape.alphabet;
        alphabet.is_in_doubt || alphabet.dead.is_some_and(|dead| dead.is_hollow())
    }

    /// Whether a blank line could be a row of dead cells as well as the end of a board.
    pub fn has_uncertain_ends(&self) -> bool {
        self.style.shape.is_drawing()
            && self.style.ragged_width.is_some()
            && !self.style.has_empty_rows
    }

    /// The first rows as one tall board, if at most the clearing of the screen stands between them.
    pub fn undivided_start(&mut self) -> Option<Board> {
        if self.style.is_divided {
            return None;
        }
        let parts = self.style.parts_of(self.output.sample());
        let rows = parts.into_iter().filter_map(Part::into_row).filter(|row| !row.is_unfinished);
        let mut rows: Vec<Row> = rows.collect();
        let widest = rows.iter().map(|row| self.room_for(row)).max()?;
        rows.truncate(MAX_UNDIVIDED_CELLS / widest.max(1));
        self.uneven_line(&rows).is_none().then(|| self.laid_out(rows))
    }

    /// From now on, a board ends after so many rows.
    pub fn divide_every(&mut self, rows: usize) {
        self.height = Some(rows);
        self.style.ends_at_clear = false;
    }

    /// The next part, if it passes a test.
    fn next_if(&mut self, test: impl FnOnce(&Part) -> bool) -> Result<Option<Part>> {
        if self.next_part.is_none()
            && let Some(printed) = self.output.take()?
        {
            self.next_part = Some(self.style.read(&printed)?);
        }
        Ok(self.next_part.take_if(|part| test(part)))
    }

    pub fn next_board(&mut self) -> Result<Option<RecordedBoard>> {
        let mut generation: Option<u64> = None;
        let mut rows = Vec::new();
        while rows.iter().all(|row: &Row| row.cells.is_empty()) {
            rows.clear();
            match self.next_if(|_| true)? {
                None => return Ok(None),
                Some(Part::Row(first)) => rows = self.rows_from(first)?,
                Some(Part::Generation(next))
                    if self.last_line > 0 && generation == next.checked_sub(1) && next > 0 =>
                {
                    self.next_part = Some(Part::Generation(next));
                    break;
                }
                Some(Part::Generation(number)) => generation = Some(number),
                Some(_) => {}
            }
        }
        if self.style.has_headings_below {
            generation = self.heading_below()?;
        }
        let succession = self.succession_to(generation);
        let last_line = rows.last().map_or(self.last_line + 1, |row| row.line);
        let board = self.board_of(rows, succession);
        self.last_line = last_line;
        Ok(Some(board))
    }

    fn rows_from(&mut self, first: Row) -> Result<Vec<Row>> {
        let Style { row_gap, ends_at_clear, .. } = self.style;
        let mut width = self.room_for(&first);
        let mut rows = vec![first];
        let mut gap = 0;
        while Some(rows.len()) != self.height {
            let is_within_board = |part: &Part| match part {
                Part::Row(row) => !row.follows_prompt,
                Part::Gap => gap < row_gap,
                Part::Clear => !ends_at_clear,
                Part::Generation(_) | Part::Text => false,
            };
            match self.next_if(is_within_board)? {
                Some(Part::Row(row)) => {
                    width = width.max(self.room_for(&row));
                    ensure!(
                        rows.len() < MAX_BOARD_ROWS && width * rows.len() < MAX_BOARD_CELLS,
                        "line {}: this board is past the limit of 2^24 cells or 2^16 rows; a blank \
                         line, a heading or the clearing of the screen must stand between two boards",
                        row.line
                    );
                    rows.push(row);
                    gap = 0;
                }
                Some(Part::Gap) => gap += 1,
                Some(_) => {}
                None => break,
            }
        }
        Ok(rows)
    }

    /// How wide a row may make its board, once it is shifted or filled up with dead cells.
    fn room_for(&self, row: &Row) -> usize {
        row.cells.len().max(row.indent).max(self.style.ragged_width.unwrap_or(0))
    }

    fn heading_below(&mut self) -> Result<Option<u64>> {
        while let Some(part) = self.next_if(|part| !matches!(part, Part::Row(_)))? {
            if let Part::Generation(number) = part {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    fn succession_to(&mut self, generation: Option<u64>) -> Succession {
        self.first_generation = self.first_generation.or(generation);
        let last = std::mem::replace(&mut self.last_generation, generation);
        let is_start = |number| number <= 1 || Some(number) == self.first_generation;
        match (last, generation) {
            (Some(last), Some(this)) if this > last => Succession::Counted(this - last),
            (Some(last), Some(this)) if this < last && is_start(this) => Succession::NewRun,
            // The last board of a run may have no heading below it.
            (None, Some(this))
                if self.style.has_headings_below && self.last_line > 0 && is_start(this) =>
            {
                Succession::NewRun
            }
            _ => Succession::Usual(self.style.usual_step),
        }
    }

    fn board_of(&self, rows: Vec<Row>, succession: Succession) -> RecordedBoard {
        let line = rows.first().map_or(self.last_line + 1, |row| row.line);
        let ends_mid_row = match &rows[..] {
            [only] => only.is_unfinished,
            [.., above, last] => last.is_unfinished && last.cells.len() < above.cells.len(),
            [] => false,
        };
        let uneven_line = self.uneven_line(&rows);
        RecordedBoard { line, board: self.laid_out(rows), succession, uneven_line, ends_mid_row }
    }

    fn uneven_line(&self, rows: &[Row]) -> Option<usize> {
        if self.lattice() == Lattice::Hex || self.style.ragged_width.is_some() {
            return None;
        }
        rows.iter().find(|row| row.cells.len() != rows[0].cells.len()).map(|row| row.line)
    }

    /// Gives each row its place, and one value for each of its cells.
    fn laid_out(&self, rows: Vec<Row>) -> Board {
        let Style { stride, half_tile, ragged_width, .. } = self.style;
        let widest = rows.iter().map(|row| row.cells.len()).max().max(ragged_width);
        let is_chessboard = stride == CellStride::Chessboard;
        let colour = if is_chessboard { chessboard_colours(rows.iter()).next() } else { None };
        let mut narrowed = Vec::new();
        let mut starts = Vec::new();
        for (y, Row { indent, mut cells, .. }) in rows.into_iter().enumerate() {
            if ragged_width.is_some() {
                cells.resize(widest.unwrap_or(0), false);
            }
            let column = match half_tile {
                Some(half_tile) => indent / half_tile,
                None => (colour.unwrap_or(0) + y) % 2,
            };
            stride.narrow(&mut cells, column);
            starts.push(if self.lattice() == Lattice::Hex { (column + y) / 2 } else { 0 });
            narrowed.push(cells);
        }
        Board::of(&narrowed, &starts)
    }
}
