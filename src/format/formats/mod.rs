//! One module to a format, and the tables of them all.

pub mod apgcode;
mod dblife;
pub mod lexicon;
mod life105;
pub mod life106;
pub mod macrocell;
mod mcell;
mod paths;
mod pbm;
pub mod plaintext;
pub mod rle;

use super::detect::find_headerless;
use super::entries::Entries;
use super::error::Parsed;
use super::table;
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
        find: |entries, text| entries.add(|reading| rle::read(reading, text)),
        has_own_syntax: true,
        after_cells: rle::after_cells,
    },
    HeadedFormat {
        is_header: |line| starts_with(line, "[M2]"),
        find: |entries, text| entries.add(|reading| macrocell::read(reading, text)),
        has_own_syntax: true,
        after_cells: |text| &text[text.len()..],
    },
    HeadedFormat {
        is_header: |line| starts_with(line, "#MCell"),
        find: |entries, text| entries.add(|reading| mcell::read(reading, text)),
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
    plaintext::find,
    lexicon::find,
    pbm::find,
    dblife::find,
    life105::find,
    life106::find,
    table::nested::find,
    rle::find,
    apgcode::find,
    paths::find,
    table::find,
];

fn starts_with(line: &str, prefix: &str) -> bool {
    strip_prefix_ignoring_case(line, prefix).is_some()
}
