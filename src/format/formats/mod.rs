//! One module to a format, and the tables of them all.

pub mod apgcode;
pub mod board;
mod coordinates;
mod dblife;
pub mod lexicon;
mod life105;
pub mod life106;
pub mod macrocell;
mod mcell;
mod nested_list;
mod paths;
mod pbm;
pub mod plaintext;
pub mod rle;

use super::detect::find_headerless;
use super::entries::Entries;
use super::error::Parsed;
use super::numbers;
use crate::model::text::strip_prefix_ignoring_case;

/// Adds a text's patterns to the entries. It adds none if the text is not in its format.
pub type FindFn = for<'a> fn(&mut Entries<'a>, &'a str) -> Parsed<'a, ()>;

/// A format whose first line gives it away, wherever in a text that stands.
pub struct HeadedFormat {
    pub is_header: fn(&str) -> bool,
    pub find: FindFn,
    /// False if the header only announces one of the formats that need none.
    pub has_own_syntax: bool,
    /// Of the lines below the header, those that follow the last cell.
    pub after_cells: fn(&str) -> &str,
}

pub static HEADED: [HeadedFormat; 4] = [
    HeadedFormat {
        is_header: rle::is_header,
        find: |entries, text| entries.add(text, |reading| rle::read(reading, text)),
        has_own_syntax: true,
        after_cells: rle::after_cells,
    },
    HeadedFormat {
        is_header: |line| starts_with(line, "[M2]"),
        find: |entries, text| entries.add(text, |reading| macrocell::read(reading, text)),
        has_own_syntax: true,
        after_cells: |text| &text[text.len()..],
    },
    HeadedFormat {
        is_header: |line| starts_with(line, "#MCell"),
        find: |entries, text| entries.add(text, |reading| mcell::read(reading, text)),
        has_own_syntax: true,
        after_cells: |text| &text[text.len()..],
    },
    HeadedFormat {
        is_header: |line| starts_with(line, "#Life 1.0"),
        find: find_headerless,
        has_own_syntax: false,
        after_cells: |text| &text[text.len()..],
    },
];

/// The first that knows a text has it, so those with the surest signs come first.
pub static HEADERLESS: [FindFn; 11] = [
    lexicon::find,
    pbm::find,
    dblife::find,
    life105::find,
    nested_list::find,
    coordinates::find_announced,
    board::find,
    apgcode::find,
    coordinates::find,
    paths::find,
    rle::find,
];

fn starts_with(line: &str, prefix: &str) -> bool {
    strip_prefix_ignoring_case(line, prefix).is_some()
}

/// Whether a line among prose would be cells in some format, and so is no mere comment.
pub fn looks_like_cells(line: &str) -> bool {
    let is_picture = plaintext::is_row(line) && line.contains(plaintext::is_live);
    let is_digits = line.chars().all(|c| "01 ,;\t".contains(c)) || numbers::pair(line).is_some();
    is_picture || is_digits || rle::is_plainly_runs(line) || paths::is_walk(line)
}
