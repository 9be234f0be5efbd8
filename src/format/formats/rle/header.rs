//! Reads `x = 3, y = 3, rule = B3/S23`, however it is spaced or wrapped.

use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::model::geometry::Size;
use crate::model::limits;
use crate::model::text::strip_prefix_ignoring_case;

const RULE_KEYS: [&str; 3] = ["rule", "rules", "rulestring"];

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(strip_prefix_ignoring_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// What follows `rule =`, `rules =` or `rule:`.
fn rule_value(text: &str) -> Option<&str> {
    let after_key =
        |key| strip_prefix_ignoring_case(text, key)?.trim_start().strip_prefix(['=', ':']);
    RULE_KEYS.into_iter().find_map(after_key).map(str::trim_start)
}

/// Whether a line starts with `x = 3` or `y = 3`.
fn has_side(line: &str) -> bool {
    let starts_with_number =
        |value: &str| value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    ["x", "y"].iter().filter_map(|key| value_of(line, key)).any(starts_with_number)
}

/// Whether a line gives both sides. A program or a sentence could well give one.
pub fn is_header(line: &str) -> bool {
    let mut others = line.match_indices(['x', 'X', 'y', 'Y']).skip(1);
    has_side(line) && others.any(|(at, _)| has_side(&line[at..]))
}

/// Whether a line could be a part of a header that is wrapped.
pub fn is_field(line: &str) -> bool {
    has_side(line) || value_of(line, "rule").is_some()
}

/// Returns the size, if there is one, and the text that follows the header.
pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, (Option<Size>, &'a str)> {
    let mut size: Option<Size> = None;
    let mut rest = body;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '>', ',', ';']);
        if let Some(value) = value_of(rest, "x") {
            rest = value;
            size.get_or_insert(Size::new(0, 0)).width = take_side(&mut rest)?;
        } else if let Some(value) = value_of(rest, "y") {
            rest = value;
            size.get_or_insert(Size::new(0, 0)).height = take_side(&mut rest)?;
        } else if let Some(value) = rule_value(rest) {
            let rule = rule_at(value);
            if !rule.is_empty() {
                reading.rule_text = Some(rule);
            }
            rest = lines::after(value, rule);
        } else if rest.starts_with('#') {
            let line = lines(rest).next().unwrap_or(rest);
            reading.comment(line)?;
            rest = lines::after(rest, line);
        } else if let Some(field) = foreign_field(rest) {
            rest = lines::after(rest, field);
        } else {
            return Ok((size, rest));
        }
    }
}

/// Takes a width or height off the front of the text. One that makes no sense counts as 0.
fn take_side<'a>(text: &mut &'a str) -> Parsed<'a, u64> {
    let rest = text.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = lines::before(text, rest);
    if digits.is_empty() {
        return Err(Fault::unexpected(text, "the pattern's size"));
    }
    *text = rest;
    Ok(digits.parse().unwrap_or(0).min(limits::COORDINATE as u64))
}

/// The rule runs to the end of the line, unless another field or, where a paste has lost its
/// line breaks, the cells follow it.
fn rule_at(text: &str) -> &str {
    let mut rule = text.split('\n').next().unwrap_or_default();
    // Runs have no slash, so a word that has one is the rule, or the rule run into them.
    let is_runs = |word: &&str| word.contains(['$', '!']) && !word.contains('/');
    if let Some(runs) = rule.split(' ').find(is_runs) {
        rule = lines::before(rule, runs);
    }
    // A field's name stands before its `=`, but a MAP string may end in `==`.
    let padding = rule.find("==").map_or(0, |at| at + 2);
    if let Some(equals) = rule[padding..].find('=') {
        rule = rule[..padding + equals].trim_end().trim_end_matches(char::is_alphabetic);
    }
    rule.trim_end_matches([' ', '\t', ',', ';'])
}

/// A field that some other program adds, such as `h = 4`.
fn foreign_field(text: &str) -> Option<&str> {
    let after_key = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if after_key.len() == text.len() {
        return None;
    }
    let value = after_key.trim_start_matches(' ').strip_prefix('=')?;
    let end = value.find([',', '\n']).unwrap_or(value.len());
    Some(lines::before(text, &value[end..]))
}
