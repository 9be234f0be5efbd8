//! Things that repeat and move, and when two of them are close.
//!
//! Each stays within a box that glides at its velocity. Two boxes are close for one stretch of
//! time, which can be worked out however far off it is.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, REACH, difference, moved_rect};
use crate::analysis::orbit::Orbit;
use crate::model::geometry::{Point, Rect};
use crate::model::limits;

/// Allows for rounding, in cells, and in parts of a distance.
const SLACK: f64 = 0.001;
const RELATIVE_SLACK: f64 = 1e-14;
const LAST_TIME: f64 = limits::GENERATION as f64;
/// An orbit that is wider or taller than this is mapped in squares of 8×8 cells.
const SMALL_BOX_SIDE: u64 = 64;
const SQUARE_SHIFT: u32 = 3;
/// The work of looking up the cells within a small rectangle.
pub const SEARCH_WORK: usize = 8;

/// An orbit, with a box that glides at its velocity and always holds it.
pub struct Trajectory {
    pub orbit: Orbit,
    /// Along x and along y, in cells a generation.
    pub velocity: [f64; 2],
    /// The box at time 0.
    low: [f64; 2],
    high: [f64; 2],
    /// The bounds of all the phases.
    pub swept_bounds: Rect,
    /// The squares that hold a cell in any phase, for a large orbit.
    squares: OnceLock<CellList>,
}

impl Trajectory {
    pub fn of(orbit: Orbit) -> Self {
        let velocity = axes(orbit.displacement).map(|cells| cells / orbit.period() as f64);
        let mut low = [f64::INFINITY; 2];
        let mut high = [f64::NEG_INFINITY; 2];
        for (time, bounds) in orbit.phases.iter().filter_map(CellList::bounds).enumerate() {
            let first = axes(bounds.corner());
            let last = axes(Point::new(bounds.right, bounds.bottom));
            for axis in 0..2 {
                let travelled = velocity[axis] * time as f64;
                low[axis] = low[axis].min(first[axis] - travelled);
                high[axis] = high[axis].max(last[axis] - travelled);
            }
        }
        let all_bounds = orbit.phases.iter().filter_map(CellList::bounds);
        let swept_bounds = all_bounds.reduce(Rect::union).expect("no phase is empty");
        Self { orbit, velocity, low, high, swept_bounds, squares: OnceLock::new() }
    }

    fn may_have_cells_in(&self, rect: Rect) -> bool {
        let square_of = |cell: Point| Point::new(cell.x >> SQUARE_SHIFT, cell.y >> SQUARE_SHIFT);
        let squares = self.squares.get_or_init(|| {
            let mut distinct = HashSet::new();
            for &cell in self.orbit.phases.iter().flat_map(CellList::cells) {
                distinct.insert(square_of(cell));
            }
            distinct.into_iter().collect()
        });
        let first = Rect::at(square_of(rect.corner()));
        let last = Rect::at(square_of(Point::new(rect.right, rect.bottom)));
        !squares.within(first.union(last)).is_empty()
    }
}

pub fn axes(point: Point) -> [f64; 2] {
    [point.x as f64, point.y as f64]
}

/// Something that follows a trajectory from the time `start`, when its first phase is at `origin`.
#[derive(Clone)]
pub struct Body {
    pub trajectory: Arc<Trajectory>,
    pub origin: Point,
    pub start: i64,
}

impl Body {
    /// The same body as seen from an earlier time, which becomes its start.
    pub fn rewound(&self, generations: u64) -> Self {
        let orbit = &self.trajectory.orbit;
        let periods = generations.div_ceil(orbit.period()) as i64;
        let Point { x, y } = orbit.displacement;
        Self {
            trajectory: Arc::clone(&self.trajectory),
            origin: self.origin.offset(-x * periods, -y * periods),
            start: self.start + generations as i64 - periods * orbit.period() as i64,
        }
    }

    /// How far this body can move along an axis, from where it would be at time 0, and be close
    /// to where `other` would be then.
    pub fn close_shifts(&self, other: &Self, axis: usize) -> RangeInclusive<f64> {
        let ours = &self.trajectory;
        let theirs = &other.trajectory;
        let apart = axes(difference(other.origin, self.origin))[axis]
            - theirs.velocity[axis] * other.start as f64
            + ours.velocity[axis] * self.start as f64;
        let reach = REACH as f64 + SLACK + apart.abs() * RELATIVE_SLACK;
        let least = apart + theirs.low[axis] - ours.high[axis] - reach;
        let most = apart + theirs.high[axis] - ours.low[axis] + reach;
        least..=most
    }

    /// The stretches of time, from 0, in which this body may be close to another.
    pub fn encounters_with(
        &self,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Vec<RangeInclusive<i64>>, Exhausted> {
        let Some(times) = self.close_times(other) else { return Ok(Vec::new()) };
        let size = other.trajectory.swept_bounds.size();
        let has_small_box = size.width.max(size.height) <= SMALL_BOX_SIDE;
        if has_small_box || self.trajectory.velocity == other.trajectory.velocity {
            return Ok(vec![times]);
        }
        // The box of a large body is mostly empty, so each of its periods is looked at by itself.
        let mut stretches = Vec::new();
        let period = other.trajectory.orbit.period() as i64;
        let mut first = *times.start();
        while first <= *times.end() {
            budget.spend(SEARCH_WORK)?;
            let last = (*times.end()).min(first + period - 1 - (first - other.start) % period);
            let passed = self.swept_bounds_at(first).union(self.swept_bounds_at(last));
            let (_, origin) = other.phase_at(first);
            let relative = moved_rect(passed.grown(REACH), difference(Point::ORIGIN, origin));
            if other.trajectory.may_have_cells_in(relative) {
                stretches.push(first..=last);
            }
            first = last + 1;
        }
        Ok(stretches)
    }

    /// The times from 0 at which both bodies exist and their boxes are close.
    fn close_times(&self, other: &Self) -> Option<RangeInclusive<i64>> {
        let mut first = self.start.max(other.start).max(0) as f64;
        let mut last = LAST_TIME;
        for axis in 0..2 {
            let shifts = self.close_shifts(other, axis);
            let closing = self.trajectory.velocity[axis] - other.trajectory.velocity[axis];
            if closing == 0.0 {
                if !shifts.contains(&0.0) {
                    return None;
                }
                continue;
            }
            let times = [shifts.start() / closing, shifts.end() / closing];
            first = first.max(times[0].min(times[1]));
            last = last.min(times[0].max(times[1]));
            if first > last {
                return None;
            }
        }
        Some(first as i64..=last as i64)
    }

    /// The bounds of all the phases of the period that a time lies in.
    pub fn swept_bounds_at(&self, time: i64) -> Rect {
        let (_, origin) = self.phase_at(time);
        moved_rect(self.trajectory.swept_bounds, origin)
    }

    pub fn bounds_at(&self, time: i64) -> Rect {
        let (phase, shift) = self.phase_at(time);
        moved_rect(phase.bounds().expect("no phase is empty"), shift)
    }

    pub fn cells_within(&self, rect: Rect, time: i64) -> CellList {
        let (phase, shift) = self.phase_at(time);
        phase.within(moved_rect(rect, difference(Point::ORIGIN, shift))).moved(shift)
    }

    fn phase_at(&self, time: i64) -> (&CellList, Point) {
        let (phase, shift) = self.trajectory.orbit.phase_at(time - self.start);
        (phase, self.origin.offset(shift.x, shift.y))
    }
}
