//! Makes cells of a list's rows, be they lines, CSV or JSON.

use super::columns::Column;
use crate::format::choice::Choice;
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
    rule: Rule,
    /// Those that the user has chosen.
    axes: Option<Axes>,
    is_hex: bool,
    /// Whether the names of the columns have said that the cells are hex tiles.
    is_axial: bool,
    sink: CellSink<'a>,
    /// The rows whose numbers are all 0 or 1, as on a board, and all the rows.
    binary_rows: u128,
    rows: u128,
}

/// The number in a field. A state may also be a word.
fn number_in(field: &str) -> Option<i64> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(field));
    integer(field)
        .or_else(|| is_any(["true", "alive"]).then_some(1))
        .or_else(|| is_any(["false", "dead"]).then_some(0))
}

pub fn is_cube(q: i64, r: i64, s: i64) -> bool {
    i128::from(q) + i128::from(r) + i128::from(s) == 0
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
            axes: reading.axes.take(),
            is_hex: reading.options.is_hex || rule.lattice() == Lattice::Hex,
            is_axial: false,
            sink: CellSink::new(rule.planes(), reading.options.stop),
            rule,
            binary_rows: 0,
            rows: 0,
        })
    }

    /// Adds the cell that the fields of a row give. `row` is blamed for any fault.
    pub fn add(&mut self, columns: &[Column], fields: &[&str], row: &'a str) -> Parsed<'a, ()> {
        if fields.len() != columns.len() {
            return Err(not_a_cell(row));
        }
        let mut pair = Point::ORIGIN;
        let mut third = None;
        let mut state = 1;
        for (column, field) in
            columns.iter().zip(fields).filter(|(column, _)| **column != Column::Ignored)
        {
            let number = number_in(field).ok_or_else(|| not_a_cell(row))?;
            match column {
                Column::X | Column::Q => pair.x = number,
                Column::Y => pair.y = number,
                Column::Third => third = Some(number),
                Column::State | Column::Ignored => {
                    state = u16::try_from(number).map_err(|_| not_a_cell(row))?
                }
            }
        }
        if third.is_some_and(|third| !is_cube(pair.x, pair.y, third)) {
            return Err(not_a_cell(row));
        }
        self.is_axial = third.is_some() || columns.contains(&Column::Q);
        self.rows += 1;
        self.binary_rows += u128::from(matches!((pair.x, pair.y), (0 | 1, 0 | 1)));
        let cell = self.place_of(pair, row)?;
        let state = state_in(&self.rule, state, row)?;
        let added = self.sink.word(cell.x.into(), cell.y.into(), u64::from(state != 0), state);
        added.map_err(|limit| Fault::at(row, limit))
    }

    /// Adds the cells of a row whose fields are x and y in turn.
    pub fn add_flat(
        &mut self,
        mut fields: impl Iterator<Item = &'a str>,
        row: &'a str,
    ) -> Parsed<'a, ()> {
        while let Some(x) = fields.next() {
            let y = fields.next().ok_or_else(|| Fault::at(x, "this x has no y after it"))?;
            self.add(Column::PAIR, &[x, y], x)?;
        }
        if self.binary_rows == self.rows {
            return Err(Fault::at(
                row,
                "these could be the cells of a board; give each of its rows a list or a line",
            ));
        }
        Ok(())
    }

    fn place_of(&self, pair: Point, row: &'a str) -> Parsed<'a, Point> {
        let axes = match self.axes {
            _ if self.is_axial => Axes::Axial,
            Some(axes) => axes,
            None if self.is_hex => {
                let fault = Fault::at(row, "pairs can number hex tiles in several ways");
                return Err(Axes::NAMED
                    .into_iter()
                    .fold(fault, |fault, (_, axes)| fault.or(Choice::Axes(axes))));
            }
            None => Axes::Stored,
        };
        axes.stored(pair, row)
    }

    /// `bare_rows` is the list's text, if nothing shows that its rows are pairs.
    pub fn finish(
        self,
        reading: &mut Reading<'a>,
        bare_rows: Option<&'a str>,
    ) -> Parsed<'a, Cells> {
        let cells = self.sink.finish()?;
        if let Some(rows) = bare_rows
            && self.binary_rows == self.rows
            && cells.population() < self.rows
        {
            let cause = "this list repeats a cell, and could be a board of two columns";
            return Err(Fault::at(rows, cause).or(Choice::Live("1".into())).or_lines(rows));
        }
        if self.is_axial {
            reading.implied_rule = Some(Rule::default_for(Lattice::Hex).into());
        }
        Ok(cells)
    }
}
