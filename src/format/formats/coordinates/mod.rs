//! Lists with a cell on each line: Life 1.06, XLife, CSV, and pairs below a size or a count.
//!
//! ```text
//! #Life 1.06      3           row,col,state      q r
//! 0 -1            0 -1        -1,0,1             0 -1
//! 0 0             0 0         0,0,1              0 0
//! 0 1             0 1         1,0,1              0 1
//! ```

mod columns;
mod doubt;
mod list;

pub use columns::Columns;
pub use list::{CellList, not_a_cell, number_in};

use crate::format::comments::is_heading;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::Parsed;
use crate::format::fields::{FieldSplitter, Separator};
use crate::format::lines::{self, MAX_TITLE_LINES, is_comment, lines};
use crate::format::numbers::{integer, size_numbers, words};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::text::strip_prefix_ignoring_case;
use columns::Column;

/// An index, three coordinates and a state.
const MAX_COLUMNS: usize = 5;

/// How a text's lists are written.
struct ListFormat<'a> {
    columns: Columns,
    /// The line that names the columns.
    heading: Option<&'a str>,
    /// That of the heading. Bare numbers may have any.
    separator: Option<Separator>,
    /// The text from the first row on.
    rows: &'a str,
    /// Whether a header, names or a count prove that the rows are cells.
    is_announced: bool,
}

/// Adds the lists that something announces, which no board could be taken for.
pub fn find_announced<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    match ListFormat::of(text, entries.options().is_hex) {
        Some(format) if format.is_announced => format.add_lists(entries, text),
        _ => Ok(()),
    }
}

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    if let Some(format) = ListFormat::of(text, entries.options().is_hex) {
        return format.add_lists(entries, text);
    }
    // Triples get a refusal that says what they lack.
    let mut content = lines::content(text);
    let is_triple = |line: &&str| integers(line).is_some_and(|numbers| numbers.len() == 3);
    match (content.next().filter(is_triple), content.next().filter(is_triple)) {
        (Some(first), Some(_)) => Err(not_a_cell(first)),
        _ => Ok(()),
    }
}

fn integers(line: &str) -> Option<Vec<i64>> {
    words(lines::without_remark(line)).take(MAX_COLUMNS).map(integer).collect()
}

impl<'a> ListFormat<'a> {
    fn of(text: &'a str, is_hex: bool) -> Option<Self> {
        let start: Vec<&str> = lines::content(text).take(MAX_TITLE_LINES + 1).collect();
        let named = start.iter().find_map(|line| Self::under_names(text, line));
        named.or_else(|| Self::bare(text, &start, is_hex))
    }

    /// `None` unless the line names the columns.
    fn under_names(text: &'a str, line: &'a str) -> Option<Self> {
        let separator = Separator::delimiter_in(line).unwrap_or(Separator::Space);
        let fields_of = |line: &str| {
            let mut fields = Vec::new();
            let row = line.trim_end_matches([',', ';']);
            FieldSplitter::default().split(row, separator, |field| fields.push(field.to_owned()));
            fields
        };
        // No line of names is long, and a row of a board can be.
        const MAX_LINE_BYTES: usize = 200;
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        let mut columns = Columns::named(&fields_of(line))?;
        let rows = lines::below(text, line);
        // A tab or spaces stand where the index has no name, and they look like indentation.
        let first_row = lines::content(rows).next().map(fields_of).unwrap_or_default();
        let is_indented = lines::line_around(text, line).starts_with([' ', '\t']);
        if is_indented && first_row.len() == columns.roles.len() + 1 {
            columns.roles.insert(0, Column::Index);
        }
        // A sentence may have an x and a y among its words too.
        let is_table = first_row.len() == columns.roles.len()
            && first_row.iter().any(|field| integer(field).is_some());
        if columns.unknown_name.is_some() && !is_table {
            return None;
        }
        Some(Self {
            columns,
            heading: Some(line),
            separator: Some(separator),
            rows,
            is_announced: true,
        })
    }

