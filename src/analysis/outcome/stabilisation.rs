//! Runs a pattern until a census proves that it has stabilised, and then finds just when it did.

use std::collections::VecDeque;

use crate::analysis::budget::Budget;
use crate::analysis::cell_list::CellList;
use crate::analysis::census::collisions::find_ship_collision;
use crate::analysis::census::grid::GridStepper;
use crate::analysis::census::separate::Separation;
use crate::analysis::census::{Catalogue, Effort, MAX_CELLS, separate_pattern};
use crate::analysis::stepper::ListStepper;
use crate::engine::{EngineOptions, StartError, Stop, World};
use crate::model::geometry::Rect;
use crate::pattern::Pattern;

/// The population is sampled at multiples of this, which the periods of common objects divide.
/// A census is worth taking when two samples agree.
const SAMPLE_STEP: u64 = 60;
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

/// A pattern from the first generation in which it is only objects that never meet.
pub struct Stabilised {
    pub first: Pattern,
    /// Of some generation from then on.
    pub separation: Separation,
}

/// A search that can be left and taken up again.
pub struct StabilisationSearch {
    start: Pattern,
    options: EngineOptions,
    world: World,
    /// The latest last.
    samples: VecDeque<Pattern>,
    next_sample: u64,
    next_full_census: u64,
    found: Option<Separation>,
}

impl StabilisationSearch {
    /// The pattern's rule must be one that a census supports.
    pub fn new(pattern: &Pattern, options: EngineOptions) -> Result<Self, StartError> {
        Ok(Self {
            start: pattern.clone(),
            options,
            world: World::new(pattern, options)?,
            samples: VecDeque::new(),
            next_sample: 0,
            next_full_census: FIRST_FULL_CENSUS,
            found: None,
        })
    }

    pub fn searched(&self) -> u64 {
        self.world.generation() - self.start.generation
    }

    /// Goes on for so many generations from the start, or until `pause` is due. A census that has
    /// begun is ended only by `stop`. Returns whether the pattern is proven to have stabilised.
    pub fn run(
        &mut self,
        generations: u64,
        catalogue: &mut Catalogue,
        pause: Stop,
        stop: Stop,
    ) -> bool {
        while self.found.is_none() && self.next_sample <= generations {
            let sampled = self.start.generation + self.next_sample;
            if self.world.advance_to(sampled, pause).is_err() || self.world.generation() < sampled {
                return false;
            }
            self.sample(catalogue, false, stop);
            self.next_sample +=
                SAMPLE_STEP * (self.searched() / (SAMPLE_STEP * SAMPLES_TO_A_RUN)).max(1);
        }
        self.found.is_some()
    }

    /// Takes a last census at the very end of the search, which is seldom a sample.
    pub fn run_to_end(&mut self, generations: u64, catalogue: &mut Catalogue, stop: Stop) -> bool {
        let end = self.start.generation + generations;
        if self.world.advance_to(end, stop).is_ok() && self.world.generation() == end {
            self.sample(catalogue, true, stop);
        }
        self.found.is_some()
    }

    fn sample(&mut self, catalogue: &mut Catalogue, is_last: bool, stop: Stop) {
        let population = self.world.population();
        if population > MAX_CELLS {
            return;
        }
        let searched = self.searched();
        let now = self.world.pattern();
        let is_steady =
            self.samples.back().is_some_and(|last| last.cells.population() == population);
        let is_full =
            (is_last || searched >= self.next_full_census) && population <= FULL_CENSUS_MAX_CELLS;
        if is_full {
            self.next_full_census = 2 * searched;
        }
        if is_steady || is_full || population == 0 {
            let rate = if is_full { FULL_WORK_FOR_A_GENERATION } else { WORK_FOR_A_GENERATION };
            let work = rate.saturating_mul(searched).saturating_add(BASE_WORK);
            let effort = Effort { work: work.min(Effort::THOROUGH.work), ..Effort::THOROUGH };
            if let Ok(separation) = separate_pattern(&now, catalogue, effort, stop)
                && separation.is_stabilised
            {
                self.found = Some(separation);
            }
        }
        if self.samples.len() == KEPT_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(now);
    }

    /// Bisects for the first generation that is already what the census found, run backwards.
    /// `None` if nothing was found, or on `cancel`.
    pub fn finish(mut self, cancel: Stop) -> Result<Option<Stabilised>, StartError> {
        let (Some(separation), Some(mut stable)) = (self.found, self.samples.pop_back()) else {
            return Ok(None);
        };
        drop(self.world);
        let traced =
            TracedObjects { separation: &separation, generation: stable.generation, cancel };
        self.samples.push_front(self.start);
        let mut unstable = None;
        while let Some(earlier) = self.samples.pop_back() {
            if !traced.holds_at(&earlier) {
                unstable = Some(earlier);
                break;
            }
            stable = earlier;
        }
        if let Some(mut unstable) = unstable {
            let mut world = World::new(&unstable, self.options)?;
            while stable.generation - unstable.generation > 1 {
                if world.generation() != unstable.generation {
                    world.reset(&unstable, self.options)?;
                }
                let middle = unstable.generation.midpoint(stable.generation);
                if world.advance_to(middle, cancel).is_err() || cancel.is_due() {
                    return Ok(None);
                }
                let probe = world.pattern();
                if traced.holds_at(&probe) {
                    stable = probe;
                } else {
                    unstable = probe;
                }
            }
        }
        Ok((!cancel.is_due()).then_some(Stabilised { first: stable, separation }))
    }
}

/// The objects of a stabilised generation, traced back in time.
struct TracedObjects<'a> {
    separation: &'a Separation,
    generation: u64,
    cancel: Stop<'a>,
}

impl TracedObjects<'_> {
    /// Whether an earlier pattern is just these objects, and they pass each other unharmed.
    fn holds_at(&self, earlier: &Pattern) -> bool {
        let occurrences = &self.separation.occurrences;
        let age = self.generation - earlier.generation;
        let time = -(age as i64);
        let population: usize =
            occurrences.iter().map(|occurrence| occurrence.orbit().phase_at(time).0.len()).sum();
        if population as u128 != earlier.cells.population() {
            return false;
        }
        let Some(stepper) = ListStepper::of(&earlier.rule) else { return false };
        let grid = GridStepper::new(stepper.starting_at(earlier.generation), earlier.topology);
        let mut expected = Vec::new();
        for occurrence in occurrences {
            let cells = occurrence.cells_at(time);
            expected.extend(cells.cells().iter().filter_map(|&cell| grid.fold(cell)));
        }
        if CellList::new(expected) != CellList::of(&earlier.cells, Rect::WORLD) {
            return false;
        }
        let bodies: Vec<_> = occurrences.iter().map(|each| each.body().rewound(age)).collect();
        let mut budget = Budget::new(u64::MAX, self.cancel);
        matches!(find_ship_collision(&grid.stepper, &bodies, &mut budget), Ok(None))
    }
}
