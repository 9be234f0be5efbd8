//! `larger`: Larger than Life, whose range of up to 500 cells fits no halo.
//!
//! Each pass finds, for each square of the grid, the rectangle in which a cell is or may be born.
//! It copies the cells within range of that rectangle, takes their running sums, and reads each
//! cell's count off those, at a cost that hardly depends on the range. Large patches go several
//! generations in one pass.

mod conditions;
mod load;
mod patches;
mod sliding;
mod stepper;
mod sum;
mod summed_areas;

use std::num::Wrapping;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::halt::Halt;
use super::interface::Engine;
use super::kind::EngineKind;
use super::setup::Setup;
use super::{squares, threads};
use crate::model::cells::arena::MAX_PLANES;
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Join;
use crate::model::window::Window;
use crate::rule::{Family, Larger};
use crate::stop::Stop;
use patches::{Patch, Patches, Squares};
use stepper::{PatchStepper, SIDE_PER_HALO};
use sum::Sum;

/// Cells of a square neighbourhood, below which another thread does not pay.
const WORTH_A_THREAD: usize = 1 << 16;
/// The most generations in one pass. With single ones, the race's `larger` takes a fifth longer.
const MAX_STRIDE: usize = 4;
/// For each cell of a square: two generations, and as much again for a snapshot.
const BYTES_PER_CELL: usize = 4;

/// The engine.
struct LargerEngine<S> {
    setup: Setup,
    generation: u64,
    squares: Squares,
    patches: Patches,
    /// One for each thread, once there has been work for more than one.
    steppers: Vec<PatchStepper<S>>,
}

/// The part of a square that a pass must compute.
struct Task {
    square: Point,
    rect: Rect,
}

fn rule_of(setup: &Setup) -> &Larger {
    match setup.rule.family() {
        Family::Larger(rule) => rule,
        _ => unreachable!("the larger engine runs only its own rules"),
    }
}

/// The memory for so many squares, and so many threads.
fn bytes_for(setup: &Setup, side: usize, squares: u128, threads: usize) -> u128 {
    let patches = squares.saturating_mul((BYTES_PER_CELL * side * side) as u128);
    patches.saturating_add((threads * stepper::bytes_needed(rule_of(setup), side)) as u128)
}

/// Exact wherever that decides whether the cells fit.
pub fn bytes_needed(setup: &Setup, cells: &Cells) -> u128 {
    let grid = Squares::new(setup.topology, setup.rule.range());
    let side = grid.side();
    let for_patches = setup.memory.saturating_sub(stepper::bytes_needed(rule_of(setup), side));
    let room = for_patches / (BYTES_PER_CELL * side * side);
    bytes_for(setup, side, squares::count_occupied(cells, grid.origin(), side, room), 1)
}

/// The engine, with the narrowest sums that hold the rule's counts.
pub fn start(setup: Setup, cells: &Cells, generation: u64) -> Box<dyn Engine> {
    let area = rule_of(&setup).area();
    if area <= u8::MAX.into() {
        Box::new(LargerEngine::<Wrapping<u8>>::new(setup, cells, generation))
    } else if area <= u16::MAX.into() {
        Box::new(LargerEngine::<Wrapping<u16>>::new(setup, cells, generation))
    } else {
        Box::new(LargerEngine::<Wrapping<u32>>::new(setup, cells, generation))
    }
}

