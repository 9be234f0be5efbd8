//! The lines around cells that have no header or end mark. They are a title and notes, unless they
//! could be cells themselves.

use super::key_row::{Evidence, KeyRow};
use super::line::Line;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, bare, is_comment};
use crate::format::numbers::pair;
use crate::format::reading::Reading;
use crate::format::runs::is_plainly_runs;
use crate::model::text::excerpt;

/// Takes in the lines above `cells`.
pub fn read_title<'a>(reading: &mut Reading<'a>, above: &'a str, cells: &'a str) -> Parsed<'a, ()> {
    for line in above.lines().filter(|line| Line::of(line) != Line::Sizes) {
        read_line(reading, line, cells)?;
    }
    Ok(())
}

/// Takes in the lines below `cells`.
pub fn read_notes<'a>(reading: &mut Reading<'a>, below: &'a str, cells: &'a str) -> Parsed<'a, ()> {
    below.lines().try_for_each(|line| read_line(reading, line, cells))
}

fn read_line<'a>(reading: &mut Reading<'a>, line: &'a str, cells: &'a str) -> Parsed<'a, ()> {
    let kind = Line::of(line);
    let is_text = matches!(kind, Line::Text | Line::Sizes);
    if is_text && reading.options.lines.is_some() {
        return Err(Fault::at(
            line,
            format!("'{}' is within --lines, but is no row of cells", excerpt(bare(line))),
        ));
    }
    if is_text && could_be_cells(line) {
        let cause =
            format!("'{}' could be cells too, but is unlike the others", excerpt(bare(line)));
        return Err(Fault::at(line, cause).or_lines(cells));
    }
    match kind {
        Line::Blank | Line::Ruler => Ok(()),
        _ => read_remark(reading, bare(line)),
    }
}

pub fn read_remark<'a>(reading: &mut Reading<'a>, line: &'a str) -> Parsed<'a, ()> {
    if is_comment(line) {
        return reading.comment(line);
    }
    reading.remark(line.strip_prefix("//").map_or(line, str::trim_start));
    Ok(())
}

/// A line of one punctuation mark only divides or underlines.
pub fn could_be_cells(line: &str) -> bool {
    let line = bare(line);
    let is_row = KeyRow::of(line, "", false, None).is_some_and(|key| {
        key.evidence == Evidence::LonePattern
            || key.shape.width > 1 && line.contains(char::is_alphabetic)
    });
    is_row || pair(line).is_some() || is_plainly_runs(line)
}

/// The refusal of a line that stands between the rows of one table, and is none of them.
pub fn stray_line<'a>(line: &'a str, rows: &'a str) -> Fault<'a> {
    let cause = format!("'{}' is no row of cells, but rows go on below it", excerpt(bare(line)));
    let fault = Fault::at(line, cause).or_lines(lines::before(rows, line).trim_end());
    fault.or_lines(lines::below(rows, line).trim_start())
}
