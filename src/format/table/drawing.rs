//! Makes cells of a board's rows, be they lines or lists.

use super::shape::Shape;
use super::symbol::Symbol;
use crate::format::choice::Choice;
use crate::format::error::{Fault, Parsed};
use crate::format::options::Axes;
use crate::format::reading::Reading;
use crate::format::sink::CellSink;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::excerpt;

/// The rows of a board so far.
pub struct Drawing<'s, 'a> {
    shape: &'s Shape,
    sink: CellSink<'a>,
    size: Size,
}

impl<'s, 'a> Drawing<'s, 'a> {
    pub fn new(shape: &'s Shape, reading: &Reading<'a>) -> Self {
        Self { shape, sink: reading.sink(), size: Size::new(0, 0) }
    }

    /// `at` is blamed if the cells pass a limit.
    pub fn add_row(&mut self, cells: &[bool], at: &'a str) -> Parsed<'a, ()> {
        let start = Point::new(0, self.size.height as i64);
        let width =
            self.sink.row(start, cells.iter().copied()).map_err(|limit| Fault::at(at, limit))?;
        self.size = Size::new(self.size.width.max(width), self.size.height + 1);
        Ok(())
    }

    /// `rows` is the board's text.
    pub fn finish(self, reading: &mut Reading<'a>, rows: &'a str) -> Parsed<'a, Cells> {
        let cells = self.sink.finish()?;
        // On a dark page it is white that stands out, and most boards are mostly dead.
        let is_mostly_alive = 3 * cells.population() > 2 * self.size.area();
        let may_be_inverted =
            is_mostly_alive && self.shape.alphabet.dead.is_some_and(Symbol::is_hollow);
        if self.shape.alphabet.is_in_doubt || may_be_inverted {
            check_is_decided(self.shape, rows)?;
        }
        match reading.axes.take_if(|axes| *axes != Axes::Doubled) {
            Some(Axes::Axial) => Ok(cells.mapped(Axes::from_axial)),
            _ => {
                reading.frame = Some(self.size);
                Ok(cells)
            }
        }
    }
}

/// Refuses a board on which either symbol could be the live one, unless the user has said which.
pub fn check_is_decided<'a>(shape: &Shape, rows: &'a str) -> Parsed<'a, ()> {
    let (Some(dead), Some(live)) = (shape.alphabet.dead, shape.alphabet.live) else {
        return Ok(());
    };
    let fault = Fault::at(rows, format!("either '{live}' or '{dead}' could be the live cells"));
    Err(fault.or(Choice::Live(live.to_string())).or(Choice::Live(dead.to_string())))
}

/// The refusal of a row that has a field which is neither of the board's symbols.
pub fn third_symbol<'a>(shape: &Shape, field: &str, at: &'a str) -> Fault<'a> {
    if let Some(control) = field.chars().find(|c| c.is_control()) {
        return Fault::at(
            at,
            format!("the control character {control:?} is no cell of this board"),
        );
    }
    let Some(symbol) = Symbol::of(field) else {
        let field =
            if field.is_empty() { "a blank".into() } else { format!("'{}'", excerpt(field)) };
        return Fault::at(at, format!("{field} is no cell of this board"));
    };
    let fault = Fault::at(at, format!("'{symbol}' is a third symbol on a board of two"));
    match (shape.alphabet.live, symbol) {
        (Some(live @ Symbol::Character(_)), Symbol::Character(_)) => {
            fault.or(Choice::Live(format!("{live}{symbol}"))).or(Choice::Live(live.to_string()))
        }
        _ => fault,
    }
}

/// The refusal of a row whose width is not that of the one above.
pub fn uneven_row(row: &str, width: usize, above: usize) -> Fault<'_> {
    Fault::at(row, format!("this row has {width} cells, but the one above it has {above}"))
}
