//! Tables that are lists, with a cell on each line or all of them on one.
//!
//! ```text
//! 3           row,col,state      q r       (0, -1)      0,-1,0,0,0,1
//! 0 -1        -1,0,1             0 -1      (0, 0)
//! 0 0         0,0,1              0 0       (0, 1)
//! 0 1         1,0,1              0 1
//! ```

use super::blocks::{self, Block, Sizes};
use super::cell_list::{CellList, is_cube, not_a_cell};
use super::columns::Column;
use super::line::Line;
use super::notes::{self, stray_line};
use super::row::Separator;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, MAX_TITLE_LINES, bare, lines};
use crate::format::numbers::{self, integer};
use crate::format::reading::Reading;
use crate::format::settings::Setting;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};

/// Sizes have up to four numbers, so that a line of pairs has at least three of those.
const MIN_FLAT_NUMBERS: usize = 6;

/// How a text's lists are written.
pub enum ListShape<'a> {
    /// Below a line that names the columns.
    Named { heading: &'a str, names: Vec<&'a str>, separator: Separator },
    /// Pairs, or the three coordinates of a cube.
    Bare(&'static [Column]),
    /// One line that has all the pairs.
    Flat,
}

/// The numbers of a row that has no heading, with any separators and brackets.
fn bare_fields(line: &str) -> impl Iterator<Item = &str> {
    let row = lines::without_remark(bare(line)).trim_matches(|c| "()[]{}, ".contains(c));
    numbers::words(row)
}

/// `None` unless the line is so many whole numbers.
fn numbers_of<const N: usize>(line: &str) -> Option<[i64; N]> {
    let mut fields = bare_fields(line);
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = integer(fields.next()?)?;
    }
    fields.next().is_none().then_some(numbers)
}

fn pair(line: &str) -> Option<Point> {
    numbers_of(line).map(|[x, y]| Point::new(x, y))
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    lines::content(text).take(MAX_TITLE_LINES + 2)
}

fn fields_of(line: &str, separator: Separator) -> Vec<&str> {
    let mut fields = Vec::new();
    separator.split(lines::without_remark(bare(line)).trim_end_matches([',', ';']), |field| {
        fields.push(field)
    });
    fields
}

impl<'a> ListShape<'a> {
    /// That of a list which no board could be taken for: it has names, or a cube's negative numbers.
    pub fn announced(text: &'a str, is_hex: bool) -> Option<Self> {
        let named = first_lines(text).find_map(|line| Self::named(text, line));
        let is_negative_cube = |line| {
            numbers_of(line).is_some_and(|[q, r, s]| is_cube(q, r, s) && q.min(r).min(s) < 0)
        };
        named
            .or((is_hex && first_lines(text).any(is_negative_cube))
                .then_some(Self::Bare(Column::CUBE)))
    }

    /// `None` unless the line names the columns.
    fn named(text: &'a str, heading: &'a str) -> Option<Self> {
        /// No line of names is long, and a row of a board can be.
        const MAX_BYTES: usize = 200;
        let next = lines::content(lines::below(text, heading)).next().unwrap_or_default();
        if heading.len().max(next.len()) > MAX_BYTES {
            return None;
        }
        let separator = Separator::delimiter_in(heading).unwrap_or(Separator::Space);
        let mut names = fields_of(heading, separator);
        let fields = fields_of(next, separator);
        // A tab or spaces stand where the index has no name, and they look like indentation.
        let is_indented = lines::line_around(text, heading).starts_with([' ', '\t']);
        if is_indented && fields.len() == names.len() + 1 {
            names.insert(0, &heading[..0]);
        }
        // A sentence may have an x and a y among its words too.
        let is_table =
            fields.len() == names.len() && fields.iter().any(|field| integer(field).is_some());
        let are_known = names.iter().all(|name| Column::named(name).is_some());
        let is_word = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains(' ');
        let names_a_pair = separator != Separator::Space
            && !heading.contains(' ')
            && names.iter().all(is_word)
            && pair(next).is_some();
        let is_heading = Column::are_coordinates(names.iter().copied()) && (are_known || is_table);
        (is_heading || is_table && names_a_pair).then_some(Self::Named {
            heading,
            names,
            separator,
        })
    }

    /// That of a list of bare pairs. Where other lines could be a board, one pair is its size.
    pub fn unannounced(text: &str, has_other_rows: bool) -> Option<Self> {
        let is_flat = |line: &str| {
            let numbers =
                bare_fields(line).try_fold(0, |count, field| integer(field).map(|_| count + 1));
            numbers.is_some_and(|count| count >= MIN_FLAT_NUMBERS && count % 2 == 0)
        };
        let pairs = first_lines(text).filter_map(pair).count();
        // One pair among words is more likely two numbers than a pattern.
        let is_alone = || {
            first_lines(text).all(|line| {
                Self::Bare(Column::PAIR).is_row(line)
                    || Line::of(line) != Line::Text
                    || Setting::in_remark(line).is_some()
            })
        };
        if pairs > 1 || pairs == 1 && !has_other_rows && is_alone() {
            return Some(Self::Bare(Column::PAIR));
        }
        (!has_other_rows && first_lines(text).filter(|line| is_flat(line)).count() == 1)
            .then_some(Self::Flat)
    }

