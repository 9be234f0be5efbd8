//! What a pattern is, and what becomes of it. `docs/objects.md` explains the terms and the proofs.
//!
//! | call | answers | takes |
//! |---|---|---|
//! | [`focus`] | where the action is | a millisecond or so |
//! | [`verdict`] | whether this generation has died, repeats or has stabilised | a few |
//! | [`census`] | which objects this generation holds | as its [`Effort`] allows |
//! | [`outcome`] | what the pattern ends as, or goes on making | as its [`SearchLimit`] allows |
//! | [`forecast`] | the same in a few words | a short search or two |
//! | [`cell_periods`] | the period of each cell of an oscillator | at most a default search |
//!
//! Small things are a `CellList`, which a `ListStepper` runs into an `Orbit`. Whole patterns run on
//! a `MeteredWorld`. Both pay a `Budget` for their work and memory, and nothing reads a clock.

mod budget;
mod cell_list;
mod cell_periods;
mod census;
mod cost;
mod cycle;
#[cfg(test)]
mod fixtures;
mod focus;
mod heading;
mod live;
mod metered_world;
mod motion;
mod orbit;
mod outcome;
mod repeat;
mod sets;
mod stepper;
mod symmetry;
mod tree_size;
mod verdict;

pub use cell_periods::{PeriodCells, cell_periods};
pub use census::{Catalogue, Census, CensusError, CensusObject, Effort, Tally, census, has_census};
pub use focus::focus;
pub use motion::Motion;
pub use outcome::{Outcome, SearchLimit, forecast, outcome};
pub use repeat::{Behaviour, motion_between};
pub use verdict::{Verdict, verdict};
