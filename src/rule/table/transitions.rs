//! Reads the `@TABLE` section of a rule file.
//!
//! ```text
//! n_states:4
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var wire={1,2}
//! 0,wire,0,3,0,wire      the centre, its neighbours, and the centre's next state
//! ```
//!
//! The first transition that matches a cell applies, and a cell that matches none stays as it is.
//! A variable that appears twice in a transition is *bound*: it has the same state each time.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::sections::{ContentLine, Section};
use super::symmetry::{Symmetry, TableNeighbourhood};
use crate::model::text::{excerpt, strip_prefix_ignoring_case};
use crate::rule::error::RuleFileError;
use crate::rule::states::parse_state_count;

/// Keeps the transitions within 256 MiB.
const MAX_TRANSITIONS: usize = 1 << 19;

/// A table as its file gives it.
pub struct TransitionTable {
    pub states: u16,
    pub neighbourhood: TableNeighbourhood,
    /// As in Golly, the last one that the table names applies to all of its transitions.
    pub symmetry: Symmetry,
    pub transitions: Vec<Transition>,
}

/// One line of a table.
pub struct Transition {
    pub line: usize,
    /// The centre first.
    pub inputs: Vec<Term>,
    /// One state, or a bound variable.
    pub output: Term,
    /// The states of each bound variable, in the alphabetical order of their names.
    pub bound: Vec<Rc<[u8]>>,
}

/// What a transition says of one cell.
#[derive(Clone)]
pub enum Term {
    AnyOf(Rc<[u8]>),
    /// An index into [`Transition::bound`].
    Bound(usize),
}

pub fn parse(section: &Section) -> Result<TransitionTable, RuleFileError> {
    let mut reader = TableReader::default();
    let mut transitions = Vec::new();
    for line in section.content() {
        if let Some((key, value)) = line.text.split_once(':') {
            reader.descriptor(line, key.trim(), value.trim())?;
        } else if let Some(definition) = variable_definition(line.text) {
            reader.variable(line, definition)?;
        } else if transitions.len() == MAX_TRANSITIONS {
            return Err(wrong(line, "the table is past the limit of 2^19 transitions"));
        } else {
            transitions.push(reader.transition(line)?);
        }
    }
    match (reader.states, reader.neighbourhood) {
        (Some(states), Some(neighbourhood)) => {
            // Only a table without transitions can lack a symmetry.
            let symmetry = reader.symmetry.unwrap_or(Symmetry::NONE);
            Ok(TransitionTable { states, neighbourhood, symmetry, transitions })
        }
        _ => Err(RuleFileError::at(section.line, "the table needs n_states and neighborhood")),
    }
}

/// What follows the word `var`.
fn variable_definition(line: &str) -> Option<&str> {
    strip_prefix_ignoring_case(line, "var").filter(|rest| rest.starts_with(char::is_whitespace))
}

/// What the lines so far have declared.
#[derive(Default)]
struct TableReader<'a> {
    states: Option<u16>,
    neighbourhood: Option<TableNeighbourhood>,
    symmetry: Option<Symmetry>,
    variables: BTreeMap<&'a str, Rc<[u8]>>,
}

impl<'a> TableReader<'a> {
    fn descriptor(
        &mut self,
        line: ContentLine,
        key: &str,
        value: &str,
    ) -> Result<(), RuleFileError> {
        match key.to_ascii_lowercase().as_str() {
            "n_states" => {
                let states = parse_state_count(value).map_err(|why| wrong(line, why))?;
                set_once(&mut self.states, states, line)
            }
            "neighborhood" | "neighbourhood" => {
                let neighbourhood =
                    choose(line, "neighborhood", value, &TableNeighbourhood::NAMED)?;
                set_once(&mut self.neighbourhood, neighbourhood, line)
            }
            "symmetries" => {
                let Some(neighbourhood) = self.neighbourhood else {
                    return Err(wrong(line, "the neighborhood must come before the symmetries"));
                };
                self.symmetry = Some(choose(line, "symmetry", value, &neighbourhood.symmetries())?);
                Ok(())
            }
            _ => {
                let key = excerpt(key);
                Err(wrong(line, format!("'{key}' is not n_states, neighborhood or symmetries")))
            }
        }
    }

    fn variable(&mut self, line: ContentLine, definition: &'a str) -> Result<(), RuleFileError> {
        let Some((name, list)) = definition.split_once(['=', '{']) else {
            return Err(wrong(line, "a variable is written as var a={0,1,2}"));
        };
        let states = self.list(line, list)?;
        self.variables.insert(name.trim(), states);
        Ok(())
    }

