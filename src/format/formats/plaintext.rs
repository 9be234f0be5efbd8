//! Plaintext (`.cells`): a picture of the cells, a character each.

use std::io::{self, Write};

use crate::format::about::{AboutTags, write_about};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{bare, is_comment, lines, raw_lines};
use crate::format::reading::Reading;
use crate::format::sink::CellSink;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::pattern::Pattern;

pub const SYNTAX: Syntax = Syntax {
    is_data: is_row,
    is_symbol: is_cell,
    write: Some(write),
    ..Syntax::new("plaintext", read)
};

const TAGS: AboutTags = AboutTags { name: "!Name: ", author: "!Author: ", comment: "! " };

pub fn is_dead(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '□')
}

fn is_usual_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

pub fn is_cell(c: char) -> bool {
    is_dead(c) || is_usual_live(c)
}

/// The one other letter that a row draws its live cells with.
fn other_live_letter(row: &str) -> Option<char> {
    let mut marks = row.chars().filter(|&c| !is_dead(c) && c != ' ');
    let letter = marks.next()?;
    let is_other = letter.is_ascii_alphabetic() && !is_usual_live(letter);
    (is_other && marks.all(|c| c == letter)).then_some(letter)
}

pub fn is_row(line: &str) -> bool {
    let is_runs = line.contains(['b', 'B']);
    line.chars().all(|c| is_cell(c) || c == ' ') || !is_runs && other_live_letter(line).is_some()
}

/// The conventions of one picture.
#[derive(Clone, Copy, Default)]
pub struct PictureStyle {
    other_letter: Option<char>,
    /// Otherwise spaces only indent and separate.
    spaces_are_dead: bool,
    /// Otherwise a line that starts with `#` is a comment.
    hashes_are_cells: bool,
}

impl PictureStyle {
    fn of(body: &str) -> Self {
        let rows = || {
            lines(body).filter(|line| !line.is_empty() && !line.starts_with('!') && is_row(line))
        };
        Self {
            other_letter: rows().find(|row| !row.chars().all(is_dead)).and_then(other_live_letter),
            spaces_are_dead: !rows().any(|row| row.contains(is_dead)),
            hashes_are_cells: rows().all(|row| row.chars().all(|c| is_dead(c) || "# ".contains(c))),
        }
    }

    /// Draws a row and returns its length.
    pub fn draw<'a>(self, line: &'a str, start: Point, sink: &mut CellSink) -> Parsed<'a, u64> {
        let is_live = |c| is_usual_live(c) || Some(c) == self.other_letter;
        let is_gap = |c| c == ' ' || c == '\t';
        let row = if self.spaces_are_dead { line.trim_start_matches('>') } else { bare(line) };
        if let Some(wrong) = row.find(|c| !is_live(c) && !is_dead(c) && !is_gap(c)) {
            return Err(Fault::unexpected(&row[wrong..], "a cell ('.' or 'O')"));
        }
        let cells = row.chars().filter(|&c| self.spaces_are_dead || !is_gap(c));
        sink.row(start, cells.map(is_live)).map_err(|limit| Fault::at(row, limit))
    }
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let style = PictureStyle::of(body);
    let mut sink = reading.sink();
    let mut y = 0;
    let mut size = Size::new(0, 0);
    for line in raw_lines(body) {
        let text = bare(line);
        if is_comment(text) && !(style.hashes_are_cells && is_row(text)) {
            reading.comment(text)?;
            continue;
        }
        match style.draw(line, Point::new(0, y), &mut sink) {
            Ok(0) => {}
            Ok(length) => size = size.max(Size::new(length, y as u64 + 1)),
            Err(fault) => {
                reading.end_at(body, text, is_cell, fault)?;
                break;
            }
        }
        y += 1;
    }
    reading.frame = Some(size);
    let cells = sink.finish()?;
    // A line of dashes under a heading is no empty pattern.
    if cells.is_empty() && (reading.has_warnings() || !body.contains('.')) {
        return Err(Fault::at(body, "this is not a pattern: it has text but no live cells"));
    }
    Ok(cells)
}

fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    write_about(pattern, &TAGS, out)?;
    let alive = pattern.two_state_cells();
    let bounds = alive.bounds().unwrap_or(Rect::at(Point::ORIGIN));
    let Size { width, height } = bounds.size();
    let mut empty_row = vec![b'.'; width as usize];
    empty_row.push(b'\n');
    let mut picture = empty_row.repeat(height as usize);
    alive.for_each_cell(|cell, _| {
        let column = (cell.x - bounds.left) as usize;
        let row = (cell.y - bounds.top) as usize;
        picture[row * empty_row.len() + column] = b'O';
    });
    out.write_all(&picture)
}
