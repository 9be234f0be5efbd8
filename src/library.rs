//! The patterns of `patterns/`, embedded at build time. Each folder is a kind.

use include_dir::{Dir, include_dir};

use crate::format::{self, ReadOptions};
use crate::model::text::name_key;
use crate::pattern::Document;

static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The order in which kinds are listed.
const KINDS: [&str; 10] = [
    "still-lifes",
    "oscillators",
    "spaceships",
    "guns",
    "puffers",
    "methuselahs",
    "other-rules",
    "larger-than-life",
    "rule-tables",
    "hex",
];
const ALIASES: [(&str, &str); 6] = [
    ("lwss", "lightweight-spaceship"),
    ("mwss", "middleweight-spaceship"),
    ("hwss", "heavyweight-spaceship"),
    ("gosperglidergun", "gosper-gun"),
    ("simkinglidergun", "simkin-gun"),
    ("eater1", "eater"),
];
/// What the hex view starts with.
const FIRST_HEX: &str = "snowflake";

/// A tour of the library, from the three patterns that everybody should know to the showpieces,
/// with generations a second at which each pattern shows best.
const HIGHLIGHTS: &[(&str, f64)] = &[
    ("block", 2.0),
    ("blinker", 2.0),
    ("glider", 5.0),
    ("gosper-gun", 20.0),
    ("r-pentomino", 40.0),
    ("pulsar", 4.0),
    ("snowflake", 8.0),
    ("copperhead", 15.0),
    ("space-rake", 25.0),
    ("brain-swarm", 20.0),
    ("sandpile", 150.0),
    ("galaxy", 6.0),
    ("acorn", 120.0),
    ("whirl", 8.0),
    ("xor-gate", 10.0),
    ("gabriels-p138", 20.0),
    ("puffer-train", 50.0),
    ("hex-spirals", 12.0),
    ("sir-robin", 15.0),
    ("maze", 20.0),
    ("langtons-ant", 1000.0),
    ("waffle", 6.0),
    ("simkin-gun", 40.0),
    ("fireworks", 20.0),
    ("r-pentomino-trails", 60.0),
    ("diehard", 12.0),
    ("pufferfish", 30.0),
    ("rule-30", 15.0),
    ("bug", 10.0),
    ("persian-rug", 8.0),
];
/// Names at least this alike, from 0 to 1, are suggested.
const MIN_CLOSENESS: f64 = 0.6;
/// How alike a name counts if it holds what was typed.
const PARTIAL_CLOSENESS: f64 = 0.9;

/// A pattern that comes with lifescope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    pub name: &'static str,
    pub kind: &'static str,
    text: &'static [u8],
}

impl Bundled {
    pub fn document(self) -> Document {
        format::read(self.text, ReadOptions::default())
            .expect("the tests read every bundled pattern")
    }

    /// The first comment.
    pub fn description(self) -> String {
        self.document().about.comments().next().unwrap_or_default().to_owned()
    }
}

/// By kind, and then by name.
pub fn all() -> impl Iterator<Item = Bundled> {
    KINDS.into_iter().flat_map(|kind| {
        PATTERNS.get_dir(kind).into_iter().flat_map(Dir::files).filter_map(move |file| {
            Some(Bundled { name: file.path().file_stem()?.to_str()?, kind, text: file.contents() })
        })
    })
}

/// One of the best patterns to watch.
#[derive(Clone, Copy, Debug)]
pub struct Highlight {
    pub pattern: Bundled,
    /// Generations a second.
    pub speed: f64,
}

/// In the order of a tour.
pub fn highlights() -> impl Iterator<Item = Highlight> {
    HIGHLIGHTS.iter().filter_map(|&(name, speed)| Some(Highlight { pattern: find(name)?, speed }))
}

/// Letter case and punctuation do not matter.
pub fn find(name: &str) -> Option<Bundled> {
    let mut key = name_key(name);
    if let Some((_, proper)) = ALIASES.iter().find(|(alias, _)| *alias == key) {
        key = name_key(proper);
    }
    all().find(|pattern| name_key(pattern.name) == key)
}

pub fn first_hex() -> Document {
    find(FIRST_HEX).expect("the tests open the hex view").document()
}

/// Up to three names that are close to a mistyped or partial one.
pub fn suggestions(typed: &str) -> Vec<&'static str> {
    let typed = name_key(typed);
    let closeness = |name: &str| match name_key(name) {
        key if typed.len() >= 3 && key.contains(&typed) => PARTIAL_CLOSENESS,
        key => strsim::normalized_damerau_levenshtein(&key, &typed),
    };
    let mut close: Vec<_> = all()
        .map(|pattern| (closeness(pattern.name), pattern.name))
        .filter(|&(score, _)| score >= MIN_CLOSENESS)
        .collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0));
    close.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_listed_once_and_described() {
        assert_eq!(all().count(), PATTERNS.dirs().flat_map(Dir::files).count());
        for pattern in all() {
            let document = pattern.document();
            assert_eq!(find(pattern.name), Some(pattern));
            assert!(
                document.warnings.is_empty() && document.about.name().is_some(),
                "{}",
                pattern.name
            );
            assert!((10..=56).contains(&pattern.description().chars().count()), "{}", pattern.name);
        }
        assert!(ALIASES.iter().all(|(alias, _)| find(alias).is_some()));
        assert_eq!(highlights().count(), HIGHLIGHTS.len());
    }

    #[test]
    fn near_misses_get_suggestions() {
        assert_eq!(suggestions("glidr")[0], "glider");
        assert!(suggestions("gosper").contains(&"gosper-gun"));
        assert!(suggestions("zzzzzz").is_empty());
    }
}
