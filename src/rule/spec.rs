//! Reads a rule by its notation or name, with its grid suffix.

use std::str::FromStr;

use super::error::{NotationError, RuleError};
use super::family::{Family, Rule};
use super::finder::{NoRuleFiles, RuleFinder, RuleText};
use super::foreign;
use super::larger::Larger;
use super::life_like::LifeLike;
use super::names;
use super::table::{Marks, TableRule, built_in};
use crate::model::text::{excerpt, strip_suffix_ignoring_case};
use crate::model::topology::Topology;

/// Many times the length of any rule that people use.
const MAX_LENGTH: usize = 10_000;
/// File systems take little more than this.
const MAX_FILE_NAME: usize = 240;

/// All that a rule string can say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub grid: Option<Topology>,
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self::new(rule, None)
    }
}

/// Reads a notation, a well-known name or a built-in rule.
impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::read(text, &NoRuleFiles)
    }
}

impl RuleSpec {
    pub fn new(rule: Rule, grid: Option<Topology>) -> Self {
        Self { rule, grid }
    }

    /// Reads a notation, a well-known name, or the name of a rule file that `finder` has.
    pub fn read(text: &str, finder: &dyn RuleFinder) -> Result<Self, RuleError> {
        if text.len() > MAX_LENGTH {
            let why =
                NotationError::new(format!("it is past the limit of {MAX_LENGTH} characters"));
            return Err(RuleError::Malformed { rule: excerpt(text), why });
        }
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        // A bare suffix means Life, as in Golly.
        let is_bare_suffix = name.is_empty() && !suffix.is_empty();
        let rule = if is_bare_suffix { Rule::life() } else { resolve(name, finder)? };
        let grid = if suffix.trim().is_empty() { None } else { Some(suffix.parse()?) };
        Ok(Self::new(rule, grid))
    }
}

#[cfg(test)]
impl Rule {
    /// The rule that the text of a rule file defines, under the name on its first line.
    pub fn from_rule_file(text: &str) -> Result<Self, RuleError> {
        let name = text.split_whitespace().nth(1).unwrap_or_default();
        let file = RuleText { origin: "the text".into(), text: text.into(), first_line: 1 };
        from_files(name, &[file], &NoRuleFiles)?.ok_or_else(|| RuleError::Unknown(name.into()))
    }
}

/// A notation means the same everywhere, and so do `Life` and the rules with marks. Any other
/// name is the user's own file if there is one, then a built-in rule, then another program's file.
fn resolve(name: &str, finder: &dyn RuleFinder) -> Result<Rule, RuleError> {
    let malformed = |why| RuleError::Malformed { rule: excerpt(name), why };
    let mut notation_error = None;
    match marked(name).or_else(|| notation(name)) {
        Some(Ok(family)) => return Ok(family.into()),
        Some(Err(why)) => notation_error = Some(why),
        None => {}
    }
    let well_known = names::notation_of(name);
    if well_known == Some(names::LIFE) {
        return Ok(Rule::life());
    }

    let is_file_name = is_file_name(name);
    let mut files = if is_file_name { finder.own_files(name)? } else { Vec::new() };
    if let Some(rule) = from_files(name, &files, finder)? {
        return Ok(rule);
    }
    let mut name = name;
    if let Some(well_known) = well_known {
        if let Some(family) = notation(well_known) {
            return family.map(Rule::from).map_err(malformed);
        }
        name = well_known;
        files.extend(built_in(name));
    } else if is_file_name {
        files.extend(finder.installed_files(name)?);
    }
    if let Some(rule) = from_files(name, &files, finder)? {
        return Ok(rule);
    }
    if let Some(family) = foreign::family_of(name) {
        return Err(RuleError::Foreign { rule: excerpt(name), family });
    }
    Err(match notation_error {
        Some(why) if !is_file_name || !has_a_word(name) => malformed(why),
        _ if is_file_name => missing(name, &files, finder),
        _ => RuleError::Unknown(excerpt(name)),
    })
}

/// `None` unless the text is meant as a notation.
fn notation(text: &str) -> Option<Result<Family, NotationError>> {
    let bare: String = text.split_whitespace().collect();
    if Larger::resembles(&bare) {
        Some(Larger::parse(&bare).map(Family::Larger))
    } else if LifeLike::resembles(&bare) {
        Some(LifeLike::parse(&bare).map(Family::LifeLike))
    } else {
        None
    }
}

/// `None` unless the text is a notation or a well-known name, followed by `History` or `Super`.
fn marked(text: &str) -> Option<Result<Family, NotationError>> {
    let split = |marks: Marks| Some((strip_suffix_ignoring_case(text, marks.suffix())?, marks));
    let (base, marks) = Marks::ALL.into_iter().find_map(split)?;
    let base = match notation(names::notation_of(base).unwrap_or(base))? {
        Ok(Family::LifeLike(base)) => base,
        Ok(_) => return Some(Err(NotationError::new("only rules of range 1 can have marks"))),
        Err(why) => return Some(Err(why)),
    };
    Some(TableRule::marked(base, marks).map(Family::Table))
}

fn from_files(
    name: &str,
    files: &[RuleText],
    finder: &dyn RuleFinder,
) -> Result<Option<Rule>, RuleError> {
    if files.is_empty() {
        return Ok(None);
    }
    // As in Golly, `Worm-1` and `Worm-2` may share the colours of `Worm-shared`.
    let mut shared = Vec::new();
    if let Some((prefix, _)) = name.rsplit_once('-') {
        let shared_name = format!("{prefix}-shared");
        shared = finder.own_files(&shared_name)?;
        shared.extend(finder.installed_files(&shared_name)?);
    }
    let rule = TableRule::from_files(name, files, &shared)?;
    Ok(rule.map(|rule| Family::Table(rule).into()))
}

/// Whether a name can stand for a file. It never names a folder or a hidden file, and it fits
/// in the header of a pattern file.
fn is_file_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.'&()[]@^".contains(c);
    (1..=MAX_FILE_NAME).contains(&name.len())
        && name.chars().all(is_allowed)
        && !name.starts_with('.')
        && !name.ends_with(".rule")
}

/// Whether a name that starts as a notation does is more likely a file's, as `3StateLife` is.
fn has_a_word(name: &str) -> bool {
    let is_foreign = |c: char| "dflux".contains(c.to_ascii_lowercase());
    !name.starts_with("MAP") && name.contains(is_foreign)
}

fn missing(
    name: &str,
    files_without_transitions: &[RuleText],
    finder: &dyn RuleFinder,
) -> RuleError {
    if let Some(file) = files_without_transitions.first() {
        let cause = "it has no @TABLE or @TREE section".into();
        return RuleError::Unreadable { origin: file.origin.clone(), cause };
    }
    let places = match finder.places().split_last() {
        None => "built in".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    };
    RuleError::Missing { name: name.to_owned(), places }
}
