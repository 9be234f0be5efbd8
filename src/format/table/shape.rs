//! The shape of a board's rows, and whether a line has it.

use super::alphabet::Alphabet;
use super::line::Line;
use super::row::{Layout, Separator};
use super::symbol::Symbol;
use crate::format::lines::bare;

/// What a byte is on a board. The values are bits, so that a row's can be combined.
const DEAD: u8 = 0;
const LIVE: u8 = 1;
const NO_CELL: u8 = 2;

/// How all rows of a board are written.
#[derive(Clone)]
pub struct Shape {
    pub layout: Layout,
    pub alphabet: Alphabet,
    /// The number of cells in the key row.
    pub width: usize,
    /// Whether the user has said which lines are rows, so that none is sizes or a ruler.
    pub has_only_rows: bool,
    /// For the usual row, in which each cell is one ASCII character.
    bytes: [u8; 256],
}

/// How near a line comes to being a row.
#[derive(Default)]
struct Likeness<'l> {
    /// Those that are not blank.
    fields: usize,
    /// Those in the board's alphabet.
    known: usize,
    /// Those in other symbols that people draw cells with.
    customary: usize,
    known_at_start: usize,
    first_unknown: Option<&'l str>,
}

impl Shape {
    /// `key_row` is the part of a line that holds the cells.
    pub fn new(layout: Layout, alphabet: Alphabet, key_row: &str) -> Self {
        let mut shape =
            Self { layout, alphabet, width: 0, has_only_rows: false, bytes: [NO_CELL; 256] };
        for byte in b'!'..=b'~' {
            let is_alive = shape.alphabet.is_alive(Symbol::Character(byte.into()));
            shape.bytes[usize::from(byte)] = is_alive.map_or(NO_CELL, u8::from);
        }
        if shape.is_drawing() {
            shape.bytes[usize::from(b' ')] = DEAD;
        }
        layout.separator.split(shape.trimmed(key_row), |_| shape.width += 1);
        shape
    }

    pub fn is_tight(&self) -> bool {
        self.layout.separator == Separator::Nothing
    }

    /// Whether it is one symbol on blanks, where each column of the text is a column of cells.
    pub fn is_drawing(&self) -> bool {
        self.is_tight() && self.alphabet.dead.is_none()
    }

