//! A line of text that is being typed.

use crossterm::event::{KeyCode, KeyModifiers};
use tui_input::InputRequest;

use super::input::{BACKSPACE, Key};
use crate::model::text::printable;

/// Longer than any path, rule or apgcode that a person would type or paste.
const MAX_BYTES: usize = 4096;

/// It holds no control characters.
#[derive(Default)]
pub struct Field(tui_input::Input);

impl Field {
    pub fn with(text: &str) -> Self {
        let mut field = Self::default();
        field.insert(text);
        field
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// The text on each side of the caret.
    pub fn halves(&self) -> (&str, &str) {
        let text = self.text();
        let caret = text.char_indices().nth(self.0.cursor());
        text.split_at(caret.map_or(text.len(), |(index, _)| index))
    }

    pub fn insert(&mut self, text: &str) {
        if self.text().len() + text.len() <= MAX_BYTES {
            for character in printable(text).chars() {
                self.0.handle(InputRequest::InsertChar(character));
            }
        }
    }

    /// Takes the keys of a shell's line editor, and ignores others.
    pub fn press(&mut self, key: Key) {
        let request = match key {
            Key { code: KeyCode::Char(letter), modifiers: KeyModifiers::NONE } => {
                return self.insert(letter.encode_utf8(&mut [0; 4]));
            }
            BACKSPACE => InputRequest::DeletePrevChar,
            Key { code: KeyCode::Delete, .. } => InputRequest::DeleteNextChar,
            Key { code: KeyCode::Left, .. } => InputRequest::GoToPrevChar,
            Key { code: KeyCode::Right, .. } => InputRequest::GoToNextChar,
            Key { code: KeyCode::Home, .. }
            | Key { code: KeyCode::Char('a'), modifiers: KeyModifiers::CONTROL } => {
                InputRequest::GoToStart
            }
            Key { code: KeyCode::End, .. }
            | Key { code: KeyCode::Char('e'), modifiers: KeyModifiers::CONTROL } => {
                InputRequest::GoToEnd
            }
            Key { code: KeyCode::Char('u'), modifiers: KeyModifiers::CONTROL } => {
                InputRequest::DeleteLine
            }
            Key { code: KeyCode::Char('k'), modifiers: KeyModifiers::CONTROL } => {
                InputRequest::DeleteTillEnd
            }
            Key { code: KeyCode::Char('w'), modifiers: KeyModifiers::CONTROL } => {
                InputRequest::DeletePrevWord
            }
            _ => return,
        };
        self.0.handle(request);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_edits_at_the_caret_and_takes_no_control_characters() {
        let mut field = Field::with("dir/é\x1b.rle");
        for _ in 0..4 {
            field.press(Key::plain(KeyCode::Left));
        }
        field.press(Key::char('2'));
        assert_eq!(field.halves(), ("dir/é2", ".rle"));
        field.press(Key::ctrl('w'));
        field.press(Key::plain(KeyCode::Delete));
        assert_eq!(field.text(), "dir/rle");
    }
}
