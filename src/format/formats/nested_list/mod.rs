//! Boards and coordinates in brackets: JSON, and lists as Python, C or JavaScript spell them.
//!
//! ```text
//! {"rule": "B36/S23",          rows = [          {(1, 0), (2, 1)}
//!  "cells": [[0, 1, 0],            ".#.",
//!            [0, 0, 1]]}           "..#",        [{"x": 1, "y": 0}]
//!                              ]
//! ```
//!
//! `respell` makes JSON of them all, and serde_json parses that. Each `table` in it is an entry.

mod respell;
mod table;

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::looks_like_cells;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::format::numbers::size_numbers;
use crate::format::options::ReadOptions;
use crate::format::reading::Reading;
use respell::ListRun;
use table::{Table, scalar_text};

/// No file has its cells deeper in lists and objects than this.
const MAX_DEPTH: usize = 8;

/// The names and values of a JSON object.
type Fields<'j> = BTreeMap<String, &'j RawValue>;

/// The fields that say something of a pattern.
#[derive(Clone, Copy, Default)]
struct Description<'j> {
    name: Option<&'j RawValue>,
    author: Option<&'j RawValue>,
    comment: Option<&'j RawValue>,
    rule: Option<&'j RawValue>,
}

/// A table, with what the objects around it say of it.
struct DescribedTable<'j> {
    table: Table<'j>,
    description: Description<'j>,
}

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let options = entries.options();
    let runs = respell::runs(text, options.stop)?;
    let mut found = Vec::new();
    let mut broken = None;
    for run in &runs {
        match tables_of(run, &options) {
            Ok(tables) if tables.is_empty() => {}
            Ok(tables) => found.push((run, tables)),
            Err(fault) if run.is_nested() => broken = broken.or(Some(fault)),
            Err(_) => {}
        }
    }
    // Brackets in the title of a picture are no pattern, be they broken or not. One stray line
    // beside a table makes no picture.
    let allowed_rows = usize::from(!found.is_empty());
    if runs.is_empty() || rows_outside(text, &runs).nth(allowed_rows).is_some() {
        return Ok(());
    }
    if let Some(fault) = broken {
        return Err(fault);
    }
    let sources: Vec<&str> = found.iter().map(|(run, _)| run.source).collect();
    for ((run, tables), around) in found.iter().zip(share_gaps(text, &sources)) {
        for DescribedTable { table, description } in tables {
            entries.add(table.source(run), |reading| {
                let Surroundings { above, below } = around;
                // What stands before the list on its line declares it.
                reading.other_lines(&above[..above.rfind('\n').unwrap_or(0)])?;
                description.add_to(reading, run);
                let cells = table.read(reading, run)?;
                reading.other_lines(below)?;
                Ok(cells)
            })?;
        }
    }
    Ok(())
}

/// The lines that have no part in a list, and look like cells.
fn rows_outside<'a>(text: &'a str, runs: &[ListRun<'a>]) -> impl Iterator<Item = &'a str> {
    let mut gaps = Vec::new();
    let mut rest = text;
    for run in runs {
        let mut gap =
            lines::before(rest, run.source).rsplit_once('\n').map_or("", |(above, _)| above);
        if !gaps.is_empty() {
            gap = gap.split_once('\n').map_or("", |(_, below)| below);
        }
        gaps.push(gap);
        rest = lines::after(text, run.source);
    }
    gaps.push(rest.split_once('\n').map_or("", |(_, below)| below));
    let is_size = |line: &str| !line.starts_with('0') && size_numbers(line).is_some();
    gaps.into_iter()
        .flat_map(lines::content)
        .filter(move |line| looks_like_cells(line) && !is_size(line))
}

fn tables_of<'j, 'a>(
    run: &'j ListRun<'a>,
    options: &ReadOptions,
) -> Parsed<'a, Vec<DescribedTable<'j>>> {
    let items: Vec<&RawValue> = serde_json::from_str(&run.json).map_err(|error| {
        let place = run.source_at(error.column().saturating_sub(1));
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        Fault::at(place, format!("this list is not well formed: {cause}"))
    })?;
    let mut search = TableSearch { options, found: Vec::new() };
    match items[..] {
        [only] => search.visit(only, Description::default(), 0),
        _ => search.visit_items(items, Description::default(), 0),
    }
    Ok(search.found)
}

/// Looks for tables through all arrays and objects, in the order of the text.
struct TableSearch<'o, 'j> {
    options: &'o ReadOptions<'o>,
    found: Vec<DescribedTable<'j>>,
}

impl<'j> TableSearch<'_, 'j> {
    fn visit(&mut self, value: &'j RawValue, description: Description<'j>, depth: usize) {
        if depth == MAX_DEPTH || self.options.stop.check().is_err() {
            return;
        }
        if let Some(items) = table::items(value) {
            self.visit_items(items, description, depth);
        } else if let Some(fields) = table::fields(value) {
            let description = description.with(&fields);
            let mut values: Vec<&RawValue> = fields.into_values().collect();
            values.sort_by_key(|value| value.get().as_ptr());
            for value in values {
                self.visit(value, description, depth + 1);
            }
        }
    }

    fn visit_items(
        &mut self,
        items: Vec<&'j RawValue>,
        description: Description<'j>,
        depth: usize,
    ) {
        match Table::of(items, self.options) {
            Ok(table) => self.found.push(DescribedTable { table, description }),
            Err(items) => {
                for item in items {
                    self.visit(item, description, depth + 1);
                }
            }
        }
    }
}

impl<'j> Description<'j> {
    /// With what a further object says, in place of what those around it do.
    fn with(self, fields: &Fields<'j>) -> Self {
        let field = |names: &[&str]| {
            let is_named = |key: &str| names.iter().any(|name| name.eq_ignore_ascii_case(key));
            fields.iter().find(|(key, _)| is_named(key)).map(|(_, &value)| value)
        };
        Self {
            name: field(&["name", "title"]).or(self.name),
            author: field(&["author"]).or(self.author),
            comment: field(&["description", "comment"]).or(self.comment),
            rule: field(&["rule", "rules", "rulestring"]).or(self.rule),
        }
    }

    fn add_to<'a>(&self, reading: &mut Reading<'a>, run: &ListRun<'a>) {
        if let Some(name) = self.name.and_then(scalar_text) {
            reading.about.add_name(&name);
        }
        if let Some(author) = self.author.and_then(scalar_text) {
            reading.about.add_author(&author);
        }
        for line in self.comment.and_then(scalar_text).unwrap_or_default().lines() {
            reading.about.add_comment(line);
        }
        if let Some(rule) = self.rule {
            let text = scalar_text(rule).unwrap_or(rule.get().into());
            reading.remark_on_rule(&text, run.source_of(rule.get()));
        }
    }
}
