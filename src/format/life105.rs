//! Life 1.05: pictures of cells, each placed by a `#P` line.

use super::canvas::Canvas;
use super::error::Parsed;
use super::lines::{is_comment, lines};
use super::plaintext::{Style, is_cell};
use super::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::Point;

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut canvas = Canvas::new(1);
    let mut pen = Point::ORIGIN;
    for line in lines(body).filter(|line| !line.is_empty()) {
        if is_comment(line) {
            reading.comment(line)?;
            continue;
        }
        pen = reading.position.take().unwrap_or(pen);
        if let Err(fault) = Style::default().draw(line, pen, &mut canvas) {
            reading.end_at(body, line, is_cell, fault)?;
            break;
        }
        pen.y += 1;
    }
    canvas.finish()
}
