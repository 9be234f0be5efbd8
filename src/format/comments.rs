//! What a line that starts with `#` or `!` says.

use super::numbers::{integer, pair};
use crate::model::geometry::Point;
use crate::model::text::strip_prefix_ignoring_case;
use crate::rule::RuleSpec;

/// The meaning of a comment line.
pub enum Comment<'a> {
    Name(&'a str),
    Author(&'a str),
    Remark(&'a str),
    Position(Point),
    Rule(&'a str),
    Generation(&'a str),
    /// The fields of Golly's `#CXRLE` line.
    Extended(&'a str),
    /// XLife's `#I name x y`, which adds the cells of another pattern.
    Include,
    /// `#Life 1.05` or `#Life 1.06`.
    Version,
}

impl<'a> Comment<'a> {
    pub fn of(line: &'a str) -> Self {
        let (tag, rest) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
        let value = rest.trim_start();
        match (tag.to_ascii_uppercase().as_str(), pair(value)) {
            ("#N", _) => Self::Name(value),
            ("#O", _) => Self::Author(value),
            ("#C" | "#D", _) => Self::Remark(rest.get(1..).unwrap_or_default()),
            ("#P" | "#R", Some(position)) => Self::Position(position),
            ("#P", None) if value.is_empty() => Self::Position(Point::ORIGIN),
            ("#R" | "#RULE", None) if !value.is_empty() => {
                Self::Rule(value.trim_start_matches(['=', ' ']))
            }
            ("#G", _) if value.starts_with(|c: char| c.is_ascii_digit()) => Self::Generation(value),
            ("#I", _) if is_include(value) => Self::Include,
            ("#CXRLE", _) => Self::Extended(value),
            ("#LIFE", _) if value.starts_with("1.0") => Self::Version,
            _ => Self::without_space(line).unwrap_or_else(|| {
                let text = &line[1..];
                Self::Remark(text.strip_prefix(' ').unwrap_or(text))
            }),
        }
    }

    /// `#P10,0`, `#G100` or `#RB34/S34`, but not `#Puffer` or `#Rabbits`.
    fn without_space(line: &'a str) -> Option<Self> {
        let (tag, value) = line.split_at_checked(2)?;
        let is_count = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
        match (tag.to_ascii_uppercase().as_str(), pair(value)) {
            ("#P" | "#R", Some(position)) => Some(Self::Position(position)),
            ("#G", _) if is_count => Some(Self::Generation(value)),
            ("#R", _) if is_counts_notation(value) || is_known_rule(value) => {
                Some(Self::Rule(value))
            }
            _ => None,
        }
    }
}

/// Whether text starts as `23/3` or `B3/S23` does, be it valid or not.
fn is_counts_notation(text: &str) -> bool {
    let counts = text.strip_prefix(['B', 'b', 'S', 's']).unwrap_or(text);
    counts.starts_with(|c: char| c.is_ascii_digit() || c == '/') && counts.contains('/')
}

fn is_known_rule(text: &str) -> bool {
    // A lone `B` or `S` is a rule too, but more often a letter.
    text.len() > 2 && text.parse::<RuleSpec>().is_ok()
}

/// Whether text is a pattern's name and then only numbers.
fn is_include(text: &str) -> bool {
    !text.is_empty() && text.split_whitespace().skip(1).all(|word| integer(word).is_some())
}

/// The number of a line such as `Generation 7`, `# step: 7` or `--- Day 7: 12 alive ---`.
pub fn generation_of_heading(line: &str) -> Option<u64> {
    const WORDS: [&str; 8] =
        ["generation", "gen", "step", "iteration", "tick", "turn", "round", "day"];
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    WORDS.iter().find(|known| known.eq_ignore_ascii_case(word))?;
    let rest = rest.trim_start_matches([' ', ':', '#', '=', '.']);
    let number = rest.split(|c: char| !c.is_ascii_digit() && c != ',').next()?;
    number.replace(',', "").parse().ok()
}

/// Whether a line is sure to start a pattern: it gives a name, a file's name or a generation.
pub fn is_heading(line: &str) -> bool {
    is_name(line) || generation_of_heading(line).is_some()
}

/// Whether a line is such as `!Name: Glider` or, as on LifeWiki, `! glider.cells`.
pub fn is_name(line: &str) -> bool {
    let words = line.trim_start_matches(['!', '#', ' ']);
    strip_prefix_ignoring_case(words, "Name:").is_some()
        || words.ends_with(".cells") && !words.contains([' ', '/'])
}
