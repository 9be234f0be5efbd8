//! What becomes of a pattern: the answer that `info` gives.
//!
//! Two searches share the time, each with its own world, until one has a proof or the limit is
//! reached. That of `settle` runs at full speed, and looks now and then for ash and escaping
//! ships. That of `repeat` looks at every generation for a repeat of the whole, which works in
//! any rule, while `growth` watches its populations for a gun, a puffer or a rake.

mod growth;
mod growth_model;
mod stabilisation;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;
use std::time::Duration;

pub use growth::Growth;

use super::budget::Budget;
use super::cell_list::CellList;
use super::census::grid::GridStepper;
use super::census::{Catalogue, Effort, ObjectKind, Tally, separate_pattern, tally};
use super::live::live_pattern;
use super::orbit::Orbit;
use super::repeat::{Behaviour, Cycle, RepeatSearch, SearchLimit, measure_cycle};
use super::stepper::ListStepper;
use crate::engine::{EngineOptions, StartError, Stop, World};
use crate::model::geometry::Rect;
use crate::pattern::Pattern;
use growth::GrowthDetector;
use stabilisation::{StabilisationSearch, Stabilised};

/// A turn ends once the search has doubled its generations, or else after some time. That time
/// grows with the run, so that even the slowest generation fits in the end.
const SHORTEST_TURN: Duration = Duration::from_millis(20);
const TURNS_TO_A_RUN: u32 = 16;
/// Most soups are over by the end of the first turn, and then no other search is even begun.
const FIRST_SETTLE_TURN: u64 = 8000;
const FIRST_REPEAT_TURN: u64 = 256;
/// Roughly how much faster a world runs when it need not stop at every generation.
const SPEED_RATIO: u64 = 32;
/// The most cells, over all its phases, in a cycle that is listed to be split and named.
const MAX_CYCLE_CELLS: u128 = 4_000_000;
/// A cycle that a census has proven is measured up to this period, however short the search.
const ALWAYS_MEASURED_PERIOD: u64 = 1000;
const CYCLE_CENSUS_WORK: u64 = 4_000_000;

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
}

/// The objects that a pattern ends as, escaping ships among them.
#[derive(Clone, Debug)]
pub struct Ash {
    /// The first generation from which each of them repeats as it would alone, for ever.
    pub stabilises_at: u64,
    /// The most frequent first.
    pub kinds: Vec<Tally>,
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

    fn of(start: u64, behaviour: Behaviour) -> Self {
        Self { start, behaviour, whole: None, ash: None, growth: None }
    }
}

/// Runs a pattern on its own grid to see what becomes of it.
///
/// `limit` applies to the search, and not to working out the details of what it has found.
/// `cancel` gives up at any stage, with an outcome that is unknown.
pub fn outcome(
    pattern: &Pattern,
    options: EngineOptions,
    limit: SearchLimit,
    catalogue: &mut Catalogue,
    cancel: Stop,
) -> Result<Outcome, StartError> {
    let pattern = live_pattern(pattern);
    // Two worlds run at once.
    let options = EngineOptions { memory: options.memory / 2, ..options };
    let stop = cancel.or_after(limit.time, options.clock);
    let mut outcome_search = OutcomeSearch { pattern, options, limit, catalogue, stop, cancel };
    if ListStepper::of(&outcome_search.pattern.rule).is_some() {
        return outcome_search.take_turns();
    }
    let mut search = RepeatSearch::new(&outcome_search.pattern, options)?;
    search.run(limit.generations, stop, |_| {});
    Ok(Outcome::of(outcome_search.pattern.generation, search.finish(cancel)?))
}

/// One search's share of the limit.
struct Turns {
    /// How far its next turn may go.
    generations: u64,
    time_used: Duration,
    is_over: bool,
}

impl Turns {
    fn new(generations: u64, limit: SearchLimit) -> Self {
        let generations = generations.min(limit.generations);
        Self { generations, time_used: Duration::ZERO, is_over: false }
    }

