//! The Life Lexicon: each term is `:name:` and a description, with pictures in `.` and `*` or `O`.

use std::collections::BTreeSet;

use crate::format::choice::Choice;
use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, lines};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};

const LIVE: [char; 2] = ['*', 'O'];

/// A name and all that is said of it.
struct Term<'a> {
    name: &'a str,
    text: &'a str,
}

/// The name of a term that starts on this line.
fn name_in(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix(':')?.split_once(':')?;
    name.contains(char::is_alphanumeric).then_some(name)
}

fn is_symbol(c: char) -> bool {
    c == '.' || LIVE.contains(&c)
}

/// Some pictures mark a few cells with other characters, which the description explains.
fn is_row(line: &str) -> bool {
    !line.is_empty() && !line.contains(' ') && lines::mostly(line, is_symbol)
}

fn terms(text: &str) -> impl Iterator<Item = Term<'_>> {
    let mut names = lines(text).filter_map(name_in).peekable();
    std::iter::from_fn(move || {
        let name = names.next()?;
        let onward = &lines::after(text, name)[1..];
        let next_line = names.peek().map(|next| lines::line_around(text, next));
        Some(Term { name, text: next_line.map_or(onward, |line| lines::before(onward, line)) })
    })
}

impl<'a> Term<'a> {
    /// Each run of rows that has a live cell.
    fn pictures(&self) -> impl Iterator<Item = &'a str> {
        let text = self.text;
        let mut lines = lines(text).skip(1).peekable();
        let runs = std::iter::from_fn(move || {
            let first = lines.find(|line| is_row(line))?;
            let rows = std::iter::from_fn(|| lines.next_if(|line| is_row(line)));
            Some(lines::span(text, first, rows.last().unwrap_or(first)))
        });
        runs.filter(|picture| picture.contains(LIVE))
    }

    /// Refuses a picture that a stray line has cut in two. The Lexicon's own prose is indented.
    fn check_is_unbroken(&self, picture: &'a str) -> Parsed<'a, ()> {
        let mut below = lines::below(self.text, picture).lines();
        match (below.next(), below.next()) {
            (Some(line), Some(next))
                if !line.is_empty() && line == lines::bare(line) && is_row(lines::bare(next)) =>
            {
                Err(Fault::at(line, "this line stands between the rows of a picture"))
            }
            _ => Ok(()),
        }
    }

    /// Reads one picture, with the description as its comments.
    fn read(&self, reading: &mut Reading<'a>, picture: &'a str) -> Parsed<'a, Cells> {
        self.check_is_unbroken(picture)?;
        reading.about.add_name(self.name);
        for line in lines(self.text).filter(|line| !line.is_empty() && !is_row(line)) {
            reading.about.add_comment(line);
        }
        let named = reading.options.live_symbols;
        if let (Some(row), None) = (lines(picture).find(|row| !row.chars().all(is_symbol)), named) {
            let marks: BTreeSet<char> =
                lines(picture).flat_map(str::chars).filter(|&c| c != '.').collect();
            let fault = Fault::at(row, "this picture marks cells that could be alive or dead");
            return Err(fault
                .or(Choice::Live(LIVE.iter().collect()))
                .or(Choice::Live(marks.iter().collect())));
        }
        let is_alive = |c: char| LIVE.contains(&c) || named.is_some_and(|named| named.contains(c));
        let mut sink = reading.sink();
        let mut size = Size::new(0, 0);
        for row in lines(picture) {
            let start = Point::new(0, size.height as i64);
            let length = sink.row(start, row.chars().map(is_alive));
            size.width = size.width.max(length.map_err(|error| Fault::at(row, error))?);
            size.height += 1;
        }
        reading.frame = Some(size);
        sink.finish()
    }
}

/// Whether the text's first picture stands in a term.
pub fn has_picture(text: &str) -> bool {
    let is_picture = |line: &&str| is_row(line) && line.contains(LIVE) && line.contains('.');
    let Some(first) = lines(text).find(|line| name_in(line).is_some() || is_picture(line)) else {
        return false;
    };
    !is_picture(&first) && terms(text).any(|term| term.pictures().next().is_some())
}

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    if !has_picture(text) {
        return Ok(());
    }
    for term in terms(text) {
        for picture in term.pictures() {
            entries.add(|reading| term.read(reading, picture))?;
        }
    }
    Ok(())
}
