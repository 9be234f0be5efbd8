//! RLE, with Golly's extensions: a header, and then runs such as `3o2b$`.

mod header;
mod writer;

pub use header::is_header;
pub use writer::write;

use crate::format::entries::{Entries, heading_in};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::format::runs::{Dialect, Runs};
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::text::excerpt;

/// Adds the patterns of a text that has no whole header. Each `!` ends one.
pub fn find<'a>(entries: &mut Entries<'a>, mut text: &'a str) -> Parsed<'a, ()> {
    let mut next = from_first_runs(text);
    while let Some(onward) = next {
        let rest = after_cells(onward);
        next = lines::content(rest).find(|line| is_plainly_runs(line));
        let end = next.map_or(&rest[rest.len()..], |line| heading_in(lines::before(rest, line)));
        entries.add(lines::before(onward, rest), |reading| {
            reading.other_lines(lines::before(text, onward))?;
            read(reading, lines::before(onward, end))
        })?;
        next = next.map(|line| lines::onward(text, line));
        text = lines::onward(text, end);
    }
    Ok(())
}

/// The text from its first runs, or from the pieces of a header above them.
fn from_first_runs(text: &str) -> Option<&str> {
    let is_start =
        |line: &str| is_data(line) || header::is_field(line) && line.contains(['$', '!']);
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

fn is_common_symbol(c: char) -> bool {
    c.is_ascii_digit() || "boBO.A$!".contains(c)
}

fn before_end(line: &str) -> &str {
    line.split('!').next().unwrap_or_default()
}

/// Whether a line is runs with the end of a row or of the pattern, and so nothing else.
pub fn is_plainly_runs(line: &str) -> bool {
    let runs = before_end(line);
    let has_rows =
        runs.contains('$') && runs.chars().all(|c| c.is_ascii_alphanumeric() || ".$*".contains(c));
    let has_only_common_symbols = || runs.chars().all(|c| is_common_symbol(c) || c == ' ');
    runs.contains(|c: char| c.is_ascii_alphabetic())
        && (has_rows || line.contains(['$', '!']) && has_only_common_symbols())
}

/// Whether a line is runs, even without a header above it. `1.0.0b` is not.
fn is_data(line: &str) -> bool {
    let is_one_row = line.contains(['o', 'O'])
        && line.chars().all(|c| c.is_ascii_digit() || "boBO ".contains(c));
    is_one_row || is_plainly_runs(line)
}

/// Whether a line reads as runs, but is more likely a number or a word that has strayed there.
fn is_doubtful(line: &str, dialect: Dialect) -> bool {
    // Nearly every line of a large file is let through by its first few bytes.
    let is_count = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    let is_word = || {
        line.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ')
            && !line.bytes().all(|byte| b"boBOA ".contains(&byte))
    };
    // Runs have one of these for dead cells, and a version such as `1.0.0b` has both.
    let is_version = || memchr::memchr(b'.', line.as_bytes()).is_some() && line.contains('b');
    is_count || dialect == Dialect::TwoState && (is_word() || is_command(line) || is_version())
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
    if let Some(last_line) = read_runs(reading, data, &mut runs, dialect)? {
        let rows = runs.extent().height;
        let promised = declared.map_or(0, |size| size.height);
        if rows < promised {
            let warning =
                format!("the file looks cut short: it has no '!', and {rows} of {promised} rows");
            reading.warn(last_line, &warning);
        } else if runs.is_mid_run() {
            reading.warn(last_line, "the file looks cut short: it stops in the middle of a run");
        }
    }
    if reading.position.is_none() {
        reading.frame = declared.or(Some(runs.extent()));
    }
    runs.finish()
}

/// Returns the last line of runs if no `!` ends them.
fn read_runs<'a>(
    reading: &mut Reading<'a>,
    data: &'a str,
    runs: &mut Runs,
    dialect: Dialect,
) -> Parsed<'a, Option<&'a str>> {
    let mut last_line = data;
    let mut has_doubted = false;
    for line in lines(data).filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            reading.afterword(line);
            continue;
        }
        if is_prose(line) {
            let cause = format!("'{}' is not run-length coded cells", excerpt(line));
            reading.end_at(data, line, is_common_symbol, Fault::at(line, cause))?;
            break;
        }
        if !has_doubted && is_doubtful(line, dialect) {
            reading.warn(line, &format!("'{}' is read as a part of the runs", excerpt(line)));
            has_doubted = true;
        }
        last_line = line;
        if let Some(rest_of_line) = runs.line(line)? {
            if line.starts_with('!')
                && lines::content(lines::below(data, line)).any(is_plainly_runs)
            {
                reading.warn(line, "this '!' ends the pattern, though more runs follow");
            }
            reading.afterword(lines::onward(data, rest_of_line));
            return Ok(None);
        }
    }
    Ok(Some(last_line))
}
