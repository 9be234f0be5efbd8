//! Life 1.05: pictures of cells, each placed by a `#P` line.

use super::plaintext::{PictureStyle, is_cell};
use crate::format::comments::Comment;
use crate::format::error::Parsed;
use crate::format::lines::{is_comment, lines};
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::text::strip_prefix_ignoring_case;

pub const SYNTAX: Syntax = Syntax { is_announcement, ..Syntax::new("Life 1.05", read) };

fn is_announcement(line: &str) -> bool {
    match strip_prefix_ignoring_case(line, "#Life") {
        Some(version) => version.trim_start().starts_with("1.05"),
        None if line.starts_with("#P ") => true,
        None => line.starts_with("#P") && matches!(Comment::of(line), Comment::Position(_)),
    }
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut pen = Point::ORIGIN;
    for line in lines(body).filter(|line| !line.is_empty()) {
        if is_comment(line) {
            reading.comment(line)?;
            continue;
        }
        if let Some(position) = reading.position.take() {
            pen = position;
        }
        if let Err(fault) = PictureStyle::default().draw(line, pen, &mut sink) {
            reading.end_at(body, line, is_cell, fault)?;
            break;
        }
        pen.y += 1;
    }
    sink.finish()
}
