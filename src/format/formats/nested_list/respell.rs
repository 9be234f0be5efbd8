//! Respells the lists of a program as JSON, so that one parser reads them all.
//!
//! ```text
//! glider = {(1, 0), (2, 1),}  # a set      becomes      [[[1,0],[2,1]]]
//! ```
//!
//! All brackets become square, unless they hold names and values. Comments, trailing commas and
//! the code around the lists go, and missing commas and quotes come. Lists that follow one another
//! with nothing between them, as printed rows do, become the items of one more list.

use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::stop::Stop;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// Bytes of declarations and prose around the lists. More than this is a program or an essay.
const MAX_CODE_BYTES: usize = 1000;
/// Keeps the anchors within 256 MiB.
const MAX_BRACKETS: usize = 1 << 24;

/// Where a piece of the JSON comes from.
#[derive(Clone, Copy)]
struct Anchor {
    json: usize,
    source: usize,
}

/// Lists that follow one another, as the items of one JSON array.
pub struct ListRun<'a> {
    pub json: String,
    /// From the first bracket to the last.
    pub source: &'a str,
    anchors: Vec<Anchor>,
}

impl<'a> ListRun<'a> {
    /// The source from the bracket, string or line that an offset of the JSON lies in.
    pub fn source_at(&self, offset: usize) -> &'a str {
        let index = self.anchors.partition_point(|anchor| anchor.json <= offset);
        let start = index.checked_sub(1).map_or(0, |index| self.anchors[index].source);
        // The last anchor may be that of the line after the run.
        &self.source[start.min(self.source.len())..]
    }

    /// As [`Self::source_at`], for a slice of the JSON.
    pub fn source_of(&self, piece: &str) -> &'a str {
        self.source_at(lines::before(&self.json, piece).len())
    }

    /// Whether it has more brackets or strings than a remark or a link in prose would.
    pub fn is_nested(&self) -> bool {
        let inside = self.source[1..].trim_start();
        let is_prose = !self.source.starts_with('{') && inside.starts_with(char::is_alphabetic);
        !is_prose && self.source.matches(OPENING).count() > 2 || inside.starts_with(['"', '\''])
    }
}

/// The runs of a text. There are none if the text is mostly something else.
pub fn runs<'a>(text: &'a str, stop: Stop) -> Parsed<'a, Vec<ListRun<'a>>> {
    let mut runs = Vec::new();
    let mut code_bytes = 0;
    let mut rest = skip_space(text, true);
    while let Some(first) = rest.chars().next() {
        // A bracket directly after a name is a call or an index, as in `board[3][3]`.
        let before = lines::before(text, rest);
        let follows_name = before.ends_with(|c: char| c.is_alphanumeric() || c == ']' || c == '_');
        if OPENING.contains(&first) && (first == '{' || !follows_name) {
            let run = Respeller::new(rest).run(stop)?;
            rest = lines::after(text, run.source);
            runs.push(run);
        } else {
            rest = &rest[first.len_utf8()..];
        }
        code_bytes += 1;
        if code_bytes > MAX_CODE_BYTES {
            return Ok(Vec::new());
        }
        rest = skip_space(rest, true);
    }
    Ok(runs)
}

/// Skips spaces, e-mail quoting and comments. A `#` starts a comment only if `hash_is_comment`.
fn skip_space(mut text: &str, hash_is_comment: bool) -> &str {
    loop {
        let rest = text.trim_start_matches([' ', '\t', '\n', '>']);
        let starts_line = lines::before(text, rest).contains('\n');
        let end = match rest.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            [b'#', ..] if hash_is_comment || starts_line => "\n",
            [b'!', ..] if starts_line => "\n",
            _ => return rest,
        };
        text = &rest
            [rest.find(end).map_or(rest.len(), |at| at + end.len() - usize::from(end == "\n"))..];
    }
}

/// A bracket that has not been closed yet.
struct OpenBracket {
    /// Its place in the JSON.
    offset: usize,
    items: usize,
    is_object: bool,
}

/// Writes one run.
struct Respeller<'a> {
    start: &'a str,
    rest: &'a str,
    json: String,
    anchors: Vec<Anchor>,
    /// The first is the array that holds the run.
    open: Vec<OpenBracket>,
    /// How many commas the source has had since the last item.
    commas: usize,
}

impl<'a> Respeller<'a> {
    fn new(start: &'a str) -> Self {
        let open = vec![OpenBracket { offset: 0, items: 0, is_object: false }];
        Self { start, rest: start, json: "[".into(), anchors: Vec::new(), open, commas: 0 }
    }

