//! Two searches take turns, each with its own world, until one has a proof or the work is used up.
//!
//! That of `stabilisation` runs at full speed, and checks now and then for ash and escaping ships.
//! That of `repeat` checks every generation for a repeat of the whole, which works in any rule,
//! while `growth` watches its populations for a gun, a puffer or a rake. The next turn goes to the
//! one that has done less work.

use super::SearchLimit;
use super::growth::{Growth, GrowthDetector, MAX_PROOF_WORK};
use super::stabilisation::{SAMPLE_STEP, Stabilisation, StabilisationSearch};
use super::trend::{PopulationLog, Trend};
use crate::analysis::budget::{Budget, Exhausted, UNLIMITED};
use crate::analysis::census::Catalogue;
use crate::analysis::repeat::{Repeat, RepeatSearch};
use crate::analysis::stepper::ListStepper;
use crate::engine::{EngineOptions, StartError};
use crate::pattern::Pattern;

/// A turn ends once the search has doubled its generations, or else after some work. That work
/// grows with the run.
const SHORTEST_TURN: u64 = 400_000;
const TURNS_TO_A_RUN: u64 = 16;
/// Most soups are over by the end of the first turn, and then no other search is even begun.
const FIRST_STABILISATION_TURN: u64 = 8000;
const FIRST_REPEAT_TURN: u64 = 256;
/// A census of more cells than this is slow, so a repeat is looked for before any is taken.
const MANY_CELLS: u128 = 50_000;
/// That may take one part in so many of the work.
const OPENING_SHARE: u64 = 2;
/// A period up to this is found however large the pattern.
const ALWAYS_FOUND_PERIOD: u64 = 4;

/// What a search ends with.
pub enum Proof {
    Stabilises(Stabilisation),
    Repeats(Repeat),
    Grows(Growth),
}

/// A proof if one has been found, or else why the search cannot have another turn.
type TurnResult = Result<Option<Proof>, Exhausted>;

/// How far the searches got, and what they found.
pub struct SearchResult {
    pub proof: Option<Proof>,
    /// In generations, by the search that found the proof, or else by the one that went further.
    pub searched: u64,
    /// Only where there is no proof.
    pub trend: Option<Trend>,
    /// Whether anything was given up for want of memory.
    pub lacked_memory: bool,
}

/// How far one of the searches has come.
struct SearchProgress {
    searched: u64,
    /// How far its next turn may go.
    turn_generations: u64,
    work_done: u64,
    is_over: bool,
    populations: PopulationLog,
}

impl SearchProgress {
    fn new(first_turn: u64, limit: SearchLimit) -> Self {
        Self {
            searched: 0,
            turn_generations: first_turn.min(limit.generations),
            work_done: 0,
            is_over: false,
            populations: PopulationLog::default(),
        }
    }

    fn record(&mut self, age: u64, population: u128) {
        self.searched = age;
        self.populations.record(age, population);
    }

    /// For when a turn has gone as far as it may.
    fn lengthen_turn(&mut self, limit: SearchLimit) {
        self.is_over = self.turn_generations == limit.generations;
        self.turn_generations = self.turn_generations.saturating_mul(2).min(limit.generations);
    }
}

/// One of the two searches.
#[derive(Clone, Copy, PartialEq, Debug)]
enum SearchMethod {
    Stabilisation,
    Repeat,
}

/// The two searches for one outcome. Each is started at its first turn.
pub struct OutcomeSearch<'a> {
    pattern: &'a Pattern,
    options: EngineOptions,
    limit: SearchLimit,
    catalogue: &'a mut Catalogue,
    stabilisation: Option<StabilisationSearch>,
    stabilisation_progress: SearchProgress,
    repeat: Option<RepeatSearch>,
    repeat_progress: SearchProgress,
    /// `None` where growth cannot be proven.
    growth: Option<GrowthDetector>,
    lacked_memory: bool,
}

