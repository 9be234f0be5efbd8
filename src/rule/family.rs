//! A rule of any family, and the questions that every rule answers.

use std::fmt;
use std::sync::Arc;

use super::larger::Larger;
use super::life_like::LifeLike;
use super::names;
use super::states::{StateRole, decaying_role};
use super::table::{BOUNDARY_STATE, TableRule};
use crate::model::cells::{Cells, planes_for};
use crate::model::lattice::Lattice;

/// How cells change. It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Rule(Arc<Family>);

/// The kinds of rule, which need different means to run.
#[derive(Debug, PartialEq, Eq)]
pub enum Family {
    LifeLike(LifeLike),
    Table(TableRule),
    Larger(Larger),
}

impl From<Family> for Rule {
    fn from(family: Family) -> Self {
        Self(Arc::new(family))
    }
}

impl Rule {
    /// Life, or on the hex lattice B2/S12H.
    pub fn default_for(lattice: Lattice) -> Self {
        Family::LifeLike(LifeLike::default_for(lattice)).into()
    }

    pub fn life() -> Self {
        Self::default_for(Lattice::Square)
    }

    pub fn family(&self) -> &Family {
        &self.0
    }

    pub fn life_like(&self) -> Option<&LifeLike> {
        match self.family() {
            Family::LifeLike(rule) => Some(rule),
            _ => None,
        }
    }

    pub fn lattice(&self) -> Lattice {
        match self.family() {
            Family::LifeLike(rule) => rule.lattice(),
            Family::Table(rule) => rule.lattice(),
            Family::Larger(_) => Lattice::Square,
        }
    }

    /// From 2 to 256, the dead state included.
    pub fn states(&self) -> u16 {
        match self.family() {
            Family::LifeLike(rule) => rule.states(),
            Family::Table(rule) => rule.tree().states(),
            Family::Larger(rule) => rule.states(),
        }
    }

    /// How many bits a state takes.
    pub fn planes(&self) -> usize {
        planes_for(self.states())
    }

    /// How far away a cell's farthest neighbour is, in rows or columns.
    pub fn range(&self) -> u32 {
        match self.family() {
            Family::Larger(rule) => rule.range(),
            _ => 1,
        }
    }

    /// Whether even and odd generations step differently, as under most rules with B0.
    pub fn alternates(&self) -> bool {
        self.life_like().is_some_and(LifeLike::alternates)
    }

    pub fn role_of(&self, state: u8) -> StateRole {
        match self.family() {
            Family::Table(rule) => rule.role_of(state),
            _ => decaying_role(state, self.states()),
        }
    }

    /// What the rule file's `@NAMES` section calls a state. It is safe to print.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match self.family() {
            Family::Table(rule) => rule.state_name(state),
            _ => None,
        }
    }

    /// Whether this is a History or Super rule, whose even states only mark dead cells.
    pub fn has_marks(&self) -> bool {
        self.history_base().is_some()
    }

    /// The two-state rule under the marks of a History or Super rule.
    pub fn history_base(&self) -> Option<&LifeLike> {
        match self.family() {
            Family::Table(rule) => rule.history_base(),
            _ => None,
        }
    }

    /// Whether a cell of this state counts in the population: the odd states of a rule with
    /// marks, and otherwise, as in Golly, all but state 0.
    pub fn is_live(&self, state: u8) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state != 0 }
    }

    /// The cells that count in the population, in the states of [`Self::live_rule`].
    pub fn live_cells(&self, cells: &Cells) -> Cells {
        if self.has_marks() { cells.odd_states() } else { cells.clone() }
    }

    /// The rule that the [live cells](Self::live_cells) follow, unless the pattern has
    /// [boundary cells](Self::has_boundary_cells).
    pub fn live_rule(&self) -> Self {
        match self.history_base() {
            Some(&base) => Family::LifeLike(base).into(),
            None => self.clone(),
        }
    }

    /// Whether there are marks that kill the live cells beside them.
    pub fn has_boundary_cells(&self, cells: &Cells) -> bool {
        self.has_marks() && !cells.in_state(BOUNDARY_STATE).is_empty()
    }

    /// Cells that were made under `former`, as this rule can hold them. Marks are dropped unless
    /// this rule has marks too, and so are cells in states that it lacks.
    pub fn adopt(&self, cells: &Cells, former: &Self) -> Cells {
        let keeps_marks = self.has_marks() && self.states() >= former.states();
        let cells = if keeps_marks { cells.clone() } else { former.live_cells(cells) };
        cells.limited_to(self.states())
    }

    /// The rule file that must go with a saved pattern, unless the rule's name says all.
    pub fn file_text(&self) -> Option<&str> {
        match self.family() {
            Family::Table(rule) => rule.file_text(),
            _ => None,
        }
    }

    /// The notation, and the name if it has one: `B36/S23 (HighLife)`.
    pub fn describe(&self) -> String {
        let notation = self.to_string();
        match names::name_of(&notation) {
            Some(name) if name != notation => format!("{notation} ({name})"),
            _ => notation,
        }
    }
}

/// The canonical spelling, which reads back as the same rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.family() {
            Family::LifeLike(rule) => rule.fmt(f),
            Family::Table(rule) => f.write_str(rule.name()),
            Family::Larger(rule) => rule.fmt(f),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
