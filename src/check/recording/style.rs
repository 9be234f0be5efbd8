//! The habits of one program's output, which are learnt from its start.

use super::screen::{Line, Printed, lines_of};
use super::stride::CellStride;
use crate::format::ReadError;
use crate::format::generation_of_heading;
use crate::format::table::{self, Evidence, KeyRow, Shape, third_symbol};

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
    /// Whether other text stands before it on its line.
    pub follows_prompt: bool,
}

/// What a piece of the output means.
pub enum Part {
    Row(Row),
    /// A blank line or a ruler.
    Gap,
    /// A line such as `Generation 7`.
    Generation(u64),
    Text,
    Clear,
}

impl Part {
    pub fn into_row(self) -> Option<Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

/// The length of all rows that have both live and dead cells.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RowLength {
    characters: usize,
    cells: usize,
}

/// How a recording draws its boards.
pub struct Style {
    pub shape: Shape,
    pub stride: CellStride,
    /// How many boards with live cells it was learnt from.
    pub live_boards: usize,
    /// How many gaps stand between all rows, so that it takes more to end a board.
    pub row_gap: usize,
    /// Whether some line stands between its boards.
    pub is_divided: bool,
    /// Whether a board ends where the screen is cleared. A pipe holds back the boards and not the
    /// codes of `clear`, so those count only where lines do not divide the boards.
    pub ends_at_clear: bool,
    /// Whether the first board comes before the first heading.
    pub has_headings_below: bool,
    /// The generations between the first two headings, or else 1.
    pub usual_step: u64,
    /// For hex tiles, how many spaces of indentation make half a tile.
    pub half_tile: Option<usize>,
    /// Where rows leave out their last dead cells, the width of the widest.
    pub ragged_width: Option<usize>,
    /// Whether an empty line is a row that has left out all of its cells.
    pub has_empty_rows: bool,
    usual_length: Option<RowLength>,
    /// Whether a frame is drawn around each board with the symbol of its live cells.
    has_live_frame: bool,
    /// Lines that divide the boards with a symbol of their cells.
    dividers: Vec<String>,
}

impl Style {
    /// `None` if the sample has no rows of cells.
    pub fn of(sample: &[Printed], named_live: Option<&str>, is_hex: bool) -> Option<Self> {
        let lines = lines_of(sample).map(|line| &line.text);
        let key = KeyRow::find(lines, named_live, usize::MAX)
            .filter(|key| key.evidence != Evidence::LoneInk)?;
        let mut style = Self {
            shape: key.shape,
            stride: CellStride::ONE,
            live_boards: 0,
            row_gap: 0,
            is_divided: false,
            ends_at_clear: false,
            has_headings_below: false,
            usual_step: 1,
            half_tile: None,
            ragged_width: None,
            has_empty_rows: false,
            usual_length: None,
            has_live_frame: false,
            dividers: Vec::new(),
        };
        // Boards that are cut to their cells have rows of any width.
        style.shape.has_only_rows = true;
        style.learn_dividers(sample);
        style.has_live_frame = has_live_frame(&style.parts_of(sample));
        let mut parts = style.parts_of(sample);
        style.learn_ends(&parts);
        style.learn_headings(&parts);
        parts.retain(|part| style.ends_at_clear || !matches!(part, Part::Clear));
        style.learn_layout(&parts, is_hex);
        Some(style)
    }

    pub fn parts_of(&self, sample: &[Printed]) -> Vec<Part> {
        sample.iter().map(|printed| self.part_of(printed)).collect()
    }

    fn learn_dividers(&mut self, sample: &[Printed]) {
        let mut lengths = Vec::new();
        let mut solid_lines = Vec::new();
        let mut cells = Vec::new();
        for Line { text, .. } in lines_of(sample).filter(|line| !line.is_unfinished) {
            if !self.shape.read_row(text, &mut cells) || is_number(text) {
                continue;
            } else if cells.contains(&true) && cells.contains(&false) {
                lengths.push(RowLength { characters: text.chars().count(), cells: cells.len() });
            } else {
                solid_lines.push((text, cells.len()));
            }
        }
        lengths.dedup_by_key(|length| length.cells);
        let usual = match lengths[..] {
            [only] if only.cells >= MIN_USUAL_WIDTH => only,
            _ => return,
        };
        self.usual_length = Some(usual);
        solid_lines
            .retain(|&(text, width)| width != usual.cells && text.trim().len() >= MIN_USUAL_WIDTH);
        self.dividers = solid_lines.into_iter().map(|(text, _)| text.clone()).collect();
        self.dividers.sort();
        self.dividers.dedup();
    }

    /// Learns what stands between the rows of one board, and what between two boards.
    fn learn_ends(&mut self, parts: &[Part]) {
        let is_row = |part: &Part| matches!(part, Part::Row(_));
        let stretches: Vec<&[Part]> = parts.split(is_row).collect();
        let between_rows = stretches.get(1..stretches.len() - 1).unwrap_or_default();
        let count = |stretch: &[Part], test: fn(&Part) -> bool| {
            stretch.iter().filter(|part| test(part)).count()
        };
        let gaps = |stretch: &[Part]| count(stretch, |part| matches!(part, Part::Gap));
        let clears = |stretch: &[Part]| count(stretch, |part| matches!(part, Part::Clear));
        self.row_gap = between_rows.iter().map(|stretch| gaps(stretch)).min().unwrap_or(0);

        let mut ends_by_lines = rows_of(parts).skip(1).filter(|row| row.follows_prompt).count();
        let mut ends_by_clearing = 0;
        for stretch in between_rows {
            if stretch.len() - clears(stretch) > self.row_gap {
                ends_by_lines += 1;
            } else if clears(stretch) > 0 {
                ends_by_clearing += 1;
            }
        }
        self.is_divided = ends_by_lines > 0;
        self.ends_at_clear = ends_by_clearing > ends_by_lines;
    }