    /// Whether a line is meant as a row, though it may be damaged: it has several fields, and starts
    /// with a number or with what programs write for a missing one, or ends in a delimited number.
    fn is_row(&self, line: &str) -> bool {
        const MISSING: [&str; 6] = ["nan", "na", "none", "null", "inf", "undefined"];
        if pair(line).is_some() && !matches!(self, Self::Flat) {
            return true;
        }
        let is_number = |word: &str| word.parse::<f64>().is_ok();
        let mut fields = bare_fields(line);
        let (Some(first), Some(_)) = (fields.next(), fields.next()) else { return false };
        let is_sizes =
            matches!(self, Self::Bare(Column::PAIR) | Self::Flat) && Line::of(line) == Line::Sizes;
        let is_numeric = is_number(first)
            || MISSING.iter().any(|word| word.eq_ignore_ascii_case(first))
            || bare(line).rsplit_once([',', ';', '\t']).is_some_and(|(_, last)| is_number(last));
        is_numeric
            && !is_sizes
            && !matches!(Line::of(line), Line::Remark | Line::Name | Line::Generation)
    }

    pub fn find(&self, entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
        let options = entries.options();
        let searched = match self {
            Self::Named { heading, .. } if lines::is_within(text, heading) => {
                lines::below(text, heading)
            }
            _ => text,
        };
        let blocks = blocks::find(searched, options.stop, |line| self.is_row(line).then_some(1))?;
        if blocks.is_empty() {
            return Ok(());
        }
        let lists = match options.lines {
            Some(_) => vec![&blocks[..]],
            None => blocks::tables(text, without_size_above_count(text, &blocks), &[Line::Text]),
        };
        let spans: Vec<&str> = lists.iter().map(|blocks| blocks::span(text, blocks)).collect();
        for ((blocks, &rows), around) in lists.iter().zip(&spans).zip(share_gaps(text, &spans)) {
            let count = blocks.iter().map(|block| block.rows).sum();
            entries.add(|reading| self.read(reading, ListText { rows, count, around }))?;
        }
        Ok(())
    }

    fn read(&self, reading: &mut Reading<'a>, mut list: ListText<'a>) -> Parsed<'a, Cells> {
        reading.is_home_made = true;
        let Surroundings { above, below } = list.around;
        let columns = match self {
            Self::Named { names, .. } => {
                let column =
                    |name: &&'a str| Column::named(name).ok_or_else(|| Column::unknown(name));
                names.iter().map(column).collect::<Parsed<Vec<_>>>()?
            }
            Self::Bare(columns) => columns.to_vec(),
            Self::Flat => Column::PAIR.to_vec(),
        };
        for line in lines(above) {
            if !matches!(self, Self::Named { heading, .. } if *heading == line) {
                notes::read_title(reading, line, list.rows)?;
            }
        }
        let is_counted = Sizes::above(above).has(list.count);
        if is_counted {
            reading.afterword(below);
        } else {
            list.check_line_above(matches!(self, Self::Named { .. }))?;
            list.check_last_line()?;
            notes::read_notes(reading, below, list.rows)?;
        }
        let is_bare = matches!(self, Self::Bare(Column::PAIR))
            && !is_counted
            && reading.options.lines.is_none();
        if is_bare {
            list.rows = list.without_size_or_end_mark()?;
        }
        let cells = self.cells_of(reading, list.rows, &columns)?;
        cells.finish(reading, is_bare.then_some(list.rows))
    }

    fn cells_of(
        &self,
        reading: &mut Reading<'a>,
        rows: &'a str,
        columns: &[Column],
    ) -> Parsed<'a, CellList<'a>> {
        let mut cells = CellList::new(reading)?;
        let mut fields = Vec::new();
        for line in lines(rows) {
            if !self.is_row(line) {
                match Line::of(line) {
                    Line::Blank | Line::Ruler => {}
                    Line::Remark => notes::read_remark(reading, line)?,
                    _ => return Err(stray_line(line, rows)),
                }
                continue;
            }
            fields.clear();
            match self {
                Self::Named { separator, .. } => fields = fields_of(line, *separator),
                Self::Bare(_) => fields.extend(bare_fields(line).take(columns.len() + 1)),
                Self::Flat => {
                    cells.add_flat(bare_fields(line), line)?;
                    continue;
                }
            }
            cells.add(columns, &fields, line)?;
        }
        Ok(cells)
    }
}

