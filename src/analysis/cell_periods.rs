//! The period of each cell of an oscillator, which may be any divisor of the whole one's.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::budget::{Budget, Exhausted};
use super::cycle::for_each_phase;
use super::live::live_pattern;
use super::outcome::{Outcome, SearchLimit};
use crate::engine::EngineOptions;
use crate::memory_plan::MemoryPlan;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::pattern::Pattern;
use crate::stop::Stop;

/// A cell's entry while the table is doubling, its list, and its place in the result.
const ROTOR_CELL_BYTES: usize = 200;
/// A change, with its list's room to spare.
const CHANGE_BYTES: usize = 2 * size_of::<CellChange>();

/// The cells of an oscillator that have one period.
#[derive(Clone, Debug)]
pub struct PeriodCells {
    /// 1 for the stator.
    pub period: u64,
    pub cells: Cells,
}

/// A generation in which a cell's state changes.
#[derive(Clone, Copy)]
struct CellChange {
    age: u64,
    flipped_bits: u8,
}

/// Every cell that is ever alive, by its own period, the shortest first. `outcome` is that of the
/// pattern. `None` unless it is an oscillator now, and one that the work of a default search and
/// the memory of the options are enough for.
pub fn cell_periods(
    pattern: &Pattern,
    outcome: &Outcome,
    options: EngineOptions,
    stop: Stop,
) -> Option<Vec<PeriodCells>> {
    let cycle = outcome.behaviour.cycle()?;
    if !cycle.motion.is_oscillator() || cycle.settles_at != pattern.generation {
        return None;
    }
    let memory = MemoryPlan::of(options.memory).look_ahead;
    let mut budget = Budget::new(SearchLimit::DEFAULT.work, memory.cell_lists, stop);
    let rotor = usize::try_from(cycle.anatomy?.rotor).ok()?;
    budget.hold(rotor.saturating_mul(ROTOR_CELL_BYTES)).ok()?;
    let options = EngineOptions { memory: memory.each_world, ..options };
    sort_by_period(&live_pattern(pattern), cycle.motion.period, options, &mut budget).ok()
}

fn sort_by_period(
    first: &Pattern,
    period: u64,
    options: EngineOptions,
    budget: &mut Budget,
) -> Result<Vec<PeriodCells>, Exhausted> {
    let mut histories: HashMap<Point, Vec<CellChange>> = HashMap::new();
    for_each_phase(first, period, options, budget, |phase, budget| {
        let changes = phase.before.changes(&phase.cells);
        let count = changes.population() as usize;
        budget.spend(count)?;
        budget.hold(count * CHANGE_BYTES)?;
        changes.for_each_cell(|cell, flipped_bits| {
            histories.entry(cell).or_default().push(CellChange { age: phase.age, flipped_bits });
        });
        Ok(())
    })?;
    let mut rotor_cells: BTreeMap<u64, Vec<Point>> = BTreeMap::new();
    for (cell, changes) in histories {
        budget.poll(changes.len())?;
        rotor_cells.entry(own_period(&changes, period)).or_default().push(cell);
    }
    let mut stator = first.rule.live_cells(&first.cells);
    let mut sorted = Vec::new();
    for (period, points) in rotor_cells {
        budget.poll(points.len())?;
        let cells = Cells::from_points(points);
        stator = stator.erased(&cells);
        sorted.push(PeriodCells { period, cells });
    }
    if !stator.is_empty() {
        sorted.insert(0, PeriodCells { period: 1, cells: stator });
    }
    Ok(sorted)
}

