//! Rules in which any function of the states around a cell gives its next state.
//!
//! Whatever defines such a rule becomes a [`DecisionTree`], which is all that engines see:
//!
//! ```text
//! a rule file's @TABLE ── transitions ── compile ──┐
//! a rule file's @TREE ─── tree_section ────────────┼── DecisionTree
//! a History or Super rule ── marks ────────────────┘
//! ```

mod built_in;
mod colours;
mod compile;
mod marks;
#[cfg(test)]
mod reference;
mod sections;
mod state_names;
mod symmetry;
mod table_rule;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;
mod tree_section;

pub use built_in::built_in;
pub use marks::{BOUNDARY_STATE, Marks};
pub use sections::{is_definition_heading, uncommented};
pub use table_rule::TableRule;
pub use tree::DecisionTree;