    /// Without the spaces or the last delimiter that are no cells.
    #[inline]
    fn trimmed<'r>(&self, row: &'r str) -> &'r str {
        match self.layout.separator {
            _ if self.alphabet.dead.is_none() => row,
            Separator::Delimiter(delimiter) => {
                row.trim_ascii_end().strip_suffix(char::from(delimiter)).unwrap_or(row)
            }
            _ => row.trim_ascii(),
        }
    }

    /// Whether a line is a row. If so, `cells` says which of its cells are alive.
    pub fn read_row(&self, line: &str, cells: &mut Vec<bool>) -> bool {
        cells.clear();
        let Some(row) = self.layout.cells_in(line).map(|row| self.trimmed(row)) else {
            return false;
        };
        let is_read_quickly = row.is_ascii() && self.read_bytes(row, cells);
        if !is_read_quickly && !self.read_fields(line, row, cells) {
            return false;
        }
        // `10` and `-----` have the right symbols for some boards, but not the right width.
        let is_sure = cells.len() == self.width || self.is_drawing() || self.has_only_rows;
        is_sure || !matches!(Line::of(line), Line::Ruler | Line::Sizes)
    }

    /// The quick way, for single characters with single separators.
    #[inline]
    fn read_bytes(&self, row: &str, cells: &mut Vec<bool>) -> bool {
        let separator = match self.layout.separator {
            Separator::Nothing => return self.add_bytes(row.bytes(), cells),
            Separator::Space => b' ',
            Separator::Delimiter(delimiter) => delimiter,
            Separator::Items => return false,
        };
        let (pairs, &[last]) = row.as_bytes().as_chunks::<2>() else { return false };
        pairs.iter().all(|&[_, next]| next == separator)
            && self.add_bytes(pairs.iter().map(|&[cell, _]| cell).chain([last]), cells)
    }

    #[inline]
    fn add_bytes(&self, bytes: impl Iterator<Item = u8>, cells: &mut Vec<bool>) -> bool {
        let mut combined = DEAD;
        cells.extend(bytes.map(|byte| {
            let meaning = self.bytes[usize::from(byte)];
            combined |= meaning;
            meaning == LIVE
        }));
        combined & NO_CELL == 0 && !cells.is_empty()
    }

    fn read_fields(&self, line: &str, row: &str, cells: &mut Vec<bool>) -> bool {
        cells.clear();
        let allows_blanks = self.is_drawing() || !self.is_tight();
        let mut has_symbol = false;
        let mut has_unknown_symbol = false;
        let mut is_row = true;
        self.layout.separator.split(row, |field| {
            if field.is_empty() {
                is_row &= allows_blanks;
                cells.push(false);
                return;
            }
            let symbol = Symbol::of(field);
            let is_alive = symbol.and_then(|symbol| self.alphabet.is_alive(symbol));
            has_symbol |= symbol.is_some();
            has_unknown_symbol |= symbol.is_some() && is_alive.is_none();
            is_row &= symbol.is_some();
            cells.push(is_alive == Some(true));
        });
        if has_unknown_symbol {
            // Where the user has named the live symbols, all others of a row are dead.
            return is_row && self.alphabet.named.is_some() && self.damage_in(line).is_some();
        }
        let has_blank_cells = self.alphabet.dead.is_none() && cells.len() > 1;
        is_row && (has_symbol || has_blank_cells)
    }

    fn likeness<'l>(&self, line: &'l str) -> Likeness<'l> {
        let mut likeness = Likeness::default();
        let row = self.layout.cells_in(line).unwrap_or_default();
        self.layout.separator.split(self.trimmed(row), |field| {
            let symbol = Symbol::of(field);
            likeness.fields += usize::from(!field.is_empty());
            if symbol.is_some_and(|symbol| self.alphabet.is_alive(symbol).is_some()) {
                likeness.known += 1;
                likeness.known_at_start += usize::from(likeness.first_unknown.is_none());
            } else if !field.is_empty() || self.is_tight() && !self.is_drawing() {
                likeness.first_unknown.get_or_insert(field);
                let is_customary = |symbol: Symbol| symbol.is_ink() || symbol.is_dead_by_custom();
                likeness.customary += usize::from(symbol.is_some_and(is_customary));
            }
        });
        likeness
    }

    /// The first unknown field of a line that is otherwise a row.
    pub fn damage_in<'l>(&self, line: &'l str) -> Option<&'l str> {
        if !matches!(Line::of(line), Line::Text | Line::Remark) || bare(line).starts_with('!') {
            return None;
        }
        let Likeness { fields, known, customary, known_at_start, first_unknown } =
            self.likeness(line);
        let could_be_as_wide =
            known + 1 >= self.width || fields == self.width || self.may_be_ragged();
        let is_mostly_cells = known > 0 && (2 * known > fields || known + customary == fields);
        let has_dead_mark =
            |dead: Symbol| dead.is(|c| c.is_ascii_punctuation() && line.contains(c));
        let is_as_wide = fields == self.width && self.alphabet.dead.is_some_and(has_dead_mark);
        let starts_as_row = self.width > 2 && known_at_start >= self.width;
        let is_in_other_symbols =
            customary == fields && fields == self.width && self.layout.walls.is_none();
        first_unknown.filter(|_| {
            is_mostly_cells && could_be_as_wide
                || is_as_wide
                || starts_as_row
                || is_in_other_symbols
        })
    }

    /// Whether a line of sizes is mostly in the board's symbols, and so could be a row.
    pub fn could_be_row(&self, line: &str) -> bool {
        let likeness = self.likeness(line);
        2 * likeness.known > likeness.fields && !(self.is_tight() && bare(line).contains(' '))
    }

    /// Whether rows are such that people leave out their last dead cells: tight, and no digits.
    pub fn may_be_ragged(&self) -> bool {
        self.is_tight() && !self.alphabet.dead.is_some_and(Symbol::is_digit)
    }
}
