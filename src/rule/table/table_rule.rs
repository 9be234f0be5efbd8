//! A decision tree with a name and colours.

use super::colours::colours;
use super::marks::{self, Marks};
use super::sections::{self, DEFINITIONS, Section};
use super::state_names::state_names;
use super::symmetry::TableNeighbourhood;
use super::tree::DecisionTree;
use super::{built_in, compile, transitions, tree_section};
use crate::model::lattice::Lattice;
use crate::rule::block::Neighbourhood;
use crate::rule::error::{NotationError, RuleError, RuleFileError};
use crate::rule::finder::RuleText;
use crate::rule::life_like::LifeLike;
use crate::rule::states::{Colour, StateRole};

/// The largest rule files that people have made are a few MiB.
const MAX_FILE_BYTES: usize = 16 << 20;

/// A rule from a rule file, or a History or Super rule. Empty space stays empty under it.
#[derive(Debug)]
pub struct TableRule {
    name: String,
    tree: DecisionTree,
    lattice: Lattice,
    roles: Vec<StateRole>,
    state_names: Vec<Option<String>>,
    pub(super) source: TableSource,
}

/// What a table rule was made from.
#[derive(Debug)]
pub(super) enum TableSource {
    /// The sections of its files that matter, as one rule file.
    File {
        text: String,
        is_built_in: bool,
    },
    Marks(LifeLike),
}

impl PartialEq for TableRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.tree == other.tree && self.roles == other.roles
    }
}

impl Eq for TableRule {}

impl TableRule {
    /// The rule of the first file that has transitions, in the colours of the first that has any.
    pub(in crate::rule) fn from_files(
        name: &str,
        files: &[RuleText],
        colour_files: &[RuleText],
    ) -> Result<Option<Self>, RuleError> {
        if let Some(file) = files.iter().find(|file| file.text.len() > MAX_FILE_BYTES) {
            let cause = "it is past the limit of 16 MiB".into();
            return Err(RuleError::Unreadable { origin: file.origin.clone(), cause });
        }
        let defining = |file| sections::find(file, &DEFINITIONS).map(|section| (file, section));
        let Some((file, definition)) = files.iter().find_map(defining) else { return Ok(None) };
        let (tree, lattice) = define(&definition).map_err(|why| RuleError::BadFile {
            name: name.to_owned(),
            origin: file.origin.clone(),
            why,
        })?;
        let first_section = |heading| {
            files.iter().chain(colour_files).find_map(|file| sections::find(file, &[heading]))
        };
        let palette = first_section("@COLORS");
        let names = first_section("@NAMES");
        let state_names = state_names(names.as_ref(), tree.states());
        let roles = if tree.states() == 2 && palette.is_none() {
            vec![StateRole::Dead, StateRole::Alive]
        } else {
            coloured_roles(&colours(palette.as_ref(), tree.states()))
        };

        let description = sections::find(file, &["@RULE"]).map(|section| section.body());
        let mut text = format!("@RULE {name}\n{}\n", description.unwrap_or_default());
        for section in [Some(&definition), palette.as_ref(), names.as_ref()].into_iter().flatten() {
            text += &format!("{}\n{}\n", section.name, section.body());
        }
        let is_built_in = built_in::built_in(name)
            .is_some_and(|own| own.text == file.text && own.text == files[0].text);
        let source = TableSource::File { text, is_built_in };
        Ok(Some(Self { name: name.to_owned(), tree, lattice, roles, state_names, source }))
    }

    /// A two-state rule with marks.
    pub(in crate::rule) fn marked(base: LifeLike, marks: Marks) -> Result<Self, NotationError> {
        let suffix = marks.suffix();
        if base.states() > 2 || base.written_table().lives(0) {
            return Err(NotationError::new(format!(
                "a {suffix} rule needs a rule of two states, without birth on 0 neighbours"
            )));
        }
        let is_life = base == LifeLike::default_for(Lattice::Square);
        let name = if is_life { format!("Life{suffix}") } else { format!("{base}{suffix}") };
        let role = |state: u8| match state {
            0 => StateRole::Dead,
            1 => StateRole::Alive,
            _ => StateRole::Coloured { rgb: marks::colour(state) },
        };
        Ok(Self {
            name,
            tree: marks::tree(&base, marks),
            lattice: base.lattice(),
            roles: (0..marks.states() as u8).map(role).collect(),
            state_names: Vec::new(),
            source: TableSource::Marks(base),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn tree(&self) -> &DecisionTree {
        &self.tree
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn role_of(&self, state: u8) -> StateRole {
        self.roles.get(usize::from(state)).copied().unwrap_or(StateRole::Dead)
    }

    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.state_names.get(usize::from(state))?.as_deref()
    }

    /// The two-state rule under the marks of a History or Super rule.
    pub fn history_base(&self) -> Option<&LifeLike> {
        match &self.source {
            TableSource::Marks(base) => Some(base),
            TableSource::File { .. } => None,
        }
    }

    pub(in crate::rule) fn file_text(&self) -> Option<&str> {
        match &self.source {
            TableSource::File { text, is_built_in: false } => Some(text),
            _ => None,
        }
    }
}

fn define(section: &Section) -> Result<(DecisionTree, Lattice), RuleFileError> {
    let tree;
    let is_hex;
    if section.name == "@TABLE" {
        let table = transitions::parse(section)?;
        tree = compile::compile(&table, section.line)?;
        is_hex = table.neighbourhood == TableNeighbourhood::Ring(Neighbourhood::Hex);
    } else {
        tree = tree_section::parse(section)?;
        // The format has no word for hex, but such a tree heeds just the six neighbours.
        let is_hex_neighbour = |offset| Neighbourhood::Hex.ring().contains(offset);
        let mut around = Neighbourhood::Moore.ring().iter();
        is_hex = around.all(|offset| tree.depends_on(*offset) == is_hex_neighbour(offset));
    }
    if tree.next_state(|_, _| 0) != 0 {
        let cause = "state 0 changes where all its neighbours are 0, which would fill the plane";
        return Err(RuleFileError::at(section.line, cause));
    }
    Ok((tree, if is_hex { Lattice::Hex } else { Lattice::Square }))
}

/// State 0 is the background, whose colour is the theme's.
fn coloured_roles(colours: &[Colour]) -> Vec<StateRole> {
    let coloured = colours[1..].iter().map(|&rgb| StateRole::Coloured { rgb });
    [StateRole::Dead].into_iter().chain(coloured).collect()
}
