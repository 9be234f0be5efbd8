//! Why and where a file could not be read.

use std::fmt;

use super::choice::Choice;
use super::options::LineRange;
use crate::model::text::printable;
use crate::stop::Cancelled;

/// A line and a column, each from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPlace {
    pub line: usize,
    pub column: usize,
}

/// Why a file was refused. All of its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Option<TextPlace>,
    cause: String,
    /// The readings that the user can choose between, if it is a doubt.
    choices: Vec<Choice>,
}

impl ReadError {
    pub fn new(cause: impl ToString) -> Self {
        Self { place: None, cause: printable(&cause.to_string()), choices: Vec::new() }
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The line and the cause, without the choices.
    pub fn question(&self) -> String {
        match self.place {
            Some(place) => format!("line {}: {}", place.line, self.cause),
            None => self.cause.clone(),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(TextPlace { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)?;
        for (index, choice) in self.choices.iter().enumerate() {
            let joint = if index == 0 { "; settle it with" } else { " or" };
            write!(f, "{joint} {choice}")?;
        }
        Ok(())
    }
}

impl std::error::Error for ReadError {}

/// An error that knows only the piece of text at fault, so that no parser has to count lines.
#[derive(Debug)]
pub struct Fault<'a> {
    at: Option<&'a str>,
    cause: String,
    choices: Vec<Choice>,
    /// Each is a choice too, of the lines that it covers.
    spans: Vec<&'a str>,
}

/// The result of parsing a piece of the file's text.
pub type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    /// `piece` must be a slice of the file's text.
    pub fn at(piece: &'a str, cause: impl ToString) -> Self {
        Self { at: Some(piece), ..Self::of_file(cause) }
    }

    pub fn of_file(cause: impl ToString) -> Self {
        Self { at: None, cause: cause.to_string(), choices: Vec::new(), spans: Vec::new() }
    }

    /// Makes it a doubt, or adds a further reading.
    pub fn or(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }

    /// As [`Self::or`], for the reading in which these lines are the cells.
    pub fn or_lines(mut self, span: &'a str) -> Self {
        if !span.is_empty() {
            self.spans.push(span);
        }
        self
    }

    /// Blames the character that `piece` starts with.
    pub fn unexpected(piece: &'a str, expected: &str) -> Self {
        let found = piece.chars().next().map_or("the end of the line".into(), |c| format!("{c:?}"));
        Self::at(piece, format!("found {found} where {expected} should be"))
    }

    pub fn locate(mut self, text: &str) -> ReadError {
        for span in self.spans {
            let first = place_of(text, span).line;
            let last = first + span.trim_end().matches('\n').count();
            // So that the choice still holds when rows are added at the end.
            let has_more = !super::lines::after(text, span).trim().is_empty();
            self.choices.push(Choice::Lines(LineRange { first, last: has_more.then_some(last) }));
        }
        let place = self.at.map(|piece| place_of(text, piece));
        ReadError { place, cause: printable(&self.cause), choices: self.choices }
    }

    /// As [`Self::locate`], where the text is only the line of this number.
    pub fn locate_on_line(self, text: &str, line: usize) -> ReadError {
        let error = self.locate(text);
        ReadError { place: error.place.map(|place| TextPlace { line, ..place }), ..error }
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