impl<'a> OutcomeSearch<'a> {
    /// The pattern has no marks, and the options are for each of the two worlds.
    pub fn new(
        pattern: &'a Pattern,
        options: EngineOptions,
        limit: SearchLimit,
        catalogue: &'a mut Catalogue,
    ) -> Result<Self, StartError> {
        let has_census = ListStepper::of(&pattern.rule).is_some();
        let mut search = Self {
            pattern,
            options,
            limit,
            catalogue,
            stabilisation: None,
            stabilisation_progress: SearchProgress::new(FIRST_STABILISATION_TURN, limit),
            repeat: None,
            repeat_progress: SearchProgress::new(FIRST_REPEAT_TURN, limit),
            growth: (has_census && pattern.topology.is_plane()).then(GrowthDetector::default),
            lacked_memory: false,
        };
        // A rule with a census runs on any grid. For another, this is where an engine may refuse.
        if !has_census {
            search.stabilisation_progress.is_over = true;
            match RepeatSearch::new(pattern, options) {
                Ok(repeat) => search.repeat = Some(repeat),
                Err(StartError::TooLarge(..)) => {
                    search.give_up(SearchMethod::Repeat, Exhausted::Memory)
                }
                Err(error) => return Err(error),
            }
        }
        Ok(search)
    }

    pub fn run(mut self, budget: &mut Budget) -> SearchResult {
        if self.pattern.cells.population() > MANY_CELLS {
            let found = budget.run_task(budget.work_left(), |task| self.find_short_period(task));
            self.repeat_progress.work_done = budget.work_done();
            if let Some(proof) = self.end_turn(SearchMethod::Repeat, found) {
                return self.proven(SearchMethod::Repeat, proof);
            }
        }
        while let Some(method) = self.next_method()
            && !budget.stop().is_due()
        {
            if let Some(proof) = self.take_turn(method, budget) {
                return self.proven(method, proof);
            }
        }
        let further = if self.stabilisation_progress.searched > self.repeat_progress.searched {
            &self.stabilisation_progress
        } else {
            &self.repeat_progress
        };
        // On a finite grid, growth must end.
        let may_grow = self.pattern.topology.finite_size().is_none();
        SearchResult {
            proof: None,
            searched: further.searched,
            trend: further.populations.trend(self.pattern.generation).filter(|_| may_grow),
            lacked_memory: self.lacked_memory,
        }
    }

    fn proven(&mut self, method: SearchMethod, proof: Proof) -> SearchResult {
        let searched = self.progress(method).searched;
        SearchResult { proof: Some(proof), searched, trend: None, lacked_memory: false }
    }

    fn next_method(&self) -> Option<SearchMethod> {
        let stabilisation = &self.stabilisation_progress;
        let repeat = &self.repeat_progress;
        match (stabilisation.is_over, repeat.is_over) {
            (true, true) => None,
            (false, true) => Some(SearchMethod::Stabilisation),
            (false, false) if stabilisation.work_done <= repeat.work_done => {
                Some(SearchMethod::Stabilisation)
            }
            (_, false) => Some(SearchMethod::Repeat),
        }
    }

    fn progress(&mut self, method: SearchMethod) -> &mut SearchProgress {
        match method {
            SearchMethod::Stabilisation => &mut self.stabilisation_progress,
            SearchMethod::Repeat => &mut self.repeat_progress,
        }
    }

    fn take_turn(&mut self, method: SearchMethod, budget: &mut Budget) -> Option<Proof> {
        let work_before = budget.work_done();
        let turn_work = SHORTEST_TURN.max(work_before / TURNS_TO_A_RUN);
        let found = budget.run_task(budget.work_left(), |task| match method {
            SearchMethod::Stabilisation => self.run_stabilisation(turn_work, task),
            SearchMethod::Repeat => self.run_repeat(turn_work, task),
        });
        self.progress(method).work_done += budget.work_done() - work_before;
        self.end_turn(method, found)
    }

