//! Tables in brackets: JSON, and lists as Python, C or JavaScript spell them.
//!
//! ```text
//! {"rule": "B36/S23",          rows = [          {(1, 0), (2, 1)}
//!  "cells": [[0, 1, 0],            ".#.",
//!            [0, 0, 1]]}           "..#",        [{"x": 1, "y": 0}]
//!                              ]
//! ```
//!
//! `search` finds the lists that may be tables. Each whose rows show a board or cells is an entry.

mod rows;
mod search;

use super::notes;
use super::tokens::unescaped;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::Parsed;
use crate::format::reading::Reading;
use rows::Meaning;
use search::{Candidate, Search};

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let options = entries.options();
    let Some(search) = Search::of(text, options.stop)? else { return Ok(()) };
    let surroundings: Vec<_> = share_gaps(text, &search.outermost).collect();
    for candidate in &search.candidates {
        let Some(meaning) = Meaning::of(candidate, &options) else { continue };
        entries.add(|reading| {
            read_surroundings(reading, &search, candidate, surroundings[candidate.outermost])?;
            meaning.read(reading, candidate)
        })?;
    }
    Ok(())
}

/// Takes in the named values around a table, and the lines that are no part of any list.
fn read_surroundings<'a>(
    reading: &mut Reading<'a>,
    search: &Search<'a>,
    candidate: &Candidate<'a>,
    Surroundings { above, below }: Surroundings<'a>,
) -> Parsed<'a, ()> {
    reading.is_home_made = true;
    for &(setting, value) in &candidate.settings {
        reading.set(setting, &unescaped(value), value);
    }
    // What stands before the list on its line declares it.
    let above = &above[..above.rfind('\n').unwrap_or(0)];
    let list = search.outermost[candidate.outermost];
    notes::read_title(reading, above, list)?;
    notes::read_notes(reading, below, list)
}
