//! Works out the details of what a search has proven: when it begins, its cycle and its objects.
//!
//! This takes some multiple of the search's work, which is not bounded again. Each detail is filled
//! in as it is found, so that those before it remain if the memory runs out.

use std::sync::Arc;

use super::search::Proof;
use super::stabilisation::Stabilisation;
use super::{Ash, Outcome, SearchLimit};
use crate::analysis::budget::{Budget, Exhausted, UNLIMITED};
use crate::analysis::cell_list::CellList;
use crate::analysis::census::grid::GridStepper;
use crate::analysis::census::{
    Catalogue, Effort, MAX_CENSUS_CELLS, ObjectKind, Tally, separate_pattern, tally,
};
use crate::analysis::cycle::Cycle;
use crate::analysis::orbit::Orbit;
use crate::analysis::repeat::{Behaviour, Repeat, first_of_cycle};
use crate::analysis::stepper::ListStepper;
use crate::engine::EngineOptions;
use crate::pattern::Pattern;

/// The most cells, over all its phases, in a cycle that is listed to be split and named.
const MAX_CYCLE_CELLS: u128 = 4_000_000;
/// A cycle that a census has proven is measured up to this period, however short the search.
const ALWAYS_MEASURED_PERIOD: u64 = 1000;
const CYCLE_CENSUS_WORK: u64 = 4_000_000;
/// Up to this period, a census is quicker than splitting the whole pattern.
const SHORT_PERIOD: u64 = 4;

/// Fills in an outcome.
pub struct DetailFinder<'a> {
    pub outcome: &'a mut Outcome,
    pub pattern: &'a Pattern,
    pub options: EngineOptions,
    pub limit: SearchLimit,
    pub catalogue: &'a mut Catalogue,
}

impl DetailFinder<'_> {
    pub fn work_out(&mut self, proof: Proof, budget: &mut Budget) -> Result<(), Exhausted> {
        let (first, motion) = match proof {
            Proof::Stabilises(found) => return self.of_ash(found, budget),
            Proof::Grows(growth) => {
                self.outcome.growth = Some(growth);
                return Ok(());
            }
            Proof::Repeats(Repeat::Empty(at)) => {
                self.outcome.behaviour = Behaviour::Dies { at };
                if ListStepper::of(&self.pattern.rule).is_some() {
                    self.outcome.ash = Some(Ash { stabilises_at: at, kinds: Vec::new() });
                }
                return Ok(());
            }
            Proof::Repeats(Repeat::FromStart(motion)) => (self.pattern.clone(), motion),
            Proof::Repeats(Repeat::Later(motion)) => {
                (first_of_cycle(self.pattern, self.options, motion.period, budget)?, motion)
            }
        };
        let cycle = Cycle::measure(&first, motion, self.options, budget)?;
        self.outcome.behaviour = Behaviour::Repeats(cycle);
        let kinds =
            budget.run_task(UNLIMITED, |budget| self.kinds_in_cycle(&first, cycle, budget))?;
        if let Some(kinds) = kinds {
            self.outcome.ash = Some(Ash { stabilises_at: cycle.settles_at, kinds });
            self.outcome.whole = self.whole_kind(&first, cycle, budget)?;
        }
        Ok(())
    }

    fn of_ash(&mut self, found: Stabilisation, budget: &mut Budget) -> Result<(), Exhausted> {
        let kinds = tally(found.separation());
        let joint_motion = found.separation().joint_motion();
        let first =
            budget.run_task(UNLIMITED, |budget| found.first_generation(self.options, budget))?;
        if kinds.is_empty() {
            self.outcome.behaviour = Behaviour::Dies { at: first.generation };
        }
        self.outcome.ash = Some(Ash { stabilises_at: first.generation, kinds });

        // Many different periods can make a joint one that is too long to run.
        let max_period = self.limit.generations.max(ALWAYS_MEASURED_PERIOD);
        let Some(motion) = joint_motion.filter(|motion| motion.period <= max_period) else {
            return Ok(());
        };
        let measure = |budget: &mut Budget| Cycle::measure(&first, motion, self.options, budget);
        let cycle = budget.run_task(self.limit.work, measure)?;
        self.outcome.behaviour = Behaviour::Repeats(cycle);
        self.outcome.whole = self.whole_kind(&first, cycle, budget)?;
        Ok(())
    }

    /// The objects of a pattern that is known to repeat, unless it is too large to tell or its
    /// rule has no census.
    fn kinds_in_cycle(
        &mut self,
        first: &Pattern,
        cycle: Cycle,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Tally>>, Exhausted> {
        let Some(catalogue) = self.catalogue.open(&first.rule, first.generation) else {
            return Ok(None);
        };
        if first.cells.population() > MAX_CENSUS_CELLS {
            return Ok(None);
        }
        // On the plane, splitting the whole is exact. Elsewhere it would not tell ships apart.
        let is_plane = first.topology.is_plane();
        if !is_plane || !is_listable(cycle) || cycle.motion.period <= SHORT_PERIOD {
            let effort = Effort { max_period: cycle.motion.period, work: CYCLE_CENSUS_WORK };
            let separation = separate_pattern(first, catalogue, effort, budget)?;
            if separation.is_stabilised || !is_plane && separation.active.is_empty() {
                return Ok(Some(tally(&separation)));
            }
        }
        if !is_listable(cycle) {
            return Ok(None);
        }
        catalogue.fit_into(budget)?;
        let grid = GridStepper::new(catalogue.stepper(), first.topology);
        let orbit = orbit_of(first, cycle, grid, budget)?;
        let whole = catalogue.describe(orbit, grid.walls(), budget)?;
        Ok(Some(Tally::of(whole.members.iter().map(|member| &member.kind))))
    }

    /// For an outcome that has its ash already.
    fn whole_kind(
        &mut self,
        first: &Pattern,
        cycle: Cycle,
        budget: &mut Budget,
    ) -> Result<Option<Arc<ObjectKind>>, Exhausted> {
        let catalogue = self.catalogue.open(&first.rule, first.generation);
        let (Some(ash), Some(catalogue)) = (&self.outcome.ash, catalogue) else { return Ok(None) };
        if let Some(kind) = ash.only_kind() {
            return Ok(Some(Arc::clone(kind)));
        }
        // Ships that go round a grid make a cycle that no code describes.
        let has_ships = ash.kinds.iter().any(|tally| tally.kind.motion.moves());
        if has_ships && !first.topology.is_plane() || !is_listable(cycle) {
            return Ok(None);
        }
        catalogue.fit_into(budget)?;
        let grid = GridStepper::new(catalogue.stepper(), first.topology);
        let orbit = orbit_of(first, cycle, grid, budget)?;
        catalogue.kind_of(&orbit, budget).map(Some)
    }
}

fn is_listable(cycle: Cycle) -> bool {
    cycle.greatest_population.saturating_mul(cycle.motion.period.into()) <= MAX_CYCLE_CELLS
}

fn orbit_of(
    first: &Pattern,
    cycle: Cycle,
    grid: GridStepper,
    budget: &mut Budget,
) -> Result<Orbit, Exhausted> {
    let cells = CellList::of(&first.cells, budget)?;
    let phases = grid.phases(cells, cycle.motion.period, budget)?;
    Ok(Orbit { phases, displacement: cycle.motion.displacement })
}
