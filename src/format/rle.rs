//! Reads RLE, with Golly's extensions.

use super::error::{Fault, Parsed};
use super::lines::{self, lines};
use super::reading::Reading;
use super::runs::{Dialect, Runs};
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::limits;
use crate::model::text::{excerpt, strip_prefix_ignoring_case};

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(strip_prefix_ignoring_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

pub fn is_header(line: &str) -> bool {
    let starts_with_number =
        |value: &str| value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    ["x", "y"].iter().filter_map(|key| value_of(line, key)).any(starts_with_number)
        || value_of(line, "rule").is_some()
}

pub fn is_common_symbol(c: char) -> bool {
    c.is_ascii_digit() || "boBO.A$!".contains(c)
}

/// Whether a line is plainly runs, even without a header above it.
pub fn is_data(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let has_rows =
        runs.contains('$') && runs.chars().all(|c| c.is_ascii_alphanumeric() || ".$* ".contains(c));
    runs.contains(|c: char| c.is_ascii_alphabetic())
        && (has_rows && !runs.contains(' ')
            || runs.chars().all(|c| is_common_symbol(c) || c == ' '))
}

/// Whether a line that has strayed among the runs is words, which would read as live cells.
fn is_prose(line: &str) -> bool {
    // The first test is without branches, as every line of a large file passes through it.
    let has_other_letters =
        line.bytes().fold(false, |any, byte| any | (byte > b'b') & (byte != b'o'));
    if !has_other_letters || line.contains('$') {
        return false;
    }
    // Runs may use another letter or two for marked cells, and prefixes before capitals.
    let runs = line.split('!').next().unwrap_or_default().as_bytes();
    let is_prefix =
        |at: usize| runs[at] >= b'p' && runs.get(at + 1).is_none_or(u8::is_ascii_uppercase);
    let unusual = (0..runs.len()).filter(|&at| {
        runs[at].is_ascii_lowercase() && !b"boxyz".contains(&runs[at]) && !is_prefix(at)
    });
    unusual.fold(0_u32, |letters, at| letters | 1 << (runs[at] - b'a')).count_ones() >= 2
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let (declared, data) = header(reading, body)?;
    let rule = reading.rule()?;
    let is_multistate = rule.history || rule.rule.states() > 2 || is_lettered(data);
    let dialect = if is_multistate { Dialect::Golly } else { Dialect::TwoState };
    let mut runs = Runs::new(dialect, rule, reading.position.unwrap_or(Point::ORIGIN));
    let (mut last_line, mut is_ended) = (data, false);
    for line in lines(data).filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            reading.afterword(line);
            continue;
        }
        if is_prose(line) {
            let fault =
                Fault::at(line, format!("'{}' is not run-length coded cells", excerpt(line)));
            reading.end_at(data, line, is_common_symbol, fault)?;
            break;
        }
        last_line = line;
        if let Some(rest) = runs.line(line)? {
            let rest = lines::onward(data, rest);
            if let Some(second) = lines(rest).find(|line| is_header(line)) {
                reading.warn(second, "only the first pattern of the file is read");
            } else {
                reading.afterword(rest);
            }
            is_ended = true;
            break;
        }
    }
    let (rows, promised) = (runs.extent().height, declared.map_or(0, |size| size.height));
    if !is_ended && rows < promised {
        let warning =
            format!("the file looks cut short: it has no '!', and {rows} of {promised} rows");
        reading.warn(last_line, &warning);
    } else if !is_ended && runs.is_mid_run() {
        reading.warn(last_line, "the file looks cut short: it stops in the middle of a run");
    }
    if reading.position.is_none() {
        reading.frame = declared.or(Some(runs.extent()));
    }
    runs.finish()
}

/// Whether `B` is state 2, as it is beside `.` and `A`, and not a dead cell in capitals.
fn is_lettered(data: &str) -> bool {
    if memchr::memchr(b'B', data.as_bytes()).is_none() {
        return false;
    }
    let mut has_b = false;
    let mut has_a_or_dot = false;
    for line in lines(data).filter(|line| !line.starts_with('#')).take_while(|line| !is_prose(line))
    {
        let runs = line.split('!').next().unwrap_or_default();
        has_b |= runs.contains('B');
        has_a_or_dot |= runs.contains(['A', '.']);
        if runs.len() < line.len() {
            break;
        }
    }
    has_b && has_a_or_dot
}

/// Reads `x = 3, y = 3, rule = B3/S23`, however it is spaced or wrapped, and returns the size
/// and the text that follows.
fn header<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, (Option<Size>, &'a str)> {
    let (mut sides, mut rest) = ([None; 2], body);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '>', ',', ';']);
        let side = ["x", "y"]
            .iter()
            .enumerate()
            .find_map(|(axis, key)| Some((axis, value_of(rest, key)?)));
        if let Some((axis, value)) = side {
            rest = value.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = lines::before(value, rest);
            if digits.is_empty() {
                return Err(Fault::unexpected(value, "the pattern's size"));
            }
            sides[axis] = Some(digits.parse().unwrap_or(0).min(limits::COORDINATE as u64));
        } else if let Some(value) = value_of(rest, "rule") {
            let rule = rule_at(value);
            reading.rule_text = Some(rule).filter(|rule| !rule.is_empty());
            rest = lines::after(value, rule);
        } else if let Some(line) = lines(rest).next().filter(|line| line.starts_with('#')) {
            reading.comment(line)?;
            rest = lines::after(rest, line);
        } else if let Some(field) = foreign_field(rest) {
            rest = lines::after(rest, field);
        } else {
            let size = (sides != [None; 2]).then(|| sides.map(Option::unwrap_or_default));
            return Ok((size.map(|[width, height]| Size::new(width, height)), rest));
        }
    }
}

/// The rule runs to the end of the line, unless another field or, where a paste has lost its
/// line breaks, the cells follow it.
fn rule_at(text: &str) -> &str {
    let line = text.split('\n').next().unwrap_or_default();
    let ends_rule = |word: &&str| word.contains(['$', '!', '=']);
    let end = line.split(' ').find(ends_rule).map(|word| lines::before(line, word));
    let rule = match end {
        // A field's name stands before its `=`.
        Some(start) if lines::after(line, start).starts_with('=') => {
            start.trim_end().trim_end_matches(char::is_alphabetic)
        }
        Some(start) => start,
        None => line,
    };
    rule.trim_end_matches([' ', '\t', ',', ';'])
}

/// A field that some other program adds, such as `h = 4`.
fn foreign_field(text: &str) -> Option<&str> {
    let after_key = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let value = after_key.trim_start_matches(' ').strip_prefix('=')?;
    let end = value.find([',', '\n']).unwrap_or(value.len());
    (after_key.len() < text.len()).then(|| lines::before(text, &value[end..]))
}
