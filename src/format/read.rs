//! From bytes to a document.

use std::io::Read;

use super::entries::{Entries, Surroundings};
use super::error::{Parsed, ReadError};
use super::inline_rules::{self, InlineRule};
use super::lines::{self, is_comment, lines};
use super::options::{ReadOptions, WantedEntry};
use super::reading::Reading;
use super::{decode, detect};
use crate::model::cells::Cells;
use crate::pattern::Document;
use crate::stop::Stop;

/// Reads a pattern in any format and encoding, gzipped or not.
pub fn read(input: impl Read, options: ReadOptions) -> Result<Document, ReadError> {
    let text = decode::text(input, options.stop)?;
    find_entries(&text, options).and_then(Entries::finish).map_err(|fault| fault.locate(&text))
}

/// Whether the first few thousand bytes of a file could be those of a pattern.
pub fn may_be_pattern(start: &[u8], is_cut: bool) -> bool {
    let whole_lines = match memchr::memrchr(b'\n', start) {
        Some(last_line_end) if is_cut => &start[..last_line_end],
        _ => start,
    };
    let Ok(text) = decode::text(whole_lines, Stop::NEVER) else { return false };
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let is_all_comments = lines(text).all(|line| line.is_empty() || is_comment(line));
    is_cut && is_all_comments || count_in(text, Stop::NEVER) > 0
}

/// How many patterns a file holds, without reading any of them.
pub fn count_patterns(input: impl Read, stop: Stop) -> usize {
    decode::text(input, stop).map_or(0, |text| count_in(&text, stop))
}

fn count_in(text: &str, stop: Stop) -> usize {
    // No entry has the number 0, so none is read, and a sample that is cut short does no harm.
    let count_only = ReadOptions { entry: WantedEntry::Number(0), stop, ..ReadOptions::default() };
    find_entries(text, count_only).map_or(0, |entries| entries.count())
}

/// At least one entry.
fn find_entries<'a>(text: &'a str, options: ReadOptions<'a>) -> Parsed<'a, Entries<'a>> {
    let rules = inline_rules::find(text);
    let mut entries = Entries::new(Reading::new(text, options, &rules));
    let before_rules = rules.first().map_or(text, |rule| lines::before(text, rule.text));
    if let Some(range) = options.lines {
        detect::find_in_lines(&mut entries, text, range)?;
        return Ok(entries);
    }
    detect::find_all(&mut entries, before_rules)?;
    for (index, rule) in rules.iter().enumerate() {
        let rest = lines::after(text, rule.text);
        let gap = rules.get(index + 1).map_or(rest, |next| lines::before(rest, next.text));
        detect::find_headed(&mut entries, gap)?;
    }
    if entries.count() == 0 {
        let Some(rule) = rules.first() else { return Err(detect::refusal(text)) };
        add_rule_alone(&mut entries, rule)?;
    }
    Ok(entries)
}

/// A rule file opens as the examples in its description, or else as an empty world.
fn add_rule_alone<'a>(entries: &mut Entries<'a>, rule: &InlineRule<'a>) -> Parsed<'a, ()> {
    if let Some(examples) = rule.examples() {
        return detect::find_headed(entries, examples);
    }
    entries.surroundings = Surroundings::default();
    entries.add(|reading| {
        reading.rule_text = Some(rule.name);
        reading.warn(rule.name, "this is a rule without a pattern, so there are no cells");
        Ok(Cells::empty())
    })
}
