//! What becomes of a pattern: the answer that `info` gives.
//!
//! `search` looks for a proof, and `details` works out what follows from it. Without a proof there
//! may still be a `trend`. `words` and `facts` say it all to a person.

mod details;
mod facts;
mod forecast;
mod growth;
mod growth_model;
mod search;
mod stabilisation;
#[cfg(test)]
mod tests;
mod trend;
mod words;

use std::sync::Arc;

use super::budget::{Budget, Exhausted, UNLIMITED};
use super::census::{Catalogue, ObjectKind, Tally};
use super::live::live_pattern;
use super::repeat::Behaviour;
use crate::engine::{EngineOptions, StartError};
use crate::memory_plan::MemoryPlan;
use crate::pattern::Pattern;
use crate::stop::Stop;
use details::DetailFinder;
pub use forecast::forecast;
use growth::Growth;
use search::OutcomeSearch;
use trend::Trend;

/// How far a search goes before it gives up.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimit {
    pub generations: u64,
    /// In the units of a `Budget`.
    pub(super) work: u64,
}

impl SearchLimit {
    /// About a second.
    pub const DEFAULT: Self = Self { generations: 1_000_000, work: 30_000_000 };
    /// For an answer that follows the user's hand.
    pub const SHORT: Self = Self { generations: 20_000, work: Self::DEFAULT.work / 8 };

    pub fn of_generations(generations: u64) -> Self {
        Self { generations, work: UNLIMITED }
    }
}

/// All that is known about a pattern's future.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The generation that the search began at.
    pub start: u64,
    /// Whether the pattern repeats as a whole, which one with an escaping glider does not.
    pub behaviour: Behaviour,
    /// The whole pattern as an object, if it repeats.
    pub whole: Option<Arc<ObjectKind>>,
    pub ash: Option<Ash>,
    pub growth: Option<Growth>,
    /// Only where nothing is proven.
    pub trend: Option<Trend>,
    /// Whether more might be known with more memory.
    pub lacked_memory: bool,
}

/// The objects that a pattern ends as, escaping ships among them.
#[derive(Clone, Debug)]
pub struct Ash {
    /// The first generation from which each of them repeats as it would alone, for ever.
    pub stabilises_at: u64,
    /// The most frequent first.
    pub kinds: Vec<Tally>,
}

impl Ash {
    /// The kind of the object, if there is only one.
    fn only_kind(&self) -> Option<&Arc<ObjectKind>> {
        match &self.kinds[..] {
            [Tally { kind, count: 1 }] => Some(kind),
            _ => None,
        }
    }
}

impl Outcome {
    /// The period of the whole pattern, or of a gun, a puffer or a rake.
    pub fn period(&self) -> Option<u64> {
        match (self.behaviour, &self.growth) {
            (Behaviour::Repeats(cycle), _) => Some(cycle.motion.period),
            (_, Some(growth)) => Some(growth.motion.period),
            _ => None,
        }
    }

    /// Whether the limit was reached before anything was proven.
    pub fn is_unknown(&self) -> bool {
        let is_unsettled = matches!(self.behaviour, Behaviour::Unsettled { .. });
        is_unsettled && self.ash.is_none() && self.growth.is_none()
    }
}

/// Runs a pattern on its own grid to see what becomes of it. The answer depends on the pattern,
/// the limit and the memory alone: not on the machine, nor on what the catalogue has seen.
///
/// `limit` applies to the search, and not to working out the details of what it has found.
/// `stop` gives up at any stage, with what is known by then.
pub fn outcome(
    pattern: &Pattern,
    options: EngineOptions,
    limit: SearchLimit,
    catalogue: &mut Catalogue,
    stop: Stop,
) -> Result<Outcome, StartError> {
    let pattern = &live_pattern(pattern);
    let memory = MemoryPlan::of(options.memory).search;
    let options = EngineOptions { memory: memory.each_world, ..options };
    catalogue.forget_finds();

    let search = OutcomeSearch::new(pattern, options, limit, catalogue)?;
    let result = search.run(&mut Budget::new(limit.work, memory.cell_lists, stop));
    let mut outcome = Outcome {
        start: pattern.generation,
        behaviour: Behaviour::Unsettled { searched: result.searched },
        whole: None,
        ash: None,
        growth: None,
        trend: result.trend,
        lacked_memory: result.lacked_memory,
    };
    if let Some(proof) = result.proof {
        let mut details =
            DetailFinder { outcome: &mut outcome, pattern, options, limit, catalogue };
        let mut budget = Budget::new(UNLIMITED, memory.cell_lists, stop);
        let worked_out = details.work_out(proof, &mut budget);
        outcome.lacked_memory = worked_out == Err(Exhausted::Memory);
    }
    Ok(outcome)
}
