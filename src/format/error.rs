//! Why and where a file could not be read.

use std::fmt;

use crate::stop::Cancelled;

/// A line and a column, each from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPlace {
    pub line: usize,
    pub column: usize,
}

/// Why a file was refused. All of its text is safe to print.
#[derive(Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Option<TextPlace>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { place: None, cause: cause.to_string() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(TextPlace { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// An error that knows only the piece of text at fault, so that no parser has to count lines.
#[derive(Debug)]
pub struct Fault<'a> {
    at: Option<&'a str>,
    cause: String,
}

/// The result of parsing a piece of the file's text.
pub type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    /// `piece` must be a slice of the file's text.
    pub fn at(piece: &'a str, cause: impl ToString) -> Self {
        Self { at: Some(piece), cause: cause.to_string() }
    }

    pub fn of_file(cause: impl ToString) -> Self {
        Self { at: None, cause: cause.to_string() }
    }

    /// Blames the character that `piece` starts with.
    pub fn unexpected(piece: &'a str, expected: &str) -> Self {
        let found = piece.chars().next().map_or("the end of the line".into(), |c| format!("{c:?}"));
        Self::at(piece, format!("found {found} where {expected} should be"))
    }

    pub fn locate(self, text: &str) -> ReadError {
        ReadError { place: self.at.map(|piece| place_of(text, piece)), cause: self.cause }
    }

    /// As [`Self::locate`], where the text is only the line of this number.
    pub fn locate_on_line(self, text: &str, line: usize) -> ReadError {
        let place = self.at.map(|piece| TextPlace { line, ..place_of(text, piece) });
        ReadError { place, cause: self.cause }
    }
}

impl From<Cancelled> for Fault<'_> {
    fn from(cancelled: Cancelled) -> Self {
        Self::of_file(cancelled)
    }
}

/// Where a slice of `text` starts.
pub fn place_of(text: &str, piece: &str) -> TextPlace {
    let before = super::lines::before(text, piece);
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = memchr::memchr_iter(b'\n', before.as_bytes()).count();
    TextPlace { line: line + 1, column: before[line_start..].chars().count() + 1 }
}
