//! The generations of something that repeats.

use super::budget::{Budget, Exhausted};
use super::cell_list::CellList;
use super::stepper::ListStepper;
use crate::model::geometry::Point;

/// One period of a still life, an oscillator or a spaceship. No phase is empty.
#[derive(Debug, PartialEq, Eq)]
pub struct Orbit {
    pub phases: Vec<CellList>,
    /// How far it moves in a period.
    pub displacement: Point,
}

impl Orbit {
    /// Runs a shape alone on the plane, to see whether it comes back within `max_period`.
    pub fn find(
        stepper: &ListStepper,
        start: &CellList,
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let mut bytes = start.bytes();
        budget.check_room(bytes)?;
        let mut phases = vec![start.clone()];
        for generation in 0..max_period {
            let last = &phases[phases.len() - 1];
            budget.spend(last.len())?;
            bytes += last.bytes();
            budget.check_room(bytes)?;
            let next = stepper.step(last, generation);
            if next.is_empty() || next == *last && next != *start && stepper.allows_period(1) {
                break;
            }
            if stepper.allows_period(generation + 1)
                && let Some(displacement) = next.shift_from(start)
            {
                return Ok(Some(Self { phases, displacement }));
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The same orbit with its shortest period, where the phases go round it several times.
    pub fn shortened(mut self, stepper: &ListStepper) -> Self {
        for period in 1..self.phases.len() {
            if self.phases.len().is_multiple_of(period)
                && stepper.allows_period(period as u64)
                && let Some(displacement) = self.phases[period].shift_from(&self.phases[0])
            {
                self.phases.truncate(period);
                self.displacement = displacement;
                break;
            }
        }
        self
    }

    /// The cells of all the phases together.
    pub fn size(&self) -> usize {
        self.phases.iter().map(CellList::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.phases.iter().map(CellList::bytes).sum()
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn moves(&self) -> bool {
        self.displacement != Point::ORIGIN
    }

    /// The phase so many generations from the first, or before it, and how far it has moved.
    pub fn phase_at(&self, time: i64) -> (&CellList, Point) {
        let period = self.phases.len() as i64;
        let periods = time.div_euclid(period);
        let shift = Point::new(self.displacement.x * periods, self.displacement.y * periods);
        (&self.phases[time.rem_euclid(period) as usize], shift)
    }

    pub fn shape_at(&self, time: i64) -> CellList {
        let (phase, shift) = self.phase_at(time);
        phase.moved(shift)
    }
}
