//! Runs a pattern until a census proves that it has stabilised, and then finds just when it did.

use std::collections::VecDeque;

use crate::analysis::budget::{Budget, Exhausted, UNLIMITED};
use crate::analysis::cell_list::CellList;
use crate::analysis::census::body::Body;
use crate::analysis::census::collisions::find_ship_collision;
use crate::analysis::census::grid::GridStepper;
use crate::analysis::census::separate::Separation;
use crate::analysis::census::{Catalogue, Effort, MAX_CENSUS_CELLS, separate_pattern};
use crate::analysis::cost::Stepping;
use crate::analysis::metered_world::MeteredWorld;
use crate::analysis::stepper::ListStepper;
use crate::engine::{EngineKind, EngineOptions, StartError, World};
use crate::pattern::Pattern;

/// The population is sampled at multiples of this, which the periods of common objects divide.
/// A census is worth taking when two samples agree.
pub const SAMPLE_STEP: u64 = 60;
/// Samples spread out as a run goes on, to about this share of its length.
const SAMPLES_TO_A_RUN: u64 = 12;
const KEPT_SAMPLES: usize = 3;
/// For rarer periods, a census is also taken here, and whenever the run has doubled since.
const FIRST_FULL_CENSUS: u64 = 8192;
/// A census's work, at the start and for each generation run, which keeps it in step with the run.
const BASE_WORK: u64 = 3000;
const WORK_FOR_A_GENERATION: u64 = 8;
const FULL_WORK_FOR_A_GENERATION: u64 = 32;
const FULL_CENSUS_MAX_CELLS: u128 = 300_000;
/// The least that a census costs for each cell. It is not begun unless so much work is left.
const LEAST_WORK_FOR_A_CELL: u128 = 4;

/// A search that can be left and taken up again.
pub struct StabilisationSearch {
    start: Pattern,
    world: MeteredWorld,
    /// The latest last.
    samples: VecDeque<Pattern>,
    next_sample: u64,
    next_full_census: u64,
}

impl StabilisationSearch {
    /// The pattern's rule must be one that a census supports.
    pub fn new(pattern: &Pattern, options: EngineOptions) -> Result<Self, StartError> {
        Ok(Self {
            start: pattern.clone(),
            world: MeteredWorld::new(pattern, options, Stepping::Leaps)?,
            samples: VecDeque::new(),
            next_sample: 0,
            next_full_census: FIRST_FULL_CENSUS,
        })
    }

    pub fn world(&mut self) -> &mut MeteredWorld {
        &mut self.world
    }

    /// In generations from the start.
    pub fn next_sample(&self) -> u64 {
        self.next_sample
    }

    /// Goes to the next sample, but no more than `max_age` generations from the start.
    pub fn advance(&mut self, max_age: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        let age = self.next_sample.min(max_age);
        self.world.advance(age - self.world.age(), budget)?;
        self.next_sample += SAMPLE_STEP * (age / (SAMPLE_STEP * SAMPLES_TO_A_RUN)).max(1);
        Ok(())
    }

    /// Takes a census, if one is likely to show that the pattern has stabilised or `is_last`.
    pub fn check(
        &mut self,
        is_last: bool,
        catalogue: &mut Catalogue,
        budget: &mut Budget,
    ) -> Result<Option<Stabilisation>, Exhausted> {
        let population = self.world.population();
        if population > MAX_CENSUS_CELLS {
            return Ok(None);
        }
        let age = self.world.age();
        let now = self.world.snapshot(budget)?;
        let is_steady =
            self.samples.back().is_some_and(|last| last.cells.population() == population);
        let is_full =
            (is_last || age >= self.next_full_census) && population <= FULL_CENSUS_MAX_CELLS;
        if is_full {
            self.next_full_census = 2 * age;
        }
        if self.samples.len() == KEPT_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(now.clone());

        let is_worth_a_census = is_steady || is_full || population == 0;
        if !is_worth_a_census || LEAST_WORK_FOR_A_CELL * population > budget.work_left().into() {
            return Ok(None);
        }
        let Some(catalogue) = catalogue.open(&now.rule, now.generation) else { return Ok(None) };
        let rate = if is_full { FULL_WORK_FOR_A_GENERATION } else { WORK_FOR_A_GENERATION };
        let work = rate.saturating_mul(age).saturating_add(BASE_WORK);
        let effort = Effort { work: work.min(Effort::THOROUGH.work), ..Effort::THOROUGH };
        let separation = budget.run_task(budget.work_left(), |budget| {
            separate_pattern(&now, catalogue, effort, budget)
        })?;
        if !separation.is_stabilised {
            return Ok(None);
        }
        let mut earlier = std::mem::take(&mut self.samples);
        earlier.pop_back();
        earlier.push_front(self.start.clone());
        Ok(Some(Stabilisation { earlier, proven: now, separation }))
    }
}

