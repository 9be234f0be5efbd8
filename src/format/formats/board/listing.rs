//! What is special to the boards that `lifescope run --print listing` prints.
//!
//! A hex picture has a space between its tiles, and each row is offset from the last by one column.

use crate::format::comments::generation_of_heading;
use crate::format::error::{Fault, Parsed};
use crate::format::formats::plaintext;
use crate::format::lines::{self, lines, raw_lines};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::lattice::Lattice;
use crate::rule::Rule;

pub const LIVE: &str = "*";
/// Any state above 1.
const OTHER_STATE: char = 'o';

/// The lines below a first line such as `Generation 1`.
pub fn pictures(text: &str) -> Option<&str> {
    let heading = lines(text).find(|line| !line.is_empty())?;
    let is_heading = heading.starts_with(['G', 'g']) && generation_of_heading(heading).is_some();
    is_heading.then(|| lines::below(text, heading))
}

/// Whether there are live cells and dying ones.
pub fn has_dying_states(pictures: &str) -> bool {
    let has_row_with = |symbol: &dyn Fn(char) -> bool| {
        lines(pictures).any(|line| line.contains(symbol) && plaintext::is_row(line))
    };
    has_row_with(&|c| c == OTHER_STATE) && has_row_with(&|c| LIVE.contains(c))
}

/// Refuses a first picture that has several of the letters for the states of a rule table.
pub fn check_has_no_table_states(pictures: &str) -> Parsed<'_, ()> {
    let rows = lines(pictures).take_while(|line| generation_of_heading(line).is_none());
    let picture: String = rows.collect();
    let is_state = |c: char| matches!(c, 'A'..='X' | '#');
    let Some(first) = picture.chars().find(|&c| is_state(c)) else { return Ok(()) };
    let has_states = picture.chars().all(|c| is_state(c) || ". ".contains(c))
        && picture.chars().any(|c| is_state(c) && c != first)
        && !plaintext::is_row(&picture);
    if has_states {
        return Err(Fault::at(pictures, "a listing does not say its rule table; save RLE instead"));
    }
    Ok(())
}

/// Each character but the spaces, by its column and row.
fn marks(picture: &str) -> impl Iterator<Item = (Point, char)> {
    (0..).zip(raw_lines(picture)).flat_map(|(row, line)| {
        let visible = (0..).zip(line.chars()).filter(|&(_, c)| c != ' ');
        visible.map(move |(column, c)| (Point::new(column, row), c))
    })
}

/// Whether the characters lie on one colour of a chessboard, with spaces between them.
pub fn is_staggered(picture: &str) -> bool {
    let mut colours = marks(picture).map(|(at, _)| (at.x + at.y) % 2);
    let first = colours.next();
    picture.contains(' ') && colours.all(|colour| Some(colour) == first)
}

pub fn draw_hex<'a>(
    reading: &mut Reading<'a>,
    picture: &'a str,
    is_live: impl Fn(char) -> bool,
) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut frame = None;
    for (at, symbol) in marks(picture) {
        let cell = Lattice::Hex.cell_at(at.x.into(), at.y.into());
        Rect::at(cell).add_to(&mut frame);
        if is_live(symbol) {
            sink.cell(cell, picture)?;
        }
    }
    reading.implied_rule = Some(Rule::default_for(Lattice::Hex).into());
    reading.frame = frame.map(|rect| Size::new(rect.right as u64 + 1, rect.bottom as u64 + 1));
    sink.finish()
}