    fn end_turn(&mut self, time: Duration, was_paused: bool, limit: SearchLimit) {
        self.time_used += time;
        if !was_paused {
            self.is_over = self.generations == limit.generations;
            self.generations = self.generations.saturating_mul(2).min(limit.generations);
        }
    }

    /// With a clock that stands still, the two alternate by their generations.
    fn comes_before(&self, other: &Self) -> bool {
        let ours = (self.is_over, self.time_used, self.generations / SPEED_RATIO);
        ours <= (other.is_over, other.time_used, other.generations)
    }
}

/// What the searches for one outcome share.
struct OutcomeSearch<'a> {
    pattern: Pattern,
    options: EngineOptions,
    limit: SearchLimit,
    catalogue: &'a mut Catalogue,
    /// Due at the end of the limit's time, as well as on `cancel`.
    stop: Stop<'a>,
    cancel: Stop<'a>,
}

impl OutcomeSearch<'_> {
    fn take_turns(&mut self) -> Result<Outcome, StartError> {
        let clock = self.options.clock;
        let mut settle = StabilisationSearch::new(&self.pattern, self.options)?;
        let mut settle_turns = Turns::new(FIRST_SETTLE_TURN, self.limit);
        let mut repeat = None;
        let mut repeat_turns = Turns::new(FIRST_REPEAT_TURN, self.limit);
        let mut growth = GrowthDetector::default();
        while !(settle_turns.is_over && repeat_turns.is_over || self.stop.is_due()) {
            let started = clock.now();
            let time_used = settle_turns.time_used + repeat_turns.time_used;
            let pause = self.stop.or_after(SHORTEST_TURN.max(time_used / TURNS_TO_A_RUN), clock);
            if settle_turns.comes_before(&repeat_turns) {
                let generations = settle_turns.generations;
                let mut is_found = settle.run(generations, self.catalogue, pause, self.stop);
                settle_turns.end_turn(clock.since(started), pause.is_due(), self.limit);
                if !is_found && settle_turns.is_over {
                    is_found = settle.run_to_end(generations, self.catalogue, self.stop);
                }
                if is_found {
                    let searched = settle.searched();
                    drop(repeat);
                    return self.after_settling(settle.finish(self.cancel)?, searched);
                }
                continue;
            }
            let mut search = match repeat.take() {
                Some(search) => search,
                None => RepeatSearch::new(&self.pattern, self.options)?,
            };
            if search.run(repeat_turns.generations, pause, |count| growth.record(count)) {
                drop(settle);
                return self.after_repeating(search.finish(self.cancel)?);
            }
            let was_paused = pause.is_due();
            // A proof is seldom begun in vain, so it gets the limit's time afresh.
            if self.pattern.topology.is_plane() && !self.stop.is_due() {
                let proof_stop = self.cancel.or_after(self.limit.time, clock);
                let found =
                    growth.try_proof(search.world(), self.options, self.catalogue, proof_stop);
                if found.is_some() {
                    return Ok(Outcome { growth: found, ..self.unsettled(search.searched()) });
                }
            }
            repeat = Some(search);
            repeat_turns.end_turn(clock.since(started), was_paused, self.limit);
        }
        let repeat_searched = repeat.map_or(0, |search| search.searched());
        Ok(self.unsettled(settle.searched().max(repeat_searched)))
    }

    fn unsettled(&self, searched: u64) -> Outcome {
        Outcome::of(self.pattern.generation, Behaviour::Unsettled { searched })
    }

    fn after_settling(
        &mut self,
        settled: Option<Stabilised>,
        searched: u64,
    ) -> Result<Outcome, StartError> {
        let mut outcome = self.unsettled(searched);
        let Some(Stabilised { first, separation }) = settled else { return Ok(outcome) };
        let kinds = tally(&separation);
        if kinds.is_empty() {
            outcome.behaviour = Behaviour::Dies { at: first.generation };
        } else if let Some(motion) = separation.joint_motion() {
            // Many different periods can make a joint one that is too long to run.
            let stop = self.cancel.or_after(self.limit.time, self.options.clock);
            if motion.period <= self.limit.generations.max(ALWAYS_MEASURED_PERIOD)
                && let Some(cycle) = measure_cycle(&first, self.options, motion.period, stop)?
            {
                outcome.behaviour = Behaviour::Repeats(cycle);
                outcome.whole = self.whole_kind(&first, cycle, &kinds);
            }
        }
        outcome.ash = Some(Ash { stabilises_at: first.generation, kinds });
        Ok(outcome)
    }

    fn after_repeating(&mut self, behaviour: Behaviour) -> Result<Outcome, StartError> {
        let mut outcome = Outcome::of(self.pattern.generation, behaviour);
        let cycle = match behaviour {
            Behaviour::Repeats(cycle) => cycle,
            Behaviour::Dies { at } => {
                outcome.ash = Some(Ash { stabilises_at: at, kinds: Vec::new() });
                return Ok(outcome);
            }
            Behaviour::Unsettled { .. } => return Ok(outcome),
        };
        let mut world = World::new(&self.pattern, self.options)?;
        if world.advance_to(cycle.settles_at, self.cancel).is_err() || self.cancel.is_due() {
            return Ok(outcome);
        }
        let first = world.pattern();
        if let Some(kinds) = self.kinds_in_cycle(&first, cycle) {
            outcome.whole = self.whole_kind(&first, cycle, &kinds);
            outcome.ash = Some(Ash { stabilises_at: cycle.settles_at, kinds });
        }
        Ok(outcome)
    }

    /// The objects of a pattern that is known to repeat, unless it is too large to tell.
    fn kinds_in_cycle(&mut self, first: &Pattern, cycle: Cycle) -> Option<Vec<Tally>> {
        // On the plane, splitting the whole is exact. Elsewhere it would not tell ships apart.
        let is_plane = first.topology.is_plane();
        if !is_plane || !is_listable(cycle) {
            let effort = Effort { max_period: cycle.motion.period, work: CYCLE_CENSUS_WORK };
            let separation = separate_pattern(first, self.catalogue, effort, self.cancel).ok()?;
            if separation.is_stabilised || !is_plane && separation.active.is_empty() {
                return Some(tally(&separation));
            }
        }
        let orbit = orbit_of(first, cycle)?;
        let catalogue = self.catalogue.open(&first.rule, first.generation)?;
        let walls = GridStepper::new(catalogue.stepper(), first.topology).walls();
        let mut budget = Budget::new(u64::MAX, self.cancel);
        let whole = catalogue.describe(orbit, walls, &mut budget).ok()?;
        Some(Tally::of(whole.members.iter().map(|member| &member.kind)))
    }

    fn whole_kind(
        &mut self,
        first: &Pattern,
        cycle: Cycle,
        kinds: &[Tally],
    ) -> Option<Arc<ObjectKind>> {
        if let [Tally { kind, count: 1 }] = kinds {
            return Some(Arc::clone(kind));
        }
        // Ships that go round a grid make a cycle that no code describes.
        if !first.topology.is_plane() && kinds.iter().any(|tally| tally.kind.motion.moves()) {
            return None;
        }
        let orbit = orbit_of(first, cycle)?;
        Some(self.catalogue.open(&first.rule, first.generation)?.kind_of(&orbit))
    }
}

fn is_listable(cycle: Cycle) -> bool {
    cycle.greatest_population.saturating_mul(cycle.motion.period.into()) <= MAX_CYCLE_CELLS
}

fn orbit_of(first: &Pattern, cycle: Cycle) -> Option<Orbit> {
    if !is_listable(cycle) {
        return None;
    }
    let stepper = ListStepper::of(&first.rule)?.starting_at(first.generation);
    let grid = GridStepper::new(stepper, first.topology);
    let phases = grid.phases(CellList::of(&first.cells, Rect::WORLD), cycle.motion.period);
    Some(Orbit { phases, displacement: cycle.motion.displacement })
}
