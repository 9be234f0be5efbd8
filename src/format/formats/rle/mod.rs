//! RLE, with Golly's extensions: a header, and then runs such as `3o2b$`.

mod header;
mod writer;

pub use header::is_header;
pub use writer::write;

use crate::format::entries::{Entries, heading_in};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::format::runs::{Dialect, Runs, before_end, is_common_symbol, is_plainly_runs};
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::excerpt;

/// Programs wrap runs into lines of about 70 characters.
const MIN_WRAPPED_LINE: usize = 40;

/// Adds the patterns of a text that has no whole header. Each `!` ends one.
pub fn find<'a>(entries: &mut Entries<'a>, mut text: &'a str) -> Parsed<'a, ()> {
    let mut next = from_first_runs(text);
    while let Some(onward) = next {
        let rest = after_cells(onward);
        next = lines::content(rest).find(|line| is_plainly_runs(line));
        let end = next.map_or(&rest[rest.len()..], |line| heading_in(lines::before(rest, line)));
        entries.add(|reading| {
            let runs = lines::before(onward, rest);
            notes::read_title(reading, lines::before(text, onward), runs)?;
            let cells = read(reading, runs)?;
            notes::read_notes(reading, lines::before(rest, end), runs)?;
            Ok(cells)
        })?;
        next = next.map(|line| lines::onward(text, line));
        text = lines::onward(text, end);
    }
    Ok(())
}

/// The text from its first runs, or from the pieces of a header above them.
fn from_first_runs(text: &str) -> Option<&str> {
    // One row such as `3o` needs neither `$` nor `!`, if it stands alone.
    let is_one_row = |line: &str| {
        line.contains(['o', 'O'])
            && line.contains(|c| matches!(c, '2'..='9'))
            && line.chars().all(|c| c.is_ascii_digit() || "boBO ".contains(c))
    };
    let is_start = |line: &str| {
        is_plainly_runs(line)
            || header::is_field(line) && line.contains(['$', '!'])
            || is_one_row(line) && lines::content(text).nth(1).is_none()
    };
    let runs = lines::from_first_data(text, is_start, is_common_symbol)?;
    let field = lines::content(lines::before(text, runs)).find(|line| header::is_field(line));
    Some(field.map_or(runs, |line| lines::onward(text, line)))
}

/// The lines below the one that has the `!`. Without one, the comments at the end.
pub fn after_cells(text: &str) -> &str {
    let mut rest = text;
    for line in lines(text).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        rest = lines::below(text, line);
        if line.contains('!') {
            break;
        }
    }
    rest
}

/// Whether a line is only a count, which is more likely a number that has strayed there.
fn is_count(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ')
}

/// Whether a line reads as runs of two states, but is more likely a word, a command or a version.
fn is_stray(line: &str) -> bool {
    // Nearly every line of a large file is let through by its first few bytes.
    let is_word = line.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ')
        && !line.bytes().all(|byte| b"boBOA ".contains(&byte))
        && line.len() < MIN_WRAPPED_LINE;
    // Runs have one of these for dead cells, and `1.0.0b` has both.
    let is_version = || memchr::memchr(b'.', line.as_bytes()).is_some() && line.contains('b');
    is_word || is_command(line) || is_version()
}

/// Whether a line is a letter and a number, as in `t 5`.
fn is_command(line: &str) -> bool {
    matches!(line.as_bytes(), [letter, b' ', ..] if !b"boBO$!".contains(letter) && letter.is_ascii_alphabetic())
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
    let runs = before_end(line).as_bytes();
    let mut unusual_letters = 0_u32;
    for (at, &byte) in runs.iter().enumerate() {
        let is_prefix = byte >= b'p' && runs.get(at + 1).is_none_or(u8::is_ascii_uppercase);
        if byte.is_ascii_lowercase() && !b"boxyz".contains(&byte) && !is_prefix {
            unusual_letters |= 1 << (byte - b'a');
        }
    }
    unusual_letters.count_ones() >= 2
}

/// Whether `B` is state 2, as it is beside `.` and `A`, and not a dead cell in capitals.
fn is_lettered(data: &str) -> bool {
    if memchr::memchr(b'B', data.as_bytes()).is_none() {
        return false;
    }
    let mut has_b = false;
    let mut has_a_or_dot = false;
    for line in lines(data).filter(|line| !line.starts_with('#')) {
        if is_prose(line) {
            break;
        }
        has_b |= before_end(line).contains('B');
        has_a_or_dot |= before_end(line).contains(['A', '.']);
        if line.contains('!') {
            break;
        }
    }
    has_b && has_a_or_dot
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let (declared, data) = header::read(reading, body)?;
    let rule = reading.rule()?;
    let is_multistate = rule.states() > 2 || is_lettered(data);
    let dialect = if is_multistate { Dialect::Golly } else { Dialect::TwoState };
    let corner = reading.position.unwrap_or(Point::ORIGIN);
    let mut runs = Runs::new(dialect, rule, corner, reading.options.stop);
    read_runs(reading, data, &mut runs, declared)?;
    if reading.position.is_none() {
        reading.frame = declared.or(Some(runs.extent()));
    }
    runs.finish()
}

fn read_runs<'a>(
    reading: &mut Reading<'a>,
    data: &'a str,
    runs: &mut Runs,
    declared: Option<Size>,
) -> Parsed<'a, ()> {
    let not_runs =
        |line| Fault::at(line, format!("'{}' is not run-length coded cells", excerpt(line)));
    let mut last_line = data;
    let mut first_count = None;
    let mut has_ended = false;
    for line in lines(data).filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            reading.afterword(line);
            continue;
        }
        if is_prose(line) || runs.has_two_states() && is_stray(line) {
            reading.end_at(data, line, is_common_symbol, not_runs(line))?;
            break;
        }
        if is_count(line) {
            first_count.get_or_insert(line);
        }
        last_line = line;
        if let Some(rest_of_line) = runs.line(line)? {
            reading.afterword(lines::onward(data, rest_of_line));
            has_ended = true;
            break;
        }
    }
    let is_as_declared = declared == Some(runs.extent());
    // A count may be split across lines, and then the header bears it out.
    if let Some(line) = first_count.filter(|_| !is_as_declared) {
        return Err(not_runs(line));
    }
    let below = || lines::content(lines::below(reading.text, last_line));
    let has_more_runs = || below().take_while(|line| !is_header(line)).any(is_plainly_runs);
    if last_line.starts_with('!') && !is_as_declared && has_more_runs() {
        return Err(Fault::at(last_line, "this '!' ends the pattern, but more runs follow it"));
    }
    let is_whole =
        has_ended || !runs.is_mid_run() && declared.is_none_or(|size| runs.reaches(size));
    if !is_whole {
        let cause = "the file is cut short: it has no '!', and its cells stop before the end";
        return Err(Fault::at(&last_line[last_line.len()..], cause));
    }
    Ok(())
}
