//! Life 1.06 and XLife: the coordinates of one live cell on each line. In XLife, the pairs below
//! `#R x y` count from that cell, and those below `#A` from the origin again.

use std::io::{self, Write};

use crate::format::comments::Comment;
use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, is_comment, lines};
use crate::format::numbers::{pair, words};
use crate::format::reading::Reading;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, ones};
use crate::model::text::strip_prefix_ignoring_case;
use crate::pattern::Pattern;

const HEADER: &str = "#Life 1.06";

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let has_header = strip_prefix_ignoring_case(text, HEADER).is_some();
    let is_digit = |c: char| c.is_ascii_digit() || c == '-';
    let is_placing = |line| is_comment(line) && matches!(Comment::of(line), Comment::Position(_));
    let body = match lines::from_first_data(text, |line| pair(line).is_some(), is_digit) {
        Some(body) if has_header || lines(text).any(is_placing) => body,
        None if has_header && lines::content(text).next().is_none() => &text[text.len()..],
        _ => return Ok(()),
    };
    entries.add(|reading| {
        notes::read_title(reading, lines::before(text, body), body)?;
        read(reading, body)
    })
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    // These are Golly's coordinates, on the hex lattice too.
    let axes = reading.axes.take();
    let mut sink = reading.sink();
    let mut origin = Point::ORIGIN;
    for line in lines(body).filter(|line| words(line).next().is_some()) {
        if matches!(line, "#A" | "#R") {
            reading.position = Some(Point::ORIGIN);
        } else if is_comment(line) {
            reading.comment(line)?;
        } else if let Some(pair) = pair(lines::without_remark(line)) {
            origin = reading.position.take().unwrap_or(origin);
            let cell = axes.map_or(Ok(pair), |axes| axes.stored(pair, line))?;
            sink.cell(cell.offset(origin.x, origin.y), line)?;
        } else {
            let fault = Fault::at(line, "a cell is two whole numbers, such as '-3 7'");
            reading.end_at(body, line, |c| !c.is_alphabetic(), fault)?;
            break;
        }
    }
    reading.check_includes_nothing()?;
    sink.finish()
}

/// Without comments, which the format does not have and some readers refuse.
pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut result = writeln!(out, "{HEADER}");
    pattern.two_state_cells().tree().for_each_span_in_reading_order(&mut |start, planes| {
        for bit in ones(planes[0]) {
            if result.is_ok() {
                result = writeln!(out, "{} {}", start.x + i64::from(bit), start.y);
            }
        }
    });
    result
}
