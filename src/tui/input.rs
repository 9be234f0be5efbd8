//! What the user sends.

use crossterm::event::{KeyCode, KeyModifiers, MouseEvent};

/// One press of a key. Shift is never a modifier of a character, which is in upper case instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

pub const ENTER: Key = Key::plain(KeyCode::Enter);
pub const ESC: Key = Key::plain(KeyCode::Esc);
pub const TAB: Key = Key::plain(KeyCode::Tab);
pub const BACKSPACE: Key = Key::plain(KeyCode::Backspace);

impl Key {
    pub const fn plain(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }

    pub const fn char(character: char) -> Self {
        Self::plain(KeyCode::Char(character))
    }

    pub const fn ctrl(letter: char) -> Self {
        Self::char(letter).with(KeyModifiers::CONTROL)
    }

    pub const fn shift(code: KeyCode) -> Self {
        Self::plain(code).with(KeyModifiers::SHIFT)
    }

    pub const fn with(self, modifiers: KeyModifiers) -> Self {
        Self { code: self.code, modifiers: self.modifiers.union(modifiers) }
    }

    /// The key that types a character.
    pub fn typing(character: char) -> Self {
        match character {
            '\r' | '\n' => ENTER,
            '\t' => TAB,
            '\x1b' => ESC,
            '\x7f' | '\x08' => BACKSPACE,
            '\0'..' ' => Self::ctrl(char::from(character as u8 + b'`')),
            _ => Self::char(character),
        }
    }

    /// The character that it types, if it is not held with Ctrl or Alt.
    pub fn character(self) -> Option<char> {
        if self.modifiers.is_empty() { self.code.as_char() } else { None }
    }
}

/// Something that the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Characters that came all at once: quick typing, or a paste that was not marked as one.
    Burst(String),
    Paste(String),
    Mouse(MouseEvent),
}

/// Fewer characters than this are typing, however quickly they come.
pub const MIN_BURST: usize = 3;

impl Input {
    /// Characters that came together, as one burst or as a few keys.
    pub fn of_text(text: String) -> Vec<Self> {
        if text.chars().count() >= MIN_BURST {
            vec![Self::Burst(text)]
        } else {
            text.chars().map(|character| Self::Key(Key::typing(character))).collect()
        }
    }
}
