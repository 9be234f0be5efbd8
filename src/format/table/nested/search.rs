//! Finds the tables among nested lists, in one pass that keeps none of their rows.

use std::iter::Peekable;

use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::format::settings::Setting;
use crate::format::table::columns::Column;
use crate::format::table::row::unquoted;
use crate::format::table::symbol::Symbol;
use crate::format::table::tokens::{Token, Tokens, unescaped};
use crate::model::text::name_key;
use crate::stop::Stop;

/// No file has its cells deeper in lists and objects than this.
const MAX_DEPTH: usize = 16;
/// Words of declarations and prose around the lists. More than this is a program or an essay.
const MAX_LOOSE_TOKENS: usize = 300;
/// A record of a cell has no more fields than this.
pub const MAX_RECORD_FIELDS: usize = 16;
/// A list of numbers alone is pairs only under one of these names, or under none.
const FLAT_NAMES: [&str; 7] =
    ["cells", "alive", "live", "alivecells", "livecells", "coords", "points"];

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    /// Two or more numbers or words.
    Scalars,
    /// Two or more strings, of which some are longer than one cell.
    Strings,
    /// Named scalars, with a name for each coordinate.
    Record,
    /// Lists of scalars, or records.
    Rows,
    Other,
}

/// A list that may be a pattern.
pub struct Candidate<'a> {
    /// Its items, without the brackets around them.
    pub items: &'a str,
    pub contents: Contents,
    /// What the named values around it say, the nearest first.
    pub settings: Vec<(Setting, &'a str)>,
    /// The outermost list that it lies in.
    pub outermost: usize,
}

/// The lists of a text so far.
pub struct Search<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// The text of each list that has candidates, and lies in no other.
    pub outermost: Vec<&'a str>,
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
    stop: Stop<'a>,
    /// Whether a row has been seen within another list, as it would not be in prose.
    is_nested: bool,
}

/// A pair of brackets that has been read.
struct Group<'a> {
    text: &'a str,
    contents: Contents,
    /// Those that speak for the group around it, as in `"config": {"wrap": true}`.
    settings: Vec<(Setting, &'a str)>,
}

/// What is known of the items of a group.
#[derive(Default)]
struct Items<'a> {
    scalars: usize,
    groups: usize,
    has_long_string: bool,
    /// The names of the first few scalars that have one.
    keys: Vec<&'a str>,
    starts_with_row: bool,
    settings: Vec<(Setting, &'a str)>,
}

impl<'a> Items<'a> {
    /// Of a setting that is given twice, the first counts.
    fn add_setting(&mut self, setting: Option<Setting>, value: &'a str) {
        let is_new = |setting: &Setting| self.settings.iter().all(|(known, _)| known != setting);
        if let Some(setting) = setting.filter(is_new) {
            self.settings.push((setting, value));
        }
    }

    fn contents(&self) -> Contents {
        let has_only_scalars = self.groups == 0 && self.scalars > 1;
        if self.starts_with_row {
            Contents::Rows
        } else if has_only_scalars && self.keys.is_empty() {
            if self.has_long_string { Contents::Strings } else { Contents::Scalars }
        } else if has_only_scalars && Column::are_coordinates(self.keys.iter().copied()) {
            Contents::Record
        } else {
            Contents::Other
        }
    }
}

fn is_long_string(scalar: &str) -> bool {
    let string = unescaped(scalar);
    string.len() < scalar.len() && !string.is_empty() && Symbol::of(&string).is_none()
}

