//! Home-made boards: any grid of two symbols, as coursework and spreadsheets have them.
//!
//! ```text
//! 3 3          0,1,1        [[0, 1, 1],        ⬜⬛⬛
//! 011          1,1,0         [1, 1, 0],        ⬛⬛⬜
//! 110          0,1,0         [0, 1, 0]]        ⬜⬛⬜
//! 010
//! ```
//!
//! `search` finds the rows and what separates their cells, and `symbols` decides which one lives.

mod grid;
mod search;
mod symbols;

use super::plaintext;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, is_comment, lines};
use crate::format::pairs::size_numbers;
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::excerpt;
use grid::SymbolGrid;
use search::FoundBoard;

pub const SYNTAX: Syntax = Syntax {
    is_whole_text: |text, options| search::find(text, options.live_symbols).is_some(),
    ..Syntax::new("board", read)
};

fn read<'a>(reading: &mut Reading<'a>, text: &'a str) -> Parsed<'a, Cells> {
    match search::find(text, reading.options.live_symbols) {
        None => Err(Fault::of_file("this is not a grid of two symbols")),
        Some(FoundBoard::Damaged { symbol }) => {
            let cause = format!(
                "'{}' is a third symbol on a board of two; name the live ones with --live",
                excerpt(symbol)
            );
            Err(Fault::at(symbol, cause))
        }
        Some(FoundBoard::Picture { start }) => {
            heading(reading, lines::before(text, start))?;
            plaintext::read(reading, lines::onward(text, start))
        }
        Some(FoundBoard::Bracketed { list, grid }) => {
            list.read_surroundings(reading)?;
            draw(reading, &grid)
        }
        Some(FoundBoard::Lines { grid, rest }) => {
            heading(reading, lines::before(text, grid.rows[0]))?;
            if let Some(line) = lines::content(rest).next() {
                let warning = format!("the pattern is taken to end before '{}'", excerpt(line));
                reading.warn(line, &warning);
            } else {
                reading.introduction(rest)?;
            }
            draw(reading, &grid)
        }
    }
}

/// Takes in the comments and titles above a board. Its size says nothing that its rows do not.
fn heading<'a>(reading: &mut Reading<'a>, text: &'a str) -> Parsed<'a, ()> {
    for line in lines(text) {
        if is_comment(line) || size_numbers(line).is_none() {
            reading.titles(line)?;
        }
    }
    Ok(())
}

fn draw<'a>(reading: &mut Reading<'a>, grid: &SymbolGrid<'a>) -> Parsed<'a, Cells> {
    let choice = symbols::choose_live(grid);
    if let Some(doubt) = &choice.doubt {
        reading.warn(grid.rows[0], doubt);
    }
    let mut sink = reading.sink();
    let mut width = 0;
    for (y, symbols) in grid.cells().enumerate() {
        let are_live = symbols.map(|symbol| choice.live.contains(&symbol));
        let length = sink.row(Point::new(0, y as i64), are_live);
        width = width.max(length.map_err(|limit| Fault::at(grid.rows[y], limit))?);
    }
    reading.frame = Some(Size::new(width, grid.rows.len() as u64));
    sink.finish()
}
