//! What stands for a cell, and which symbols are dead or alive by custom.

use std::fmt;

/// Words that stand for a cell as a single character would.
const WORDS: [&str; 10] =
    ["false", "true", "dead", "alive", "live", "off", "on", "no", "yes", "-1"];
/// Symbols that are dead beside any other, from the surest down. So `0` is dead beside `1`,
/// but alive beside `.`.
const DEAD: [&[&str]; 3] = [
    &[".", "·", "∙", "⋅"],
    &["-", "_", "□", "◻", "◽", "▫", "○", "⬜", "⚪", "░", "false", "dead", "off", "no", "-1"],
    &["0"],
];
/// Hollow shapes, which on a dark page may be the ones that stand out.
const HOLLOW: &str = "◻◽▫○⬜⚪░";
/// What people draw live cells with. Any other character may be alive too, beside a dead one.
const INKS: &str = "OoXx*#@+1█■●⬛";
/// The letters of RLE, and initials: dead, and then alive.
const LETTER_PAIRS: [[&str; 2]; 4] = [["b", "o"], ["f", "t"], ["d", "a"], ["d", "l"]];

/// What a field of a row says, if it is not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Character(char),
    Word(&'static str),
}

impl Symbol {
    /// `None` for a field that stands for no cell. `1.0` and `1` are the same symbol, and so are
    /// JSON's `\u2588` and `█`.
    #[inline]
    pub fn of(field: &str) -> Option<Self> {
        let mut characters = field.chars();
        match (characters.next()?, characters.next()) {
            // These end the rows of RLE, separate, enclose or quote cells, or start comments.
            ('$' | '!' | ',' | ';' | '|' | '"' | '\'' | '/' | '=', None) => None,
            ('(' | ')' | '[' | ']' | '{' | '}', None) => None,
            (character, None) if character < ' ' => None,
            (character, None) => Some(Self::Character(character)),
            _ => Self::of_word(field),
        }
    }

    fn of_word(field: &str) -> Option<Self> {
        if let Some(code) = field.strip_prefix("\\u") {
            return char::from_u32(u32::from_str_radix(code, 16).ok()?).map(Self::Character);
        }
        // `010` is three cells, not a number.
        if field.starts_with(['0', '1']) && field.contains(['.', ',', 'e', 'E']) {
            return match field.replace(',', ".").parse::<f64>() {
                Ok(0.0) => Some(Self::Character('0')),
                Ok(1.0) => Some(Self::Character('1')),
                _ => None,
            };
        }
        WORDS.into_iter().find(|word| word.eq_ignore_ascii_case(field)).map(Self::Word)
    }

    /// Whether it is a character that passes a test.
    pub fn is(self, test: impl Fn(char) -> bool) -> bool {
        matches!(self, Self::Character(character) if test(character))
    }

    pub fn is_digit(self) -> bool {
        self.is(|c| c.is_ascii_digit())
    }

    pub fn is_hollow(self) -> bool {
        self.is(|c| HOLLOW.contains(c))
    }

    pub fn is_ink(self) -> bool {
        self.is(|c| INKS.contains(c))
    }

    /// How surely it is dead: 0 if there is no such custom.
    fn deadness(self) -> usize {
        let mut buffer = [0; 4];
        let text = match self {
            Self::Character(character) => character.encode_utf8(&mut buffer),
            Self::Word(word) => word,
        };
        DEAD.iter().position(|rank| rank.contains(&text)).map_or(0, |index| DEAD.len() - index)
    }

    pub fn is_dead_by_custom(self) -> bool {
        self.deadness() > 0
    }

    /// Whether custom makes this one dead and the other alive.
    pub fn is_dead_beside(self, other: Self) -> bool {
        let letters = || [self, other].map(|symbol| symbol.to_string().to_lowercase());
        self.deadness() > other.deadness() || LETTER_PAIRS.iter().any(|pair| *pair == letters())
    }

    /// Whether the two are the same but for letter case.
    pub fn is_like(self, other: Self) -> bool {
        self == other || self.is(|mine| other.is(|theirs| mine.eq_ignore_ascii_case(&theirs)))
    }

    /// Whether the user has named it: as one of some characters, or as a whole word.
    pub fn is_among(self, named: &str) -> bool {
        match Self::of_word(named) {
            Some(word) => word == self,
            None => self.is(|character| named.contains(character)),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