/// The least period of a cell that goes through these changes in each `whole_period`.
fn own_period(changes: &[CellChange], whole_period: u64) -> u64 {
    let mut net_change = 0;
    for count in 1..changes.len() {
        net_change ^= changes[count - 1].flipped_bits;
        let period = changes[count].age - changes[0].age;
        let is_echo = |(early, late): (&CellChange, &CellChange)| {
            late.age == early.age + period && late.flipped_bits == early.flipped_bits
        };
        let fills_the_whole = changes.len() as u64 * period == count as u64 * whole_period
            && whole_period.is_multiple_of(period);
        if net_change == 0 && fills_the_whole && changes.iter().zip(&changes[count..]).all(is_echo)
        {
            return period;
        }
    }
    whole_period
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::analysis::fixtures::{after, bundled, cells_at, options, soup};
    use crate::analysis::{Catalogue, outcome};
    use crate::testing::pattern;

    fn outcome_of(pattern: &Pattern) -> Outcome {
        let limit = SearchLimit::of_generations(2000);
        outcome(pattern, options(), limit, &mut Catalogue::default(), Stop::NEVER).unwrap()
    }

    fn states_of(cells: &Cells) -> BTreeMap<Point, u8> {
        let mut states = BTreeMap::new();
        cells.for_each_cell(|cell, state| {
            states.insert(cell, state);
        });
        states
    }

    /// Tries every period on every cell.
    fn naive_periods(oscillator: &Pattern, period: u64) -> BTreeMap<Point, u64> {
        let phase = |age: u64| states_of(&after(oscillator, age).cells);
        let phases: Vec<_> = (0..period).map(phase).collect();
        let ever_alive: BTreeSet<Point> = phases.iter().flat_map(BTreeMap::keys).copied().collect();
        let mut periods = BTreeMap::new();
        for cell in ever_alive {
            let state = |age: u64| phases[(age % period) as usize].get(&cell);
            let repeats = |own: &u64| (0..period).all(|age| state(age) == state(age + own));
            periods.insert(cell, (1..=period).find(repeats).unwrap());
        }
        periods
    }

    #[test]
    fn each_cell_has_the_period_that_trying_them_all_finds() {
        let mut oscillators =
            ["mold", "unix", "galaxy", "queen-bee-shuttle", "hex-p30"].map(bundled).to_vec();
        let apart =
            bundled("pulsar").cells.overlaid(&bundled("pentadecathlon").cells.translated(40, 0));
        oscillators.push(pattern("Life", apart));
        oscillators.push(pattern("Life:T9,6", cells_at("bo$2bo$3o!", -1, -1)));
        oscillators.extend((0..12).map(|seed| after(&soup("345/2/4:P14,14", 14, seed), 1000)));
        let mut checked = 0;
        for oscillator in &oscillators {
            let outcome = outcome_of(oscillator);
            let Some(sorted) = cell_periods(oscillator, &outcome, options(), Stop::NEVER) else {
                continue;
            };
            let mut found = BTreeMap::new();
            for PeriodCells { period, cells } in &sorted {
                found.extend(states_of(cells).into_keys().map(|cell| (cell, *period)));
            }
            let cycle = outcome.behaviour.cycle().unwrap();
            assert_eq!(found, naive_periods(oscillator, cycle.motion.period));
            let stator = found.values().filter(|&&period| period == 1).count() as u128;
            let anatomy = cycle.anatomy.unwrap();
            assert_eq!([anatomy.rotor, anatomy.stator], [found.len() as u128 - stator, stator]);
            checked += 1;
        }
        assert!(checked >= 9, "{checked}");
    }

    #[test]
    fn only_an_oscillator_that_fits_has_cell_periods() {
        let has_periods = |name: &str, memory| {
            let pattern = bundled(name);
            let options = EngineOptions { memory, ..options() };
            cell_periods(&pattern, &outcome_of(&pattern), options, Stop::NEVER).is_some()
        };
        for name in ["block", "glider", "thunderbird", "gosper-gun"] {
            assert!(!has_periods(name, 1 << 30), "{name}");
        }
        assert!(has_periods("gabriels-p138", 1 << 22));
        assert!(!has_periods("gabriels-p138", 1 << 16));
    }
}
