//! Measures a pattern that is known to repeat.

use super::budget::{Budget, Exhausted};
use super::cost::Stepping;
use super::metered_world::MeteredWorld;
use super::motion::Motion;
use super::symmetry::{can_be_turned, is_turned_copy};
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
    /// Of an oscillator.
    pub anatomy: Option<Anatomy>,
    /// The *mod* of an oscillator or a ship: the fewest generations after which it is itself
    /// again, turned or mirrored or not. `None` also where it is too large to turn.
    pub modulus: Option<u64>,
}

/// The two parts of an oscillator, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anatomy {
    /// Those that change.
    pub rotor: u128,
    /// Those that are always alive, and in the same state.
    pub stator: u128,
}

impl Anatomy {
    /// The rotor's share of the whole.
    pub fn volatility(self) -> f64 {
        self.rotor as f64 / (self.rotor + self.stator) as f64
    }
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
            anatomy: None,
            modulus: None,
        };
        if motion.is_still_life() {
            return Ok(cycle);
        }
        cycle.modulus = can_be_turned(&first_cells).then_some(motion.period);
        let mut rotor = Cells::empty();
        let mut changed_cells = 0.0;
        for_each_phase(first, motion.period, options, budget, |phase, budget| {
            cycle.least_population = cycle.least_population.min(phase.cells.population());
            cycle.greatest_population = cycle.greatest_population.max(phase.cells.population());
            if motion.is_oscillator() {
                let changes = phase.before.changes(&phase.cells);
                changed_cells += changes.population() as f64;
                rotor = rotor.overlaid(&changes);
            } else {
                changed_cells += phase.before.differences(&phase.cells) as f64;
            }
            // What has turned in so many generations goes on turning, until the period is complete.
            let may_have_turned = motion.period.is_multiple_of(phase.age)
                && (phase.age % 2 == 0 || !first.rule.alternates());
            if may_have_turned && cycle.modulus.is_some_and(|modulus| phase.age < modulus) {
                match is_turned_copy(&phase.cells, first, budget) {
                    Ok(true) => cycle.modulus = Some(phase.age),
                    Ok(false) => {}
                    Err(Exhausted::Memory) => cycle.modulus = None,
                    Err(exhausted) => return Err(exhausted),
                }
            }
            Ok(())
        })?;
        cycle.heat = changed_cells / motion.period as f64;
        if motion.is_oscillator() {
            let stator = first_cells.erased(&rotor);
            cycle.anatomy =
                Some(Anatomy { rotor: rotor.population(), stator: stator.population() });
        }
        Ok(cycle)
    }
}

/// One generation of a cycle.
pub struct Phase {
    /// From 1 to the period.
    pub age: u64,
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
    for age in 1..=period {
        world.advance(1, budget)?;
        // Finding the changes and visiting them each cost about a snapshot.
        budget.spend(world.costs().of_snapshot().saturating_mul(2))?;
        let cells = first.rule.live_cells(&world.snapshot(budget)?.cells);
        let phase = Phase { age, cells, before };
        visit(&phase, budget)?;
        before = phase.cells;
    }
    Ok(())
}