/// The proof that from some generation on, a pattern is only objects that never meet.
pub struct Stabilisation {
    /// The start, and the last few samples before the proof.
    earlier: VecDeque<Pattern>,
    proven: Pattern,
    /// Of `proven`.
    separation: Separation,
}

impl Stabilisation {
    pub fn separation(&self) -> &Separation {
        &self.separation
    }

    /// Bisects for the first generation that is already what the census found, run backwards.
    pub fn first_generation(
        self,
        options: EngineOptions,
        budget: &mut Budget,
    ) -> Result<Pattern, Exhausted> {
        budget.hold(self.separation.bytes())?;
        let mut stable = self.proven.clone();
        for earlier in self.earlier.iter().rev() {
            if !self.holds_at(earlier, budget)? {
                return self.bisect(earlier.clone(), stable, options, budget);
            }
            stable = earlier.clone();
        }
        Ok(stable)
    }

    fn bisect(
        &self,
        mut unstable: Pattern,
        mut stable: Pattern,
        options: EngineOptions,
        budget: &mut Budget,
    ) -> Result<Pattern, Exhausted> {
        let options = EngineOptions { kind: EngineKind::Auto, ..options };
        let mut world = World::new(&unstable, options)?;
        while stable.generation - unstable.generation > 1 {
            if world.generation() != unstable.generation {
                world.reset(&unstable, options)?;
            }
            let middle = unstable.generation.midpoint(stable.generation);
            world.advance_to(middle, budget.stop())?;
            if budget.stop().is_due() {
                return Err(Exhausted::Stopped);
            }
            let probe = world.pattern();
            if self.holds_at(&probe, budget)? {
                stable = probe;
            } else {
                unstable = probe;
            }
        }
        Ok(stable)
    }

    /// Whether an earlier pattern is just these objects, and they pass each other unharmed.
    fn holds_at(&self, earlier: &Pattern, budget: &mut Budget) -> Result<bool, Exhausted> {
        let occurrences = &self.separation.occurrences;
        let age = self.proven.generation - earlier.generation;
        let time = -(age as i64);
        let population: usize =
            occurrences.iter().map(|occurrence| occurrence.orbit().phase_at(time).0.len()).sum();
        if population as u128 != earlier.cells.population() {
            return Ok(false);
        }
        let Some(stepper) = ListStepper::of(&earlier.rule) else { return Ok(false) };
        let grid = GridStepper::new(stepper.starting_at(earlier.generation), earlier.topology);
        budget.run_task(UNLIMITED, |budget| {
            let found = CellList::of(&earlier.cells, budget)?;
            budget.check_room(found.bytes() + occurrences.len() * size_of::<Body>())?;
            let mut expected = Vec::with_capacity(population);
            for occurrence in occurrences {
                let cells = occurrence.cells_at(time);
                budget.poll(cells.len())?;
                expected.extend(cells.cells().iter().filter_map(|&cell| grid.fold(cell)));
            }
            if CellList::new(expected) != found {
                return Ok(false);
            }
            let bodies: Vec<_> = occurrences.iter().map(|each| each.body().rewound(age)).collect();
            match find_ship_collision(&grid.stepper, &bodies, budget) {
                // Their joint period is past counting.
                Err(Exhausted::Work) => Ok(false),
                collision => Ok(collision?.is_none()),
            }
        })
    }
}
