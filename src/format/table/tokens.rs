//! The pieces of a nested list, in JSON or as Python, C and JavaScript spell it.

use std::borrow::Cow;

/// Each holds its own text, so that a fault can name its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open(&'a str),
    Close(&'a str),
    Comma(&'a str),
    /// A word or a string before `:` or `=`.
    Key(&'a str),
    /// A number, a word, or a string with its quotes.
    Scalar(&'a str),
}

/// What a string holds. Any other text is returned as it is.
pub fn unescaped(scalar: &str) -> Cow<'_, str> {
    match scalar.as_bytes() {
        [b'"', inside @ .., b'"'] if inside.contains(&b'\\') => {
            serde_json::from_str(scalar).map_or(scalar.into(), Cow::Owned)
        }
        [b'"', .., b'"'] | [b'\'', .., b'\''] => scalar[1..scalar.len() - 1].into(),
        _ => scalar.into(),
    }
}

/// The tokens of a text, without its comments.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// Whether the last token opened a list or was an item, so that a `#` may be a cell.
    is_within_row: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, is_within_row: false }
    }

    #[inline]
    fn skip_space_and_comments(&mut self) {
        loop {
            let end = match self.rest.as_bytes() {
                [b' ' | b'\t' | b'>', ..] => {
                    self.rest = &self.rest[1..];
                    continue;
                }
                [b'/', b'*', ..] => "*/",
                [b'\n' | b'!', ..] | [b'/', b'/', ..] => "\n",
                [b'#', ..] if !self.is_cell(&self.rest[1..]) => "\n",
                _ => return,
            };
            self.is_within_row = false;
            self.take(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
        }
    }

    /// Whether a `#` stands among the cells of a row, as in `[., #, .]` and `[# . #]`.
    fn is_cell(&self, after_hash: &str) -> bool {
        let next = after_hash.trim_start_matches(' ');
        let ends_item = next.starts_with([',', ']', ')', '}']);
        ends_item || self.is_within_row && next.starts_with(['#', '.', '_'])
    }

    fn take(&mut self, length: usize) -> &'a str {
        let piece;
        (piece, self.rest) = self.rest.split_at(length);
        piece
    }

    /// A string that is not closed ends with its line.
    fn take_string(&mut self, quote: char) -> &'a str {
        let mut is_escaped = false;
        let end = self.rest[1..].find(|c| {
            let is_end = c == '\n' || c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_end
        });
        self.take(end.map_or(self.rest.len(), |end| end + 2))
    }

    fn take_word(&mut self) -> &'a str {
        let is_end = |byte: u8| {
            matches!(
                byte,
                b' ' | b'\t'
                    | b'\n'
                    | b','
                    | b';'
                    | b':'
                    | b'='
                    | b'['
                    | b']'
                    | b'('
                    | b')'
                    | b'{'
                    | b'}'
            )
        };
        let end = self.rest.bytes().skip(1).position(is_end);
        self.take(end.map_or(self.rest.len(), |end| end + 1))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space_and_comments();
        let first = *self.rest.as_bytes().first()?;
        self.is_within_row = !matches!(first, b',' | b']' | b')' | b'}');
        let scalar = match first {
            b',' | b';' => return Some(Token::Comma(self.take(1))),
            b'[' | b'(' | b'{' => return Some(Token::Open(self.take(1))),
            b']' | b')' | b'}' => return Some(Token::Close(self.take(1))),
            b'"' | b'\'' => self.take_string(first.into()),
            _ => self.take_word(),
        };
        match self.rest.trim_ascii_start().as_bytes() {
            // The name in `Point(1, 0)` or `vec![0, 1]` says nothing.
            _ if first.is_ascii_alphabetic() && self.rest.starts_with(['[', '(', '{']) => {
                self.next()
            }
            [b':' | b'=', value @ ..] => {
                self.take(self.rest.len() - value.len());
                Some(Token::Key(scalar))
            }
            _ => Some(Token::Scalar(scalar)),
        }
    }
}
