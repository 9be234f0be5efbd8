//! Proves that a pattern is a gun, a puffer or a rake.
//!
//! The pattern is parted into an *engine* and *leftovers*. Run alone for a period, the engine must
//! come back, perhaps moved, with a *batch* of new objects beside it. If then no batch ever
//! disturbs the engine, the leftovers or another batch, the same happens in every period for ever.
//! The engine is taken as large as can be, with the stream or trail that it has made so far.

use std::sync::Arc;

use super::growth_model::GrowthModel;
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, difference};
use crate::analysis::census::body::{Body, Trajectory};
use crate::analysis::census::catalogue::{Occurrence, RuleCatalogue};
use crate::analysis::census::grid::GridStepper;
use crate::analysis::census::separate::{Separation, separate};
use crate::analysis::census::{Catalogue, Effort, Tally, separate_pattern, tally};
use crate::analysis::cost::Stepping;
use crate::analysis::metered_world::MeteredWorld;
use crate::analysis::motion::Motion;
use crate::analysis::orbit::Orbit;
use crate::engine::EngineOptions;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Topology;

/// The populations must grow steadily for at least this many generations.
const MIN_STEADY_GENERATIONS: usize = 64;
const MAX_POPULATIONS: usize = 1 << 20;
/// The cells may take longer to repeat than their number does, if they come back turned or
/// mirrored. Their period then divides this multiple of the population's.
const SYMMETRIES: u64 = 24;
const MAX_SYMMETRY: u64 = 8;
/// An engine may come back early with a batch that spoils the next, so one collision is not the
/// end. More of them mean that something lies in the way, whatever the period.
const MAX_FAILED_MODELS: u32 = 4;
/// A proof gets no more work than this, however long the search may take.
pub const MAX_PROOF_WORK: u64 = 40_000_000;
/// A cell in the lists of the engine, the leftovers and the batch, while they are told apart.
const PROOF_BYTES_FOR_A_CELL: usize = 160;
/// A census would spend any amount on the engine, so it gets little more than other objects need.
const CENSUS_WORK_FOR_A_GENERATION: u64 = 32;
const MAX_CENSUS_WORK: u64 = 1_000_000;
const MAX_PROOF_CELLS: u128 = 500_000;

/// Growth at a steady rate, for ever.
#[derive(Clone, Debug)]
pub struct Growth {
    /// Of the engine.
    pub motion: Motion,
    /// In each period, the most frequent first.
    pub makes: Vec<Tally>,
}

impl Growth {
    /// A gun stays put. A puffer moves and leaves debris, and a rake leaves only ships.
    pub fn kind(&self) -> &'static str {
        if !self.motion.moves() {
            "gun"
        } else if self.makes.iter().all(|tally| tally.kind.motion.moves()) {
            "rake"
        } else {
            "puffer"
        }
    }
}

/// Watches the population of each generation for steady growth, which is then worth proving.
#[derive(Default)]
pub struct GrowthDetector {
    /// The latest last.
    populations: Vec<i64>,
    generations: u64,
    /// A proof that has failed is not tried again before this.
    next_try: u64,
}

impl GrowthDetector {
    pub fn record(&mut self, population: u128) {
        if self.populations.len() == MAX_POPULATIONS {
            self.populations.drain(..MAX_POPULATIONS / 2);
        }
        self.populations.push(population.min(MAX_PROOF_CELLS) as i64);
        self.generations += 1;
    }

    /// The least period over which the population has lately gained the same, whatever the phase.
    fn steady_period(&self) -> Option<u64> {
        let populations = &self.populations;
        let gain = |end: usize, period: usize| populations[end] - populations[end - period];
        let is_steady = |&period: &usize| {
            let checked = period.max(MIN_STEADY_GENERATIONS);
            let mut ends = (2 * period..populations.len()).rev().take(checked);
            populations.len() >= 2 * period + checked
                && gain(populations.len() - 1, period) > 0
                && ends.all(|end| gain(end, period) == gain(end - period, period))
        };
        (1..=populations.len() / 3).find(is_steady).map(|period| period as u64)
    }

    /// `world` is on the plane, at the last generation that was recorded.
    pub fn try_proof(
        &mut self,
        world: &mut MeteredWorld,
        options: EngineOptions,
        catalogue: &mut Catalogue,
        budget: &mut Budget,
    ) -> Result<Option<Growth>, Exhausted> {
        if self.generations < self.next_try {
            return Ok(None);
        }
        let Some(steady_period) = self.steady_period() else { return Ok(None) };
        self.next_try = self.generations + self.generations / 2;
        let pattern = world.snapshot(budget)?;
        let Some(catalogue) = catalogue.open(&pattern.rule, pattern.generation) else {
            return Ok(None);
        };
        let work = (CENSUS_WORK_FOR_A_GENERATION * self.generations).min(MAX_CENSUS_WORK);
        let effort = Effort { work, ..Effort::THOROUGH };
        let now = separate_pattern(&pattern, catalogue, effort, budget)?;
        if now.active.is_empty() {
            return Ok(None);
        }
        let world = MeteredWorld::new(&pattern, options, Stepping::EachGeneration)?;
        GrowthProver { now, catalogue, effort, failed_models: 0 }.run(world, steady_period, budget)
    }
}

