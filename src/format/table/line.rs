//! What a line is, if it is no row of cells.

use crate::format::comments::{generation_of_heading, is_name};
use crate::format::lines::{bare, is_comment};
use crate::format::numbers::{integer, words};

/// The kinds of line that stand around and between the rows of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Also the empty row of a spreadsheet, which is delimiters alone.
    Blank,
    /// A heading such as `Name: Glider`.
    Name,
    /// A heading such as `Generation 7`.
    Generation,
    /// A border such as `+-----+`, or the numbers of the columns.
    Ruler,
    /// `20`, `3 3` or `10 x 10`.
    Sizes,
    /// It starts with `#`, `!` or `//`.
    Remark,
    /// A title or a note.
    Text,
}

impl Line {
    pub fn of(line: &str) -> Self {
        let line = bare(line);
        if words(line).next().is_none() {
            Self::Blank
        } else if is_name(line) {
            Self::Name
        } else if generation_of_heading(line).is_some() {
            Self::Generation
        } else if is_border(line) || numbers_columns(line) {
            Self::Ruler
        } else if sizes_in(line).is_some() {
            Self::Sizes
        } else if is_comment(line) || line.starts_with("//") {
            Self::Remark
        } else {
            Self::Text
        }
    }
}

fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| "-=_|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    // A plus is a corner, and elsewhere a cell.
    let has_corners = line.starts_with('+') && line.ends_with('+') && line.contains(['-', '=']);
    line.chars().all(|c| is_stroke(c) || has_corners && c == '+')
}

/// Whether a line counts up from 0 or 1, as `0 1 2` does.
fn numbers_columns(line: &str) -> bool {
    let mut numbers = words(line).map(integer);
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    let mut count = 1;
    for number in numbers {
        if number != Some(first + count) {
            return false;
        }
        count += 1;
    }
    // Two numbers are a pair, unless they follow a corner.
    count > 2 || count == 2 && has_corner(line)
}

/// Whether a line starts with an empty field, as the head of a table with numbered rows does.
pub fn has_corner(line: &str) -> bool {
    line.trim_start_matches('"').starts_with([',', ';'])
}

/// The numbers of a line that could give a board's size or a count.
pub fn sizes_in(line: &str) -> Option<Vec<u64>> {
    /// Rows, columns, generations and a count.
    const MAX_NUMBERS: usize = 4;
    /// No side of a board has more digits, and most rows of digits do.
    const MAX_DIGITS: usize = 7;
    if !line.trim_start_matches('"').starts_with(|c| matches!(c, '1'..='9')) {
        return None;
    }
    let mut numbers = Vec::new();
    for word in words(line).flat_map(|word| word.split(['x', 'X', '×'])) {
        let has_leading_zero = word.len() > 1 && word.starts_with('0');
        if has_leading_zero || word.len() > MAX_DIGITS || numbers.len() == MAX_NUMBERS {
            return None;
        }
        if !word.is_empty() {
            numbers.push(word.parse().ok()?);
        }
    }
    Some(numbers)
}
