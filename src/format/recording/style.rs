//! The habits of one program's output, which are learnt from its start.

use super::screen::{Line, Printed};
use super::stride::CellStride;
use crate::format::comments::generation_of_heading;
use crate::format::error::ReadError;
use crate::format::formats::board::{Spelling, SpellingVote, is_border, third_symbol};
use crate::format::lines::bare;

/// No generation's number has more digits, and nearly every row of digits does.
const MAX_HEADING_DIGITS: usize = 7;
/// Narrower rows may well keep one width by chance, on boards that are cut to their cells.
const MIN_USUAL_WIDTH: usize = 5;

/// A line that shows cells.
pub struct Row {
    pub line: usize,
    /// The spaces before it.
    pub indent: usize,
    pub cells: Vec<bool>,
    pub is_unfinished: bool,
}

/// What a piece of the output means.
pub enum Part {
    Row(Row),
    /// A blank line or a border.
    Gap,
    /// A line such as `Generation 7`.
    Generation(u64),
    /// Any other text, or the clearing of the screen.
    Heading,
}

/// How a recording draws its boards.
pub struct Style {
    pub spelling: Spelling,
    pub stride: CellStride,
    /// How many boards with live cells it was learnt from.
    pub live_boards: usize,
    /// Whether a gap stands between all rows, so that it takes two to end a board.
    pub is_double_spaced: bool,
    /// For hex tiles, how many spaces of indentation make half a tile.
    pub half_tile: Option<usize>,
    /// Where rows leave out their last dead cells, the width of the widest.
    pub ragged_width: Option<usize>,
    /// Whether an empty line is a row that has left out all of its cells.
    has_empty_rows: bool,
    /// That of all rows that have both live and dead cells, if it is the same.
    usual_width: Option<usize>,
    /// Whether a frame is drawn around each board with the symbol of its live cells.
    has_live_frame: bool,
    /// Lines that divide the boards with a symbol of their cells.
    dividers: Vec<String>,
    /// The length of the last row, which a damaged one would match.
    last_row: Option<RowLength>,
}

#[derive(Clone, Copy)]
struct RowLength {
    characters: usize,
    cells: usize,
}

pub fn lines_of(sample: &[Printed]) -> impl Iterator<Item = &Line> {
    sample.iter().filter_map(|printed| match printed {
        Printed::Line(line) => Some(line),
        Printed::Clear => None,
    })
}

impl Style {
    /// `None` if the sample has no rows of cells.
    pub fn of(sample: &[Printed], named_live: Option<&str>, is_hex: bool) -> Option<Self> {
        let mut vote = SpellingVote::new(named_live);
        for line in lines_of(sample) {
            vote.add(&line.text);
            if vote.is_settled() {
                break;
            }
        }
        let mut style = Self {
            spelling: vote
                .finish()
                .filter(|spelling| spelling.is_customary() || spelling.is_mixed)?,
            stride: CellStride::One,
            live_boards: 0,
            is_double_spaced: false,
            half_tile: None,
            ragged_width: None,
            has_empty_rows: false,
            usual_width: None,
            has_live_frame: false,
            dividers: Vec::new(),
            last_row: None,
        };
        style.learn_dividers(sample);
        style.has_live_frame = has_live_frame(&style.parts_of(sample));
        let parts = style.parts_of(sample);
        style.learn_layout(&parts, is_hex);
        Some(style)
    }

    fn parts_of(&mut self, sample: &[Printed]) -> Vec<Part> {
        sample.iter().map(|printed| self.part_of(printed)).collect()
    }

    fn learn_dividers(&mut self, sample: &[Printed]) {
        let mut widths = Vec::new();
        let mut solid_lines = Vec::new();
        let mut cells = Vec::new();
        for Line { text, .. } in lines_of(sample).filter(|line| !line.is_unfinished) {
            if !self.spelling.read_row(text, &mut cells) || is_number(text) {
                continue;
            } else if cells.contains(&true) && cells.contains(&false) {
                widths.push(cells.len());
            } else {
                solid_lines.push((text, cells.len()));
            }
        }
        widths.dedup();
        let usual_width = match widths[..] {
            [only] if only >= MIN_USUAL_WIDTH => only,
            _ => return,
        };
        self.usual_width = Some(usual_width);
        let is_divider =
            |text: &str, width| width != usual_width && bare(text).len() >= MIN_USUAL_WIDTH;
        solid_lines.retain(|&(text, width)| is_divider(text, width));
        self.dividers = solid_lines.into_iter().map(|(text, _)| text.clone()).collect();
        self.dividers.sort();
        self.dividers.dedup();
    }

