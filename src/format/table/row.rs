//! Cuts a row into its fields.

use super::line::{Line, has_corner};
use super::symbol::Symbol;
use super::tokens::{Token, Tokens};
use crate::format::lines::{self, bare};

/// What may frame a row: at its start, and at its end.
pub const WALLS: [[char; 2]; 8] = [
    ['|', '|'],
    ['│', '│'],
    ['┃', '┃'],
    ['║', '║'],
    ['#', '#'],
    ['[', ']'],
    ['(', ')'],
    ['{', '}'],
];

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Each character is a field.
    Nothing,
    /// Any number of spaces.
    Space,
    /// As in CSV: a field may be empty, or in quotes.
    Delimiter(u8),
    /// The row is a list in a program, or in JSON.
    Items,
}

impl Separator {
    /// The delimiter that a row has. `]` ends a box, as in `[ ][X]`. Semicolons come before
    /// commas, since they go with decimal commas.
    pub fn delimiter_in(row: &str) -> Option<Self> {
        let bytes = row.trim_ascii().as_bytes();
        b"];,|\t".iter().find(|byte| bytes.contains(byte)).copied().map(Self::Delimiter)
    }

    /// Visits each field, without its quotes and the space around it. A blank one is empty.
    #[inline]
    pub fn split<'r>(self, row: &'r str, mut visit: impl FnMut(&'r str)) {
        match self {
            Self::Nothing => {
                for (at, character) in row.char_indices() {
                    visit(row[at..at + character.len_utf8()].trim_ascii());
                }
            }
            Self::Space => row.split_ascii_whitespace().map(unquoted).for_each(visit),
            Self::Delimiter(delimiter) => {
                let mut is_quoted = false;
                let ends_field = |character: char| {
                    is_quoted ^= character == '"';
                    character == char::from(delimiter) && !is_quoted
                };
                for field in row.split(ends_field) {
                    visit(unquoted(field.trim_ascii_start().trim_start_matches('[')));
                }
            }
            Self::Items => {
                for token in Tokens::new(row) {
                    if let Token::Scalar(item) = token {
                        visit(unquoted(item));
                    }
                }
            }
        }
    }
}

#[inline]
pub fn unquoted(field: &str) -> &str {
    let field = field.trim_ascii();
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim_ascii(),
        _ => field,
    }
}

/// What a row has besides its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub separator: Separator,
    pub walls: Option<[char; 2]>,
    /// Whether it starts with its number.
    pub is_numbered: bool,
}

impl Layout {
    pub const ITEMS: Self = Self { separator: Separator::Items, walls: None, is_numbered: false };

    /// That of a line which is taken as a row. `None` if it lacks its number.
    pub fn of(line: &str, is_numbered: bool) -> Option<Self> {
        let mut layout = Self { separator: Separator::Nothing, walls: None, is_numbered };
        let row = layout.cells_in(line)?;
        layout.walls = WALLS.into_iter().find(|&walls| is_walled(row, walls));
        let cells = layout.cells_in(line)?;
        let is_spaced = cells.trim_ascii().contains(' ')
            && cells.split_ascii_whitespace().all(|word| Symbol::of(unquoted(word)).is_some());
        let is_cell_between_tabs =
            cells.ends_with('\t') && Symbol::of(cells.trim_ascii()).is_some();
        let undelimited = match (is_spaced, is_cell_between_tabs) {
            (true, _) => Separator::Space,
            (_, true) => Separator::Delimiter(b'\t'),
            _ => Separator::Nothing,
        };
        layout.separator = Separator::delimiter_in(cells).unwrap_or(undelimited);
        Some(layout)
    }

    /// The part of a line that holds the cells. `None` if it lacks the walls or the number.
    #[inline]
    pub fn cells_in(self, line: &str) -> Option<&str> {
        if self.separator == Separator::Items {
            return Some(line);
        }
        let mut row = lines::without_remark(line.trim_start_matches('>'));
        if self.is_numbered {
            (_, row) = split_number(row)?;
        }
        match self.walls {
            Some(walls) => between(row, walls),
            None => Some(row),
        }
    }
}

fn between(row: &str, [left, right]: [char; 2]) -> Option<&str> {
    row.trim_ascii().trim_end_matches(',').strip_prefix(left)?.strip_suffix(right)
}

/// `#` is a wall only around another live symbol: `#..#` is four cells.
fn is_walled(row: &str, walls: [char; 2]) -> bool {
    let Some(inside) = between(row, walls) else { return false };
    let is_live = |c: char| c != ' ' && !Symbol::Character(c).is_dead_by_custom();
    walls != ['#', '#'] || !inside.contains('#') && inside.contains(is_live)
}

/// The number that a row starts with, and what follows the space, colon or delimiter after it.
fn split_number(row: &str) -> Option<(u64, &str)> {
    let row = bare(row).trim_start_matches('"');
    let (digits, rest) = row.split_at(row.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches('"');
    let cells = match rest.strip_prefix([' ', '\t', ',', ';', ':']) {
        Some(cells) => cells,
        None if WALLS.iter().any(|&[left, _]| rest.starts_with(left)) => rest,
        None => return None,
    };
    Some((digits.parse().ok()?, cells))
}

/// Whether the first lines of a text show that its rows are numbered: the numbers of the columns
/// have a corner, or three rows count up from 0 or 1.
pub fn are_rows_numbered(start: impl Iterator<Item = impl AsRef<str>>) -> bool {
    /// A shorter row, with its number, could be a pair or a triple of coordinates.
    const MIN_CELLS: usize = 3;
    let mut last_number = None;
    let mut rows = 0;
    for line in start {
        let line = line.as_ref();
        match Line::of(line) {
            Line::Ruler if has_corner(line) => return true,
            Line::Ruler | Line::Blank => continue,
            _ => {}
        }
        let has_cells =
            |row: &str| row.chars().filter(|c| !" \t,;".contains(*c)).count() >= MIN_CELLS;
        let number = split_number(line).filter(|(_, row)| has_cells(row)).map(|(number, _)| number);
        rows = match (last_number, number) {
            (Some(last), Some(number)) if rows > 0 && number.checked_sub(last) == Some(1) => {
                rows + 1
            }
            (_, Some(0 | 1)) => 1,
            _ => 0,
        };
        last_number = number;
        if rows == 3 {
            return true;
        }
    }
    false
}
