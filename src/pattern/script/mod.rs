//! LifeViewer's scripts: commands between `[[` and `]]` in a pattern's comments.
//!
//! ```text
//! #C [[ GPS 25 STOP 40 LABEL 18 4 4 "queen bees" ]]
//! ```
//!
//! The few commands that lifescope follows are parsed. The whole text is kept, for saving.

use std::ops::Range;

use crate::model::geometry::Point;
use crate::model::limits;

const OPENING: &str = "[[";
const CLOSING: &str = "]]";

/// What a pattern's scripts ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// `GPS`, which is more than 0.
    pub steps_per_second: Option<f64>,
    /// `STEP`: the generations in a step, at least 1.
    pub step: Option<u64>,
    /// `STOP`: pause after so many generations, at least 1.
    pub stop_after: Option<u64>,
    /// `LOOP`: start again after so many generations, at least 1.
    pub loop_after: Option<u64>,
    pub labels: Vec<Label>,
    /// Whether it adds cells with `PASTE`.
    pub has_paste: bool,
    text: String,
    /// The cell from which the text counts its coordinates.
    origin: Point,
}

/// No number of a script is NaN.
impl Eq for Script {}

/// Words that stand at a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub position: Point,
    /// On one line, and safe to print.
    pub text: String,
}

impl Script {
    /// Takes the scripts out of comments. Their coordinates count from `origin`.
    pub(super) fn extract(comments: &mut String, origin: Point) -> Option<Self> {
        let mut text = String::new();
        let mut visible = String::new();
        let mut rest = comments.as_str();
        while let Some(script) = first_script(rest) {
            text.extend([&rest[script.clone()], "\n"]);
            visible += &rest[..script.start];
            rest = rest[script.end..].trim_start_matches(' ');
            if let Some(next_line) = rest.strip_prefix('\n') {
                visible.truncate(visible.trim_end_matches(' ').len());
                let had_line_to_itself = visible.is_empty() || visible.ends_with('\n');
                if had_line_to_itself {
                    rest = next_line;
                }
            }
        }
        if text.is_empty() {
            return None;
        }
        *comments = visible + rest;
        Some(Self::parse(text, origin))
    }

    /// A command that is given twice counts as first given, since later ones belong to an animation.
    fn parse(text: String, origin: Point) -> Self {
        let mut script = Self { origin, ..Self::default() };
        let words = words(&text);
        for (index, &command) in words.iter().enumerate() {
            let arguments = &words[index + 1..];
            let first = arguments.first().copied().unwrap_or_default();
            match command {
                "GPS" => script.steps_per_second = script.steps_per_second.or(rate(first)),
                "STEP" => script.step = script.step.or(generations(first)),
                "STOP" => script.stop_after = script.stop_after.or(generations(first)),
                "LOOP" => script.loop_after = script.loop_after.or(generations(first)),
                "LABEL" => script.labels.extend(label(arguments, origin)),
                "PASTE" => script.has_paste = true,
                _ => {}
            }
        }
        Self { text, ..script }
    }

    /// Whether playing on from so many generations will show something of it.
    pub fn acts_after(&self, elapsed: u64) -> bool {
        self.loop_after.is_some_and(|end| end > elapsed)
    }

    /// Moves the labels along with their pattern.
    pub(super) fn translate(&mut self, offset: Point) {
        self.origin = self.origin.offset(offset.x, offset.y);
        for label in &mut self.labels {
            label.position = label.position.offset(offset.x, offset.y);
        }
    }

    /// The whole text, with its labels counted from the corner of the pattern that is saved.
    pub fn text_from(&self, corner: Point) -> String {
        let shift_x = self.origin.x.saturating_sub(corner.x);
        let shift_y = self.origin.y.saturating_sub(corner.y);
        let mut text = String::new();
        let mut copied = 0;
        for command in words(&self.text).windows(3) {
            let &["LABEL", x, y] = command else { continue };
            for (word, shift) in [(x, shift_x), (y, shift_y)] {
                let Some(coordinate) = number(word).filter(|_| shift != 0) else { continue };
                let start = word.as_ptr().addr() - self.text.as_ptr().addr();
                text += &self.text[copied..start];
                text += &(coordinate + shift as f64).to_string();
                copied = start + word.len();
            }
        }
        text + &self.text[copied..]
    }
}

/// From the first `[[` to the next `]]`, each of which is a word of its own.
fn first_script(comments: &str) -> Option<Range<usize>> {
    let start = find_word(comments, OPENING)?;
    let length = find_word(&comments[start..], CLOSING)? + CLOSING.len();
    Some(start..start + length)
}

fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    let mut starts = text.match_indices(word).map(|(start, _)| start);
    starts.find(|&start| {
        is_edge(text[..start].chars().next_back())
            && is_edge(text[start + word.len()..].chars().next())
    })
}

/// A string in quotes is one word, and keeps its quotes.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let end = if rest.starts_with('"') {
            let mut quotes = rest.match_indices('"').skip(1);
            quotes.find(|&(at, _)| !rest[..at].ends_with('\\')).map(|(at, _)| at + 1)
        } else {
            rest.find(char::is_whitespace)
        };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() < limits::COORDINATE as f64)
}

fn rate(word: &str) -> Option<f64> {
    number(word).filter(|&rate| rate > 0.0)
}

fn generations(word: &str) -> Option<u64> {
    word.parse().ok().filter(|count| (1..=limits::GENERATION).contains(count))
}

/// `LABEL x y zoom "text"`, perhaps with `FIXED` before the text.
fn label(arguments: &[&str], origin: Point) -> Option<Label> {
    let (&[x, y, _, "FIXED", quoted, ..] | &[x, y, _, quoted, ..]) = arguments else { return None };
    let position = origin.offset(number(x)?.round() as i64, number(y)?.round() as i64);
    let text = quoted.strip_prefix('"')?.strip_suffix('"')?;
    let text = text.replace("\\n", " ").replace('\n', " ").replace("\\\"", "\"");
    Some(Label { position, text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_leave_the_comments_and_give_their_commands() {
        let mut comments = "A gun. [[ GPS 2.5 \"STOP 1\" ]]\n[[ STEP 8 STOP OFF\nLOOP 90 ]]\n\
            [[0, 1]] stays\n[[ COLOR LABEL Red LABEL 1.6 -2 4 FIXED \"a\\n\\\"b\\\"\" ]] So do\n[[ these\n"
            .to_owned();
        let script = Script::extract(&mut comments, Point::new(10, 10)).unwrap();
        assert_eq!(comments, "A gun.\n[[0, 1]] stays\nSo do\n[[ these\n");
        assert_eq!((script.steps_per_second, script.step), (Some(2.5), Some(8)));
        assert_eq!((script.stop_after, script.loop_after), (None, Some(90)));
        assert_eq!(script.labels, [Label { position: Point::new(12, 8), text: "a \"b\"".into() }]);
        assert_eq!(Script::extract(&mut comments, Point::ORIGIN), None);
    }

    #[test]
    fn saved_labels_stay_at_their_cells_when_the_corner_has_moved() {
        let text = "[[ THEME 4 LABEL 18 4.5 4 \"bees\" ]]\n";
        let mut script = Script::extract(&mut text.to_owned(), Point::ORIGIN).unwrap();
        script.translate(Point::new(-5, -5));
        assert_eq!(script.labels[0].position, Point::new(13, 0));
        assert_eq!(script.text_from(Point::new(-5, -5)), text);
        assert_eq!(script.text_from(Point::new(-7, 0)), text.replace("18 4.5", "20 -0.5"));
    }
}
