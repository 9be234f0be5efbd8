//! Measures a pattern that is known to repeat.

use super::budget::{Budget, Exhausted};
use super::cost::Stepping;
use super::metered_world::MeteredWorld;
use super::motion::Motion;
use crate::engine::EngineOptions;
use crate::model::cells::Cells;
use crate::pattern::Pattern;

/// The generations that a pattern goes round for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// The first generation of the cycle.
    pub settles_at: u64,
    pub motion: Motion,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    pub least_population: u128,
    pub greatest_population: u128,
}

impl Cycle {
    /// Runs once round the cycle, from its first generation.
    pub fn measure(
        first: &Pattern,
        motion: Motion,
        options: EngineOptions,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let first_cells = first.rule.live_cells(&first.cells);
        let mut cycle = Self {
            settles_at: first.generation,
            motion,
            heat: 0.0,
            least_population: first_cells.population(),
            greatest_population: first_cells.population(),
        };
        if motion.is_still_life() {
            return Ok(cycle);
        }
        let mut changed_cells = 0.0;
        for_each_phase(first, motion.period, options, budget, |phase, _| {
            cycle.least_population = cycle.least_population.min(phase.cells.population());
            cycle.greatest_population = cycle.greatest_population.max(phase.cells.population());
            changed_cells += phase.before.differences(&phase.cells) as f64;
            Ok(())
        })?;
        cycle.heat = changed_cells / motion.period as f64;
        Ok(cycle)
    }
}

/// One generation of a cycle.
pub struct Phase {
    /// The live cells.
    pub cells: Cells,
    /// Those of the generation before.
    pub before: Cells,
}

/// Visits each generation after the first, up to the one in which the first is back.
pub fn for_each_phase(
    first: &Pattern,
    period: u64,
    options: EngineOptions,
    budget: &mut Budget,
    mut visit: impl FnMut(&Phase, &mut Budget) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    let mut world = MeteredWorld::new(first, options, Stepping::EachGeneration)?;
    let mut before = first.rule.live_cells(&first.cells);
    for _ in 1..=period {
        world.advance(1, budget)?;
        // Finding the changes and visiting them each cost about a snapshot.
        budget.spend(world.costs().of_snapshot().saturating_mul(2))?;
        let cells = first.rule.live_cells(&world.snapshot(budget)?.cells);
        let phase = Phase { cells, before };
        visit(&phase, budget)?;
        before = phase.cells;
    }
    Ok(())
}
