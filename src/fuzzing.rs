//! What the fuzzers in `.ci/fuzz` assert of any input.

use std::io::Read;
use std::ops::ControlFlow;

use crate::check::{self, CheckOptions};
use crate::format::{self, Format, ReadOptions, WantedEntry};
use crate::model::lattice::Lattice;
use crate::model::number::{parse_bytes, parse_count};
use crate::model::topology::Topology;
use crate::pattern::placement::{PlacementOptions, place};
use crate::rule::{LifeLike, RuleSpec};

/// A few bytes can describe millions of cells, and writing those would slow the fuzzer down.
const MAX_WRITTEN: u128 = 10_000;

/// Any bytes are refused, or give a pattern that can be placed, saved and read back the same.
pub fn check_pattern(mut input: impl Read, live_symbols: Option<&str>) {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).unwrap();
    let options = ReadOptions { live_symbols, ..ReadOptions::default() };
    check_entry(&bytes, options);
    check_entry(&bytes, ReadOptions { entry: WantedEntry::Number(2), is_hex: true, ..options });
}

fn check_entry(bytes: &[u8], options: ReadOptions) {
    let document = match format::read(bytes, options) {
        Ok(document) => document,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert!(!document.warnings.concat().contains(char::is_control));
    let pattern = place(document, PlacementOptions::default()).unwrap().pattern;
    let about = &pattern.about;
    assert!(
        !about
            .comments()
            .chain(about.name())
            .chain(about.author())
            .any(|text| text.contains(char::is_control))
    );
    if pattern.cells.population() > MAX_WRITTEN {
        return;
    }
    for format in [Format::Rle, Format::Macrocell] {
        let mut text = Vec::new();
        format.write(&pattern, &mut text).unwrap();
        let document = format::read(&text[..], ReadOptions::default()).unwrap();
        let again = place(document, PlacementOptions::default()).unwrap().pattern;
        assert_eq!(
            (again.rule_string(), again.generation),
            (pattern.rule_string(), pattern.generation)
        );
        assert_eq!(again.rule, pattern.rule);
        assert_eq!(again.cells, pattern.cells);
    }
}

/// Any text is refused, or is a rule and grid whose own spelling reads back the same.
pub fn check_rule(text: &str) {
    let _ = (parse_count(text), parse_bytes(text));
    if let Ok(RuleSpec { rule, grid, .. }) = text.parse() {
        let grid = grid.unwrap_or(Topology::PLANE);
        let again: RuleSpec = format!("{rule}{grid}").parse().unwrap();
        assert_eq!((again.rule, again.grid.unwrap_or(Topology::PLANE)), (rule, grid));
    }
}

/// Any bytes are refused, or give a verdict whose wrong board has a wrong cell.
pub fn check_recording(bytes: &[u8]) {
    for rule in [None, Some(LifeLike::default_for(Lattice::Hex))] {
        let options = CheckOptions { rule, grid: None, live_symbols: None };
        match check::check(bytes, options, |_| ControlFlow::Continue(())) {
            Ok(verdict) => {
                assert!(verdict.boards > 1);
                assert!(verdict.difference.is_none_or(|wrong| !wrong.cells.is_empty()));
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
