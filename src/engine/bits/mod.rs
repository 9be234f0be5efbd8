//! `bits`: a finite grid as bit-sliced strips, all stepped in every generation.
//!
//! A plain torus has a halo of eight cells, and so goes eight generations in each *pass*. Other
//! grids need their edges mended after every generation, and have a halo of one.

mod margin;
mod pass;
mod strips;

use std::ops::Range;

use rayon::prelude::*;

use super::halt::Halt;
use super::interface::Engine;
use super::kernel::{Kernel, LINE, Words};
use super::kind::EngineKind;
use super::rows::{count_cells, rows_bounds};
use super::setup::Setup;
use super::threads;
use crate::model::cells::arena::{MAX_PLANES, Plane};
use crate::model::cells::{Builder, Cells, span_occupied};
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Join;
use crate::model::window::Window;
use crate::stop::Stop;
use pass::StripPass;
use strips::Strips;

/// Rows of Life times generations: the least that is worth a thread, or a look at the clock.
const A_WHILE: usize = 1 << 15;
/// Roughly what a generation costs for each word, and for each cell of a seam that is copied alone.
const WORD_NANOSECONDS: f64 = 0.5;
const SEAM_NANOSECONDS: f64 = 10.0;

/// The engine.
pub struct Bits {
    setup: Setup,
    generation: u64,
    strips: Strips,
    now: Words,
    next: Words,
    /// One for each thread.
    kernels: Vec<Kernel>,
}

/// The two buffers, and as much again for a snapshot.
pub fn bytes_needed(setup: &Setup) -> u128 {
    4 * size_of::<u64>() as u128 * Strips::of(setup).words() as u128
}

/// Nanoseconds for a generation of Life, to the nearest order of magnitude.
pub fn estimated_cost(setup: &Setup) -> f64 {
    let strips = Strips::of(setup);
    let size = strips.extent.size();
    let has_slow_seams = strips.halo == 1 && setup.topology.join() != Join::Walls;
    let seam_cells = if has_slow_seams { 2 * (size.width + size.height) } else { 0 };
    (strips.count * strips.stride) as f64 * WORD_NANOSECONDS + seam_cells as f64 * SEAM_NANOSECONDS
}

impl Bits {
    pub fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let strips = Strips::of(&setup);
        let kernel = Kernel::new(&setup.rule, setup.isa);
        let shares = (work_of_a_pass(strips, &kernel) / A_WHILE).min(strips.count);
        let threads = if shares < 2 { 1 } else { threads::available().min(shares) };
        let mut engine = Self {
            setup,
            generation,
            strips,
            now: Words::zeroed(strips.words()),
            next: Words::zeroed(strips.words()),
            kernels: vec![kernel; threads],
        };
        cells
            .tree()
            .for_each_leaf(strips.extent, &mut |corner, leaf| engine.add_leaf(corner, leaf));
        engine
    }

    /// A leaf touches at most two strips.
    fn add_leaf(&mut self, corner: Point, leaf: &[Plane]) {
        let strips = self.strips;
        // A leaf may start off the grid, but then only with dead cells.
        let skipped_columns = (strips.extent.left - corner.x).max(0);
        let skipped_rows = (strips.extent.top - corner.y).max(0);
        let first = strips.locate(corner.offset(skipped_columns, skipped_rows));
        let own_columns = (1 << strips.width) - 1;
        for (plane, rows) in leaf.iter().enumerate() {
            let first_word = first.word + plane * strips.stride;
            for (word, &row) in (first_word..).zip(&rows[skipped_rows as usize..]) {
                let placed = u128::from(row >> skipped_columns) << (first.bit - strips.halo);
                let in_this_strip = placed as u64 & own_columns;
                let in_next_strip = (placed >> strips.width) as u64;
                if in_this_strip != 0 {
                    self.now[word] |= in_this_strip << strips.halo;
                }
                if in_next_strip != 0 {
                    self.now[word + strips.start(1, 0)] |= in_next_strip << strips.halo;
                }
            }
        }
    }

    fn run(&mut self, generations: u64, stop: Stop) {
        let target = self.generation + generations;
        let mut work = 0;
        while self.generation < target {
            let end = target.min(self.generation + self.strips.halo as u64);
            self.make_pass(self.generation..end);
            self.generation = end;
            work += work_of_a_pass(self.strips, &self.kernels[0]);
            if work >= A_WHILE {
                work = 0;
                if stop.is_due() {
                    break;
                }
            }
        }
    }

    fn make_pass(&mut self, generations: Range<u64>) {
        let strips = self.strips;
        margin::fill(&self.setup, strips, &mut self.now);
        let step = |first_strip: usize, next: &mut [u64], kernel: &mut Kernel| {
            let generations = generations.clone();
            let pass = StripPass { strips, now: &self.now, first_strip, next, kernel, generations };
            self.setup.isa.dispatch(pass);
        };
        if let [kernel] = &mut self.kernels[..] {
            step(0, &mut self.next, kernel);
        } else {
            let per_thread = strips.count.div_ceil(self.kernels.len());
            let shares =
                self.next.par_chunks_mut(strips.start(per_thread, 0)).zip(&mut self.kernels);
            shares
                .enumerate()
                .for_each(|(index, (next, kernel))| step(index * per_thread, next, kernel));
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }

    /// One plane of a strip, without its margins.
    fn rows(&self, strip: usize, plane: usize) -> &[u64] {
        &self.now[self.strips.start(strip, plane) + LINE..][..self.strips.height]
    }
}

/// In rows of Life times generations.
fn work_of_a_pass(strips: Strips, kernel: &Kernel) -> usize {
    strips.count * strips.stride * strips.halo * kernel.effort()
}

impl Engine for Bits {
    fn kind(&self) -> EngineKind {
        EngineKind::Bits
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        if self.kernels.len() > 1 {
            threads::in_pool(|| self.run(generations, stop));
        } else {
            self.run(generations, stop);
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        let strips = self.strips;
        let planes = self.setup.counted_planes();
        self.setup.isa.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for strip in self.now.chunks_exact(strips.planes * strips.stride) {
                    population += count_cells(&strip[LINE..], planes, strips.stride, strips.height);
                }
                population.into()
            },
        )
    }

    fn bounds(&self) -> Option<Rect> {
        let mut bounds = None;
        for strip in 0..self.strips.count {
            for plane in 0..self.setup.counted_planes() {
                if let Some(rect) = rows_bounds(self.strips.corner(strip), self.rows(strip, plane))
                {
                    rect.add_to(&mut bounds);
                }
            }
        }
        bounds
    }

    fn paint(&mut self, window: &mut Window) {
        let Some(within) = window.cells() else { return };
        let strips = self.strips;
        let span = &mut [0; MAX_PLANES][..strips.planes];
        for strip in 0..strips.count {
            let left = strips.corner(strip).x;
            if left > within.right || left + i64::from(u64::BITS) < within.left {
                continue;
            }
            for y in strips.extent.top.max(within.top)..=strips.extent.bottom.min(within.bottom) {
                let row = LINE + (y - strips.extent.top) as usize;
                for (plane, word) in span.iter_mut().enumerate() {
                    *word = self.now[strips.start(strip, plane) + row];
                }
                if span_occupied(span) != 0 {
                    window.add_span(Point::new(left, y), span);
                }
            }
        }
    }

    fn snapshot(&self) -> Cells {
        let mut builder = Builder::new(self.strips.planes);
        for strip in 0..self.strips.count {
            for plane in 0..self.strips.planes {
                builder.add_column(self.strips.corner(strip), plane, self.rows(strip, plane));
            }
        }
        builder.finish()
    }
}
