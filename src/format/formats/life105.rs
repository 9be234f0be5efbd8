//! Life 1.05: pictures of cells, each placed by a `#P` line.

use super::plaintext;
use crate::format::comments::Comment;
use crate::format::entries::Entries;
use crate::format::error::Parsed;
use crate::format::lines::{self, is_comment, lines};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::Point;

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let is_row = |line: &str| plaintext::is_row(line) && !is_dashes(line);
    let Some(body) = lines::from_first_data(text, is_row, plaintext::is_cell) else {
        return Ok(());
    };
    let is_sign = |line| {
        is_comment(line) && matches!(Comment::of(line), Comment::Position(_) | Comment::Version)
    };
    if !lines(text).any(is_sign) {
        return Ok(());
    }
    entries.add(text, |reading| {
        reading.other_lines(lines::before(text, body))?;
        read(reading, body)
    })
}

/// Whether a line may only underline or divide.
fn is_dashes(line: &str) -> bool {
    line.chars().all(|c| c == '-' || c == '_')
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut pen = Point::ORIGIN;
    let has_dots = lines::content(body).any(|line| line.contains('.'));
    let mut dashes = None;
    for line in lines(body).filter(|line| !line.is_empty()) {
        if is_comment(line) {
            reading.comment(line)?;
            continue;
        }
        if let Some(position) = reading.position.take() {
            pen = position;
        }
        if let Err(fault) = plaintext::draw_row(line, pen, &mut sink) {
            reading.end_at(body, line, plaintext::is_cell, fault)?;
            break;
        }
        if has_dots && is_dashes(line) {
            dashes.get_or_insert(line);
        }
        pen.y += 1;
    }
    if let Some(line) = dashes {
        reading.warn(line, "these dashes are read as a row of dead cells");
    }
    sink.finish()
}
