//! Whether a pattern repeats as a whole, in any rule: runs it until the same cells come back.

use super::budget::{Budget, Exhausted};
use super::cell_list::difference;
use super::cost::Stepping;
use super::cycle::Cycle;
use super::metered_world::MeteredWorld;
use super::motion::Motion;
use super::tree_size::TreeSize;
use crate::engine::{EngineOptions, StartError};
use crate::model::geometry::Point;
use crate::pattern::Pattern;

/// The work of moving a leaf, which falls across four, and comparing it.
const MOVING_WORK: usize = 20;

/// What becomes of a pattern as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    Dies {
        at: u64,
    },
    Repeats(Cycle),
    /// No repeat was seen in so many generations.
    Unsettled {
        searched: u64,
    },
}

impl Behaviour {
    pub fn cycle(self) -> Option<Cycle> {
        match self {
            Self::Repeats(cycle) => Some(cycle),
            Self::Dies { .. } | Self::Unsettled { .. } => None,
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Dies { .. } => "dies",
            Self::Repeats(cycle) => cycle.motion.kind(),
            Self::Unsettled { .. } => "unsettled",
        }
    }
}

/// How the world has moved since `earlier`, if its live cells are that pattern's again.
///
/// Only moves along an infinite axis count: on a finite grid, a ship is an oscillator whose
/// period is its journey.
pub fn recurrence(
    earlier: &Pattern,
    world: &mut MeteredWorld,
    budget: &mut Budget,
) -> Result<Option<Motion>, Exhausted> {
    let rule = &earlier.rule;
    let period = world.generation() - earlier.generation;
    if rule.alternates() && period % 2 == 1 {
        return Ok(None);
    }
    if rule.has_marks() {
        budget.count(world.costs().of_snapshot())?;
    }
    let mut earlier_cells = rule.live_cells(&earlier.cells);
    if world.population() != earlier_cells.population() {
        return Ok(None);
    }
    let (Some(then), Some(now)) = (earlier_cells.bounds(), world.bounds(budget)?) else {
        return Ok(None);
    };
    let displacement = difference(now.corner(), then.corner());
    if then.size() != now.size() {
        return Ok(None);
    }
    if displacement != Point::ORIGIN {
        if !may_move(earlier, displacement) {
            return Ok(None);
        }
        let size = TreeSize::of(&earlier_cells);
        budget.check_room(size.rebuilding_bytes(rule.planes()))?;
        budget.count(size.leaves as usize * MOVING_WORK)?;
        earlier_cells = earlier_cells.translated(displacement.x, displacement.y);
    }
    if rule.live_cells(&world.snapshot(budget)?.cells) != earlier_cells {
        return Ok(None);
    }
    Ok(Some(Motion { period, displacement, lattice: rule.lattice() }))
}

/// As [`recurrence`], for two generations of one run that are both at hand.
pub fn motion_between(earlier: &Pattern, later: &Pattern) -> Option<Motion> {
    let rule = &earlier.rule;
    let period = later.generation.checked_sub(earlier.generation).filter(|&period| period > 0)?;
    let [then, now] = [earlier, later].map(|pattern| rule.live_cells(&pattern.cells));
    let displacement = difference(now.bounds()?.corner(), then.bounds()?.corner());
    let is_in_phase = !rule.alternates() || period % 2 == 0;
    let is_same = is_in_phase
        && then.population() == now.population()
        && (displacement == Point::ORIGIN || may_move(earlier, displacement))
        && then.translated(displacement.x, displacement.y) == now;
    is_same.then(|| Motion { period, displacement, lattice: rule.lattice() })
}

fn may_move(pattern: &Pattern, displacement: Point) -> bool {
    let (is_x_open, is_y_open) = pattern.topology.open_axes();
    (is_x_open || displacement.x == 0)
        && (is_y_open || displacement.y == 0)
        && pattern.cells.is_movable()
        // Boundary cells stay where they are, and a ship may yet meet one.
        && !pattern.rule.has_boundary_cells(&pattern.cells)
}

/// What a [`RepeatSearch`] has found.
#[derive(Clone, Copy)]
pub enum Repeat {
    /// No cell is left in this generation.
    Empty(u64),
    /// The first generation has come back.
    FromStart(Motion),
    /// Some later one has.
    Later(Motion),
}

/// Compares each generation with the first, which finds an oscillator or a ship in one period, and
/// with a later one that is renewed ever less often. That is Brent's method, which finds any cycle
/// within about three times the later of its start and its period.
pub struct RepeatSearch {
    start: Pattern,
    world: MeteredWorld,
    earlier: Pattern,
    /// How long `earlier` is kept.
    span: u64,
}

impl RepeatSearch {
    pub fn new(pattern: &Pattern, options: EngineOptions) -> Result<Self, StartError> {
        let world = MeteredWorld::new(pattern, options, Stepping::EachGeneration)?;
        Ok(Self { start: pattern.clone(), world, earlier: pattern.clone(), span: 1 })
    }

    pub fn world(&mut self) -> &mut MeteredWorld {
        &mut self.world
    }

    /// Goes on by one generation.
    pub fn step(&mut self, budget: &mut Budget) -> Result<Option<Repeat>, Exhausted> {
        self.world.advance(1, budget)?;
        if self.world.population() == 0 {
            return Ok(Some(Repeat::Empty(self.world.generation())));
        }
        if let Some(motion) = recurrence(&self.start, &mut self.world, budget)? {
            return Ok(Some(Repeat::FromStart(motion)));
        }
        if let Some(motion) = recurrence(&self.earlier, &mut self.world, budget)? {
            return Ok(Some(Repeat::Later(motion)));
        }
        if self.world.generation() - self.earlier.generation == self.span {
            self.earlier = self.world.snapshot(budget)?;
            self.span *= 2;
        }
        Ok(None)
    }
}

/// The first generation of the cycle that a pattern is known to enter: runs two worlds a period
/// apart until they agree.
pub fn first_of_cycle(
    pattern: &Pattern,
    options: EngineOptions,
    period: u64,
    budget: &mut Budget,
) -> Result<Pattern, Exhausted> {
    let mut behind = MeteredWorld::new(pattern, options, Stepping::EachGeneration)?;
    let mut ahead = MeteredWorld::new(pattern, options, Stepping::EachGeneration)?;
    ahead.advance(period, budget)?;
    loop {
        if behind.population() == ahead.population() {
            let candidate = behind.snapshot(budget)?;
            if recurrence(&candidate, &mut ahead, budget)?.is_some() {
                return Ok(candidate);
            }
        }
        behind.advance(1, budget)?;
        ahead.advance(1, budget)?;
    }
}