impl<'a> Search<'a> {
    /// `None` if the text is mostly something else.
    pub fn of(text: &'a str, stop: Stop<'a>) -> Parsed<'a, Option<Self>> {
        let tokens = Tokens::new(text).peekable();
        let mut search = Self {
            candidates: Vec::new(),
            outermost: Vec::new(),
            text,
            tokens,
            stop,
            is_nested: false,
        };
        let mut loose_tokens = 0;
        let mut key = None;
        while let Some(token) = search.tokens.next() {
            match token {
                Token::Open(bracket) => match search.read_outermost(bracket, key) {
                    Ok(()) => {}
                    Err(fault) if search.is_nested => return Err(fault),
                    Err(_) => return Ok(None),
                },
                _ if loose_tokens == MAX_LOOSE_TOKENS => return Ok(None),
                _ => loose_tokens += 1,
            }
            key = if let Token::Key(name) = token { Some(name) } else { None };
        }
        Ok(Some(search))
    }

    /// Reads a group that lies in no other. Rows that follow one another are a table without
    /// brackets, unless each has a line of its own, as the rows of any text do.
    fn read_outermost(&mut self, bracket: &'a str, key: Option<&str>) -> Parsed<'a, ()> {
        let earlier_candidates = self.candidates.len();
        let first = self.group(bracket, 0)?;
        let mut last = first.text;
        let mut is_table = first.contents == Contents::Record;
        if matches!(first.contents, Contents::Scalars | Contents::Record) {
            while let Some(token) =
                self.tokens.next_if(|token| matches!(token, Token::Open(_) | Token::Comma(_)))
            {
                let Token::Open(bracket) = token else { continue };
                is_table |= !lines::before(lines::after(self.text, last), bracket).contains('\n');
                last = self.group(bracket, 0)?.text;
            }
        }
        let all = lines::span(self.text, first.text, last);
        if is_table {
            self.add_candidate(all, Contents::Rows);
        } else if all == first.text {
            self.consider(&first, key);
        }
        if self.candidates.len() > earlier_candidates {
            self.outermost.push(all);
        }
        Ok(())
    }

    /// Reads from an opening bracket to the one that closes it.
    fn group(&mut self, opening: &'a str, depth: usize) -> Parsed<'a, Group<'a>> {
        let malformed = |at, why| Fault::at(at, format!("this list is not well formed: {why}"));
        if depth == MAX_DEPTH {
            return Err(malformed(opening, "it lies too deep in others"));
        }
        let earlier_candidates = self.candidates.len();
        let mut items = Items::default();
        let mut previous = Token::Open(opening);
        let closing = loop {
            self.stop.check()?;
            let token =
                self.tokens.next().ok_or_else(|| malformed(opening, "it is never closed"))?;
            let key = if let Token::Key(name) = previous { Some(unquoted(name)) } else { None };
            match token {
                Token::Close(bracket) => break bracket,
                Token::Comma(comma) if matches!(previous, Token::Open(_) | Token::Comma(_)) => {
                    return Err(malformed(comma, "an item is missing"));
                }
                Token::Comma(_) | Token::Key(_) => {}
                Token::Scalar(scalar) => {
                    items.scalars += 1;
                    items.has_long_string |= is_long_string(scalar);
                    items.keys.extend(key.filter(|_| items.keys.len() < MAX_RECORD_FIELDS));
                    items.add_setting(key.and_then(Setting::named), scalar);
                }
                Token::Open(bracket) => {
                    let group = self.group(bracket, depth + 1)?;
                    self.add_group(&mut items, group, key);
                }
            }
            previous = if let Token::Open(bracket) = token { Token::Close(bracket) } else { token };
        };
        let contents = items.contents();
        let mut settings = items.settings;
        for candidate in &mut self.candidates[earlier_candidates..] {
            candidate.settings.extend(&settings);
        }
        let has_pattern = self.candidates.len() > earlier_candidates;
        settings.retain(|(setting, _)| !has_pattern && !setting.is_words());
        Ok(Group { text: lines::span(self.text, opening, closing), contents, settings })
    }

    fn add_group(&mut self, items: &mut Items<'a>, group: Group<'a>, key: Option<&str>) {
        let is_row =
            key.is_none() && matches!(group.contents, Contents::Scalars | Contents::Record);
        self.is_nested |= is_row;
        items.starts_with_row |= is_row && items.groups + items.scalars == 0;
        items.groups += 1;
        if !is_row && !items.starts_with_row {
            self.consider(&group, key);
        }
        // `"rule": {"birth": [3]}` has settings of its own, and `"birth": [3]` is one.
        if group.settings.is_empty() {
            items.add_setting(key.and_then(Setting::named), group.text);
        }
        for (setting, value) in group.settings {
            items.add_setting(Some(setting), value);
        }
    }

    fn consider(&mut self, group: &Group<'a>, key: Option<&str>) {
        let is_candidate = match group.contents {
            Contents::Rows | Contents::Strings => true,
            Contents::Scalars => {
                key.is_some_and(|key| FLAT_NAMES.contains(&name_key(key).as_str()))
            }
            Contents::Record | Contents::Other => false,
        };
        if is_candidate {
            self.add_candidate(&group.text[1..group.text.len() - 1], group.contents);
        }
    }

    fn add_candidate(&mut self, items: &'a str, contents: Contents) {
        let outermost = self.outermost.len();
        self.candidates.push(Candidate { items, contents, settings: Vec::new(), outermost });
    }
}
