//! Recordings: the successive boards that someone's own Life program has printed.
//!
//! A recording may never end, so it is read as it comes, and only one board is held:
//!
//! 1. `screen` turns bytes and escape codes into lines, and `brackets` makes rows of lists;
//! 2. the first lines give the `style`, with the spelling of a home-made board and its `stride`,
//!    and show whether only the `colours` tell the cells apart;
//! 3. in that style each line is a row, or else it ends a board.

mod brackets;
mod colours;
mod ink;
mod packed;
mod screen;
mod stride;
mod style;

use std::collections::VecDeque;
use std::io::Read;

use super::error::ReadError;
use brackets::Brackets;
use colours::ColourKey;
use screen::{Printed, Screen};
use stride::{CellStride, chessboard_colours};
use style::{Part, Row, Style, lines_of};

/// The style is learnt from at least so many lines, which are a few dozen of the smallest boards.
const MIN_SAMPLE_LINES: usize = 100;
/// It is learnt from so many boards too, unless they pass this many bytes or lines.
const SAMPLE_BOARDS: usize = 4;
const MAX_SAMPLE_BYTES: usize = 4 << 20;
const MAX_SAMPLE_LINES: usize = 25_600;
/// The area around a board's rows: 4,096 cells a side.
const MAX_BOARD_CELLS: usize = 1 << 24;
const MAX_BOARD_ROWS: usize = 1 << 16;

/// A row of a board.
pub struct RecordedRow {
    /// The stored x of its first cell, which only on the hex lattice differs from row to row.
    pub start: i64,
    pub cells: Vec<bool>,
}

/// One board of a recording. A heading with nothing below it is a board without rows.
pub struct RecordedBoard {
    /// The line on which it starts.
    pub line: usize,
    pub rows: Vec<RecordedRow>,
    /// The line of the first row that has not the width that it should.
    pub uneven_line: Option<usize>,
    /// Whether the input has ended within what looks like a part of a row.
    pub ends_mid_row: bool,
}

/// The lines of a program's output.
struct Output<'a> {
    screen: Screen<'a>,
    brackets: Brackets,
    waiting: VecDeque<Printed>,
    colour_key: Option<ColourKey>,
}

impl Output<'_> {
    /// Adds to what is waiting, unless the input has ended.
    fn read_more(&mut self) -> Result<bool, ReadError> {
        let Some(mut printed) = self.screen.read().map_err(ReadError::new)? else {
            return Ok(false);
        };
        if let (Some(key), Printed::Line(line)) = (&self.colour_key, &mut printed) {
            key.redraw(line);
        }
        self.brackets.remove(printed, |printed| self.waiting.push_back(printed));
        Ok(true)
    }

    fn take(&mut self) -> Result<Option<Printed>, ReadError> {
        while self.waiting.is_empty() && self.read_more()? {}
        Ok(self.waiting.pop_front())
    }

    /// Reads ahead until the style is plain.
    fn learn_style(
        &mut self,
        live: Option<&str>,
        is_hex: bool,
    ) -> Result<Option<Style>, ReadError> {
        let mut wanted_lines = MIN_SAMPLE_LINES;
        let mut bytes = 0;
        loop {
            let mut is_last = wanted_lines >= MAX_SAMPLE_LINES;
            while self.waiting.len() < wanted_lines {
                let count = self.waiting.len();
                if bytes > MAX_SAMPLE_BYTES || !self.read_more()? {
                    is_last = true;
                    break;
                }
                bytes += self.waiting.range(count..).map(Printed::bytes).sum::<usize>();
            }
            let style = Style::of(self.waiting.make_contiguous(), live, is_hex);
            if is_last || style.as_ref().is_some_and(|style| style.live_boards >= SAMPLE_BOARDS) {
                return Ok(style);
            }
            wanted_lines *= 2;
        }
    }

    /// Returns whether the cells differ in colour alone. If so, all lines are redrawn in symbols.
    fn learn_colours(&mut self) -> bool {
        let lines: Vec<_> = lines_of(self.waiting.make_contiguous()).collect();
        let Some(key) = ColourKey::of(&lines) else {
            self.screen.ignore_inks();
            return false;
        };
        for printed in &mut self.waiting {
            if let Printed::Line(line) = printed {
                key.redraw(line);
            }
        }
        self.colour_key = Some(key);
        true
    }
}

/// Gives the boards of a recording, one after another.
pub struct Recording<'a> {
    output: Output<'a>,
    style: Style,
    /// The number in the heading above the rows that come next.
    heading: Option<u64>,
    last_generation: Option<u64>,
    last_line: usize,
    jump: Option<String>,
}

