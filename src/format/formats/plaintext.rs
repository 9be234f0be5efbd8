//! Plaintext (`.cells`): a picture of the cells, a character each. `board` reads whole files.

use std::io::{self, Write};

use crate::format::about::{AboutTags, write_about};
use crate::format::error::{Fault, Parsed};
use crate::format::sink::CellSink;
use crate::model::geometry::{Point, Rect, Size};
use crate::pattern::Pattern;

const TAGS: AboutTags = AboutTags { name: "!Name: ", author: "!Author: ", comment: "! " };

pub fn is_dead(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '□')
}

pub fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

pub fn is_cell(c: char) -> bool {
    is_dead(c) || is_live(c)
}

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| is_cell(c) || c == ' ')
}

/// Draws a row, in which spaces only separate, and returns its length.
pub fn draw_row<'a>(row: &'a str, start: Point, sink: &mut CellSink) -> Parsed<'a, u64> {
    if let Some(wrong) = row.find(|c| !is_cell(c) && c != ' ') {
        return Err(Fault::unexpected(&row[wrong..], "a cell ('.' or '*')"));
    }
    let cells = row.chars().filter(|&c| c != ' ');
    sink.row(start, cells.map(is_live)).map_err(|error| Fault::at(row, error))
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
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