    fn learn_headings(&mut self, parts: &[Part]) {
        let number =
            |part: &Part| if let Part::Generation(number) = part { Some(*number) } else { None };
        let Some(first) = parts.iter().position(|part| number(part).is_some()) else { return };
        self.has_headings_below = rows_of(&parts[..first]).any(|row| row.cells.contains(&true));
        let numbers: Vec<u64> = parts.iter().filter_map(number).collect();
        let steps = numbers.windows(2).filter_map(|pair| pair[1].checked_sub(pair[0]));
        self.usual_step = steps.into_iter().find(|&step| step > 0).unwrap_or(1);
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
        let is_live = |part: &Part| matches!(part, Part::Row(row) if row.cells.contains(&true));
        let boards = parts.split(|part| !matches!(part, Part::Row(_)));
        self.live_boards = boards.filter(|board| board.iter().any(is_live)).count();
        let is_drawing = self.shape.is_drawing();
        let shifts = pairs.iter().map(|[upper, lower]| upper.indent.abs_diff(lower.indent));
        self.half_tile =
            shifts.min().filter(|&shift| shift > 0 && self.shape.alphabet.dead.is_some());
        if self.half_tile.is_some() {
            return;
        }
        self.stride = CellStride::of(parts, is_drawing, is_hex);
        // A few rows of another width are damaged, and no habit.
        let uneven = pairs.iter().filter(|[upper, lower]| upper.cells.len() != lower.cells.len());
        if 4 * uneven.count() > pairs.len() {
            self.ragged_width = pairs.iter().flatten().map(|row| row.cells.len()).max();
            let headings = parts.iter().filter(|part| !matches!(part, Part::Row(_) | Part::Gap));
            self.has_empty_rows = is_drawing && headings.count() > 1;
        }
    }

    /// As [`Self::part_of`], but a line that is a row except for one symbol is refused.
    pub fn read(&self, printed: &Printed) -> Result<Part, ReadError> {
        let part = self.part_of(printed);
        if let (Part::Text, Printed::Line(Line { text, number, .. })) = (&part, printed)
            && self.usual_length.is_none_or(|usual| usual.characters == text.chars().count())
            && text.contains(|c| c != ' ' && !text.trim_start().starts_with(c))
            && !has_word(text)
            && let Some(field) = self.shape.damage_in(text)
        {
            return Err(third_symbol(&self.shape, field, field).locate_on_line(text, *number));
        }
        Ok(part)
    }

    fn part_of(&self, printed: &Printed) -> Part {
        let Printed::Line(Line { number, text, is_unfinished, .. }) = printed else {
            return Part::Clear;
        };
        let mut cells = Vec::with_capacity(text.len());
        let mut is_row = self.shape.read_row(text, &mut cells)
            && !self.dividers.contains(text)
            && !(self.is_too_short(&cells) && (is_number(text) || text.trim().is_empty()));
        let follows_prompt = !is_row && self.read_after_prompt(text, &mut cells);
        is_row |= follows_prompt;
        if is_row && self.has_live_frame {
            if !cells.contains(&false) {
                return Part::Gap;
            }
            cells.pop();
            cells.drain(..cells.len().min(1));
        }
        if is_row || text.is_empty() && self.has_empty_rows {
            let indent = text.len() - text.trim_start_matches(' ').len();
            Part::Row(Row {
                line: *number,
                indent,
                cells,
                is_unfinished: *is_unfinished,
                follows_prompt,
            })
        } else if matches!(table::Line::of(text), table::Line::Blank | table::Line::Ruler) {
            Part::Gap
        } else {
            generation_in(text).map_or(Part::Text, Part::Generation)
        }
    }

    /// Whether a line is words and then a whole row, as when a prompt's answer is not echoed.
    fn read_after_prompt(&self, line: &str, cells: &mut Vec<bool>) -> bool {
        let Some(usual) = self.usual_length else { return false };
        let Some((start, first)) = line.char_indices().nth_back(usual.characters - 1) else {
            return false;
        };
        let (prompt, row) = line.split_at(start);
        let is_underlined = first == '-' && prompt.ends_with(first);
        has_word(prompt)
            && !is_underlined
            && self.shape.read_row(row, cells)
            && cells.len() == usual.cells
    }

    fn is_too_short(&self, cells: &[bool]) -> bool {
        self.usual_length.is_some_and(|usual| cells.len() < usual.cells)
    }
}

/// The generation that a line names anywhere: `Alive: 12, generation: 7` or `After 7 steps`.
fn generation_in(line: &str) -> Option<u64> {
    /// A heading names it early.
    const MAX_WORDS: usize = 12;
    let words: Vec<&str> = line.split_whitespace().take(MAX_WORDS).collect();
    let after_word =
        (0..words.len()).find_map(|start| generation_of_heading(&words[start..].join(" ")));
    after_word.or_else(|| match words[..] {
        [after, number, ..] if after.eq_ignore_ascii_case("after") => number.parse().ok(),
        _ => None,
    })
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