    fn end_turn(&mut self, method: SearchMethod, found: TurnResult) -> Option<Proof> {
        found.unwrap_or_else(|exhausted| {
            self.give_up(method, exhausted);
            None
        })
    }

    fn give_up(&mut self, method: SearchMethod, exhausted: Exhausted) {
        self.progress(method).is_over = true;
        self.lacked_memory |= exhausted == Exhausted::Memory;
    }

    fn run_stabilisation(&mut self, turn_work: u64, budget: &mut Budget) -> TurnResult {
        let search = match &mut self.stabilisation {
            Some(search) => search,
            None => {
                self.stabilisation.insert(StabilisationSearch::new(self.pattern, self.options)?)
            }
        };
        let progress = &mut self.stabilisation_progress;
        while budget.work_done() < turn_work {
            let is_last = search.next_sample() >= self.limit.generations;
            if search.next_sample() > progress.turn_generations && !is_last {
                progress.lengthen_turn(self.limit);
                break;
            }
            search.advance(self.limit.generations, budget)?;
            progress.record(search.world().age(), search.world().population());
            progress.is_over = is_last;
            match search.check(is_last, self.catalogue, budget) {
                Ok(None) => {}
                Ok(Some(found)) => return Ok(Some(Proof::Stabilises(found))),
                // The pattern may yet shrink.
                Err(Exhausted::Memory) => self.lacked_memory = true,
                Err(exhausted) => return Err(exhausted),
            }
            if is_last {
                break;
            }
        }
        Ok(None)
    }

    /// The cheap proofs for a large pattern: any period that is over before the first census.
    fn find_short_period(&mut self, budget: &mut Budget) -> TurnResult {
        let always = ALWAYS_FOUND_PERIOD.min(self.limit.generations);
        let found =
            budget.run_task(UNLIMITED, |budget| self.step_repeat(always, UNLIMITED, budget))?;
        if found.is_some() {
            return Ok(found);
        }
        let generations = SAMPLE_STEP.min(self.limit.generations);
        self.step_repeat(generations, self.limit.work / OPENING_SHARE, budget)
    }

    fn run_repeat(&mut self, turn_work: u64, budget: &mut Budget) -> TurnResult {
        let generations = self.repeat_progress.turn_generations;
        if let Some(proof) = self.step_repeat(generations, turn_work, budget)? {
            return Ok(Some(proof));
        }
        if self.repeat_progress.searched == generations {
            self.repeat_progress.lengthen_turn(self.limit);
        }
        let (Some(growth), Some(repeat)) = (&mut self.growth, &mut self.repeat) else {
            return Ok(None);
        };
        // A proof is seldom begun in vain, so it gets its work however little is left.
        let tried = budget.run_task(MAX_PROOF_WORK.min(self.limit.work), |budget| {
            growth.try_proof(repeat.world(), self.options, self.catalogue, budget)
        });
        self.lacked_memory |= matches!(tried, Err(Exhausted::Memory));
        Ok(tried.ok().flatten().map(Proof::Grows))
    }

    /// Goes on until so many generations have been searched, or so much work has been done.
    fn step_repeat(&mut self, generations: u64, work: u64, budget: &mut Budget) -> TurnResult {
        let search = match &mut self.repeat {
            Some(search) => search,
            None => self.repeat.insert(RepeatSearch::new(self.pattern, self.options)?),
        };
        if search.world().population() == 0 {
            return Ok(Some(Proof::Repeats(Repeat::Empty(self.pattern.generation))));
        }
        while self.repeat_progress.searched < generations && budget.work_done() < work {
            let repeat = search.step(budget)?;
            let population = search.world().population();
            self.repeat_progress.record(search.world().age(), population);
            if let Some(repeat) = repeat {
                return Ok(Some(Proof::Repeats(repeat)));
            }
            if let Some(growth) = &mut self.growth {
                growth.record(population);
            }
        }
        Ok(None)
    }
}
