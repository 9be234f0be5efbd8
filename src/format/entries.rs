//! The patterns of one text. All are counted, and the one that is wanted is read.

use super::comments::{Comment, is_heading};
use super::error::{Fault, Parsed};
use super::lines::{self, is_comment, lines};
use super::options::ReadOptions;
use super::reading::Reading;
use crate::model::cells::Cells;
use crate::model::number::counted;
use crate::model::text::excerpt;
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
    /// The cells of the first two.
    first_bodies: Vec<&'a str>,
    reading: Reading<'a>,
    wanted_cells: Option<Cells>,
}

impl<'a> Entries<'a> {
    pub fn new(reading: Reading<'a>) -> Self {
        let surroundings = Surroundings::default();
        Self { surroundings, count: 0, first_bodies: Vec::new(), reading, wanted_cells: None }
    }

    pub fn options(&self) -> ReadOptions<'a> {
        self.reading.options
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn wanted(&self) -> usize {
        self.options().entry.unwrap_or(1)
    }

    /// Counts the pattern whose cells are in `body`, and calls `read` if it is the one that is wanted.
    pub fn add(
        &mut self,
        body: &'a str,
        read: impl FnOnce(&mut Reading<'a>) -> Parsed<'a, Cells>,
    ) -> Parsed<'a, ()> {
        self.options().stop.check()?;
        self.count += 1;
        if self.count <= 2 {
            self.first_bodies.push(body.trim());
        }
        if self.count == self.wanted() {
            self.reading.introduction(self.surroundings.above)?;
            self.wanted_cells = Some(read(&mut self.reading)?);
            self.reading.afterword(self.surroundings.below);
        }
        Ok(())
    }

    /// The entry that is wanted.
    pub fn finish(mut self) -> Parsed<'a, Document> {
        let place = EntryPlace { number: self.wanted(), count: self.count };
        let Some(cells) = self.wanted_cells else {
            let holds = counted(place.count as u64, "pattern");
            return Err(Fault::of_file(format!(
                "there is no entry {}: it has {holds}",
                place.number
            )));
        };
        if let (None, &[first, second]) = (self.reading.options.entry, &self.first_bodies[..]) {
            warn_of_others(&mut self.reading, place.count, first, second);
        }
        Ok(Document { entry: place, ..self.reading.finish(cells)? })
    }
}

/// Says that only the first pattern is read. A single line between it and the second is quoted,
/// since that may be a stray line which has cut one pattern in two.
fn warn_of_others(reading: &mut Reading, count: usize, first: &str, second: &str) {
    let second_line = reading.line_of(second);
    let mut below = lines(lines::below(reading.text, first)).filter(|line| !line.is_empty());
    let divider = match (below.next(), below.next()) {
        (Some(line), Some(next)) if reading.line_of(next) == second_line => {
            format!(", above '{}' on line {}", excerpt(line), reading.line_of(line))
        }
        _ => String::new(),
    };
    let warning = format!(
        "the first of {count} patterns ends here{divider}, and the next starts on line \
         {second_line}; --entry chooses which is read"
    );
    reading.warn(&first[first.len()..], &warning);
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
