//! The rows of a nested list, and whether they are a board or cells.

use super::search::{Candidate, Contents, MAX_RECORD_FIELDS};
use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::format::numbers::integer;
use crate::format::options::ReadOptions;
use crate::format::reading::Reading;
use crate::format::table::alphabet::{Alphabet, add_symbols};
use crate::format::table::cell_list::{CellList, is_cube, not_a_cell};
use crate::format::table::columns::Column;
use crate::format::table::drawing::{Drawing, third_symbol, uneven_row};
use crate::format::table::key_row::{Evidence, KeyRow};
use crate::format::table::row::{Layout, Separator, unquoted};
use crate::format::table::shape::Shape;
use crate::format::table::symbol::Symbol;
use crate::format::table::tokens::{Token, Tokens, unescaped};
use crate::model::cells::Cells;

/// What a list's items are.
pub enum Meaning {
    Board(Box<Shape>),
    /// Each row is these coordinates.
    Cells(&'static [Column]),
    /// Each row names its own columns.
    Records,
    /// The items are x and y in turn.
    Flat,
}

/// The text of each item of a list: a scalar, or a list with its brackets.
fn items_of(list: &str) -> impl Iterator<Item = &str> + Clone {
    let mut tokens = Tokens::new(list);
    std::iter::from_fn(move || {
        let mut opening = None;
        let mut depth = 0_usize;
        loop {
            match tokens.next()? {
                Token::Scalar(scalar) if depth == 0 => return Some(scalar),
                Token::Open(bracket) => {
                    opening.get_or_insert(bracket);
                    depth += 1;
                }
                Token::Close(bracket) if depth == 1 => {
                    return Some(lines::span(list, opening?, bracket));
                }
                Token::Close(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    })
}

/// The names and the values of the first few fields of a row.
fn split_record<'r>(row: &'r str, names: &mut Vec<&'r str>, fields: &mut Vec<&'r str>) {
    names.clear();
    fields.clear();
    for token in Tokens::new(row) {
        match token {
            _ if fields.len() > MAX_RECORD_FIELDS => break,
            Token::Key(name) => names.push(unquoted(name)),
            Token::Scalar(field) => fields.push(unquoted(field)),
            _ => {}
        }
    }
}

impl Meaning {
    /// `None` if the list is no pattern.
    pub fn of(list: &Candidate, options: &ReadOptions) -> Option<Self> {
        let rows = items_of(list.items);
        match list.contents {
            Contents::Scalars => return Some(Self::Flat),
            Contents::Strings => {
                let key = KeyRow::find(rows.map(unescaped), options.live_symbols, 1)?;
                let is_board =
                    key.evidence == Evidence::Pattern || key.shape.alphabet.has(Symbol::is_ink);
                return is_board.then(|| Self::Board(Box::new(key.shape)));
            }
            _ => {}
        }
        let (mut names, mut fields) = (Vec::new(), Vec::new());
        split_record(rows.clone().next()?, &mut names, &mut fields);
        if !names.is_empty() {
            return Some(Self::Records);
        }
        let numbers: Option<Vec<i64>> = fields.iter().map(|field| integer(field)).collect();
        let board = || shape_of(rows.clone(), options.live_symbols);
        match numbers.as_deref() {
            Some([_, _])
                if options.live_symbols.is_none()
                    || board().is_none_or(|it| it.alphabet.named.is_none()) =>
            {
                Some(Self::Cells(Column::PAIR))
            }
            // A board's row of zeros sums to 0 too, but only a cube's coordinates can be negative.
            Some(&[q, r, s]) if options.is_hex && is_cube(q, r, s) && list.items.contains('-') => {
                Some(Self::Cells(Column::CUBE))
            }
            _ => board().map(|shape| Self::Board(Box::new(shape))),
        }
    }

    pub fn read<'a>(&self, reading: &mut Reading<'a>, list: &Candidate<'a>) -> Parsed<'a, Cells> {
        if let Self::Board(shape) = self {
            return read_board(reading, list.items, shape);
        }
        let mut cells = CellList::new(reading)?;
        if let Self::Flat = self {
            cells.add_flat(items_of(list.items), list.items)?;
            return cells.finish(reading, None);
        }
        let (mut names, mut fields, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for row in items_of(list.items) {
            split_record(row, &mut names, &mut fields);
            columns.clear();
            match self {
                Self::Cells(bare) if names.is_empty() => columns.extend_from_slice(bare),
                Self::Records if Column::are_coordinates(names.iter().copied()) => {
                    for name in &names {
                        columns.push(Column::named(name).ok_or_else(|| Column::unknown(name))?);
                    }
                }
                _ => return Err(not_a_cell(row)),
            }
            cells.add(&columns, &fields, row)?;
        }
        let is_bare = matches!(self, Self::Cells(_)) && reading.options.lines.is_none();
        cells.finish(reading, is_bare.then_some(list.items))
    }
}

/// The shape that the first rows of a list show. One damaged row is left for the reader to refuse.
fn shape_of<'r>(rows: impl Iterator<Item = &'r str>, named: Option<&str>) -> Option<Shape> {
    let mut symbols = Vec::new();
    let mut key_row = None;
    let mut has_passed_over = false;
    for row in rows {
        let mut more = symbols.clone();
        let is_row = add_symbols(&mut more, row, Separator::Items).is_some()
            && (more.is_empty() || Alphabet::of(&more, named, false).is_some());
        if is_row {
            symbols = more;
            key_row.get_or_insert(row);
        } else if std::mem::replace(&mut has_passed_over, true) {
            break;
        }
        let has_named =
            named.is_none_or(|named| symbols.iter().any(|symbol| symbol.is_among(named)));
        if symbols.len() > 1 && has_named {
            break;
        }
    }
    Some(Shape::new(Layout::ITEMS, Alphabet::of(&symbols, named, false)?, key_row?))
}

fn read_board<'a>(reading: &mut Reading<'a>, list: &'a str, shape: &Shape) -> Parsed<'a, Cells> {
    let mut drawing = Drawing::new(shape, reading);
    let mut cells = Vec::new();
    for item in items_of(list) {
        let row = unescaped(item);
        if !shape.read_row(&row, &mut cells) && !row.trim().is_empty() {
            return Err(match shape.damage_in(&row) {
                Some(field) => third_symbol(shape, field, item),
                None => Fault::at(item, "this is not a row of the board"),
            });
        }
        if cells.len() != shape.width && !shape.may_be_ragged() {
            return Err(uneven_row(item, cells.len(), shape.width));
        }
        drawing.add_row(&cells, item)?;
    }
    drawing.finish(reading, list)
}
