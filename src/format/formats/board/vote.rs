//! Finds how a text spells its boards. Each line votes for the spellings in which it is a row,
//! and the one that explains the most text wins.

use super::layout::{RowLayout, is_ruler, split_number};
use super::spelling::Spelling;
use super::symbols::{Alphabet, Symbol};
use crate::format::fields::{FieldSplitter, Separator};
use crate::format::formats::paths;
use crate::format::lines::bare;
use crate::format::numbers::{pair, size_numbers};

/// Prose has many short lines of two symbols, which need not all be remembered.
const MAX_TALLIES: usize = 64;
/// So much text, from the first row that shows live and dead cells, settles the vote.
const ENOUGH_BYTES: usize = 1 << 16;
/// What a line of one repeated character counts for, since it may only underline or divide.
const SOLID_WEIGHT: usize = 3;

/// Lines that have the same layout and symbols.
#[derive(Clone)]
pub struct Tally {
    pub layout: RowLayout,
    pub alphabet: Alphabet,
    /// Whether some line has two symbols.
    pub is_mixed: bool,
    /// Whether blanks stand among the symbols, or before them in only some lines.
    pub has_gaps: bool,
    /// Whether each line ends in its delimiter.
    pub ends_in_delimiter: bool,
    /// How many fields the lines have, if they all have as many.
    pub width: Option<usize>,
    weight: usize,
}

/// The votes of the lines so far.
pub struct SpellingVote<'a> {
    named_live: Option<&'a str>,
    tallies: Vec<Tally>,
    splitter: FieldSplitter,
    /// That of the last line that was a row.
    last_indent: Option<usize>,
    last_row_number: Option<u64>,
    /// Whether the columns are numbered over an empty corner, so that the rows are too.
    has_corner: bool,
    bytes_since_pattern: usize,
}

impl<'a> SpellingVote<'a> {
    /// `named_live` are the symbols that the user says are alive.
    pub fn new(named_live: Option<&'a str>) -> Self {
        Self {
            named_live,
            tallies: Vec::new(),
            splitter: FieldSplitter::default(),
            last_indent: None,
            last_row_number: None,
            has_corner: false,
            bytes_since_pattern: 0,
        }
    }

    /// Whether more lines would change nothing.
    pub fn is_settled(&self) -> bool {
        self.bytes_since_pattern >= ENOUGH_BYTES
    }

    pub fn add(&mut self, line: &str) {
        if is_ruler(line) {
            self.has_corner |= line.starts_with([' ', '\t', ',', ';', '"']);
            return;
        }
        if self.is_something_else(bare(line)) {
            return;
        }
        let number = split_number(line).map(|(number, _)| number);
        let is_in_sequence =
            number.is_some_and(|number| number <= 1 || self.last_row_number == Some(number - 1));
        self.last_row_number = number.or(self.last_row_number);
        let indent = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
        let is_shifted = self.last_indent.is_some_and(|last| last != indent);
        let mut shows_pattern = self.bytes_since_pattern > 0;
        for layout in RowLayout::possible_in(line) {
            if layout.is_numbered && !is_in_sequence {
                continue;
            }
            if let Some(tally) = self.tally_of(line, layout, is_shifted) {
                shows_pattern |=
                    tally.is_mixed || tally.has_gaps && !tally.alphabet.has_dead_by_custom();
                self.last_indent = Some(indent);
                self.record(tally);
            }
        }
        if shows_pattern {
            self.bytes_since_pattern += line.len() + 1;
        }
    }

    /// Sizes, coordinates and hex paths have few symbols too.
    fn is_something_else(&self, line: &str) -> bool {
        is_size(line) || self.named_live.is_none() && (pair(line).is_some() || paths::is_walk(line))
    }

    /// `None` unless the line is a row in this layout.
    fn tally_of(&mut self, line: &str, layout: RowLayout, is_shifted: bool) -> Option<Tally> {
        let cells = layout.cells_in(line)?;
        let mut alphabet = Alphabet::default();
        let mut width = 0;
        let mut is_row = true;
        let mut ends_blank = false;
        self.splitter.split(cells, layout.separator, |field| {
            match Symbol::of(field) {
                Some(symbol) => alphabet.add(symbol, 1),
                None => is_row = false,
            }
            ends_blank = field.is_empty();
            width += usize::from(!ends_blank || layout.separator != Separator::Nothing);
        });
        let is_mixed = alphabet.len() > 1;
        let has_spaces = bare(cells).contains([' ', '\t']);
        let is_plausible = match layout.separator {
            Separator::Nothing if bare(cells).contains('\t') => false,
            // Spaces between two symbols separate them, unless they only group a picture's cells.
            Separator::Nothing if is_mixed && has_spaces => {
                alphabet.is_plaintext()
                    && !line.starts_with("# ")
                    && bare(cells).split(' ').any(|word| word.chars().count() > 1)
            }
            Separator::Nothing => alphabet.len() > 0 || layout.wall.is_some(),
            Separator::Space => width > 1,
            Separator::Delimiter(_) => true,
        };
        // `#..#` is more likely four cells than two between walls.
        let is_own_wall = layout.wall.is_some_and(|wall| alphabet.has(Symbol::Character(wall)));
        if !is_row || !is_plausible || is_own_wall || !alphabet.is_possible(self.named_live) {
            return None;
        }
        let is_delimited = matches!(layout.separator, Separator::Delimiter(_));
        let is_solid = !is_mixed && !has_spaces && !is_delimited && layout.wall.is_none();
        let length = bare(line).chars().count().max(1);
        Some(Tally {
            layout,
            alphabet,
            is_mixed,
            has_gaps: has_spaces || is_shifted || is_delimited || layout.wall.is_some(),
            ends_in_delimiter: is_delimited && ends_blank,
            width: Some(width),
            weight: if is_solid { length.min(SOLID_WEIGHT) } else { length },
        })
    }

