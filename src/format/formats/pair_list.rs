//! Lists of coordinates that are not quite Life 1.06: in brackets, or below a size, a count or
//! the names of the columns.

use super::life106::{self, not_a_cell};
use crate::format::brackets::BracketList;
use crate::format::error::Parsed;
use crate::format::lines;
use crate::format::pairs::{self, PairDoubt, pair, size_numbers};
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::text::{excerpt, name_key};

pub const SYNTAX: Syntax = Syntax {
    is_whole_text: |text, _| in_brackets(text).is_some() || ListHeading::find(text).is_some(),
    ..Syntax::new("coordinate list", read)
};

/// Enough for a title, rows, columns, generations and a count.
const MAX_HEADING_LINES: usize = 6;

fn read<'a>(reading: &mut Reading<'a>, text: &'a str) -> Parsed<'a, Cells> {
    match (in_brackets(text), ListHeading::find(text)) {
        (Some(list), _) => read_brackets(reading, &list),
        (None, Some(heading)) => read_lines(reading, text, &heading),
        (None, None) => Err(not_a_cell(text)),
    }
}

fn in_brackets(text: &str) -> Option<BracketList<'_>> {
    let list = BracketList::of_groups(text)?;
    item_cell(list.items[0]).is_some().then_some(list)
}

/// The cell of `1, 0`, or of `"x": 1, "y": 0`.
fn item_cell(item: &str) -> Option<Point> {
    if let Some(cell) = pair(item) {
        return Some(cell);
    }
    let (first, second) = item.split_once(',')?;
    let (first_name, first) = first.split_once([':', '='])?;
    let (second_name, second) = second.split_once([':', '='])?;
    let cell = Point::new(pairs::integer(first.trim())?, pairs::integer(second.trim())?);
    Some(AxisOrder::named(first_name, second_name)?.apply(cell))
}

fn read_brackets<'a>(reading: &mut Reading<'a>, list: &BracketList<'a>) -> Parsed<'a, Cells> {
    list.read_surroundings(reading)?;
    let mut sink = reading.sink();
    let mut doubt = PairDoubt::default();
    for item in &list.items {
        let cell = item_cell(item).ok_or_else(|| not_a_cell(item))?;
        sink.cell(cell, item)?;
        doubt.add(cell);
    }
    if let Some(warning) = doubt.warning() {
        reading.warn(list.items[0], &warning);
    }
    sink.finish()
}

/// Which coordinate of a pair comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AxisOrder {
    XFirst,
    YFirst,
}

impl AxisOrder {
    fn named(first: &str, second: &str) -> Option<Self> {
        let is_x = |name: &str| ["x", "c", "col", "column"].contains(&name_key(name).as_str());
        let is_y = |name: &str| ["y", "r", "row"].contains(&name_key(name).as_str());
        if is_x(first) && is_y(second) {
            Some(Self::XFirst)
        } else if is_y(first) && is_x(second) {
            Some(Self::YFirst)
        } else {
            None
        }
    }

    /// The order of a line such as `x,y` or `row col`.
    fn of_line(line: &str) -> Option<Self> {
        let mut words = pairs::words(line);
        let order = Self::named(words.next()?, words.next()?)?;
        words.next().is_none().then_some(order)
    }

    fn apply(self, pair: Point) -> Point {
        if self == Self::XFirst { pair } else { Point::new(pair.y, pair.x) }
    }
}

/// The lines above a list that has a pair on each line.
struct ListHeading<'a> {
    lines: Vec<&'a str>,
    /// The text from the first pair on.
    list: &'a str,
    /// Whether one of its numbers is the count of the pairs, which proves it to be a heading.
    has_count: bool,
}

impl<'a> ListHeading<'a> {
    /// `None` unless it has numbers or the names of columns: titles alone are for Life 1.06.
    fn find(text: &'a str) -> Option<Self> {
        let mut lines: Vec<&str> = lines::content(text).take(MAX_HEADING_LINES + 1).collect();
        let is_own = |line: &&str| {
            pair(line).is_none()
                && (size_numbers(line).is_some() || AxisOrder::of_line(line).is_some())
        };
        let length = lines.iter().rposition(is_own)? + 1;
        let list = lines::onward(text, lines.get(length)?);
        lines.truncate(length);

        let count = lines::content(list).take_while(|line| pair(line).is_some()).count();
        let mut rest = lines::content(list).skip(count);
        // A pair and then other numbers or cells is the size of a grid.
        let is_prose = |line: &str| line.split(' ').any(is_word);
        let has_names = AxisOrder::of_line(lines[length - 1]).is_some();
        if !has_names && (count == 0 || !rest.next().is_none_or(is_prose)) {
            return None;
        }
        let unpaired = lines.iter().filter(|line| pair(line).is_none());
        let mut numbers = unpaired.filter_map(|line| size_numbers(line)).flatten();
        let has_count = numbers.any(|number| number == count as i64);
        let has_pair = lines.iter().any(|line| pair(line).is_some());
        (has_count || !has_pair).then_some(Self { lines, list, has_count })
    }
}

/// Whether text has three different letters, which no row of a grid has.
fn is_word(text: &str) -> bool {
    let mut letters: Vec<char> = text.chars().filter(|c| c.is_alphabetic()).take(20).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() >= 3
}

fn read_lines<'a>(
    reading: &mut Reading<'a>,
    text: &'a str,
    heading: &ListHeading<'a>,
) -> Parsed<'a, Cells> {
    let mut order = AxisOrder::XFirst;
    for &line in &heading.lines {
        if let Some(named) = AxisOrder::of_line(line) {
            order = named;
        } else if !heading.has_count {
            let line_text = excerpt(line);
            reading.warn(line, &format!("'{line_text}' is taken as a size or a title, not a cell"));
        }
    }
    reading.introduction(lines::before(text, heading.list))?;
    reading.is_sure_of_pairs |= heading.has_count;
    let cells = (life106::SYNTAX.read)(reading, heading.list)?;
    Ok(if order == AxisOrder::XFirst { cells } else { cells.mapped(|cell| order.apply(cell)) })
}
