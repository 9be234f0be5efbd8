//! Cuts a text into parts, and offers each to the formats.
//!
//! A header (`x = 3, y = 3`, `[M2]`, `#MCell`, `#Life`) starts a part wherever it stands. In a
//! text without any, each code fence holds a part. Failing that, the whole text is one.

use super::entries::{Entries, Surroundings, heading_in};
use super::error::{Fault, Parsed};
use super::formats::{HEADERLESS, lexicon, macrocell, mcell, rle};
use super::lines::{self, lines};
use super::options::LineRange;
use crate::model::text::strip_prefix_ignoring_case;

const WEB_PAGE_STARTS: [&str; 5] = ["<!doctype", "<html", "<head", "<body", "<?xml"];

/// A line that starts a pattern.
#[derive(Clone, Copy)]
struct Header<'a> {
    line: &'a str,
    format: Headed,
}

/// The formats whose first line gives them away, wherever in a text that stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Headed {
    Rle,
    Macrocell,
    MCell,
    /// `#Life 1.05` or `#Life 1.06`, which only announces one of the formats that need no header.
    Life,
}

impl Headed {
    fn of(line: &str) -> Option<Self> {
        let starts =
            [("[M2]", Self::Macrocell), ("#MCell", Self::MCell), ("#Life 1.0", Self::Life)];
        let known =
            starts.iter().find(|(start, _)| strip_prefix_ignoring_case(line, start).is_some());
        known.map(|&(_, format)| format).or(rle::is_header(line).then_some(Self::Rle))
    }
}

/// Adds all of a text's patterns to the entries.
pub fn find_all<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let start = text.trim_start();
    if WEB_PAGE_STARTS.iter().any(|tag| strip_prefix_ignoring_case(start, tag).is_some()) {
        let cause = "this is a web page, not a pattern; download the raw file that it shows";
        return Err(Fault::of_file(cause));
    }
    if let Some(header) = first_header(text) {
        // The Lexicon's prose may quote a header.
        if lexicon::has_picture(lines::before(text, header.line)) {
            return lexicon::find(entries, text);
        }
        return find_headed(entries, text);
    }
    find_fenced(entries, text)?;
    if entries.count() == 0 {
        let body = lines::up_to_closing_fence(text);
        entries.surroundings = Surroundings { above: "", below: lines::after(text, body) };
        find_headerless(entries, body)?;
    }
    Ok(())
}

/// Adds the patterns in some lines of a text. The other lines are their title and notes.
pub fn find_in_lines<'a>(
    entries: &mut Entries<'a>,
    text: &'a str,
    range: LineRange,
) -> Parsed<'a, ()> {
    let mut chosen = text.lines().take(range.last.unwrap_or(usize::MAX)).skip(range.first - 1);
    let Some(first) = chosen.next() else {
        return Err(Fault::of_file(format!(
            "it has no line {}, where --lines starts",
            range.first
        )));
    };
    let body = lines::span(text, first, chosen.last().unwrap_or(first));
    if first_header(body).is_some() {
        return find_headed(entries, body);
    }
    if let Some(header) = first_header(text).filter(|header| header.format != Headed::Life) {
        return Err(Fault::at(header.line, "--lines leaves out this header, which the cells need"));
    }
    entries.surroundings =
        Surroundings { above: lines::before(text, body), below: lines::after(text, body) };
    find_headerless(entries, body)?;
    if entries.count() == 0 { Err(refusal(body)) } else { Ok(()) }
}

