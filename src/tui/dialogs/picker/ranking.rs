//! Which entries match a query, and in which order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::entry::{Entry, EntryTarget};
use super::search::Search;
use crate::library;
use crate::tui::document::Source;

/// Fewer letters than this are in nearly every description.
const MIN_LETTERS_FOR_DESCRIPTIONS: usize = 3;

/// The title, description, discoverer and rule of each bundled pattern, by its name.
static DESCRIPTIONS: LazyLock<HashMap<&str, String>> =
    LazyLock::new(|| library::all().map(|pattern| (pattern.name, describe(pattern))).collect());

/// How exactly an entry is what was typed. As on the command line, an existing file wins over a
/// bundled pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exactness {
    Inexact,
    Folder,
    Name,
    File,
}

/// Where the query was found, from the worst place to the best, and its score there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    LettersOfName(u32),
    WordsOfDescription(u32),
    WordsOfName(u32),
}

fn describe(pattern: library::Bundled) -> String {
    let document = pattern.document();
    let about = &document.about;
    let rule = document.rule.as_ref().map(|rule| rule.describe());
    let parts = [about.name(), about.comments().next(), about.author(), rule.as_deref()];
    parts.map(Option::unwrap_or_default).join(" ")
}

fn description_of(entry: &Entry) -> &str {
    match &entry.target {
        EntryTarget::Pattern(Source::Bundled(pattern)) => &DESCRIPTIONS[pattern.name],
        EntryTarget::Rule { character, .. } => character,
        _ => "",
    }
}

fn find(entry: &Entry, search: &mut Search, reads_descriptions: bool) -> Option<Found> {
    if let Some(score) = search.by_words(&entry.name) {
        return Some(Found::WordsOfName(score));
    }
    let tagged_name = format!("{} {}", entry.tag, entry.name);
    if reads_descriptions
        && let Some(score) = search.by_words(&format!("{tagged_name} {}", description_of(entry)))
    {
        return Some(Found::WordsOfDescription(score));
    }
    search
        .by_letters(&entry.name)
        .or_else(|| search.by_letters(&tagged_name))
        .map(Found::LettersOfName)
}

/// The entries that match: exact ones first, then the better matches, then the shorter names.
pub fn ranked(
    entries: Vec<Entry>,
    query: &str,
    exactness: impl Fn(&Entry) -> Exactness,
) -> Vec<Entry> {
    if query.is_empty() {
        return entries;
    }
    let mut search = Search::new(query);
    let reads_descriptions = query.chars().count() >= MIN_LETTERS_FOR_DESCRIPTIONS;
    let mut matches = Vec::new();
    for entry in entries {
        let exactness = exactness(&entry);
        let found = find(&entry, &mut search, reads_descriptions);
        if exactness > Exactness::Inexact || found.is_some() {
            matches.push(((Reverse(exactness), Reverse(found), entry.name.len()), entry));
        }
    }
    matches.sort_by_key(|&(rank, _)| rank);
    matches.into_iter().map(|(_, entry)| entry).collect()
}
