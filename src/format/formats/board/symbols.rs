//! What stands for a cell, and which of a board's symbols are alive.

use std::fmt;

use crate::format::formats::plaintext;
use crate::model::text::printable;

/// Words that stand for a cell as a single character would.
const WORDS: [&str; 10] =
    ["false", "true", "dead", "alive", "live", "off", "on", "no", "yes", "-1"];
/// Characters that end the rows of RLE, separate or quote cells, or start comments.
const RESERVED: &str = "$!,|\"/";
/// Symbols that are dead beside any other, from the surest down. So `0` is dead beside `1`,
/// but alive beside `.`.
const DEAD: [&[&str]; 3] =
    [&[".", "·", "∙", "⋅"], &["-", "_", "□", "false", "dead", "off", "no", "-1"], &["0"]];
/// Symbols that are dead unless the board says otherwise: on a dark page, white is alive.
const USUALLY_DEAD: &str = "⬜◻◽▫○⚪░";
/// The letters of RLE, and initials: dead, and then alive.
const LETTER_PAIRS: [[&str; 2]; 4] = [["b", "o"], ["f", "t"], ["d", "a"], ["d", "l"]];

/// What a field of a row says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Blank,
    Character(char),
    /// An index into [`WORDS`].
    Word(u8),
}

impl Symbol {
    /// `None` for a field that stands for no cell. `1.0` and `1` are the same symbol.
    #[inline]
    pub fn of(field: &str) -> Option<Self> {
        let mut characters = field.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::Blank),
            (Some(character), None) => Some(Self::Character(character)),
            _ => Self::of_word(field),
        }
    }

    fn of_word(field: &str) -> Option<Self> {
        // `010` is three cells, not a number.
        if field.starts_with(['0', '1']) && field.contains(['.', ',', 'e', 'E']) {
            return match field.replace(',', ".").parse::<f64>() {
                Ok(0.0) => Some(Self::Character('0')),
                Ok(1.0) => Some(Self::Character('1')),
                _ => None,
            };
        }
        let index = WORDS.iter().position(|word| word.eq_ignore_ascii_case(field))?;
        Some(Self::Word(index as u8))
    }

    /// Whether it is a character that passes a test.
    pub fn is(self, test: impl Fn(char) -> bool) -> bool {
        matches!(self, Self::Character(character) if test(character))
    }

    /// How surely it is dead: 0 if there is no such custom.
    fn deadness(self) -> usize {
        let text = self.to_string();
        let rank = DEAD.iter().position(|rank| rank.contains(&text.as_str()));
        rank.map_or(0, |index| DEAD.len() - index)
    }

    pub fn is_dead_by_custom(self) -> bool {
        self.deadness() > 0
    }

    /// Whether the user has named it: as one of some characters, or as a whole word.
    pub fn is_among(self, named: Option<&str>) -> bool {
        let Some(named) = named else { return false };
        match Self::of_word(named) {
            Some(word) => word == self,
            None => self.is(|character| named.contains(character)),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blank => f.write_str(" "),
            Self::Character(character) => character.fmt(f),
            Self::Word(index) => f.write_str(WORDS[usize::from(index)]),
        }
    }
}

/// A symbol, and how many cells have it.
#[derive(Clone, Copy)]
struct SymbolCount {
    symbol: Symbol,
    count: u64,
}

/// The symbols of some rows, in the order of their first appearance, and without the blank.
#[derive(Clone, Default)]
pub struct Alphabet(Vec<SymbolCount>);

/// The live symbols of a board.
pub struct LiveChoice {
    pub live: Vec<Symbol>,
    /// A warning, where it is a guess.
    pub doubt: Option<String>,
}

impl Alphabet {
    /// More than any board has, so that counting can stop there.
    const MAX_SYMBOLS: usize = 32;

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.0.iter().map(|known| known.symbol)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.symbols().any(|known| known == symbol)
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.symbols().all(|symbol| self.has(symbol))
    }

    pub fn has_dead_by_custom(&self) -> bool {
        self.symbols().any(Symbol::is_dead_by_custom)
    }

    pub fn is_plaintext(&self) -> bool {
        self.symbols().all(|symbol| symbol.is(plaintext::is_cell))
    }

    #[inline]
    pub fn add(&mut self, symbol: Symbol, count: u64) {
        if let Some(known) = self.0.iter_mut().find(|known| known.symbol == symbol) {
            known.count += count;
        } else if symbol != Symbol::Blank && self.len() < Self::MAX_SYMBOLS {
            self.0.push(SymbolCount { symbol, count });
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for known in &other.0 {
            self.add(known.symbol, known.count);
        }
    }

    /// Whether a board could have these symbols: two besides those that the user has named, or
    /// any of plaintext's. A `#` beside those is more likely a wall or a comment.
    pub fn is_possible(&self, named_live: Option<&str>) -> bool {
        let unnamed = || self.symbols().filter(|symbol| !symbol.is_among(named_live));
        let is_picture = self.is_plaintext() && !self.has(Symbol::Character('#'));
        !unnamed().any(|symbol| symbol.is(|character| RESERVED.contains(character)))
            && (unnamed().count() <= 2 || is_picture && self.has_dead_by_custom())
    }

    /// `has_gaps` says that blanks stand among the symbols, so that even zeros may draw a pattern.
    pub fn choose_live(&self, named_live: Option<&str>, has_gaps: bool) -> LiveChoice {
        let mut live: Vec<Symbol> = self.symbols().collect();
        match self.0[..] {
            _ if live.iter().any(|symbol| symbol.is_among(named_live)) => {
                live.retain(|symbol| symbol.is_among(named_live));
                return LiveChoice { live, doubt: None };
            }
            [first, second] => match by_custom(first, second) {
                Some(symbol) => live = vec![symbol],
                None => return the_rarer(first, second),
            },
            [SymbolCount { symbol: Symbol::Character('0'), .. }] if has_gaps => {}
            _ => live.retain(|symbol| !symbol.is_dead_by_custom()),
        }
        let differs =
            |other: &&Symbol| !other.to_string().eq_ignore_ascii_case(&live[0].to_string());
        let doubt = live.iter().find(differs).map(|other| {
            format!(
                "both '{}' and '{other}' are taken as alive; --live names the live symbols",
                live[0]
            )
        });
        LiveChoice { live, doubt }
    }
}

fn by_custom(first: SymbolCount, second: SymbolCount) -> Option<Symbol> {
    for (dead, live) in [(first, second), (second, first)] {
        let is_surely_dead = dead.symbol.deadness() > live.symbol.deadness();
        let is_usually_dead = dead.symbol.is(|character| USUALLY_DEAD.contains(character))
            && !live.symbol.is_dead_by_custom()
            && live.count <= 2 * dead.count;
        let letters = [dead, live].map(|known| known.symbol.to_string().to_lowercase());
        if is_surely_dead || is_usually_dead || LETTER_PAIRS.iter().any(|pair| *pair == letters) {
            return Some(live.symbol);
        }
    }
    None
}

/// Most boards are mostly dead. In a tie, the corner is.
fn the_rarer(first: SymbolCount, second: SymbolCount) -> LiveChoice {
    let (live, dead) = if first.count < second.count { (first, second) } else { (second, first) };
    let doubt = printable(&format!(
        "it is unclear which symbol is alive, so the rarer '{}' is; if it is '{1}', add --live '{1}'",
        live.symbol, dead.symbol
    ));
    LiveChoice { live: vec![live.symbol], doubt: Some(doubt) }
}
