//! How well texts match what the user has typed. Letter case and the order of words do not matter.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// A higher score is a better match.
pub struct Search {
    words: Pattern,
    letters: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let pattern = |kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind);
        Self {
            words: pattern(AtomKind::Substring),
            letters: pattern(AtomKind::Fuzzy),
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    /// For a text that holds each word as it was typed.
    pub fn by_words(&mut self, text: &str) -> Option<u32> {
        self.words.score(Utf32Str::new(text, &mut self.buffer), &mut self.matcher)
    }

    /// For a text that holds the letters of each word in their order, as `gg` is in `gosper-gun`.
    pub fn by_letters(&mut self, text: &str) -> Option<u32> {
        self.letters.score(Utf32Str::new(text, &mut self.buffer), &mut self.matcher)
    }
}
