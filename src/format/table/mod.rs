//! Home-made patterns, which follow no specification: boards of two symbols and lists of
//! coordinates, as text, CSV or nested lists. `docs/formats.md` gives the grammar.
//!
//! ```text
//! Line ─▶ Row ─▶ Table ─▶ a board or a list ─▶ cells, or a Fault with its Choices
//! ```
//!
//! - A `row` is cut into fields by its layout, and each field of a board is a `symbol`.
//! - One `key_row` gives the `shape` of all rows, with their `alphabet`. Any other line is one of
//!   the kinds in `line`, and `notes` keeps it or refuses it.
//! - `blocks` of rows make a table, which is a `board` or a `list`. `nested` finds both in brackets.
//! - `drawing` and `cell_list` make the cells.

mod alphabet;
mod blocks;
mod board;
mod cell_list;
mod columns;
mod drawing;
mod key_row;
mod line;
mod list;
pub mod nested;
pub mod notes;
mod row;
mod shape;
mod symbol;
mod tiles;
mod tokens;

pub use drawing::third_symbol;
pub use key_row::{Evidence, KeyRow};
pub use line::Line;
pub use row::WALLS;
pub use shape::Shape;

use super::entries::Entries;
use super::error::{Fault, Parsed};
use super::lines::{self, MAX_TITLE_LINES, is_comment, lines};
use list::ListShape;

/// Adds the boards or the lists of a text.
pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let options = entries.options();
    if let Some(line) =
        lines::content(text).take(MAX_TITLE_LINES).find(|line| line.contains('\x1b'))
    {
        let cause = "this is what a program sent to a terminal; `lifescope check` can judge it";
        return Err(Fault::at(line, cause));
    }
    // The names of a list's columns count even where `--lines` has left them out.
    let with_title = if options.lines.is_some() { entries.text() } else { text };
    if let Some(list) = ListShape::announced(with_title, options.is_hex) {
        return list.find(entries, text);
    }
    let searched = below_banner(text);
    let key = KeyRow::find(searched.lines(), options.live_symbols, MAX_TITLE_LINES);
    let is_surely_board =
        |key: &KeyRow| key.evidence >= Evidence::LonePattern || key.shape.alphabet.named.is_some();
    let list = match &key {
        Some(key) if is_surely_board(key) => None,
        _ => ListShape::unannounced(text, key.is_some()),
    };
    match (list, key) {
        (Some(list), _) => list.find(entries, text),
        (None, Some(key)) => board::find(entries, text, searched, key),
        (None, None) => list::check_has_no_triples(text),
    }
}

/// The text below a remark that stands between two equal lines, such as `########`.
fn below_banner(text: &str) -> &str {
    let mut remarks =
        lines(text).skip_while(|line| line.is_empty()).take_while(|line| is_comment(line));
    let Some(first) = remarks.next() else { return text };
    let has_words = |line: &str| {
        KeyRow::of(line, line, false, None).is_none() && line.contains(char::is_alphabetic)
    };
    if has_words(first) || !remarks.any(has_words) {
        return text;
    }
    remarks.find(|&line| line == first).map_or(text, |last| lines::below(text, last))
}
