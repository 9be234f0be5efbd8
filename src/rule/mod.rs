//! Rules: how cells change, and what their states mean.
//!
//! A [`Rule`] belongs to one of three families, which engines tell apart by [`Rule::family`]:
//!
//! - [`LifeLike`]: a table of what each 3×3 block of live and dead cells makes of its centre;
//! - [`TableRule`](table::TableRule): any function of the states of a cell and its nearest neighbours, held as a
//!   [`DecisionTree`]. Rule files and History rules are of this kind;
//! - [`Larger`]: Larger than Life, which counts the live cells up to 500 cells away.
//!
//! A [`RuleSpec`] is a rule and a grid, as text such as `B3/S23:T78,22` names them. A name that
//! is no notation stands for a rule file, which a [`RuleFinder`] supplies.

mod block;
mod error;
mod family;
mod finder;
mod foreign;
mod larger;
mod life_like;
mod names;
mod spec;
mod states;
mod table;
#[cfg(test)]
mod tests;

pub use block::{BLOCKS, Block, CENTRE, Counts, Neighbourhood, Table, block_bit};
pub use error::RuleError;
pub use family::{Family, Rule};
pub use finder::{NoRuleFiles, RuleFinder, RuleText};
pub use larger::{Larger, Shape};
pub use life_like::LifeLike;
pub use names::{NAMED_RULES, meanings_of};
pub use spec::RuleSpec;
pub use states::StateRole;
pub use table::{DecisionTree, is_definition_heading, uncommented};