/// One try at a proof. Times count from the generation that it starts at.
struct GrowthProver<'a> {
    /// Some of its cells are active.
    now: Separation,
    catalogue: &'a mut RuleCatalogue,
    effort: Effort,
    failed_models: u32,
}

impl GrowthProver<'_> {
    /// Tries each likely period.
    fn run(
        &mut self,
        mut world: MeteredWorld,
        steady_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Growth>, Exhausted> {
        for period in 1..=MAX_SYMMETRY * steady_period {
            let is_likely = (SYMMETRIES * steady_period).is_multiple_of(period);
            if !is_likely || !self.catalogue.stepper().allows_period(period) {
                continue;
            }
            world.advance(period - world.age(), budget)?;
            let later = world.snapshot(budget)?.cells;
            let work = budget.work_left();
            let growth = budget.run_task(work, |budget| self.try_period(&later, period, budget))?;
            if growth.is_some() || self.failed_models == MAX_FAILED_MODELS {
                return Ok(growth);
            }
        }
        Ok(None)
    }

    /// Tries each place where the active cells appear again in the cells of a period later.
    fn try_period(
        &mut self,
        later: &Cells,
        period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Growth>, Exhausted> {
        // Nothing goes faster than a cell in a generation.
        let anchor = self.now.active.anchor();
        let reach = Rect::at(anchor).grown(period as i64);
        if later.within(reach.into()).is_empty() {
            return Ok(None);
        }
        let later = CellList::of(later, budget)?;
        budget.hold(later.len() * PROOF_BYTES_FOR_A_CELL)?;
        for &cell in later.within(reach).cells() {
            budget.spend(1)?;
            let shift = difference(cell, anchor);
            if !later.includes(&self.now.active, shift) {
                continue;
            }
            let Some((model, makes)) = self.growth_model(&later, period, shift, budget)? else {
                continue;
            };
            if model.is_free_of_collisions(&self.catalogue.stepper(), budget)? {
                return Ok(Some(Growth { motion: model.motion, makes }));
            }
            self.failed_models += 1;
            if self.failed_models == MAX_FAILED_MODELS {
                break;
            }
        }
        Ok(None)
    }

    /// What follows, and what is made in each period, if there is an engine that comes back so.
    fn growth_model(
        &mut self,
        later: &CellList,
        period: u64,
        shift: Point,
        budget: &mut Budget,
    ) -> Result<Option<(GrowthModel, Vec<Tally>)>, Exhausted> {
        budget.spend(2 * later.len())?;
        let Some((engine, leftovers)) = self.find_engine(later, period, shift, budget)? else {
            return Ok(None);
        };
        let old: Vec<_> = leftovers.iter().map(|each| each.cells_at(period as i64)).collect();
        let moved_engine = engine.moved(shift);
        let batch_cells = later.without(&moved_engine).without(&CellList::union(&old));
        let batch = separate(&batch_cells, Topology::PLANE, self.catalogue, self.effort, budget)?;
        if batch.occurrences.is_empty() || !batch.is_stabilised {
            return Ok(None);
        }

        let plane = GridStepper::new(self.catalogue.stepper(), Topology::PLANE);
        let work = budget.work_left();
        let mut phases =
            budget.run_task(work, |budget| plane.phases(engine, period + 1, budget))?;
        if phases.pop() != Some(CellList::union([&moved_engine, &batch_cells])) {
            return Ok(None);
        }
        let orbit = Orbit { phases, displacement: shift };
        let motion = self.catalogue.motion_of(&orbit);
        let model = GrowthModel {
            engine: Body {
                trajectory: Arc::new(Trajectory::of(orbit)),
                origin: Point::ORIGIN,
                start: 0,
            },
            leftovers: leftovers.iter().map(Occurrence::body).collect(),
            batch: batch.occurrences.iter().map(Occurrence::body).collect(),
            motion,
        };
        Ok(Some((model, tally(&batch))))
    }

    /// The engine's cells, and the leftovers: whatever is not found again, moved, a period later.
    /// `None` if a leftover has been disturbed by then.
    fn find_engine(
        &mut self,
        later: &CellList,
        period: u64,
        shift: Point,
        budget: &mut Budget,
    ) -> Result<Option<(CellList, Vec<Occurrence>)>, Exhausted> {
        let mut kept: Vec<_> =
            self.now.occurrences.iter().map(|each| (each, each.cells_at(0))).collect();
        let mut leftovers = Vec::new();
        let mut unexplained = later.clone();
        loop {
            budget.spend(unexplained.len() / 2)?;
            let (found, lost): (Vec<_>, Vec<_>) =
                kept.into_iter().partition(|(_, cells)| unexplained.includes(cells, shift));
            kept = found;
            if lost.is_empty() {
                break;
            }
            // A leftover's later cells cannot also stand for something that has moved there.
            let old: Vec<_> = lost.iter().map(|(each, _)| each.cells_at(period as i64)).collect();
            let old = CellList::union(&old);
            if !unexplained.includes(&old, Point::ORIGIN) {
                return Ok(None);
            }
            unexplained = unexplained.without(&old);
            leftovers.extend(lost.into_iter().map(|(each, _)| each.clone()));
        }
        let engine = CellList::union(kept.iter().map(|(_, cells)| cells).chain([&self.now.active]));
        Ok(Some((engine, leftovers)))
    }
}
