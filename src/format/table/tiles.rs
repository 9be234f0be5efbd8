//! Boards of hex tiles, as `lifescope run --print listing` prints them: a space stands between
//! the tiles, and each row is offset from the last by one column.

use super::drawing::third_symbol;
use super::shape::Shape;
use super::symbol::Symbol;
use crate::format::comments::generation_of_heading;
use crate::format::error::Parsed;
use crate::format::lines::lines;
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::lattice::Lattice;
use crate::rule::Rule;

/// Whether the lines above a board end in the heading of lifescope's own listing.
pub fn is_listing(above: &str) -> bool {
    let heading = lines(above).last().unwrap_or_default();
    generation_of_heading(heading).is_some_and(|number| heading == format!("Generation {number:4}"))
}

/// Each character but the spaces, by its column and row.
fn marks(picture: &str) -> impl Iterator<Item = (Point, &str)> {
    (0..).zip(picture.lines()).flat_map(|(row, line)| {
        let characters = (0..).zip(line.split_inclusive(|_| true));
        characters
            .filter(|&(_, mark)| mark != " ")
            .map(move |(column, mark)| (Point::new(column, row), mark))
    })
}

/// Whether the characters lie on one colour of a chessboard, with spaces between them.
pub fn is_staggered(picture: &str) -> bool {
    let mut colours = marks(picture).map(|(at, _)| (at.x + at.y) % 2);
    let first = colours.next();
    picture.contains(' ') && colours.all(|colour| Some(colour) == first)
}

pub fn read<'a>(reading: &mut Reading<'a>, picture: &'a str, shape: &Shape) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut frame = None;
    for (at, mark) in marks(picture) {
        let cell = Lattice::Hex.cell_at(at.x.into(), at.y.into());
        Rect::at(cell).add_to(&mut frame);
        match Symbol::of(mark).and_then(|symbol| shape.alphabet.is_alive(symbol)) {
            Some(true) => sink.cell(cell, mark)?,
            None if shape.alphabet.named.is_none() => return Err(third_symbol(shape, mark, mark)),
            _ => {}
        }
    }
    reading.implied_rule = Some(Rule::default_for(Lattice::Hex).into());
    reading.frame = frame.map(|rect| Size::new(rect.right as u64 + 1, rect.bottom as u64 + 1));
    sink.finish()
}
