//! Writes what a pattern says in words.

use std::io::{self, Write};

use crate::model::geometry::{Point, Rect};
use crate::pattern::Pattern;

/// Golly refuses or misreads a file with a line of several times this many bytes.
const MAX_LINE_BYTES: usize = 4000;

/// What starts each kind of line in a format.
pub struct AboutTags {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl AboutTags {
    /// Those of RLE and macrocell.
    pub const HASHES: Self = Self { name: "#N ", author: "#O ", comment: "#C " };
}

/// Text that is too long for one line goes on in comments.
pub fn write_about(pattern: &Pattern, tags: &AboutTags, out: &mut dyn Write) -> io::Result<()> {
    let about = &pattern.about;
    // Labels count from the cells' corner, and on a finite grid from its centre.
    let corner = || {
        pattern
            .cells
            .bounds()
            .filter(|_| pattern.topology.is_plane())
            .map_or(Point::ORIGIN, Rect::corner)
    };
    let script = about.script().map(|script| script.text_from(corner())).unwrap_or_default();
    let name = about.name().map(|name| (tags.name, name));
    let author = about.author().map(|author| (tags.author, author));
    let comments = about.comments().chain(script.lines()).map(|comment| (tags.comment, comment));
    for (first_tag, text) in name.into_iter().chain(author).chain(comments) {
        for (index, piece) in short_pieces(text).into_iter().enumerate() {
            let tag = if index == 0 { first_tag } else { tags.comment };
            writeln!(out, "{}", format!("{tag}{piece}").trim_end())?;
        }
    }
    Ok(())
}

/// A line in pieces that other programs can read, cut after a space where there is one.
pub fn short_pieces(mut line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while line.len() > MAX_LINE_BYTES {
        let limit = (0..=MAX_LINE_BYTES).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
        let end = line[..limit].rfind(' ').map_or(limit, |space| space + 1);
        pieces.push(&line[..end]);
        line = &line[end..];
    }
    pieces.push(line);
    pieces
}