    fn record(&mut self, tally: Tally) {
        let is_same = |known: &&mut Tally| known.covers(&tally) && tally.covers(known);
        if let Some(known) = self.tallies.iter_mut().find(is_same) {
            known.merge(&tally);
        } else if self.tallies.len() < MAX_TALLIES {
            self.tallies.push(tally);
        }
    }

    /// The spelling that has won. Symbols that the user has named count only if some row has one.
    pub fn finish(&self) -> Option<Spelling> {
        let has_named =
            |tally: &Tally| tally.alphabet.symbols().any(|symbol| symbol.is_among(self.named_live));
        let candidates = self.tallies.iter().map(|tally| self.widened(tally));
        // Of equals, the last is the maximum.
        let winner = candidates
            .filter(Tally::can_win)
            .rev()
            .max_by_key(|tally| (has_named(tally), tally.weight, self.likelihood(tally)))?;
        Some(Spelling::new(winner, self.named_live))
    }

    /// A tally with all the other lines that could be rows of the same board.
    fn widened(&self, seed: &Tally) -> Tally {
        let mut whole = seed.clone();
        for other in &self.tallies {
            if !std::ptr::eq(other, seed)
                && (seed.covers(other) || whole.goes_with(other, self.named_live))
            {
                whole.merge(other);
            }
        }
        whole
    }

    /// Decides between layouts that explain the same lines.
    fn likelihood(&self, tally: &Tally) -> impl Ord + use<> {
        let RowLayout { separator, wall, is_numbered } = tally.layout;
        // `1 1 1` is three cells, and `* * *` is five.
        let is_digits = tally.alphabet.symbols().all(|symbol| symbol.is(|c| c.is_ascii_digit()));
        let is_spaced = separator == Separator::Space;
        let is_delimited = matches!(separator, Separator::Delimiter(_));
        let has_even_digits = is_digits && tally.width.is_some();
        let wants_spaces = has_even_digits || tally.alphabet.has_dead_by_custom() && !is_digits;
        (is_numbered == self.has_corner, wall.is_some(), is_delimited, is_spaced == wants_spaces)
    }
}

impl Tally {
    fn covers(&self, other: &Self) -> bool {
        self.layout == other.layout && self.alphabet.includes(&other.alphabet)
    }

    /// Whether lines with a further symbol are rows too, as `OOO` is among `...`.
    fn goes_with(&self, other: &Self, named_live: Option<&str>) -> bool {
        let mut both = self.alphabet.clone();
        both.merge(&other.alphabet);
        if self.layout != other.layout || !both.is_possible(named_live) {
            return false;
        }
        let is_case_of_known = |symbol: Symbol| {
            self.alphabet
                .symbols()
                .any(|known| known.to_string().eq_ignore_ascii_case(&symbol.to_string()))
        };
        if other
            .alphabet
            .symbols()
            .all(|symbol| is_case_of_known(symbol) || symbol.is_among(named_live))
        {
            return true;
        }
        if self.is_mixed {
            return other.is_mixed && other.alphabet.has_dead_by_custom();
        }
        // A line of dashes is a row of dead cells only if it is as long as the others.
        let is_dash = |symbol: Symbol| symbol.is(|c| c == '-' || c == '_');
        let has_dashes = both.symbols().any(is_dash);
        let is_opposite = self.alphabet.has_dead_by_custom() != other.alphabet.has_dead_by_custom();
        !other.is_mixed
            && is_opposite
            && (self.width == other.width || !has_dashes && both.is_plaintext())
    }

    fn merge(&mut self, other: &Self) {
        self.alphabet.merge(&other.alphabet);
        self.is_mixed |= other.is_mixed;
        self.has_gaps |= other.has_gaps;
        self.ends_in_delimiter &= other.ends_in_delimiter;
        self.width = self.width.filter(|&width| other.width == Some(width));
        self.weight += other.weight;
    }

    /// Walls of `#` around nothing alive are cells.
    fn can_win(&self) -> bool {
        let has_live = self.alphabet.symbols().any(|symbol| !symbol.is_dead_by_custom());
        self.alphabet.len() > 0 && (has_live || self.layout.wall != Some('#'))
    }
}

/// Whether a line is plainly a size and no row: `3 3` or `10 10 1`, but not `0 1 1`.
pub fn is_size(line: &str) -> bool {
    match size_numbers(line).as_deref() {
        None | Some([_]) => false,
        Some(&[width, height]) => width.max(height) > 1,
        Some(numbers) => numbers.iter().any(|&number| number > 9),
    }
}
