//! Notices when the cells have come back, so that whole cycles can be skipped. On the plane they
//! may have moved. This serves where HashLife cannot run: it makes a million generations of a
//! settled board, or of Golly's `Jitterbug`, as quick as a few thousand.
//!
//! This is Brent's method on every 240th generation, which most short periods divide: one
//! generation is kept and compared with later ones, and each is kept twice as long as the last.

use super::interface::Engine;
use crate::model::cells::Cells;
use crate::model::geometry::Point;

/// Even, so that skipping keeps the phase of a rule whose tables alternate.
const BETWEEN_LOOKS: u64 = 240;
/// Shorter runs are not worth a snapshot.
const FIRST_LIFETIME: u64 = 8 * BETWEEN_LOOKS;

/// Watches one run of one engine. Generations are the engine's own.
pub struct CycleFinder {
    next_look: u64,
    /// What later generations are compared with.
    earlier: Option<Sample>,
    /// The generation of `earlier`, or of the start.
    since: u64,
    /// How many generations `earlier` is kept for.
    lifetime: u64,
    may_move: bool,
    cycle: Option<Cycle>,
}

/// A multiple of the period, and how far the cells move in it.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub generations: u64,
    pub shift: Point,
}

struct Sample {
    population: u128,
    cells: Cells,
}

impl CycleFinder {
    pub fn new(generation: u64, may_move: bool) -> Self {
        Self {
            next_look: generation + FIRST_LIFETIME,
            earlier: None,
            since: generation,
            lifetime: FIRST_LIFETIME,
            may_move,
            cycle: None,
        }
    }

    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    pub fn until_next_look(&self, generation: u64) -> u64 {
        self.next_look - generation
    }

    /// Does nothing unless the engine has reached the next look.
    pub fn look(&mut self, engine: &mut dyn Engine) {
        let generation = engine.generation();
        if generation < self.next_look {
            return;
        }
        self.next_look += BETWEEN_LOOKS;
        let population = engine.population();
        if let Some(earlier) = &self.earlier
            && earlier.population == population
            && let Some(shift) = self.shift_between(&earlier.cells, &engine.snapshot())
        {
            self.cycle = Some(Cycle { generations: generation - self.since, shift });
            self.earlier = None;
            self.next_look = u64::MAX;
        } else if generation - self.since >= self.lifetime {
            // The old sample goes first, so that the two are never held together.
            self.earlier = None;
            self.earlier = Some(Sample { population, cells: engine.snapshot() });
            self.since = generation;
            self.lifetime *= 2;
        }
    }

    /// `None` unless the later cells are the earlier ones again.
    fn shift_between(&self, earlier: &Cells, later: &Cells) -> Option<Point> {
        let mut shift = Point::ORIGIN;
        if self.may_move
            && let (Some(from), Some(to)) = (earlier.bounds(), later.bounds())
            && from.size() == to.size()
        {
            shift = Point::new(to.left - from.left, to.top - from.top);
        }
        (earlier.translated(shift.x, shift.y) == *later).then_some(shift)
    }
}
