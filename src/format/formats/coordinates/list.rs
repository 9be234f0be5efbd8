//! Makes cells of rows of numbers, be they lines, CSV or JSON.

use super::columns::{Column, Columns, is_cube};
use super::doubt::PairDoubt;
use crate::format::error::{Fault, Parsed};
use crate::format::numbers::integer;
use crate::format::options::Axes;
use crate::format::reading::Reading;
use crate::format::runs::state_in;
use crate::format::sink::CellSink;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::model::text::excerpt;
use crate::rule::Rule;

/// The cells of a list so far.
pub struct CellList<'a> {
    /// Where the pair `0 0` lies.
    pub origin: Point,
    rule: Rule,
    /// Those that the user has chosen.
    axes: Option<Axes>,
    sink: CellSink<'a>,
    doubt: PairDoubt,
    rows: u128,
    /// Whether every number is 0 or 1, as on a board.
    is_binary: bool,
}

/// The number in a field. A state may also be a word.
pub fn number_in(field: &str) -> Option<i64> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(field));
    integer(field)
        .or_else(|| is_any(["true", "alive"]).then_some(1))
        .or_else(|| is_any(["false", "dead"]).then_some(0))
}

pub fn not_a_cell(row: &str) -> Fault<'_> {
    let row_text = excerpt(row.lines().next().unwrap_or_default());
    let cause = format!(
        "'{row_text}' is not a cell of this list: that is x and y, such as '-3 7', or the columns \
         of a heading such as x,y,state, or under --hex three numbers that sum to 0"
    );
    Fault::at(row, cause)
}

impl<'a> CellList<'a> {
    pub fn new(reading: &mut Reading<'a>) -> Parsed<'a, Self> {
        let rule = reading.rule()?;
        Ok(Self {
            origin: Point::ORIGIN,
            axes: reading.axes.take(),
            sink: CellSink::new(rule.planes(), reading.options.stop),
            rule,
            doubt: PairDoubt::default(),
            rows: 0,
            is_binary: true,
        })
    }

    /// Adds the cell that a row's numbers give. `text` is blamed for any fault.
    pub fn add(&mut self, columns: &Columns, row: &[Option<i64>], text: &'a str) -> Parsed<'a, ()> {
        let number = |column| match columns.field(row, column) {
            Some(None) => Err(not_a_cell(text)),
            field => Ok(field.copied().flatten()),
        };
        let (Some(x), Some(y)) = (number(Column::X)?, number(Column::Y)?) else {
            return Err(not_a_cell(text));
        };
        let is_off_plane = number(Column::Third)?.is_some_and(|third| !is_cube(x, y, third));
        if row.len() != columns.roles.len() || is_off_plane {
            return Err(not_a_cell(text));
        }
        let state = u16::try_from(number(Column::State)?.unwrap_or(1));
        let state = state_in(&self.rule, state.map_err(|_| not_a_cell(text))?, text)?;
        let pair = Point::new(x, y);
        let axes = columns.axes.or(self.axes).unwrap_or(Axes::Stored);
        let Some(cell) = axes.stored(pair) else {
            return Err(Fault::at(text, "in doubled coordinates, column and row have an even sum"));
        };
        self.doubt.add(pair);
        self.rows += 1;
        self.is_binary &= matches!((x, y), (0 | 1, 0 | 1));
        let cell = cell.offset(self.origin.x, self.origin.y);
        let added = self.sink.word(cell.x.into(), cell.y.into(), u64::from(state != 0), state);
        added.map_err(|error| Fault::at(text, error))
    }

    /// `is_announced` says that every row is surely a cell, as after `#Life 1.06` or a count.
    pub fn finish(
        self,
        reading: &mut Reading<'a>,
        columns: &Columns,
        is_announced: bool,
        start: &'a str,
    ) -> Parsed<'a, Cells> {
        let cells = self.sink.finish()?;
        if !is_announced && !columns.are_named && columns.axes.is_none() {
            if self.is_binary && cells.population() < self.rows {
                let cause = "this list repeats a cell, and could be a board of two columns; if it \
                             is, add --live 1";
                return Err(Fault::at(start, cause));
            }
            if let Some(warning) = self.doubt.warning() {
                reading.warn(start, &warning);
            }
        }
        if let Some(name) = &columns.unknown_name {
            let warning = format!(
                "the column '{name}' is ignored; if it says which cells are alive, call it 'state'"
            );
            reading.warn(start, &warning);
        }
        let is_hex = reading.options.is_hex || self.rule.lattice() == Lattice::Hex;
        if columns.axes.is_some() {
            reading.implied_rule.get_or_insert(Rule::default_for(Lattice::Hex).into());
        } else if is_hex && self.axes.is_none() {
            let warning = "the pairs are taken as Golly's x and y; if they are axial or doubled \
                           coordinates, say so with --axes";
            reading.warn(start, warning);
        }
        Ok(cells)
    }
}