/// Refuses rows of three numbers, since nothing says what they mean.
pub fn check_has_no_triples(text: &str) -> Parsed<'_, ()> {
    let mut triples = first_lines(text).filter(|line| numbers_of::<3>(line).is_some());
    match (triples.next(), triples.next()) {
        (Some(first), Some(_)) => Err(not_a_cell(first)),
        _ => Ok(()),
    }
}

/// The blocks of a list, without a first pair that is the board's size, as a count below it shows.
fn without_size_above_count<'b, 'a>(text: &str, blocks: &'b [Block<'a>]) -> &'b [Block<'a>] {
    let [first, second, ..] = blocks else { return blocks };
    let is_size = |line| pair(line).is_some_and(|size| size.x.min(size.y) > 1);
    let is_counted = Sizes::above(blocks::gap(text, first, second)).has(second.rows);
    if is_counted && first.rows == 1 && is_size(first.text) { &blocks[1..] } else { blocks }
}

/// One list of a text.
struct ListText<'a> {
    /// From the first row to the last.
    rows: &'a str,
    count: usize,
    around: Surroundings<'a>,
}

impl<'a> ListText<'a> {
    /// Refuses a number directly above the list that could be a row that has lost a field. A size
    /// would stand above the names of the columns, and in the first column.
    fn check_line_above(&self, has_names: bool) -> Parsed<'a, ()> {
        let lacks_field = |line: &&str| {
            numbers_of::<1>(line).is_some() && (has_names || line.starts_with([',', ';']))
        };
        match lines(self.around.above).last().filter(lacks_field) {
            Some(line) => Err(not_a_cell(line).or_lines(self.rows)),
            None => Ok(()),
        }
    }

    /// Refuses numbers directly below the list, which could be a row that has lost a field.
    fn check_last_line(&self) -> Parsed<'a, ()> {
        let is_numbers =
            |line: &&str| bare_fields(line).next().is_some_and(|it| integer(it).is_some());
        match lines(self.around.below).next().filter(is_numbers) {
            Some(line) => Err(not_a_cell(line).or_lines(self.rows)),
            None => Ok(()),
        }
    }

    /// The rows that are cells. A first pair that lies beyond all the others could be the board's
    /// size, and a last `-1 -1` or `0 0` could end the list. Those are refused, unless sizes above
    /// the list or a count show what they are.
    fn without_size_or_end_mark(&self) -> Parsed<'a, &'a str> {
        let mut pairs = lines(self.rows).filter_map(|line| Some((line, pair(line)?)));
        let (Some((first_line, first)), Some(mut last)) = (pairs.next(), pairs.next()) else {
            return Ok(self.rows);
        };
        let mut between = None;
        let mut first_has_neighbour = false;
        for next in pairs {
            let (_, cell) = std::mem::replace(&mut last, next);
            Rect::at(cell).add_to(&mut between);
            first_has_neighbour |= Rect::at(first).grown(1).contains(cell);
        }
        let (last_line, last) = last;
        let between = between.unwrap_or(Rect::at(first));
        let others = if self.count > 2 { between.union(Rect::at(last)) } else { Rect::at(last) };

        let sizes = Sizes::above(self.around.above);
        // Where coordinates count from 1, a cell may lie at the size itself.
        let spare =
            i64::from(first_has_neighbour || others.grown(1).contains(first) && self.count == 2);
        let holds =
            |width, height| others.right + spare <= width && others.bottom + spare <= height;
        let could_be_size = sizes.0.len() < 2
            && first.x.min(first.y) > 1
            && (holds(first.x, first.y) || holds(first.y, first.x));
        let is_negative = first.x.min(first.y).min(between.left).min(between.top) < 0;
        let follows_sizes = could_be_size || !sizes.0.is_empty();
        let could_be_end =
            last == Point::new(-1, -1) && !is_negative || last == Point::ORIGIN && follows_sizes;

        let without_last = lines::before(self.rows, last_line).trim_end();
        let without_first = |rows| lines::below(rows, first_line).trim_start();
        let mut fault = match (could_be_size, could_be_end) {
            (false, false) => return Ok(self.rows),
            (_, true) if sizes.has(self.count - 1) => return Ok(without_last),
            (true, _) => Fault::at(
                first_line,
                format!("'{first_line}' could be the board's size, or a cell"),
            ),
            (false, true) => {
                Fault::at(last_line, format!("'{last_line}' could end the list, or be a cell"))
            }
        };
        if could_be_size && could_be_end && self.count > 2 {
            fault = fault.or_lines(without_first(without_last));
        }
        if could_be_size {
            fault = fault.or_lines(without_first(self.rows));
        }
        if could_be_end {
            fault = fault.or_lines(without_last);
        }
        Err(fault.or_lines(self.rows))
    }
}
