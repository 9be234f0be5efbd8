//! The patterns of one text. All are counted, and the one that is wanted is read.

use super::comments::{Comment, is_heading};
use super::error::{Fault, Parsed};
use super::lines::{self, is_comment, lines};
use super::options::{ReadOptions, WantedEntry};
use super::reading::Reading;
use crate::model::cells::Cells;
use crate::model::number::{counted, grouped};
use crate::pattern::{Document, EntryPlace};

/// The text around a part of a file, which belongs to that part's patterns.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    pub above: &'a str,
    pub below: &'a str,
}

/// The patterns that have been found so far.
pub struct Entries<'a> {
    /// Those of the part that is being searched.
    pub surroundings: Surroundings<'a>,
    count: usize,
    /// What is known of the text before any of its patterns is read.
    blank_reading: Reading<'a>,
    /// The entry that is wanted, or else why the nearest one cannot be read.
    wanted: Option<Parsed<'a, Document>>,
}

impl<'a> Entries<'a> {
    pub fn new(blank_reading: Reading<'a>) -> Self {
        Self { surroundings: Surroundings::default(), count: 0, blank_reading, wanted: None }
    }

    pub fn options(&self) -> ReadOptions<'a> {
        self.blank_reading.options
    }

    /// The whole of it, and not only the part that is being searched.
    pub fn text(&self) -> &'a str {
        self.blank_reading.text
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Counts a pattern, and calls `read` if it may be the one that is wanted.
    pub fn add(
        &mut self,
        read: impl FnOnce(&mut Reading<'a>) -> Parsed<'a, Cells>,
    ) -> Parsed<'a, ()> {
        self.options().stop.check()?;
        self.count += 1;
        let has_document = matches!(self.wanted, Some(Ok(_)));
        match self.options().entry {
            WantedEntry::Unnamed if self.count == 1 => self.wanted = Some(Ok(self.read(read)?)),
            WantedEntry::Number(number) if self.count == number => {
                self.wanted = Some(Ok(self.read(read)?))
            }
            WantedEntry::FirstFrom(first) if self.count >= first && !has_document => {
                let document = self.read(read);
                if document.is_ok() || self.wanted.is_none() {
                    self.wanted = Some(document);
                }
            }
            WantedEntry::LastUpTo(last) if self.count <= last => {
                let document = self.read(read);
                if document.is_ok() || !has_document {
                    self.wanted = Some(document);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read(
        &self,
        read: impl FnOnce(&mut Reading<'a>) -> Parsed<'a, Cells>,
    ) -> Parsed<'a, Document> {
        let mut reading = self.blank_reading.clone();
        reading.introduction(self.surroundings.above)?;
        let cells = read(&mut reading)?;
        reading.afterword(self.surroundings.below);
        let entry = EntryPlace { number: self.count, count: self.count };
        Ok(Document { entry, ..reading.finish(cells)? })
    }

    /// The entry that is wanted.
    pub fn finish(self) -> Parsed<'a, Document> {
        let (wanted, count) = (self.options().entry, self.count);
        let Some(document) = self.wanted else {
            let holds = counted(count as u64, "pattern");
            return Err(Fault::of_file(format!(
                "there is no entry {}: it has {holds}",
                wanted.number()
            )));
        };
        let mut document = document?;
        document.entry.count = count;
        if wanted == WantedEntry::Unnamed && count > 1 {
            let count = grouped(count as u64);
            document
                .warnings
                .push(format!("this is the first of {count} patterns; --entry chooses another"));
        }
        Ok(document)
    }
}

/// The part of the lines between two patterns that belongs to the second.
///
/// That is all below a fence, or the last paragraph if a blank line sets it apart from the first
/// pattern. Otherwise it starts at a name or a heading, and failing that, below the first
/// pattern's script.
pub fn heading_in(gap: &str) -> &str {
    let fenced = lines::up_to_closing_fence(gap);
    if fenced.len() < gap.len() {
        return lines::below(gap, fenced);
    }
    let nothing = &gap[gap.len()..];
    let mut last_paragraph = None;
    let mut follows_break = false;
    for line in lines(gap) {
        let is_break = line.is_empty() || lines::is_fence(line);
        if follows_break && !is_break {
            last_paragraph = Some(line);
        }
        follows_break = is_break;
    }
    let is_field = |line: &&str| {
        is_heading(line) || is_comment(line) && !matches!(Comment::of(line), Comment::Remark(_))
    };
    let start = last_paragraph.or_else(|| lines(gap).find(is_field));
    match start {
        Some(line) => lines::onward(gap, line),
        None if follows_break => nothing,
        None => match lines(gap).filter(|line| line.ends_with("]]")).last() {
            Some(end_of_script) => lines::after(gap, end_of_script),
            None => gap,
        },
    }
}

/// Shares out the text around some patterns, given the lines that each one's cells take.
pub fn share_gaps<'a>(text: &'a str, bodies: &[&'a str]) -> impl Iterator<Item = Surroundings<'a>> {
    let mut start = text;
    bodies.iter().enumerate().map(move |(index, body)| {
        let above = lines::before(start, body);
        let next = bodies.get(index + 1);
        let rest = lines::after(text, body);
        let gap = next.map_or(rest, |next| lines::before(rest, next));
        // Two lists may share a line.
        let mut below = lines::below(gap, &gap[..0]);
        if next.is_some() {
            let heading = heading_in(below);
            below = lines::before(below, heading);
            start = lines::onward(text, heading);
        }
        Surroundings { above, below }
    })
}