    fn learn_layout(&mut self, parts: &[Part], is_hex: bool) {
        let mut pairs: Vec<[&Row; 2]> = Vec::new();
        for pair in parts.windows(2) {
            if let [Part::Row(upper), Part::Row(lower)] = pair
                && !lower.is_unfinished
            {
                pairs.push([upper, lower]);
            }
        }
        self.is_double_spaced = pairs.is_empty();
        let is_live = |part: &Part| matches!(part, Part::Row(row) if row.cells.contains(&true));
        let boards = parts.split(|part| !matches!(part, Part::Row(_)));
        self.live_boards = boards.filter(|board| board.iter().any(is_live)).count();
        let has_blank_cells = !self.spelling.has_dead_symbol();
        let shifts = pairs.iter().map(|[upper, lower]| upper.indent.abs_diff(lower.indent));
        self.half_tile = shifts.min().filter(|&shift| shift > 0 && !has_blank_cells);
        if self.half_tile.is_some() {
            return;
        }
        self.stride = CellStride::of(parts, has_blank_cells, is_hex);
        // A few rows of another width are damaged, and no habit.
        let uneven = pairs.iter().filter(|[upper, lower]| upper.cells.len() != lower.cells.len());
        if 4 * uneven.count() > pairs.len() {
            self.ragged_width = pairs.iter().flatten().map(|row| row.cells.len()).max();
            let headings = parts.iter().filter(|part| !matches!(part, Part::Row(_) | Part::Gap));
            self.has_empty_rows = has_blank_cells && headings.count() > 1;
        }
    }

    /// As [`Self::part_of`], but a line that is a row except for one symbol is refused.
    pub fn read(&mut self, printed: &Printed) -> Result<Part, ReadError> {
        let part = self.part_of(printed);
        let Printed::Line(line) = printed else { return Ok(part) };
        let characters = line.text.chars().count();
        if let Part::Row(row) = &part {
            self.last_row = Some(RowLength { characters, cells: row.cells.len() });
        } else if let (Part::Heading, Some(last)) = (&part, self.last_row)
            && last.characters == characters
            && !has_word(&line.text)
            && let Some(rest) = self.spelling.damage_in(&line.text, last.cells)
        {
            let fault = third_symbol(&mut self.spelling, rest, rest);
            return Err(fault.locate_on_line(&line.text, line.number));
        }
        Ok(part)
    }

    fn part_of(&mut self, printed: &Printed) -> Part {
        let Printed::Line(Line { number, text, is_unfinished, .. }) = printed else {
            return Part::Heading;
        };
        let mut cells = Vec::with_capacity(text.len());
        let is_row = self.spelling.read_row(text, &mut cells)
            && !self.dividers.contains(text)
            && !(self.is_too_short(&cells) && (is_number(text) || bare(text).is_empty()));
        if is_row && self.has_live_frame {
            if !cells.contains(&false) {
                return Part::Gap;
            }
            cells.pop();
            cells.drain(..cells.len().min(1));
        }
        if is_row || text.is_empty() && self.has_empty_rows {
            let indent = text.len() - text.trim_start_matches(' ').len();
            Part::Row(Row { line: *number, indent, cells, is_unfinished: *is_unfinished })
        } else if is_border(bare(text)) {
            Part::Gap
        } else {
            generation_of_heading(text).map_or(Part::Heading, Part::Generation)
        }
    }

    fn is_too_short(&self, cells: &[bool]) -> bool {
        self.usual_width.is_some_and(|width| cells.len() < width)
    }
}

/// Whether live cells lie all around two boards, as no cells do for long.
fn has_live_frame(parts: &[Part]) -> bool {
    /// The top and bottom of one board, and the top of the next.
    const MIN_SOLID_ROWS: usize = 3;
    let rows = || rows_of(parts).filter(|row| !row.is_unfinished).map(|row| &row.cells[..]);
    rows().all(|row| matches!(row, [true, _, _, _, .., true]))
        && rows().any(|row| row.contains(&false))
        && rows().filter(|row| !row.contains(&false)).count() >= MIN_SOLID_ROWS
}

pub fn rows_of(parts: &[Part]) -> impl Iterator<Item = &Row> {
    parts.iter().filter_map(|part| if let Part::Row(row) = part { Some(row) } else { None })
}

/// Whether a line may be the bare number of a generation.
fn is_number(line: &str) -> bool {
    let digits = line.trim();
    (1..=MAX_HEADING_DIGITS).contains(&digits.len())
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && (digits == "0" || !digits.starts_with('0'))
}

/// Whether a line has three different letters in a row, as a heading does and cells do not.
fn has_word(line: &str) -> bool {
    line.as_bytes().windows(3).any(|three| {
        three.iter().all(u8::is_ascii_alphabetic)
            && three[0] != three[1]
            && three[1] != three[2]
            && three[0] != three[2]
    })
}