/// Adds the patterns that have a header.
pub fn find_headed<'a>(entries: &mut Entries<'a>, mut text: &'a str) -> Parsed<'a, ()> {
    let mut next = first_header(text);
    while let Some(header) = next {
        let onward = lines::onward(text, header.line);
        let rest = lines::below(text, header.line);
        next = first_header(rest);
        let mut part = onward;
        if let Some(next) = next {
            let between = lines::before(rest, next.line);
            // `#Life 1.05` stands above some RLE files, and is then only a comment.
            if header.format == Headed::Life && lines::content(between).next().is_none() {
                continue;
            }
            let gap = match header.format {
                Headed::Rle => rle::after_cells(between),
                _ => &between[between.len()..],
            };
            part = lines::before(onward, heading_in(gap));
        }
        let body = lines::up_to_closing_fence(part);
        let above = lines::before(text, body);
        entries.surroundings = Surroundings { above, below: lines::after(part, body) };
        let count = entries.count();
        match header.format {
            Headed::Rle => entries.add(|reading| rle::read(reading, body))?,
            Headed::Macrocell => entries.add(|reading| macrocell::read(reading, body))?,
            Headed::MCell => entries.add(|reading| mcell::read(reading, body))?,
            Headed::Life => find_headerless(entries, body)?,
        }
        if entries.count() == count {
            entries.add(|_| Err(refusal(body)))?;
        }
        text = lines::after(text, part);
    }
    Ok(())
}

fn first_header(mut text: &str) -> Option<Header<'_>> {
    // Every header has one of these, and few rows of cells do.
    while let Some(at) = memchr::memchr3(b'=', b'[', b'#', text.as_bytes()) {
        let whole_line = lines::bare(lines::line_around(text, &text[at..]));
        let line = lines::inside_fence(whole_line).unwrap_or(whole_line);
        if let Some(format) = Headed::of(line) {
            return Some(Header { line, format });
        }
        text = lines::below(text, whole_line);
    }
    None
}

/// Adds the patterns in code fences. Fences that hold something else are passed over as prose.
fn find_fenced<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let mut unclaimed = text;
    let mut next = first_fence(text);
    while let Some(fence) = next {
        entries.options().stop.check()?;
        let onward = lines::onward(text, fence.inside);
        let opened_next = first_fence(lines::below(text, fence.line));
        let part = opened_next.map_or(onward, |next| lines::before(onward, next.line));
        let body = lines::up_to_closing_fence(part);
        // In Markdown, the line that closes a fence looks like one that opens another.
        next = match opened_next {
            Some(closing) if body.len() == part.len() && lines::is_fence(closing.line) => {
                first_fence(lines::below(text, closing.line))
            }
            other => other,
        };
        let rest = lines::after(text, body);
        let below = next.map_or(rest, |next| {
            let gap = lines::before(rest, next.line);
            lines::before(gap, heading_in(gap))
        });
        entries.surroundings = Surroundings { above: lines::before(unclaimed, body), below };
        let count = entries.count();
        find_headerless(entries, body)?;
        if entries.count() > count {
            unclaimed = lines::after(text, below);
        }
    }
    Ok(())
}

/// A line that opens a code fence.
#[derive(Clone, Copy)]
struct Fence<'a> {
    line: &'a str,
    /// What follows the fence on that line.
    inside: &'a str,
}

fn first_fence(text: &str) -> Option<Fence<'_>> {
    lines(text).find_map(|line| Some(Fence { line, inside: lines::inside_fence(line)? }))
}

/// Adds the patterns of the first format that knows the text.
fn find_headerless<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let count = entries.count();
    for find in HEADERLESS {
        entries.options().stop.check()?;
        find(entries, text)?;
        if entries.count() > count {
            break;
        }
    }
    Ok(())
}

/// Why a text that no format knows is refused.
pub fn refusal(text: &str) -> Fault<'_> {
    if text.trim().is_empty() {
        return Fault::of_file("the file is empty");
    }
    match lines::content(text).next() {
        None => Fault::of_file("the file has comments but no pattern"),
        Some(line) => Fault::at(
            line,
            "this is not a pattern in any format that lifescope reads (RLE, macrocell, \
             plaintext, a grid of two symbols, a list of coordinates, MCell, apgcode and more); \
             if it is a grid of more symbols, --live names the live ones",
        ),
    }
}