    /// `start` is the first few lines that are no comments.
    fn bare(text: &'a str, start: &[&'a str], is_hex: bool) -> Option<Self> {
        let has_header = strip_prefix_ignoring_case(text, "#Life 1.06").is_some();
        let columns_of = |line: &str| Columns::unnamed(&integers(line)?, is_hex);
        let Some(first_row) = start.iter().position(|line| columns_of(line).is_some()) else {
            let rows = start.first().map_or(&text[text.len()..], |line| lines::onward(text, line));
            let columns = Columns::unnamed(&[0, 0], false)?;
            let is_list = has_header && start.iter().all(|line| !super::plaintext::is_row(line));
            return is_list.then_some(Self {
                columns,
                heading: None,
                separator: None,
                rows,
                is_announced: true,
            });
        };
        let is_cell = |line: &str| columns_of(line).is_some();
        let counted = if has_header { None } else { counted_rows(text, start, &is_cell) };
        let columns =
            columns_of(counted.and_then(|rows| lines(rows).next()).unwrap_or(start[first_row]))?;
        // A cube's negative coordinate cannot be a cell of a board, or a size.
        let is_cube = columns.axes.is_some() && start.iter().any(|line| line.contains('-'));
        let is_announced = has_header || counted.is_some() || is_cube;
        let is_damaged = |line: &&&str| size_numbers(line).is_none() && is_row(line);
        let first = start[..first_row].iter().find(is_damaged).unwrap_or(&start[first_row]);
        let rows = counted.unwrap_or(lines::onward(text, first));
        Some(Self { columns, heading: None, separator: None, rows, is_announced })
    }

    /// Whether a line below a heading has its delimiters, as one that starts with a word may.
    fn has_all_columns(&self, line: &str) -> bool {
        let Some(Separator::Delimiter(delimiter)) = self.separator else { return false };
        let fields = line.bytes().filter(|&byte| byte == delimiter).count() + 1;
        fields >= self.columns.roles.len() && line.contains(|c: char| c.is_ascii_digit())
    }

    /// Text between rows is the heading of another list.
    fn add_lists(&self, entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
        let mut lists: Vec<&str> = Vec::new();
        let mut is_open = false;
        for line in lines(self.rows).filter(|line| words(line).next().is_some()) {
            entries.options().stop.check()?;
            if is_comment(line) {
                is_open &= !is_heading(line);
            } else if !is_row(line) && !self.has_all_columns(line) {
                is_open = false;
            } else if let Some(list) = lists.last_mut().filter(|_| is_open) {
                *list = lines::span(text, list, line);
            } else {
                lists.push(line);
                is_open = true;
            }
        }
        if lists.is_empty() {
            // Only a header may announce no cells.
            if let Some(line) = lines::content(self.rows).next() {
                return Err(not_a_cell(line));
            }
            lists.push(&text[text.len()..]);
        }
        for (list, around) in lists.iter().zip(share_gaps(text, &lists)) {
            entries.add(list, |reading| self.read(reading, list, around))?;
        }
        Ok(())
    }

    fn read(
        &self,
        reading: &mut Reading<'a>,
        rows: &'a str,
        around: Surroundings<'a>,
    ) -> Parsed<'a, Cells> {
        for line in lines(around.above) {
            let is_size = self.is_announced && size_numbers(line).is_some();
            if !is_size && self.heading != Some(line) {
                reading.other_lines(line)?;
            }
        }
        let mut list = CellList::new(reading)?;
        let mut splitter = FieldSplitter::default();
        let mut numbers = Vec::new();
        for line in lines(rows).filter(|line| words(line).next().is_some()) {
            if is_comment(line) {
                // XLife returns to absolute coordinates with `#A`, and to those of 0 0 with `#R`.
                if matches!(line, "#A" | "#R") {
                    list.origin = Point::ORIGIN;
                } else {
                    reading.comment(line)?;
                }
                continue;
            }
            if let Some(origin) = reading.position.take() {
                list.origin = origin;
            }
            numbers.clear();
            let row = lines::without_remark(line).trim_end_matches([',', ';']);
            match self.separator {
                Some(separator) => {
                    splitter.split(row, separator, |field| numbers.push(number_in(field)))
                }
                None => numbers.extend(words(row).map(integer)),
            }
            list.add(&self.columns, &numbers, line)?;
        }
        reading.other_lines(around.below)?;
        list.finish(reading, &self.columns, self.is_announced, rows)
    }
}

/// The rows of a list, if a number above them at the text's `start` counts them. A size, which looks
/// like a cell, may stand above that count.
fn counted_rows<'a>(
    text: &'a str,
    start: &[&'a str],
    is_cell: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    const MAX_PAIRS_ABOVE: usize = 2;
    let is_count = |line: &str| !is_cell(line) && size_numbers(line).is_some();
    let counted_from = |row: usize| {
        let (pairs, others): (Vec<&str>, Vec<&str>) =
            start[..row].iter().partition(|line| is_cell(line));
        let onward = || lines::content(lines::onward(text, start[row]));
        let (count, last) = (1..).zip(onward().take_while(|line| is_cell(line))).last()?;
        let is_counted =
            others.into_iter().filter_map(size_numbers).flatten().any(|number| number == count);
        // A stray `1` counts the pair below it by chance.
        let is_sure = count > 1 || pairs.len() <= 1 && onward().count() == 1;
        (is_counted && is_sure && pairs.len() <= MAX_PAIRS_ABOVE)
            .then(|| lines::span(text, start[row], last))
    };
    (1..start.len()).filter(|&row| is_count(start[row - 1])).find_map(counted_from)
}

/// Whether a line is meant as a row, though it may be damaged: it starts with a number, or with
/// what programs write for a missing one, or a delimiter stands directly before its last number.
fn is_row(line: &str) -> bool {
    const MISSING: [&str; 6] = ["nan", "na", "none", "null", "inf", "undefined"];
    let first = words(line).next().unwrap_or_default();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    integer(first).is_some()
        || is_number(first)
        || first.starts_with('#')
        || MISSING.iter().any(|word| word.eq_ignore_ascii_case(first))
        || line.rsplit_once([',', ';', '\t']).is_some_and(|(_, last)| is_number(last))
}
