//! Names: for the file of a pattern, and for the states and counts of a rule.

use crate::format::Format;
use crate::pattern::About;
use crate::rule::Rule;

const MAX_WORDS: usize = 6;
const MAX_STEM_CHARACTERS: usize = 48;
/// Above this, macrocell is smaller and quicker than RLE.
const MAX_RLE_POPULATION: u128 = 1_000_000;

/// A name without its ending, and the format that gives it one.
#[derive(Debug, PartialEq, Eq)]
pub struct FileName {
    pub stem: String,
    pub format: Format,
}

impl FileName {
    pub fn ending(&self) -> &'static str {
        if self.format == Format::Macrocell { "mc" } else { "rle" }
    }
}

pub fn suggested_file_name(about: &About, population: u128) -> FileName {
    let name = about.name().unwrap_or_default();
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MAX_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
    let stem = if stem.is_empty() {
        "pattern".into()
    } else {
        stem.chars().take(MAX_STEM_CHARACTERS).collect()
    };
    let format = if population > MAX_RLE_POPULATION { Format::Macrocell } else { Format::Rle };
    FileName { stem, format }
}

/// As the rule's file names it, or else by its number.
pub fn state_name(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| format!("state {state}"), str::to_owned)
}

/// The counts of neighbours in a set of bits.
pub fn digits_of(counts: u16) -> Vec<String> {
    let members = (0..=8).filter(|count| counts >> count & 1 == 1);
    members.map(|count: u16| count.to_string()).collect()
}

/// The same, as `3, 6 or 8`.
pub fn in_words(counts: u16) -> String {
    match &digits_of(counts)[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        digits => digits.concat(),
    }
}
