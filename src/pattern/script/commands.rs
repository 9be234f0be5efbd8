//! The commands of a script that lifescope follows, with their arguments.

use std::iter::Peekable;
use std::ops::Range;

use crate::model::limits;

/// What follows a command's name. An argument that is not there is left out.
#[derive(Clone, Copy)]
enum Argument {
    /// A number, or a word that takes its place.
    Value,
    Word,
    /// Words up to one that ends in `!`, or else one word.
    Cells,
    /// In quotes.
    Text,
}

use Argument::{Cells, Text, Value, Word};

/// `COLOR` and `TITLE` are here so that their arguments are not taken for commands.
const COMMANDS: [(&str, &[Argument]); 17] = [
    ("GPS", &[Value]),
    ("STEP", &[Value]),
    ("STOP", &[Value]),
    ("LOOP", &[Value]),
    ("POI", &[]),
    ("T", &[Value]),
    ("LABEL", &[Value, Value, Value, Value, Text]),
    ("LABELT", &[Value, Value, Value]),
    ("LABELTRACK", &[Value, Value]),
    ("RLE", &[Word, Cells, Value, Value, Value]),
    ("PASTE", &[Cells, Value, Value, Value]),
    ("PASTET", &[Value]),
    ("PASTEMODE", &[Word]),
    ("RANDOMIZE", &[]),
    ("COLOR", &[Word]),
    ("COLOUR", &[Word]),
    ("TITLE", &[Text]),
];
const VALUE_WORDS: [&str; 12] = [
    "OFF",
    "ALL",
    "FIXED",
    "EVERY",
    "IDENTITY",
    "FLIP",
    "FLIPX",
    "FLIPY",
    "SWAPXY",
    "SWAPXYFLIP",
    "RCW",
    "RCCW",
];
/// The name of the command that a text in quotes is by itself.
pub const CAPTION: &str = "\"";

/// Its parts are slices of the script.
pub struct Command<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
}

/// Where a slice of a script lies in it.
pub fn range_in(script: &str, piece: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - script.as_ptr().addr();
    start..start + piece.len()
}

pub fn commands(script: &str) -> impl Iterator<Item = Command<'_>> {
    let mut words = words(script).peekable();
    std::iter::from_fn(move || {
        loop {
            let name = words.next()?;
            if name.starts_with('"') {
                return Some(Command { name: CAPTION, arguments: vec![name] });
            }
            if let Some((_, wanted)) = COMMANDS.iter().find(|(known, _)| *known == name) {
                let arguments =
                    wanted.iter().filter_map(|&kind| argument(kind, script, &mut words));
                return Some(Command { name, arguments: arguments.collect() });
            }
        }
    })
}

fn argument<'a>(
    kind: Argument,
    script: &'a str,
    words: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Option<&'a str> {
    match kind {
        Value => words.next_if(|word| number(word).is_some() || VALUE_WORDS.contains(word)),
        Word => words.next_if(|word| *word != "]]"),
        Text => words.next_if(|word| word.starts_with('"')),
        Cells => {
            let mut range = range_in(script, words.next_if(|word| *word != "]]")?);
            let has_runs = |word: &&str| word.contains(['$', '!']);
            while !script[..range.end].ends_with('!')
                && let Some(more) = words.next_if(has_runs)
            {
                range.end = range_in(script, more).end;
            }
            Some(&script[range])
        }
    }
}

/// A text in quotes is one word, and keeps its quotes.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let end = if rest.starts_with('"') {
            let mut quotes = rest.match_indices('"').skip(1);
            quotes.find(|&(at, _)| !rest[..at].ends_with('\\')).map(|(at, _)| at + 1)
        } else {
            rest.find(char::is_whitespace)
        };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(word)
    })
}

/// Such as `-2.5` or `1/4`.
pub fn number(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    (number.abs() < limits::COORDINATE as f64).then_some(number)
}

/// What stands in quotes, on one line.
pub fn text(quoted: &str) -> Option<String> {
    let text = quoted.strip_prefix('"')?.strip_suffix('"')?;
    let text = text.replace("\\n", " ").replace('\n', " ").replace("\\\"", "\"");
    (!text.trim().is_empty()).then_some(text)
}