impl<S: Sum> LargerEngine<S> {
    fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let squares = Squares::new(setup.topology, setup.rule.range());
        let extent = setup.topology.extent();
        let steppers = vec![PatchStepper::new(rule_of(&setup))];
        Self {
            setup,
            generation,
            squares,
            patches: load::patches_of(cells, &squares, extent),
            steppers,
        }
    }

    fn run(&mut self, target: u64, stop: Stop, is_in_pool: bool) -> Result<(), Halt> {
        while self.generation < target {
            let mut stride = (target - self.generation).min(self.stride() as u64) as usize;
            let mut plan = self.plan(stride);
            // A long pass must not meet the memory limit sooner than single steps would.
            if plan.is_err() && stride > 1 {
                stride = 1;
                plan = self.plan(stride);
            }
            let tasks = plan?;
            if tasks.is_empty() {
                self.generation = target;
                break;
            }
            let threads = self.threads_for(&tasks);
            if threads > 1 && !is_in_pool {
                return threads::in_pool(|| self.run(target, stop, true));
            }
            self.step(&tasks, stride, threads);
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    /// The generations that the next pass may go.
    fn stride(&self) -> usize {
        let range = self.setup.rule.range() as usize;
        let area: u128 = self.patches.values().map(|patch| patch.bounds.size().area()).sum();
        let usual_side = (area as usize / self.patches.len().max(1)).isqrt();
        let stride = (usual_side / (SIDE_PER_HALO * range)).clamp(1, MAX_STRIDE);

        // A window knows nothing of walls, nor of the coordinate limit.
        let is_plain_torus = self.setup.topology.join() == Join::Torus
            && self.setup.topology.finite_size().is_some();
        let extent = self.setup.topology.extent();
        let halo = (stride * range) as i64;
        let stays_clear = |patch: &Patch| extent.encloses(patch.bounds.grown(halo));
        let is_clear = !rule_of(&self.setup).is_born(0) && self.patches.values().all(stays_clear);
        if is_plain_torus || is_clear { stride } else { 1 }
    }

    /// What a pass of so many generations must compute, unless that is past a limit.
    fn plan(&self, stride: usize) -> Result<Vec<Task>, Halt> {
        let rule = rule_of(&self.setup);
        let mut rects: HashMap<Point, Rect> = HashMap::new();
        let mut include = |reach: Rect| {
            for piece in self.squares.pieces_of(reach) {
                let rect = rects.entry(piece.square).or_insert(piece.cells);
                *rect = rect.union(piece.cells);
            }
        };
        if rule.is_born(0) {
            include(self.setup.topology.extent());
        }
        for patch in self.patches.values() {
            let reach = patch.bounds.grown(stride as i64 * i64::from(rule.range()));
            if !Rect::WORLD.encloses(reach) {
                return Err(Halt::Coordinates);
            }
            include(reach);
        }
        if !self.has_room(rects.len(), 1) {
            return Err(Halt::Memory);
        }
        let mut tasks: Vec<_> =
            rects.into_iter().map(|(square, rect)| Task { square, rect }).collect();
        // Each thread then keeps to its own rows of the grid, which stay in its cache.
        tasks.sort_unstable_by_key(|task| (task.square.y, task.square.x));
        Ok(tasks)
    }

    fn has_room(&self, squares: usize, threads: usize) -> bool {
        bytes_for(&self.setup, self.squares.side(), squares as u128, threads)
            <= self.setup.memory as u128
    }

    fn threads_for(&self, tasks: &[Task]) -> usize {
        let cells: usize = tasks.iter().map(|task| task.rect.size().area() as usize).sum();
        let mut threads =
            (cells * self.steppers[0].effort() / WORTH_A_THREAD).clamp(1, tasks.len());
        if threads > 1 {
            threads = threads.min(threads::available());
        }
        while threads > 1 && !self.has_room(tasks.len(), threads) {
            threads -= 1;
        }
        threads
    }

    fn step(&mut self, tasks: &[Task], stride: usize, threads: usize) {
        self.steppers.truncate(threads);
        while self.steppers.len() < threads {
            self.steppers.push(self.steppers[0].clone());
        }
        let step_all = |tasks: &[Task], stepper: &mut PatchStepper<S>| {
            let mut stepped = Vec::new();
            for &Task { square, rect } in tasks {
                let patch = self.setup.isa.vectorize(
                    #[inline(always)]
                    || stepper.step(&self.squares, &self.patches, rect, stride),
                );
                if let Some(patch) = patch {
                    stepped.push((square, patch));
                }
            }
            stepped
        };
        let shares: Vec<_> = if let [stepper] = &mut self.steppers[..] {
            vec![step_all(tasks, stepper)]
        } else {
            let shares = tasks.par_chunks(tasks.len().div_ceil(threads)).zip(&mut self.steppers);
            shares.map(|(tasks, stepper)| step_all(tasks, stepper)).collect()
        };
        self.patches.clear();
        self.patches.extend(shares.into_iter().flatten());
        self.generation += stride as u64;
    }

    /// Visits the spans that hold a cell within a rectangle.
    fn for_each_span(&self, within: Rect, mut visit: impl FnMut(Point, &[u64])) {
        const SPAN: usize = u64::BITS as usize;
        let span = &mut [0; MAX_PLANES][..self.setup.rule.planes()];
        for patch in self.patches.values() {
            let Some(part) = patch.bounds.intersection(within) else { continue };
            for (y, row) in (part.top..).zip(patch.rows(part)) {
                for (index, states) in row.chunks(SPAN).enumerate() {
                    for (plane, word) in span.iter_mut().enumerate() {
                        *word = plane_of(states, plane);
                    }
                    if span.iter().any(|&word| word != 0) {
                        visit(Point::new(part.left + (index * SPAN) as i64, y), span);
                    }
                }
            }
        }
    }
}

/// One bit of each of up to 64 states.
fn plane_of(states: &[u8], plane: usize) -> u64 {
    let mut word = 0;
    for (bit, state) in states.iter().enumerate() {
        word |= u64::from(state >> plane & 1) << bit;
    }
    word
}

impl<S: Sum> Engine for LargerEngine<S> {
    fn kind(&self) -> EngineKind {
        EngineKind::Larger
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        self.run(self.generation + generations, stop, false)
    }

    fn population(&mut self) -> u128 {
        self.patches.values().map(|patch| u128::from(patch.population())).sum()
    }

    fn bounds(&self) -> Option<Rect> {
        self.patches.values().map(|patch| patch.bounds).reduce(Rect::union)
    }

    fn paint(&mut self, window: &mut Window) {
        if let Some(within) = window.cells() {
            self.for_each_span(within, |start, planes| window.add_span(start, planes));
        }
    }

    fn snapshot(&self) -> Cells {
        let mut builder = Builder::new(self.setup.rule.planes());
        self.for_each_span(Rect::WORLD, |start, planes| builder.add_span(start, planes));
        builder.finish()
    }
}
