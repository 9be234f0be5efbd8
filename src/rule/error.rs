//! Why text is not a rule.

use crate::model::topology::TopologyError;

/// Why a rule was refused. All of its text is safe to print.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum RuleError {
    #[error("the rule '{rule}' is not valid: {why}")]
    Malformed { rule: String, why: NotationError },
    #[error("the rule '{rule}' is one of the {family}, which lifescope does not run")]
    Foreign { rule: String, family: String },
    #[error(
        "the rule '{name}' is no notation or name that lifescope knows, so it needs the file \
         {name}.rule, which is not {places}; name its folder with --rules"
    )]
    Missing { name: String, places: String },
    #[error(
        "the rule '{0}' is no notation or name that lifescope knows; write one such as B3/S23 or \
         HighLife, or the name of a .rule file without its folder, which --rules takes"
    )]
    Unknown(String),
    #[error("the rule '{name}' is not valid: {origin}, {why}")]
    BadFile { name: String, origin: String, why: RuleFileError },
    #[error("the rule file {origin} cannot be read: {cause}")]
    Unreadable { origin: String, cause: String },
    #[error(transparent)]
    Grid(#[from] TopologyError),
}

/// What is wrong with a notation such as `B9/S23`.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(super) fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }
}

/// What is wrong in a rule file, and where.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct RuleFileError {
    line: usize,
    cause: String,
}

impl RuleFileError {
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}
