//! Life 1.05: pictures of cells, each placed by a `#P` line.

use crate::format::comments::Comment;
use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, is_comment, lines};
use crate::format::reading::Reading;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::Point;

fn is_live(c: char) -> bool {
    matches!(c, '*' | 'O' | 'o' | 'X' | 'x' | '@')
}

fn is_cell(c: char) -> bool {
    c == '.' || is_live(c)
}

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let is_row = |line: &str| line.chars().all(is_cell);
    let Some(body) = lines::from_first_data(text, is_row, is_cell) else {
        return Ok(());
    };
    let is_sign = |line| {
        is_comment(line) && matches!(Comment::of(line), Comment::Position(_) | Comment::Version)
    };
    if !lines(text).any(is_sign) {
        return Ok(());
    }
    entries.add(|reading| {
        notes::read_title(reading, lines::before(text, body), body)?;
        read(reading, body)
    })
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut pen = Point::ORIGIN;
    for line in lines(body).filter(|line| !line.is_empty()) {
        if is_comment(line) {
            reading.comment(line)?;
        } else if let Some(wrong) = line.find(|c| !is_cell(c)) {
            let fault = Fault::unexpected(&line[wrong..], "a cell ('.' or '*')");
            reading.end_at(body, line, is_cell, fault)?;
            break;
        } else {
            pen = reading.position.take().unwrap_or(pen);
            sink.row(pen, line.chars().map(is_live)).map_err(|limit| Fault::at(line, limit))?;
            pen.y += 1;
        }
    }
    reading.check_includes_nothing()?;
    sink.finish()
}
