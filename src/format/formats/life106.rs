//! Life 1.06: the coordinates of one live cell on each line.

use std::io::{self, Write};

use crate::format::error::{Fault, Parsed};
use crate::format::lines::{is_comment, lines};
use crate::format::pairs::{PairDoubt, pair, words};
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::ones;
use crate::model::text::{excerpt, strip_prefix_ignoring_case};
use crate::pattern::Pattern;

pub const SYNTAX: Syntax = Syntax {
    is_announcement,
    is_data: |line| pair(line).is_some(),
    is_symbol,
    write: Some(write),
    ..Syntax::new("Life 1.06", read)
};

fn is_announcement(line: &str) -> bool {
    strip_prefix_ignoring_case(line, "#Life").is_some_and(|rest| rest.trim().starts_with("1.06"))
}

fn is_symbol(c: char) -> bool {
    c.is_ascii_digit() || c == '-'
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut doubt = PairDoubt::default();
    for line in lines(body).filter(|line| words(line).next().is_some()) {
        if let Some(cell) = pair(line) {
            sink.cell(cell, line)?;
            doubt.add(cell);
        } else if is_comment(line) {
            reading.comment(line)?;
        } else {
            let is_damaged = line.starts_with(is_symbol);
            reading.end_at(body, line, |c| is_damaged || is_symbol(c), not_a_cell(line))?;
            break;
        }
    }
    if !reading.is_sure_of_pairs
        && let Some(warning) = doubt.warning()
    {
        reading.warn(body, &warning);
    }
    sink.finish()
}

pub fn not_a_cell(text: &str) -> Fault<'_> {
    Fault::at(text, format!("'{}' is not a cell's x and y, such as '-3 7'", excerpt(text)))
}

/// Without comments, which the format does not have and some readers refuse.
fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut result = writeln!(out, "#Life 1.06");
    pattern.two_state_cells().tree().for_each_span_in_reading_order(&mut |start, planes| {
        for bit in ones(planes[0]) {
            if result.is_ok() {
                result = writeln!(out, "{} {}", start.x + i64::from(bit), start.y);
            }
        }
    });
    result
}