    fn run(mut self, stop: Stop) -> Parsed<'a, ListRun<'a>> {
        let mut end = self.rest;
        while let Some(first) = self.rest.chars().next() {
            stop.check()?;
            if self.anchors.len() > MAX_BRACKETS {
                return Err(Fault::at(self.rest, "the list is past the limit of 2^24 rows"));
            }
            let is_separator = first == ',' || first == ';';
            if self.open.len() == 1 && !is_separator && !OPENING.contains(&first) {
                break;
            }
            self.token(first);
            if !is_separator {
                end = self.rest;
            }
            let next = skip_space(self.rest, false);
            let next = skip_space(next, !self.is_hash_a_cell(next));
            let starts_line = lines::before(self.rest, next).contains('\n');
            self.rest = next;
            if starts_line {
                self.anchor();
            }
        }
        self.json.push(']');
        Ok(ListRun {
            json: self.json,
            source: lines::before(self.start, end),
            anchors: self.anchors,
        })
    }

    /// Whether a `#` stands among the cells of a row, as in `[., #, .]`.
    fn is_hash_a_cell(&self, text: &str) -> bool {
        if !text.starts_with('#') || self.open.len() == 1 || self.json.ends_with([']', '}']) {
            return false;
        }
        let end = text.find(|c| c == '\n' || OPENING.contains(&c) || CLOSING.contains(&c));
        end.is_some_and(|end| {
            let mut fields = text[..end].split([',', ' ']);
            text[end..].starts_with(CLOSING) && fields.all(|field| field.chars().count() <= 1)
        })
    }

    fn token(&mut self, first: char) {
        let mut length = first.len_utf8();
        match first {
            ',' | ';' => self.commas += 1,
            ':' | '=' => self.colon(),
            _ if OPENING.contains(&first) => {
                self.start_item();
                self.anchor();
                self.open.push(OpenBracket { offset: self.json.len(), items: 0, is_object: false });
                self.json.push('[');
            }
            _ if CLOSING.contains(&first) => {
                let is_object = self.open.pop().is_some_and(|bracket| bracket.is_object);
                self.json.push(if is_object { '}' } else { ']' });
                self.commas = 0;
            }
            '"' | '\'' => length = self.string(first),
            _ => length = self.word(),
        }
        self.rest = &self.rest[length..];
    }

    /// Writes the comma before an item. Two in the source stay two, which the parser refuses.
    fn start_item(&mut self) {
        let is_value_of_name = self.json.ends_with(':');
        let Some(bracket) = self.open.last_mut() else { return };
        let needed = usize::from(bracket.items > 0 && !is_value_of_name);
        bracket.items += 1;
        self.json.extend(std::iter::repeat_n(',', std::mem::take(&mut self.commas).max(needed)));
    }

    /// A colon after a bracket's first item makes it an object.
    fn colon(&mut self) {
        if let Some(bracket) =
            self.open.last_mut().filter(|bracket| bracket.items == 1 && !bracket.is_object)
        {
            bracket.is_object = true;
            self.json.replace_range(bracket.offset..=bracket.offset, "{");
        }
        self.json.push(':');
    }

    /// Returns its length in the source. One that is not closed ends with its line.
    fn string(&mut self, quote: char) -> usize {
        let mut is_escaped = false;
        let end = self.rest[1..].find(|c| {
            let is_end = c == '\n' || c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_end
        });
        let string = &self.rest[..end.map_or(self.rest.len(), |end| end + 2)];
        self.start_item();
        self.anchor();
        match string[1..].strip_suffix('\'').filter(|_| quote == '\'') {
            Some(inside) => self.json += &serde_json::Value::from(inside).to_string(),
            None => self.json += string,
        }
        string.len()
    }

    /// Returns its length in the source. Any word but a plain number becomes a string.
    fn word(&mut self) -> usize {
        let is_end =
            |c: char| " \t\n,;:=".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c);
        let word = &self.rest[..self.rest.find(is_end).unwrap_or(self.rest.len())];
        // The name in `Point(1, 0)` or `vec![0, 1]` says nothing.
        if word.starts_with(char::is_alphabetic) && self.rest[word.len()..].starts_with(OPENING) {
            return word.len();
        }
        self.start_item();
        let is_number =
            word == "0" || !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit());
        let is_name = self.rest[word.len()..].trim_start_matches(' ').starts_with([':', '=']);
        if is_number && !is_name {
            self.json += word;
        } else {
            self.json += &serde_json::Value::from(word).to_string();
        }
        word.len()
    }

    fn anchor(&mut self) {
        let source = lines::before(self.start, self.rest).len();
        self.anchors.push(Anchor { json: self.json.len(), source });
    }
}
