//! RLE, with Golly's extensions: a header, and then runs such as `3o2b$`.

mod header;
mod writer;

pub use header::has_size;

use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::format::runs::{Dialect, Runs};
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::text::excerpt;
use header::is_header;

pub const SYNTAX: Syntax = Syntax {
    is_header,
    is_data,
    is_symbol: is_common_symbol,
    write: Some(writer::write),
    ..Syntax::new("RLE", read)
};

fn is_common_symbol(c: char) -> bool {
    c.is_ascii_digit() || "boBO.A$!".contains(c)
}

fn before_end(line: &str) -> &str {
    line.split('!').next().unwrap_or_default()
}

/// Whether a line is plainly runs, even without a header above it.
fn is_data(line: &str) -> bool {
    let runs = before_end(line);
    let has_rows =
        runs.contains('$') && runs.chars().all(|c| c.is_ascii_alphanumeric() || ".$*".contains(c));
    let has_only_common_symbols = runs.chars().all(|c| is_common_symbol(c) || c == ' ');
    runs.contains(|c: char| c.is_ascii_alphabetic()) && (has_rows || has_only_common_symbols)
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

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let (declared, data) = header::read(reading, body)?;
    let rule = reading.rule()?;
    let is_multistate = rule.states() > 2 || is_lettered(data);
    let dialect = if is_multistate { Dialect::Golly } else { Dialect::TwoState };
    let corner = reading.position.unwrap_or(Point::ORIGIN);
    let mut runs = Runs::new(dialect, rule, corner, reading.options.cancel);
    if let Some(last_line) = read_runs(reading, data, &mut runs)? {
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
) -> Parsed<'a, Option<&'a str>> {
    let mut last_line = data;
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
        last_line = line;
        if let Some(rest_of_line) = runs.line(line)? {
            let rest = lines::onward(data, rest_of_line);
            match lines(rest).find(|line| is_header(line)) {
                Some(second) => reading.warn(second, "only the first pattern of the file is read"),
                None => reading.afterword(rest),
            }
            return Ok(None);
        }
    }
    Ok(Some(last_line))
}
