//! Finds the rows of a text, and which of them make one board.

use super::spelling::Spelling;
use crate::format::comments::is_heading;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, bare, is_comment, lines, raw_lines};
use crate::stop::Stop;

/// Keeps the list of blocks within 256 MiB.
const MAX_BLOCKS: usize = 1 << 22;
/// Fewer rows between blank lines are more likely a part of one pattern than a board.
const MIN_BOARD_ROWS: usize = 3;

/// Rows on lines that follow one another.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a str,
    pub rows: usize,
    /// That of the widest row.
    pub width: usize,
    pub is_rectangular: bool,
    /// Whether a row ends in a dead symbol, so that all rows should have the same width.
    is_padded: bool,
    /// Whether every cell is the same.
    is_solid: bool,
}

impl<'a> Block<'a> {
    fn of_row(line: &'a str, cells: &[bool], spelling: &Spelling) -> Self {
        let may_be_ragged = !spelling.has_dead_symbol() || spelling.is_standard_plaintext();
        Self {
            text: line,
            rows: 1,
            width: cells.len(),
            is_rectangular: true,
            is_padded: !may_be_ragged && cells.last() == Some(&false),
            is_solid: cells.iter().all(|&cell| cell == cells[0]),
        }
    }

    fn extend(&mut self, text: &'a str, other: Self) {
        self.text = lines::span(text, self.text, other.text);
        self.rows += other.rows;
        self.is_rectangular &= other.is_rectangular && other.width == self.width;
        self.width = self.width.max(other.width);
        self.is_padded |= other.is_padded;
        self.is_solid &= other.is_solid;
    }

    /// Whether these few lines are no rows of a board, though they have its symbols: a number, a
    /// command or a line that underlines.
    fn is_scrap_beside(&self, board: &Self) -> bool {
        let is_short =
            self.width == 1 || 2 * self.width <= board.width && self.rows < MIN_BOARD_ROWS;
        let is_ruled = self.is_solid && self.rows == 1 && self.text.contains(['#', '-', '_']);
        let is_size = self.rows < MIN_BOARD_ROWS && lines(self.text).all(is_round_number);
        board.is_padded && self.width != board.width && (is_short || is_ruled || is_size)
    }
}

/// Whether a line is such as `10` or `100`, which people write for a size or a count.
fn is_round_number(line: &str) -> bool {
    matches!(line, "10" | "11" | "100" | "1000")
}

/// The blocks of a text, without scraps.
pub fn find<'a>(text: &'a str, spelling: &mut Spelling, stop: Stop) -> Parsed<'a, Vec<Block<'a>>> {
    // At first a block also ends where the width changes, so that scraps stand alone.
    let mut rectangles: Vec<Block> = Vec::new();
    let mut cells = Vec::new();
    let mut follows_row = false;
    for line in raw_lines(text) {
        stop.check()?;
        let is_blank = bare(line).is_empty() && !spelling.is_delimited();
        if is_blank || !spelling.read_row(line, &mut cells) {
            follows_row = false;
            continue;
        }
        let row = Block::of_row(line, &cells, spelling);
        let may_be_ragged = !spelling.has_dead_symbol() || spelling.is_standard_plaintext();
        let is_full = rectangles.len() == MAX_BLOCKS;
        match rectangles.last_mut() {
            Some(last) if follows_row && (may_be_ragged || last.width == row.width) => {
                last.extend(text, row)
            }
            _ if is_full => {
                return Err(Fault::at(line, "the text is past the limit of 2^22 boards"));
            }
            _ => rectangles.push(row),
        }
        follows_row = true;
    }
    let Some(&largest) =
        rectangles.iter().max_by_key(|block| (!block.is_solid, block.rows * block.width))
    else {
        return Ok(rectangles);
    };
    let mut blocks: Vec<Block> = Vec::new();
    for (index, &block) in rectangles.iter().enumerate() {
        let touches = |other: &Block, later: &Block| gap(text, other, later).is_empty();
        let is_inside = index > 0
            && touches(&rectangles[index - 1], &block)
            && rectangles
                .get(index + 1)
                .is_some_and(|next| next.width == largest.width && touches(&block, next));
        if block.is_scrap_beside(&largest)
            && !(is_inside && rectangles[index - 1].width == largest.width)
        {
            continue;
        }
        match blocks.last_mut() {
            Some(last) if touches(last, &block) => last.extend(text, block),
            _ => blocks.push(block),
        }
    }
    Ok(blocks)
}

/// The lines between two blocks.
fn gap<'a>(text: &'a str, first: &Block, second: &Block) -> &'a str {
    lines::before(lines::below(text, first.text), second.text)
}

/// The blocks of each board.
///
/// A heading starts a board. So does a comment, if the first board stands below one too. Blank
/// lines do only in a text without a `!` header, between rectangles of one size.
pub fn group<'b, 'a>(text: &'a str, blocks: &'b [Block<'a>]) -> Vec<&'b [Block<'a>]> {
    let top = blocks.first().map_or("", |first| lines::before(text, first.text));
    let has_comment = lines(top).any(is_comment);
    let has_header = lines(top).any(|line| line.starts_with('!'));
    let starts_board =
        |line: &str| !line.is_empty() && (has_comment || !is_comment(line) || is_heading(line));
    let mut boards = Vec::new();
    for section in
        blocks.chunk_by(|first, second| !lines(gap(text, first, second)).any(starts_board))
    {
        let Block { rows, width, .. } = section[0];
        let is_same =
            |block: &Block| block.is_rectangular && (block.rows, block.width) == (rows, width);
        if !has_header && rows >= MIN_BOARD_ROWS && section.iter().all(is_same) {
            boards.extend(section.chunks(1));
        } else {
            boards.push(section);
        }
    }
    boards
}

/// Whether the rows of some blocks should all have the same width.
pub fn is_padded(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| block.is_padded)
}
