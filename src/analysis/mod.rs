//! What a pattern is, and what becomes of it. `docs/objects.md` explains the terms and the proofs.
//!
//! | call | answers | takes |
//! |---|---|---|
//! | [`focus`] | where the action is | a millisecond or so |
//! | [`verdict`] | whether this generation has died, repeats or has stabilised | a few |
//! | [`census`] | which objects this generation holds | as its [`Effort`] allows |
//! | [`outcome`] | what the pattern ends as, or goes on making | as its [`SearchLimit`] allows |
//!
//! They work on a `CellList`, which a `ListStepper` runs into an `Orbit`.

mod budget;
mod cell_list;
mod census;
#[cfg(test)]
mod fixtures;
mod focus;
mod heading;
mod live;
mod motion;
mod orbit;
mod outcome;
mod repeat;
mod sets;
mod stepper;
mod verdict;

pub use census::{Catalogue, Census, CensusError, CensusObject, Effort, Tally, census, has_census};
pub use focus::focus;
pub use outcome::{Outcome, outcome};
pub use repeat::{Behaviour, SearchLimit};
pub use verdict::{Verdict, verdict};
