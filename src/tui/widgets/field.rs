//! A line of text that is being typed.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;

use crate::model::text::printable;
use crate::tui::styles::Styles;
use crate::tui::view::cut_start;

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
    fn halves(&self) -> (&str, &str) {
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

    pub fn edit(&mut self, request: InputRequest) {
        match request {
            InputRequest::InsertChar(character) => self.insert(character.encode_utf8(&mut [0; 4])),
            InputRequest::Yank if self.text().len() >= MAX_BYTES => {}
            _ => drop(self.0.handle(request)),
        }
    }

    /// The text, scrolled so that the caret shows.
    pub fn line(&self, width: u16, styles: &Styles) -> Line<'static> {
        let (before, after) = self.halves();
        let mut after = after.chars();
        Line::from(vec![
            Span::styled("› ", styles.accent),
            cut_start(before, width.saturating_sub(3).into()).into(),
            after.next().unwrap_or(' ').to_string().reversed(),
            after.collect::<String>().into(),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_edits_at_the_caret_and_takes_no_control_characters() {
        let mut field = Field::with("dir/é\x1b.rle");
        for _ in 0..4 {
            field.edit(InputRequest::GoToPrevChar);
        }
        field.edit(InputRequest::InsertChar('2'));
        assert_eq!(field.halves(), ("dir/é2", ".rle"));
        field.edit(InputRequest::DeletePrevWord);
        field.edit(InputRequest::DeleteNextChar);
        assert_eq!(field.text(), "dir/rle");
    }
}
