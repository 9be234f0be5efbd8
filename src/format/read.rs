//! From bytes to a document.

use std::io::Read;

use super::cancel::CancelFlag;
use super::error::{Parsed, ReadError};
use super::formats::rle;
use super::inline_rules::{self, InlineRule};
use super::lines::{self, is_comment, lines};
use super::reading::{ReadOptions, Reading};
use super::{decode, detect};
use crate::model::cells::Cells;
use crate::pattern::Document;

/// Reads a pattern in any format and encoding, gzipped or not.
pub fn read(input: impl Read, options: ReadOptions) -> Result<Document, ReadError> {
    let text = decode::text(input, options.cancel)?;
    parse(&text, options).map_err(|fault| fault.locate(&text))
}

/// Whether the first few thousand bytes of a file could be those of a pattern.
pub fn may_be_pattern(start: &[u8], is_cut: bool) -> bool {
    let whole_lines = match memchr::memrchr(b'\n', start) {
        Some(last_line_end) if is_cut => &start[..last_line_end],
        _ => start,
    };
    let Ok(text) = decode::text(whole_lines, CancelFlag::default()) else { return false };
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let is_all_comments = lines(text).all(|line| line.is_empty() || is_comment(line));
    is_cut && is_all_comments || detect::find(text, &ReadOptions::default()).is_ok()
}

fn parse<'a>(text: &'a str, options: ReadOptions<'a>) -> Parsed<'a, Document> {
    let mut rules = inline_rules::find(text);
    let before_rules = rules.first().map_or(text, |rule| lines::before(text, rule.text));
    let mut found = detect::find(before_rules, &options);
    if found.is_err() && !rules.is_empty() {
        let Some(pattern) = pattern_among(text, &mut rules) else {
            return rule_alone(Reading::new(text, options, &rules), &rules[0]);
        };
        found = detect::find(pattern, &options);
    }
    let found = found?;
    let mut reading = Reading::new(text, options, &rules);
    if found.has_header {
        reading.introduction(found.preamble)?;
    } else {
        reading.titles(found.preamble)?;
    }
    let cells = (found.syntax.read)(&mut reading, found.body)?;
    reading.finish(cells)
}

/// The first RLE that comes after a pasted rule, or as an example in its description.
/// A rule that it follows is cut short there.
fn pattern_among<'a>(text: &'a str, rules: &mut [InlineRule<'a>]) -> Option<&'a str> {
    let is_header = |line: &&str| rle::has_size(lines::inside_fence(line).unwrap_or(line));
    let header = lines(lines::onward(text, rules[0].text)).find(is_header)?;
    let onward = lines::onward(text, header);
    let next_section = lines(onward).find(|line| line.starts_with('@'));
    let is_example = next_section.is_some_and(|section| !section.starts_with("@RULE"));
    if !is_example {
        inline_rules::end_before(rules, header);
    }
    Some(next_section.map_or(onward, |section| lines::before(onward, section)))
}

/// A rule file opens as an empty world under its rule.
fn rule_alone<'a>(mut reading: Reading<'a>, rule: &InlineRule<'a>) -> Parsed<'a, Document> {
    reading.rule_text = Some(rule.name);
    reading.warn(rule.name, "this is a rule without a pattern, so there are no cells");
    reading.finish(Cells::empty())
}
