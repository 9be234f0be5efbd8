//! Finds the runs of rows in a text, and which of them make one table.

use super::line::{Line, sizes_in};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::stop::Stop;

/// Keeps the list of blocks within 256 MiB.
const MAX_BLOCKS: usize = 1 << 22;
/// Fewer rows between blank lines are more likely a part of one pattern than a board.
pub const MIN_BOARD_ROWS: usize = 3;

/// Rows on lines that follow one another.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a str,
    pub rows: usize,
    /// That of the widest row.
    pub width: usize,
    pub is_rectangular: bool,
}

/// `width_of` gives the width of a line that is a row.
pub fn find<'a>(
    text: &'a str,
    stop: Stop,
    mut width_of: impl FnMut(&'a str) -> Option<usize>,
) -> Parsed<'a, Vec<Block<'a>>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut follows_row = false;
    for line in text.lines() {
        stop.check()?;
        let row = if lines::bare(line).is_empty() { None } else { width_of(line) };
        let is_full = blocks.len() == MAX_BLOCKS;
        match (row, blocks.last_mut()) {
            (None, _) => {}
            (Some(width), Some(last)) if follows_row => {
                last.text = lines::span(text, last.text, line);
                last.rows += 1;
                last.is_rectangular &= width == last.width;
                last.width = last.width.max(width);
            }
            _ if is_full => {
                return Err(Fault::at(line, "the text is past the limit of 2^22 boards"));
            }
            (Some(width), _) => {
                blocks.push(Block { text: line, rows: 1, width, is_rectangular: true })
            }
        }
        follows_row = row.is_some();
    }
    Ok(blocks)
}

/// The text from the first of some blocks to the last.
pub fn span<'a>(text: &'a str, blocks: &[Block<'a>]) -> &'a str {
    lines::span(text, blocks[0].text, blocks[blocks.len() - 1].text)
}

/// The lines between two blocks.
pub fn gap<'a>(text: &'a str, upper: &Block, lower: &Block) -> &'a str {
    lines::before(lines::below(text, upper.text), lower.text)
}

/// Whether some of a text's lines are of one of these kinds.
pub fn has(text: &str, kinds: &[Line]) -> bool {
    lines(text).any(|line| kinds.contains(&Line::of(line)))
}

/// The numbers in the lines above a table.
#[derive(Default)]
pub struct Sizes(pub Vec<u64>);

impl Sizes {
    pub fn above(text: &str) -> Self {
        /// Those of the last few lines are enough.
        const MAX_NUMBERS: usize = 8;
        let numbers = text.rsplit('\n').filter_map(|line| sizes_in(lines::bare(line))).flatten();
        Self(numbers.take(MAX_NUMBERS).collect())
    }

    pub fn has(&self, number: usize) -> bool {
        self.0.contains(&(number as u64))
    }

    /// Of two numbers, the one that is not this.
    pub fn other_than(&self, number: usize) -> Option<usize> {
        match self.0[..] {
            [known, other] | [other, known] if known == number as u64 => Some(other as usize),
            _ => None,
        }
    }

    /// Whether they are a block's width and height, in either order, and nothing else.
    pub fn are_those_of(&self, block: &Block) -> bool {
        self.other_than(block.width) == Some(block.rows)
    }
}

/// The blocks of each table. A table starts below a title of the kind that the first one has: a
/// heading, or one of the `titles` in a paragraph of its own. One also starts below any text that
/// follows a block which is all that its sizes promise.
pub fn tables<'b, 'a>(
    text: &'a str,
    blocks: &'b [Block<'a>],
    titles: &[Line],
) -> Vec<&'b [Block<'a>]> {
    let Some(first) = blocks.first() else { return Vec::new() };
    let mut above = lines::before(text, first.text);
    let mut headings = vec![Line::Name, Line::Generation];
    headings.retain(|&heading| has(above, &[heading]));
    let has_title = !headings.is_empty() || has(above, titles);
    let mut tables = Vec::new();
    let mut start = 0;
    for (index, pair) in blocks.windows(2).enumerate() {
        let gap = gap(text, &pair[0], &pair[1]);
        let is_headed = has(gap, &headings);
        let is_titled = has_title && has(gap, titles) && has(gap, &[Line::Blank, Line::Ruler]);
        let is_complete = index == start
            && Sizes::above(above).are_those_of(&pair[0])
            && has(gap, &[Line::Text, Line::Sizes]);
        if is_headed || is_titled || is_complete {
            tables.push(&blocks[start..=index]);
            start = index + 1;
            above = gap;
        }
    }
    tables.push(&blocks[start..]);
    tables
}

/// Whether only blank lines and rulers stand between rectangles of one size. Of more than two,
/// the last may be cut short.
pub fn are_equal_boards(text: &str, blocks: &[Block]) -> bool {
    let compared = if blocks.len() > 2 { &blocks[..blocks.len() - 1] } else { blocks };
    let Block { rows, width, .. } = blocks[0];
    let is_equal =
        |block: &Block| block.is_rectangular && (block.rows, block.width) == (rows, width);
    let is_empty = |gap| lines(gap).all(|line| matches!(Line::of(line), Line::Blank | Line::Ruler));
    blocks.len() > 1
        && rows >= MIN_BOARD_ROWS
        && compared.iter().all(is_equal)
        && blocks.windows(2).all(|pair| is_empty(gap(text, &pair[0], &pair[1])))
}
