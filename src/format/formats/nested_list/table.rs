//! A JSON array whose items are the rows of a board, or cells.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::Fields;
use super::respell::ListRun;
use crate::format::error::{Fault, Parsed};
use crate::format::formats::board::{Spelling, SpellingVote, Symbol, third_symbol};
use crate::format::formats::coordinates::{CellList, Columns, not_a_cell, number_in};
use crate::format::lines;
use crate::format::numbers::integer;
use crate::format::options::ReadOptions;
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};

/// The items of an array, which its first one shows to be a pattern.
pub struct Table<'j> {
    rows: Vec<&'j RawValue>,
    /// `None` for a board.
    columns: Option<Columns>,
}

pub fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

pub fn fields(value: &RawValue) -> Option<Fields<'_>> {
    value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())?
}

/// A number's digits, or what a string holds.
pub fn scalar_text(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().as_bytes()[0] {
        b'[' | b'{' => None,
        b'"' => serde_json::from_str::<String>(value.get()).ok().map(Cow::Owned),
        _ => Some(value.get().into()),
    }
}

/// `None` unless the value is an array without arrays or objects in it.
fn scalars(value: &RawValue) -> Option<Vec<Cow<'_, str>>> {
    items(value)?.into_iter().map(scalar_text).collect()
}

/// A row of a board as a line of text would have it.
fn line_of(row: &RawValue) -> Option<String> {
    match scalars(row) {
        Some(cells) => Some(cells.join(";")),
        None => scalar_text(row).filter(|_| row.get().starts_with('"')).map(Cow::into_owned),
    }
}

impl<'j> Table<'j> {
    /// Gives the items back if they are no table.
    pub fn of(rows: Vec<&'j RawValue>, options: &ReadOptions) -> Result<Self, Vec<&'j RawValue>> {
        let columns = rows.first().and_then(|first| Self::columns(first, &rows, options));
        if columns.is_some() || Self::is_board(&rows, options) {
            Ok(Self { rows, columns })
        } else {
            Err(rows)
        }
    }

    /// `None` unless the rows are cells.
    fn columns(first: &RawValue, rows: &[&RawValue], options: &ReadOptions) -> Option<Columns> {
        if let Some(fields) = fields(first) {
            // An object that holds a list may be a whole pattern, with its position.
            let is_flat = fields.values().all(|value| scalar_text(value).is_some());
            return Columns::named(&fields.keys().collect::<Vec<_>>()).filter(|_| is_flat);
        }
        let cells = scalars(first)?;
        let is_named_live = |cell: &Cow<str>| {
            Symbol::of(cell).is_some_and(|symbol| symbol.is_among(options.live_symbols))
        };
        let has_named_live = || {
            rows.iter().filter_map(|row| scalars(row)).flatten().any(|cell| is_named_live(&cell))
        };
        if options.live_symbols.is_some() && has_named_live() {
            return None;
        }
        let numbers: Vec<i64> = cells.iter().map(|cell| integer(cell)).collect::<Option<_>>()?;
        // A board's row of zeros sums to 0 too, but only a cube's coordinates can be negative.
        let may_be_cube = options.is_hex && rows.iter().any(|row| row.get().contains('-'));
        Columns::unnamed(&numbers, may_be_cube)
    }

    fn is_board(rows: &[&RawValue], options: &ReadOptions) -> bool {
        let Some(&first) = rows.first() else { return false };
        if scalars(first).is_some() {
            // The second row speaks for a first one that is damaged.
            let mut start = rows.iter().take(2).filter_map(|row| scalars(row));
            return start.any(|cells| {
                cells.len() > 1 && cells.iter().all(|cell| Symbol::of(cell).is_some())
            });
        }
        let is_text_row = |row: &&RawValue| {
            row.get().starts_with('"')
                && scalar_text(row).is_some_and(|text| text.chars().count() > 1)
        };
        rows.len() > 1
            && rows.iter().any(is_text_row)
            && spelling_of(rows, options).is_some_and(|mut spelling| {
                let is_row = |row: &&&RawValue| {
                    line_of(row).is_some_and(|line| spelling.read_row(&line, &mut Vec::new()))
                };
                2 * rows.iter().filter(is_row).count() > rows.len() && spelling.is_customary()
            })
    }

    /// The JSON of its first row.
    fn start(&self) -> &'j str {
        self.rows[0].get()
    }

    /// The text from its first row to the start of its last.
    pub fn source<'a>(&self, run: &ListRun<'a>) -> &'a str {
        let last = run.source_of(self.rows[self.rows.len() - 1].get());
        let end = last.chars().next().map_or(0, char::len_utf8);
        lines::span(run.source, run.source_of(self.start()), &last[..end])
    }

    pub fn read<'a>(&self, reading: &mut Reading<'a>, run: &ListRun<'a>) -> Parsed<'a, Cells> {
        match &self.columns {
            Some(columns) => self.read_cells(reading, run, columns),
            None => self.read_board(reading, run),
        }
    }

    fn read_cells<'a>(
        &self,
        reading: &mut Reading<'a>,
        run: &ListRun<'a>,
        columns: &Columns,
    ) -> Parsed<'a, Cells> {
        let mut list = CellList::new(reading)?;
        for row in &self.rows {
            let source = run.source_of(row.get());
            let values = match fields(row) {
                Some(fields)
                    if Columns::named(&fields.keys().collect::<Vec<_>>()).as_ref()
                        == Some(columns) =>
                {
                    fields.into_values().collect()
                }
                _ => items(row).filter(|_| !columns.are_named).ok_or_else(|| not_a_cell(source))?,
            };
            let numbers: Vec<_> =
                values.into_iter().map(|value| number_in(&scalar_text(value)?)).collect();
            list.add(columns, &numbers, source)?;
        }
        list.finish(reading, columns, false, run.source_of(self.start()))
    }

    fn read_board<'a>(&self, reading: &mut Reading<'a>, run: &ListRun<'a>) -> Parsed<'a, Cells> {
        let start = run.source_of(self.start());
        let no_row = |source| {
            Fault::at(
                source,
                "this is not a row of a board of two symbols; --live names the live ones",
            )
        };
        let mut spelling =
            spelling_of(&self.rows, &reading.options).ok_or_else(|| no_row(start))?;
        if let Some(doubt) = &spelling.doubt {
            reading.warn(start, doubt);
        }
        let mut sink = reading.sink();
        let mut size = Size::new(0, 0);
        let mut cells = Vec::new();
        for row in &self.rows {
            let source = run.source_of(row.get());
            let line = line_of(row).ok_or_else(|| no_row(source))?;
            let width = cells.len().max(line.split(';').count());
            if !spelling.read_row(&line, &mut cells) && !line.trim().is_empty() {
                return Err(match spelling.damage_in(&line, width) {
                    Some(rest) => third_symbol(&mut spelling, rest, source),
                    None => no_row(source),
                });
            }
            let length = sink.row(Point::new(0, size.height as i64), cells.iter().copied());
            size.width = size.width.max(length.map_err(|error| Fault::at(source, error))?);
            size.height += 1;
        }
        reading.frame = Some(size);
        sink.finish()
    }
}

fn spelling_of(rows: &[&RawValue], options: &ReadOptions) -> Option<Spelling> {
    let mut vote = SpellingVote::new(options.live_symbols);
    for line in rows.iter().map_while(|row| line_of(row)) {
        vote.add(&line);
        if vote.is_settled() {
            break;
        }
    }
    vote.finish()
}
