//! Plaintext (`.cells`): remarks after `!`, and rows of `.` and `O` or `*`, in which a blank line
//! is an empty row. A text that has any other line is left to `table`.

use std::io::{self, Write};

use crate::format::about::{AboutTags, write_about};
use crate::format::comments::is_name;
use crate::format::entries::{Entries, heading_in};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::format::settings::Setting;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleSpec};

const TAGS: AboutTags = AboutTags { name: "!Name: ", author: "!Author: ", comment: "! " };

fn is_remark(line: &str) -> bool {
    line.starts_with('!')
}

fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| matches!(byte, b'.' | b'O' | b'*'))
}

/// Without a remark, blank lines may stand between several boards. Rows that are not indented
/// alike are a drawing, whose dead cells are blanks.
fn is_plaintext(text: &str) -> bool {
    let mut margin = None;
    let is_valid = |whole_line| {
        let line = lines::bare(whole_line);
        let own_margin = lines::before(whole_line, line);
        line.is_empty()
            || is_remark(line)
            || is_row(line) && *margin.get_or_insert(own_margin) == own_margin
    };
    text.lines().all(is_valid)
        && margin.is_some()
        && (lines(text).any(is_remark) || !lines(text.trim()).any(str::is_empty))
}

/// Each name below some rows starts another pattern.
pub fn find<'a>(entries: &mut Entries<'a>, mut text: &'a str) -> Parsed<'a, ()> {
    let options = entries.options();
    if options.live_symbols.is_some() || options.axes.is_some() || !is_plaintext(text) {
        return Ok(());
    }
    while let Some(first_row) = lines(text).find(|line| is_row(line)) {
        let onward = lines::onward(text, first_row);
        let next_name = lines(onward).find(|line| is_name(line));
        let next_row =
            next_name.and_then(|name| lines(lines::after(text, name)).find(|line| is_row(line)));
        let body = next_row.map_or(onward, |row| lines::before(onward, row));
        let last_row = lines(body).filter(|line| is_row(line)).last().unwrap_or(first_row);
        let gap = lines::below(body, last_row);
        let own = if next_row.is_some() { lines::before(text, heading_in(gap)) } else { text };
        entries.add(|reading| read(reading, own, lines::span(text, first_row, last_row)))?;
        text = lines::after(text, own);
    }
    Ok(())
}

/// `rows` is the part of the text from its first row to its last.
fn read<'a>(reading: &mut Reading<'a>, text: &'a str, rows: &'a str) -> Parsed<'a, Cells> {
    for line in lines(text).filter(|line| is_remark(line)) {
        reading.comment(line)?;
    }
    let mut sink = reading.sink();
    let mut size = Size::new(0, 0);
    for line in lines(rows).filter(|line| !is_remark(line)) {
        let start = Point::new(0, size.height as i64);
        let width = sink.row(start, line.bytes().map(|byte| byte != b'.'));
        size.width = size.width.max(width.map_err(|limit| Fault::at(line, limit))?);
        size.height += 1;
    }
    reading.frame = Some(size);
    sink.finish()
}

/// Whether a remark can say all of a rule.
pub fn can_name(rule: &Rule) -> bool {
    rule.states() == 2 && rule.file_text().is_none()
}

/// The first remark that gives a rule counts, so ours comes before all but the name. Life needs
/// one only where a comment would be taken for another rule.
fn write_remarks(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut remarks = Vec::new();
    write_about(pattern, &TAGS, &mut remarks)?;
    let remarks = String::from_utf8_lossy(&remarks);
    let is_old_rule = |line: &&str| {
        line.strip_prefix("! Rule: ").is_some_and(|rule| rule.parse::<RuleSpec>().is_ok())
    };
    let mut lines = remarks.lines().filter(|line| !is_old_rule(line)).peekable();
    if let Some(name) = lines.next_if(|line| line.starts_with(TAGS.name)) {
        writeln!(out, "{name}")?;
    }
    let has_rival = lines
        .clone()
        .any(|line| matches!(Setting::in_remark(&line[1..]), Some((Setting::Rule, _))));
    if can_name(&pattern.rule) && (has_rival || pattern.rule != Rule::life()) {
        writeln!(out, "!Rule: {}", pattern.rule)?;
    }
    lines.try_for_each(|line| writeln!(out, "{line}"))
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    write_remarks(pattern, out)?;
    let alive = pattern.two_state_cells();
    let bounds = alive.bounds().unwrap_or(Rect::at(Point::ORIGIN));
    let Size { width, height } = bounds.size();
    let mut empty_row = vec![b'.'; width as usize];
    empty_row.push(b'\n');
    let mut picture = empty_row.repeat(height as usize);
    alive.for_each_cell(|cell, _| {
        let column = (cell.x - bounds.left) as usize;
        let row = (cell.y - bounds.top) as usize;
        picture[row * empty_row.len() + column] = b'O';
    });
    out.write_all(&picture)
}
