//! A world that pays a budget for all that it does.

use super::budget::{Budget, Exhausted};
use super::cost::{Costs, Stepping};
use super::tree_size::TreeSize;
use crate::engine::{EngineKind, EngineOptions, StartError, World};
use crate::model::geometry::Rect;
use crate::pattern::Pattern;

/// A pattern with more cells may be repetitive enough for HashLife to step it faster.
const MAX_TILED_CELLS: u128 = 1_000_000;
/// What repeats in so many generations costs `tiles` next to nothing.
const SLEEPING_PERIOD: u64 = 8;
/// The costs are measured again when the run or its population has grown by one part in so many,
const GROWTH_BETWEEN_MEASUREMENTS: u64 = 4;
/// but not before the work of so many snapshots has been done, or so many cells gained.
const SNAPSHOTS_BETWEEN_MEASUREMENTS: usize = 32;
const CELLS_BETWEEN_MEASUREMENTS: u128 = 1000;

/// A [`World`], with an estimate of its [`Costs`] that it keeps up to date.
pub struct MeteredWorld {
    world: World,
    memory: usize,
    start: u64,
    /// Where an advance fails, the world itself may have got further, by chance of its engine.
    age: u64,
    costs: Costs,
    /// Of the present generation, once it has been asked for.
    snapshot: Option<Pattern>,
    /// A snapshot that waits to be compared with a later one, to see how much changes.
    earlier: Option<Pattern>,
    next_measurement: NextMeasurement,
}

/// When the costs are next measured.
struct NextMeasurement {
    age: u64,
    /// What is still to be spent on generations.
    work: usize,
    population: u128,
}

impl MeteredWorld {
    /// Takes the memory and the instruction set from the options, and chooses its own engine.
    pub fn new(
        pattern: &Pattern,
        options: EngineOptions,
        stepping: Stepping,
    ) -> Result<Self, StartError> {
        let start = |kind| World::new(pattern, EngineOptions { kind, ..options });
        // A generation at a time, `auto` would waste time on HashLife.
        let prefers_tiles = stepping == Stepping::EachGeneration
            && pattern.topology.is_plane()
            && pattern.cells.population() <= MAX_TILED_CELLS;
        let tiled = if prefers_tiles { start(EngineKind::Tiles).ok() } else { None };
        let is_on_auto = tiled.is_none();
        let world = match tiled {
            Some(world) => world,
            None => start(EngineKind::Auto)?,
        };
        let costs = Costs::of(pattern, stepping, is_on_auto);
        Ok(Self {
            world,
            memory: options.memory,
            start: pattern.generation,
            age: 0,
            next_measurement: NextMeasurement::after(0, pattern.cells.population(), &costs),
            costs,
            snapshot: Some(pattern.clone()),
            earlier: Some(pattern.clone()),
        })
    }

    /// The generations since the start.
    pub fn age(&self) -> u64 {
        self.age
    }

    pub fn generation(&self) -> u64 {
        self.start + self.age
    }

    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    pub fn population(&mut self) -> u128 {
        self.world.population()
    }

    pub fn bounds(&self, budget: &mut Budget) -> Result<Option<Rect>, Exhausted> {
        budget.count(self.costs.of_bounds())?;
        Ok(self.world.bounds())
    }

    pub fn snapshot(&mut self, budget: &mut Budget) -> Result<Pattern, Exhausted> {
        if self.snapshot.is_none() {
            budget.count(self.costs.of_snapshot())?;
        }
        Ok(self.snapshot.get_or_insert_with(|| self.world.pattern()).clone())
    }

    /// After a failure, only [`Self::age`] is of any use.
    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        if generations == 0 {
            return Ok(());
        }
        self.update_costs(budget)?;
        // After a longer leap, a pulsar might seem not to have changed. Only HashLife gains by that.
        if self.earlier.is_some() && generations > SLEEPING_PERIOD && !self.costs.may_use_hashlife()
        {
            self.run(SLEEPING_PERIOD, budget)?;
            return self.advance(generations - SLEEPING_PERIOD, budget);
        }
        self.run(generations, budget)
    }

    fn run(&mut self, generations: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        if !self.costs.fits_in(self.memory) {
            return Err(Exhausted::Memory);
        }
        let work = self.costs.of_generations(generations);
        budget.spend(work)?;
        self.next_measurement.work = self.next_measurement.work.saturating_sub(work);
        self.snapshot = None;
        let target = self.generation().saturating_add(generations);
        self.world.advance_to(target, budget.stop())?;
        if self.world.generation() < target {
            return Err(Exhausted::Stopped);
        }
        self.age += generations;
        Ok(())
    }

    fn update_costs(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        // Two generations apart, a blinker has not changed, and it costs the engines nothing.
        let generation = self.generation();
        if let Some(earlier) = self.earlier.take_if(|earlier| generation - earlier.generation >= 2)
        {
            let now = self.snapshot(budget)?;
            budget.count(self.costs.of_snapshot())?;
            self.costs.set_changing(TreeSize::of(&earlier.cells.changes(&now.cells)));
        }
        let population = self.population();
        let next = &self.next_measurement;
        if self.age >= next.age && next.work == 0 || population >= next.population {
            let now = self.snapshot(budget)?;
            self.costs.set_cells(&now.cells);
            self.next_measurement = NextMeasurement::after(self.age, population, &self.costs);
            self.earlier.get_or_insert(now);
        }
        Ok(())
    }
}

impl NextMeasurement {
    fn after(age: u64, population: u128, costs: &Costs) -> Self {
        let growth = population / u128::from(GROWTH_BETWEEN_MEASUREMENTS);
        Self {
            age: age + age / GROWTH_BETWEEN_MEASUREMENTS,
            work: costs.of_snapshot().saturating_mul(SNAPSHOTS_BETWEEN_MEASUREMENTS),
            population: population + growth.max(CELLS_BETWEEN_MEASUREMENTS),
        }
    }
}
