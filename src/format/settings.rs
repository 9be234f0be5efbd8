//! What a file says of its pattern by the way: in a remark such as `Rule: B36/S23`, or in a field
//! of JSON such as `"wrap": true`.

use super::choice::Choice;
use super::error::{Fault, Parsed};
use crate::model::geometry::Size;
use crate::model::text::{excerpt, name_key};
use crate::model::topology::{Join, Topology};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Name,
    Author,
    Description,
    Rule,
    Birth,
    Survival,
    /// True or false.
    Wraps,
    /// A word such as `torus`.
    Edges,
    Width,
    Height,
}

const NAMES: [(Setting, &[&str]); 10] = [
    (Setting::Name, &["name", "title"]),
    (Setting::Author, &["author"]),
    (Setting::Description, &["description", "comment"]),
    (Setting::Rule, &["rule", "rules", "rulestring", "ruleset"]),
    (Setting::Birth, &["birth", "births", "born"]),
    (Setting::Survival, &["survival", "survive", "survives", "stay"]),
    (
        Setting::Wraps,
        &["wrap", "wraps", "wrapping", "wraparound", "wrapedges", "torus", "toroidal", "periodic"],
    ),
    (Setting::Edges, &["edges", "boundary", "border", "topology", "grid"]),
    (Setting::Width, &["width", "columns", "cols"]),
    (Setting::Height, &["height", "rows"]),
];
const YES: [&str; 4] = ["true", "yes", "on", "1"];

impl Setting {
    pub fn named(name: &str) -> Option<Self> {
        /// Spares the look-up of each sentence that has a colon.
        const MAX_BYTES: usize = 20;
        let key = (name.len() <= MAX_BYTES).then(|| name_key(name))?;
        NAMES.iter().find(|(_, names)| names.contains(&key.as_str())).map(|&(setting, _)| setting)
    }

    /// Whether it is only shown, and changes nothing that runs.
    pub fn is_words(self) -> bool {
        matches!(self, Self::Name | Self::Author | Self::Description)
    }

    /// The setting and the value of a remark such as `Rule: B36/S23 (HighLife)` or `wrap = true`.
    /// A rule may also stand alone, or after a size: `B36/S23`, `15x15 23/36`.
    pub fn in_remark(remark: &str) -> Option<(Self, &str)> {
        if let Some((name, value)) = remark.split_once([':', '='])
            && let Some(setting) = Self::named(name)
        {
            let value = value.split(" (").next()?.trim_matches([' ', '"', '\'', ',', ';', '.']);
            return (!value.is_empty()).then_some((setting, value));
        }
        let (size, rule) = remark.trim().rsplit_once(' ').unwrap_or(("", remark.trim()));
        let is_size = size.chars().all(|c| c.is_ascii_digit() || " x×".contains(c));
        let is_rule = match rule.as_bytes() {
            [b'B' | b'b', b'0'..=b'8', ..] => rule.contains("/S") || rule.contains("/s"),
            _ => {
                !size.is_empty()
                    && rule.split('/').count() == 2
                    && rule.bytes().all(|byte| b"012345678/".contains(&byte))
            }
        };
        (is_size && is_rule).then_some((Self::Rule, rule))
    }
}

/// A setting's value, and the text that gives it.
#[derive(Clone)]
pub struct Given<'a> {
    pub value: String,
    pub at: &'a str,
}

/// The settings of one pattern. Of one that is given twice, the first counts.
#[derive(Clone, Default)]
pub struct Settings<'a>(Vec<(Setting, Given<'a>)>);

impl<'a> Settings<'a> {
    pub fn add(&mut self, setting: Setting, value: &str, at: &'a str) {
        // `rows` and `grid` may also name the cells.
        let is_cells =
            matches!(setting, Setting::Height | Setting::Edges) && value.starts_with('[');
        if self.get(setting).is_none() && value != "null" && !is_cells {
            self.0.push((setting, Given { value: value.to_owned(), at }));
        }
    }

    pub fn get(&self, wanted: Setting) -> Option<&Given<'a>> {
        self.0.iter().find(|(setting, _)| *setting == wanted).map(|(_, given)| given)
    }

    /// The rule that lists of counts spell out. With only one of the lists, it is no valid rule.
    pub fn counted_rule(&self) -> Option<Given<'a>> {
        let counts = |setting| match self.get(setting) {
            Some(given) => given.value.replace(|c| "[](){}, \n\"'".contains(c), ""),
            None => "?".to_owned(),
        };
        let at = self.get(Setting::Birth).or(self.get(Setting::Survival))?.at;
        Some(Given {
            value: format!("B{}/S{}", counts(Setting::Birth), counts(Setting::Survival)),
            at,
        })
    }

    /// The text that says that the edges wrap, if any does.
    pub fn wrapping(&self) -> Option<&'a str> {
        let is_yes = |given: &&Given| YES.contains(&name_key(&given.value).as_str());
        let is_torus = |given: &&Given| Setting::named(&given.value) == Some(Setting::Wraps);
        let given =
            self.get(Setting::Wraps).filter(is_yes).or(self.get(Setting::Edges).filter(is_torus));
        given.map(|given| given.at)
    }

    pub fn size(&self) -> Option<Size> {
        let side = |setting| self.get(setting)?.value.parse().ok();
        Some(Size::new(side(Setting::Width)?, side(Setting::Height)?))
    }
}

/// A torus of some size, or else the refusal of the text that asks for one.
pub fn torus(size: Option<Size>, at: &str) -> Parsed<'_, Topology> {
    let torus = size.and_then(|size| Topology::new(Join::Torus, size).ok());
    torus.ok_or_else(|| {
        let cause = format!(
            "'{}' makes the edges wrap, but no width and height hold the cells",
            excerpt(at)
        );
        Fault::at(at, cause)
            .or(Choice::Grid(Topology::BOARD.wrapped()))
            .or(Choice::Grid(Topology::PLANE))
    })
}
