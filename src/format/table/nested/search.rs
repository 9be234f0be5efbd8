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
    /// The innermost object around it.
    pub object: Option<usize>,
    /// The outermost list that it lies in.
    pub outermost: usize,
}

/// A pair of brackets around a candidate, with what its named values say of the pattern.
pub struct Object<'a> {
    pub parent: Option<usize>,
    pub settings: Vec<(Setting, &'a str)>,
}

/// The lists of a text so far.
pub struct Search<'a> {
    pub candidates: Vec<Candidate<'a>>,
    pub objects: Vec<Object<'a>>,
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
}

impl Items<'_> {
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
            objects: Vec::new(),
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
        let first = self.group(bracket, None, 0)?;
        let mut last = first.text;
        let mut is_table = first.contents == Contents::Record;
        if matches!(first.contents, Contents::Scalars | Contents::Record) {
            while let Some(token) =
                self.tokens.next_if(|token| matches!(token, Token::Open(_) | Token::Comma(_)))
            {
                let Token::Open(bracket) = token else { continue };
                is_table |= !lines::before(lines::after(self.text, last), bracket).contains('\n');
                last = self.group(bracket, None, 0)?.text;
            }
        }
        let all = lines::span(self.text, first.text, last);
        if is_table {
            self.add_candidate(all, Contents::Rows, None);
        } else if all == first.text {
            self.consider(&first, key, None);
        }
        if self.candidates.len() > earlier_candidates {
            self.outermost.push(all);
        }
        Ok(())
    }

    /// Reads from an opening bracket to the one that closes it.
    fn group(
        &mut self,
        opening: &'a str,
        parent: Option<usize>,
        depth: usize,
    ) -> Parsed<'a, Group<'a>> {
        let malformed = |at, why| Fault::at(at, format!("this list is not well formed: {why}"));
        if depth == MAX_DEPTH {
            return Err(malformed(opening, "it lies too deep in others"));
        }
        let object = self.objects.len();
        let earlier_candidates = self.candidates.len();
        self.objects.push(Object { parent, settings: Vec::new() });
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
                    self.note_setting(object, key, scalar);
                }
                Token::Open(bracket) => {
                    self.inner_group(bracket, key, object, &mut items, depth)?
                }
            }
            previous = if let Token::Open(bracket) = token { Token::Close(bracket) } else { token };
        };
        let contents = items.contents();
        if contents == Contents::Rows {
            self.candidates.truncate(earlier_candidates);
        }
        if self.candidates.len() == earlier_candidates {
            self.forget_object(object);
        }
        Ok(Group { text: lines::span(self.text, opening, closing), contents })
    }

    fn inner_group(
        &mut self,
        bracket: &'a str,
        key: Option<&str>,
        object: usize,
        items: &mut Items,
        depth: usize,
    ) -> Parsed<'a, ()> {
        let settings = self.objects[object].settings.len();
        let group = self.group(bracket, Some(object), depth + 1)?;
        let is_row =
            key.is_none() && matches!(group.contents, Contents::Scalars | Contents::Record);
        self.is_nested |= is_row;
        items.starts_with_row |= is_row && items.groups + items.scalars == 0;
        items.groups += 1;
        if !is_row && !items.starts_with_row {
            self.consider(&group, key, Some(object));
        }
        // `"rule": {"birth": [3]}` has given its own settings.
        if self.objects[object].settings.len() == settings {
            self.note_setting(object, key, group.text);
        }
        Ok(())
    }

    fn consider(&mut self, group: &Group<'a>, key: Option<&str>, object: Option<usize>) {
        let is_candidate = match group.contents {
            Contents::Rows | Contents::Strings => true,
            Contents::Scalars => {
                key.is_some_and(|key| FLAT_NAMES.contains(&name_key(key).as_str()))
            }
            Contents::Record | Contents::Other => false,
        };
        if is_candidate {
            self.add_candidate(&group.text[1..group.text.len() - 1], group.contents, object);
        }
    }

    fn add_candidate(&mut self, items: &'a str, contents: Contents, object: Option<usize>) {
        self.candidates.push(Candidate {
            items,
            contents,
            object,
            outermost: self.outermost.len(),
        });
    }

    fn note_setting(&mut self, object: usize, key: Option<&str>, value: &'a str) {
        if let Some(setting) = key.and_then(Setting::named) {
            self.add_setting(object, setting, value);
        }
    }

    /// Of a setting that is given twice, the first counts.
    fn add_setting(&mut self, object: usize, setting: Setting, value: &'a str) {
        let settings = &mut self.objects[object].settings;
        if settings.iter().all(|(known, _)| *known != setting) {
            settings.push((setting, value));
        }
    }

    /// An object without a pattern, such as `"config": {"wrap": true}`, speaks for the one around it.
    fn forget_object(&mut self, object: usize) {
        let settings = std::mem::take(&mut self.objects[object].settings);
        let parent = self.objects[object].parent;
        self.objects.truncate(object);
        for (setting, value) in settings.into_iter().filter(|(setting, _)| !setting.is_words()) {
            if let Some(parent) = parent {
                self.add_setting(parent, setting, value);
            }
        }
    }
}