    /// The states of a list such as `{0,a,5}`, each once, in the order given.
    fn list(&self, line: ContentLine, list: &str) -> Result<Rc<[u8]>, RuleFileError> {
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        let words = list.split(|c| is_separator(c) || c == '{' || c == '}');
        for word in words.filter(|word| !word.is_empty()) {
            for &state in self.states_of(line, word)?.iter() {
                if !is_listed[usize::from(state)] {
                    is_listed[usize::from(state)] = true;
                    states.push(state);
                }
            }
        }
        if states.is_empty() {
            return Err(wrong(line, "a list needs at least one state"));
        }
        Ok(states.into())
    }

    /// The states that a number or a variable stands for.
    fn states_of(&self, line: ContentLine, word: &str) -> Result<Rc<[u8]>, RuleFileError> {
        let Some(states) = self.states else {
            return Err(wrong(line, "n_states must come before variables and transitions"));
        };
        if let Some(variable) = self.variables.get(word) {
            return Ok(variable.clone());
        }
        let cause = match word.parse::<u64>() {
            Ok(state) if state < states.into() => return Ok([state as u8].into()),
            Ok(state) => format!("there is no state {state}, as n_states is {states}"),
            Err(_) => format!("'{}' is neither a state nor a variable", excerpt(word)),
        };
        Err(wrong(line, cause))
    }

    fn transition(&self, line: ContentLine) -> Result<Transition, RuleFileError> {
        let (Some(neighbourhood), Some(_)) = (self.neighbourhood, self.symmetry) else {
            let cause = "n_states, neighborhood and symmetries must come before the transitions";
            return Err(wrong(line, cause));
        };
        let wanted = neighbourhood.inputs().len() + 1;
        let words = words(line.text, wanted);
        if words.len() < wanted {
            let found = words.len();
            return Err(wrong(line, format!("a transition has {wanted} states, not {found}")));
        }
        let is_repeated = |word: &str| words.iter().filter(|&&other| other == word).count() > 1;
        let mut names = words.clone();
        names.retain(|word| self.variables.contains_key(word) && is_repeated(word));
        names.sort_unstable();
        names.dedup();

        let term = |word: &str| match names.iter().position(|&name| name == word) {
            Some(index) => Ok(Term::Bound(index)),
            None if word.starts_with('{') => self.list(line, word).map(Term::AnyOf),
            None => self.states_of(line, word).map(Term::AnyOf),
        };
        let inputs = words[..wanted - 1].iter().map(|word| term(word)).collect::<Result<_, _>>()?;
        let output = term(words[wanted - 1])?;
        if matches!(&output, Term::AnyOf(states) if states.len() > 1) {
            let cause = "the next state must be a number, or a variable that is among the inputs";
            return Err(wrong(line, cause));
        }
        let bound = names.iter().map(|name| self.variables[name].clone()).collect();
        Ok(Transition { line: line.number, inputs, output, bound })
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

/// Up to `wanted` words of a transition; as in Golly, the rest of the line is ignored.
/// A list in braces is one word, and states of one digit need no commas.
fn words(text: &str, wanted: usize) -> Vec<&str> {
    let first_word = text.split(is_separator).next().unwrap_or_default();
    if first_word.len() > 3 && first_word.bytes().all(|byte| byte.is_ascii_digit()) {
        return (0..first_word.len().min(wanted)).map(|at| &first_word[at..=at]).collect();
    }
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() && words.len() < wanted {
        let end = if rest.starts_with('{') {
            rest.find('}').map(|brace| brace + 1)
        } else {
            rest.find(is_separator)
        };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start_matches(is_separator);
    }
    words
}

fn choose<T: Copy>(
    line: ContentLine,
    what: &str,
    value: &str,
    choices: &[(&str, T)],
) -> Result<T, RuleFileError> {
    if let Some(&(_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)) {
        return Ok(choice);
    }
    let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
    let value = excerpt(value);
    Err(wrong(line, format!("the {what} '{value}' is not one of {}", names.join(", "))))
}

fn set_once<T: PartialEq>(
    field: &mut Option<T>,
    value: T,
    line: ContentLine,
) -> Result<(), RuleFileError> {
    if field.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(wrong(line, "this contradicts an earlier line"));
    }
    *field = Some(value);
    Ok(())
}

fn wrong(line: ContentLine, cause: impl ToString) -> RuleFileError {
    RuleFileError::at(line.number, cause)
}
