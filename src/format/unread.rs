//! The lines of a file that are neither cells, fields nor comments.

use super::error::place_of;
use super::lines;
use crate::model::text::excerpt;

/// More warnings than this would hide the ones that matter.
const MAX_WARNINGS: usize = 10;

/// Lines that follow one another.
struct LineRun<'a> {
    first: &'a str,
    last: &'a str,
}

/// Gathers such lines into a few warnings.
pub struct UnreadLines<'a> {
    text: &'a str,
    runs: Vec<LineRun<'a>>,
}

impl<'a> UnreadLines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, runs: Vec::new() }
    }

    /// Lines must be added in the order of the text.
    pub fn add(&mut self, line: &'a str) {
        let is_full = self.runs.len() == MAX_WARNINGS;
        let is_next =
            |last| lines::before(lines::after(self.text, last), line).trim_start().is_empty();
        match self.runs.last_mut() {
            Some(run) if is_full || is_next(run.last) => run.last = line,
            _ => self.runs.push(LineRun { first: line, last: line }),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.runs.iter().map(|run| {
            let first = place_of(self.text, run.first).line;
            let last = place_of(self.text, run.last).line;
            let words = excerpt(run.first);
            if first == last {
                format!("line {first}: '{words}' is not read as cells")
            } else {
                format!(
                    "line {first}: '{words}' and the text up to line {last} are not read as cells"
                )
            }
        })
    }
}
