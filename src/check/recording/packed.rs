//! Boards that pack several rows into a line, with half blocks or braille.
//!
//! They are refused, since nothing shows whether the last rows of such a board are cells or padding.

use anyhow::{Result, bail};

use super::screen::{Printed, lines_of};
use super::style::Style;

/// Such characters are only a banner if the boards are drawn with others.
pub fn refuse_packed_rows(sample: &[Printed], style: Option<&Style>) -> Result<()> {
    let is_packing = |c: char| "▀▄█".contains(c) || is_braille(c);
    if style.is_some_and(|style| !style.shape.alphabet.has(|symbol| symbol.is(is_packing))) {
        return Ok(());
    }
    let Some(line) = lines_of(sample).find(|line| is_packed(&line.text)) else { return Ok(()) };
    bail!(
        "line {}: half blocks and braille draw several rows on one line; print each row on a \
         line of its own",
        line.number
    )
}

/// A border has only one kind of half block, and a spinner only one braille character.
fn is_packed(line: &str) -> bool {
    let has_both_halves = line.contains('▀') && line.contains('▄');
    has_both_halves || line.chars().filter(|&c| is_braille(c)).count() > 1
}

fn is_braille(character: char) -> bool {
    ('\u{2800}'..='\u{28ff}').contains(&character)
}
