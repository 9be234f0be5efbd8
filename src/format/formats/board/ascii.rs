//! A quick way to read the usual row, in which each cell is one ASCII character.

use super::symbols::{Alphabet, Symbol};
use crate::format::fields::Separator;

const DEAD: u8 = 0;
const LIVE: u8 = 1;
/// A bit that stays set when a row's entries are combined.
const NO_CELL: u8 = 2;

/// What each byte stands for.
pub struct AsciiCells(Box<[u8; 256]>);

impl AsciiCells {
    pub fn new(alphabet: &Alphabet, live: &[Symbol], has_blank_cells: bool) -> Self {
        Self(Box::new(std::array::from_fn(|byte| match char::from(byte as u8) {
            ' ' if has_blank_cells => DEAD,
            c if !c.is_ascii_graphic() || !alphabet.has(Symbol::Character(c)) => NO_CELL,
            c if live.contains(&Symbol::Character(c)) => LIVE,
            _ => DEAD,
        })))
    }

    /// Whether the row is only such cells, with single separators. If so, `cells` gets them.
    pub fn read(&self, row: &str, separator: Separator, cells: &mut Vec<bool>) -> bool {
        let is_read = match separator {
            Separator::Nothing => self.add(row.bytes(), cells),
            Separator::Space => self.add_separated(row.trim_ascii(), b' ', cells),
            Separator::Delimiter(delimiter) => self.add_separated(row, delimiter, cells),
        };
        if !is_read {
            cells.clear();
        }
        is_read
    }

    fn add_separated(&self, row: &str, separator: u8, cells: &mut Vec<bool>) -> bool {
        let Some((&last, others)) = row.as_bytes().split_last() else { return false };
        let (pairs, rest) = others.as_chunks::<2>();
        rest.is_empty()
            && last != separator
            && pairs.iter().all(|&[cell, next]| cell != separator && next == separator)
            && self.add(pairs.iter().map(|&[cell, _]| cell).chain([last]), cells)
    }

    #[inline]
    fn add(&self, bytes: impl Iterator<Item = u8>, cells: &mut Vec<bool>) -> bool {
        let mut combined = DEAD;
        cells.extend(bytes.map(|byte| {
            let entry = self.0[usize::from(byte)];
            combined |= entry;
            entry == LIVE
        }));
        combined & NO_CELL == 0 && !cells.is_empty()
    }
}
