//! What `lifescope run --print listing` prints: pictures, each under a line `Generation N`.
//!
//! A hex picture has a space between its tiles, and each row is offset from the last by one column.

use super::plaintext;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, bare, lines, raw_lines};
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::lattice::Lattice;
use crate::model::text::strip_prefix_ignoring_case;
use crate::rule::Rule;

pub const SYNTAX: Syntax = Syntax {
    is_whole_text: |text, options| options.live_symbols.is_none() && first_picture(text).is_some(),
    ..Syntax::new("listing", read)
};

const LIVE: char = '*';
/// Any state above 1.
const OTHER_STATE: char = 'o';

fn is_heading(line: &str) -> bool {
    let Some(rest) = strip_prefix_ignoring_case(line, "Generation") else { return false };
    rest.trim_matches([' ', ':']).parse::<u64>().is_ok()
}

/// The rows under the first heading, and the text after them.
fn first_picture(text: &str) -> Option<(&str, &str)> {
    let heading = lines(text).find(|line| !line.is_empty())?;
    if !is_heading(heading) {
        return None;
    }
    let (_, below) = lines::after(text, heading).split_once('\n')?;
    let next_heading = raw_lines(below).find(|line| is_heading(bare(line)));
    let picture = next_heading.map_or(below, |heading| lines::before(below, heading));
    let is_picture = picture.contains(['.', LIVE])
        && picture.chars().all(|c| ['.', LIVE, OTHER_STATE, ' ', '\n'].contains(&c));
    (is_picture || has_table_states(picture)).then_some((picture, lines::after(below, picture)))
}

/// Whether a picture has several of the letters that stand for the states of a rule table.
fn has_table_states(picture: &str) -> bool {
    let is_state = |c: char| matches!(c, 'A'..='X' | '#');
    let Some(first) = picture.chars().find(|&c| is_state(c)) else { return false };
    picture.chars().all(|c| is_state(c) || ". \n".contains(c))
        && picture.chars().any(|c| is_state(c) && c != first)
        && !picture.chars().all(|c| plaintext::is_cell(c) || c.is_whitespace())
}

/// Each character but the spaces, by its column and row.
fn marks(picture: &str) -> impl Iterator<Item = (Point, char)> {
    (0..).zip(raw_lines(picture)).flat_map(|(row, line)| {
        let visible = (0..).zip(line.chars()).filter(|&(_, c)| c != ' ');
        visible.map(move |(column, c)| (Point::new(column, row), c))
    })
}

/// Whether the characters lie on one colour of a chessboard, with spaces between them.
fn is_staggered(picture: &str) -> bool {
    let mut colours = marks(picture).map(|(at, _)| (at.x + at.y) % 2);
    let first = colours.next();
    picture.contains(' ') && colours.all(|colour| Some(colour) == first)
}

fn read<'a>(reading: &mut Reading<'a>, text: &'a str) -> Parsed<'a, Cells> {
    let (picture, rest) =
        first_picture(text).ok_or_else(|| Fault::of_file("the listing has no picture"))?;
    if has_table_states(picture) {
        return Err(Fault::at(picture, "a listing does not say its rule table; save RLE instead"));
    }
    let has_states = picture.contains(LIVE) && picture.contains(OTHER_STATE);
    let is_hex = is_staggered(picture);
    let cells = if is_hex || has_states {
        draw(reading, picture, if is_hex { Lattice::Hex } else { Lattice::Square })?
    } else {
        plaintext::read(reading, picture)?
    };
    if has_states {
        reading.warn(picture, "a listing does not say which state 'o' is, so those cells are dead");
    }
    if !rest.is_empty() {
        reading.warn(rest, "only the first generation of the listing is read");
    }
    Ok(cells)
}

fn draw<'a>(reading: &mut Reading<'a>, picture: &'a str, lattice: Lattice) -> Parsed<'a, Cells> {
    let mut sink = reading.sink();
    let mut frame = None;
    for (at, symbol) in marks(picture) {
        let cell = match lattice {
            Lattice::Hex => lattice.cell_at(at.x.into(), at.y.into()),
            Lattice::Square => at,
        };
        Rect::at(cell).add_to(&mut frame);
        if symbol == LIVE {
            sink.cell(cell, picture)?;
        }
    }
    if lattice == Lattice::Hex {
        reading.implied_rule = Some(Rule::default_for(lattice));
    }
    reading.frame = frame.map(|rect| Size::new(rect.right as u64 + 1, rect.bottom as u64 + 1));
    sink.finish()
}
