//! David Bell's dblife format: a picture in which a count repeats the next cell, as in `12.3O`.
//!
//! It starts with `!` comments, and then as a rule with a line such as `32k73h@!`, which moves
//! the picture's corner up and left in the keys of the vi editor.

use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, is_comment, lines};
use crate::format::reading::Reading;
use crate::format::sink::CellSink;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::Point;

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let from_corner = lines::from_first_data(text, |line| corner(line).is_some(), |_| false);
    let Some(body) = from_corner.or_else(|| has_counted_rows(text).then_some(text)) else {
        return Ok(());
    };
    entries.add(|reading| {
        notes::read_title(reading, lines::before(text, body), body)?;
        read(reading, body)
    })
}

fn is_symbol(c: char) -> bool {
    c.is_ascii_digit() || ".Oo*".contains(c)
}

/// Whether the text is comments and then rows, some of which count their dead cells.
fn has_counted_rows(text: &str) -> bool {
    let counts_dead_cells =
        |row: &str| row.as_bytes().windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'.']));
    text.trim_start().starts_with('!')
        && lines::content(text).all(|row| row.chars().all(is_symbol))
        && lines::content(text).any(counts_dead_cells)
}

/// Takes a count, which is 1 if there is none, and the character after it off the front of a line.
fn take_run(rest: &mut &str) -> Option<(u64, char)> {
    let after_count = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = lines::before(rest, after_count);
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u64::MAX) };
    let symbol = after_count.chars().next()?;
    *rest = &after_count[symbol.len_utf8()..];
    Some((count, symbol))
}

/// The corner that a line such as `32k73h@!` moves to.
fn corner(line: &str) -> Option<Point> {
    let mut moves = line.strip_suffix("@!")?;
    let mut corner = Point::ORIGIN;
    while !moves.is_empty() {
        let (count, key) = take_run(&mut moves)?;
        let count = i64::try_from(count).ok()?;
        corner = match key {
            'h' => corner.offset(-count, 0),
            'j' => corner.offset(0, count),
            'k' => corner.offset(0, -count),
            'l' => corner.offset(count, 0),
            _ => return None,
        };
    }
    Some(corner)
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut pen = Point::ORIGIN;
    for line in lines(body) {
        if let Some(corner) = corner(line) {
            pen = corner;
        } else if is_comment(line) {
            reading.comment(line)?;
        } else if let Some(wrong) = line.find(|c| !is_symbol(c)) {
            let fault = Fault::unexpected(&line[wrong..], "a count, '.' or 'O'");
            reading.end_at(body, line, is_symbol, fault)?;
            break;
        } else {
            draw_row(line, pen, &mut sink)?;
            pen = pen.offset(0, 1);
        }
    }
    sink.finish()
}

fn draw_row<'a>(mut row: &'a str, start: Point, sink: &mut CellSink) -> Parsed<'a, ()> {
    let mut x = i128::from(start.x);
    while !row.is_empty() {
        let at = row;
        let Some((count, symbol)) = take_run(&mut row) else {
            return Err(Fault::at(at, "the row ends in a count without a cell"));
        };
        if symbol != '.' {
            sink.run(x, start.y.into(), count, 1).map_err(|limit| Fault::at(at, limit))?;
        }
        x += i128::from(count);
    }
    Ok(())
}