impl<'a> Recording<'a> {
    /// `live` are the symbols that the user says are alive.
    pub fn new(input: impl Read + 'a, live: Option<&str>, is_hex: bool) -> Result<Self, ReadError> {
        let screen = Screen::new(input).map_err(ReadError::new)?;
        let mut output = Output {
            screen,
            brackets: Brackets::default(),
            waiting: VecDeque::new(),
            colour_key: None,
        };
        let mut style = output.learn_style(live, is_hex)?;
        if output.learn_colours() {
            style = output.learn_style(None, is_hex)?;
        }
        packed::refuse_packed_rows(output.waiting.make_contiguous(), style.as_ref())?;
        let Some(style) = style else {
            return Err(ReadError::new(if output.waiting.is_empty() {
                "it is empty, and a recording needs at least two boards"
            } else {
                "it has no boards, which are rows of two symbols; --live names the live ones"
            }));
        };
        Ok(Self { output, style, heading: None, last_generation: None, last_line: 0, jump: None })
    }

    /// Whether the rows are offset from each other, as those of hex tiles are.
    pub fn is_staggered(&self) -> bool {
        self.style.half_tile.is_some() || self.style.stride == CellStride::Chessboard
    }

    /// What is doubtful about the boards so far.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.style.spelling.doubt.iter().chain(&self.jump).cloned()
    }

    pub fn next_board(&mut self) -> Result<Option<RecordedBoard>, ReadError> {
        let mut rows: Vec<Row> = Vec::new();
        let mut width = 0;
        let mut follows_gap = false;
        while let Some(printed) = self.output.take()? {
            match self.style.read(&printed)? {
                Part::Row(row) => {
                    width = row.cells.len().max(width).max(row.indent);
                    if rows.len() == MAX_BOARD_ROWS || width * rows.len() >= MAX_BOARD_CELLS {
                        return Err(ReadError::new(too_large(row.line)));
                    }
                    rows.push(row);
                    follows_gap = false;
                }
                Part::Gap if self.style.is_double_spaced && !follows_gap => follows_gap = true,
                Part::Generation(number) => {
                    let above = self.heading.replace(number);
                    let has_empty_board =
                        above.is_some_and(|above| above.checked_add(1) == Some(number));
                    if width > 0 || has_empty_board && self.last_line > 0 {
                        return Ok(Some(self.board_of(rows, above)));
                    }
                    rows.clear();
                }
                _ if width > 0 => break,
                _ => rows.clear(),
            }
        }
        let heading = self.heading.take();
        Ok((width > 0).then(|| self.board_of(rows, heading)))
    }

    fn board_of(&mut self, rows: Vec<Row>, generation: Option<u64>) -> RecordedBoard {
        let line = rows.first().map_or(self.last_line + 1, |row| row.line);
        self.last_line = rows.last().map_or(line, |row| row.line);
        if let (Some(last), Some(this), None) = (self.last_generation, generation, &self.jump)
            && this.saturating_sub(last) > 1
        {
            self.jump = Some(format!(
                "line {line}: the headings jump from {last} to {this}, but each board is held \
                 against the one before; print every generation"
            ));
        }
        self.last_generation = generation;

        let ends_mid_row = match &rows[..] {
            [only] => only.is_unfinished,
            [.., above, last] => last.is_unfinished && last.cells.len() < above.cells.len(),
            [] => false,
        };
        let may_be_uneven = self.is_staggered() || self.style.ragged_width.is_some();
        let uneven_row =
            rows.iter().find(|row| !may_be_uneven && row.cells.len() != rows[0].cells.len());
        let uneven_line = uneven_row.map(|row| row.line);
        RecordedBoard { line, rows: self.laid_out(rows), uneven_line, ends_mid_row }
    }

    /// Gives each row its place, and one value for each of its cells.
    fn laid_out(&self, rows: Vec<Row>) -> Vec<RecordedRow> {
        let Style { stride, half_tile, ragged_width, .. } = self.style;
        let widest = rows.iter().map(|row| row.cells.len()).max().max(ragged_width);
        let is_chessboard = stride == CellStride::Chessboard;
        let colour = if is_chessboard { chessboard_colours(rows.iter()).next() } else { None };
        let mut laid_out = Vec::with_capacity(rows.len());
        for (y, Row { indent, mut cells, .. }) in rows.into_iter().enumerate() {
            if ragged_width.is_some() {
                cells.resize(widest.unwrap_or(0), false);
            }
            let column = match half_tile {
                Some(half_tile) => indent / half_tile,
                None => (colour.unwrap_or(0) + y) % 2,
            };
            stride.narrow(&mut cells, column);
            let start = if self.is_staggered() { (column + y) / 2 } else { 0 };
            laid_out.push(RecordedRow { start: start as i64, cells });
        }
        laid_out
    }
}

fn too_large(line: usize) -> String {
    format!(
        "line {line}: this board is past the limit of 2^24 cells or 2^16 rows; a blank line, a \
         heading or the clearing of the screen must stand between two boards"
    )
}
