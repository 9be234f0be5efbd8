//! `tiles`: the sparse idea, with bit-sliced tiles in place of cells.
//!
//! A tile is 56×56 cells. With a halo of four cells from the tiles around, it can go four
//! generations in one *pass*. The generations in a pass are its *stride*.
//!
//! There are two buffers. A pass reads one and overwrites the other, which held the cells of
//! two passes ago. If a row and all within a stride of it are as they were two passes ago, its
//! next state is therefore in place already, and it sleeps: so does any ash whose period divides
//! twice the stride. Where a pass changes a tile, it wakes the rows that the change can reach.
//! A glider thus costs a dozen rows, not a tile.

mod index;
mod pass;
mod seams;
mod segment;
mod shape;
mod store;

use super::halt::Halt;
use super::interface::Engine;
use super::kernel::Kernel;
use super::kind::EngineKind;
use super::rows::{count_cells, rows_bounds};
use super::setup::Setup;
use super::{squares, threads};
use crate::model::cells::arena::MAX_PLANES;
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::{Rect, ones};
use crate::model::window::Window;
use crate::stop::Stop;
use index::AwakeTile;
use pass::{TilePass, TileShare, TileStepper};
use seams::Seams;
use shape::{HALO, SIDE, TileCells};
use store::TileStore;

/// Rows of Life times generations, below which another thread does not pay.
const WORTH_A_THREAD: usize = 60_000;
/// Fetching and storing a tile costs about as much as so many more rows.
const OVERHEAD_ROWS: usize = 4;
/// Changing the stride wakes every tile, so a shorter advance than this keeps to one stride.
const WORTH_TWO_STRIDES: u64 = 64;
/// What the index takes for each tile.
const INDEX_BYTES: usize = 160;
/// Roughly what a generation of a tile costs when all its rows are awake.
const TILE_NANOSECONDS: f64 = 40.0;

/// The engine.
pub struct Tiles {
    setup: Setup,
    generation: u64,
    store: TileStore,
    seams: Seams,
    /// The stride of the last pass.
    stride: u64,
    /// Passes still to be made with everything awake, since `before` is not two strides old.
    sleepless_passes: u8,
    /// The number of tiles at which the empty ones are next dropped.
    next_sweep: usize,
    /// Of `now` and `before`. Single steps keep them up to date, once they have been asked for.
    population_now: Option<u64>,
    population_before: Option<u64>,
    /// One for each thread, once there has been work for more than one.
    steppers: Vec<TileStepper>,
    /// How much more the rule costs than Life.
    effort: usize,
    /// The tiles of the last pass.
    awake: Vec<AwakeTile>,
}

/// The two buffers, the index, and as much again as the buffers for a snapshot.
fn tile_bytes(setup: &Setup) -> usize {
    4 * SIDE * size_of::<u64>() * setup.rule.planes() + INDEX_BYTES
}

/// Exact wherever that decides whether the cells fit.
pub fn bytes_needed(setup: &Setup, cells: &Cells) -> u128 {
    let room = setup.memory / tile_bytes(setup);
    let tiles = squares::count_occupied(cells, shape::ORIGIN, SIDE, room);
    tiles.saturating_mul(tile_bytes(setup) as u128)
}

/// Nanoseconds for a generation with every tile awake, to the nearest order of magnitude.
pub fn estimated_cost(cells: &Cells) -> f64 {
    let tiles = cells.tree().leaves_spelled_out().min(squares::count_covering(cells, SIDE));
    tiles as f64 * TILE_NANOSECONDS
}

/// The stride that suits an advance of so many generations.
fn preferred_stride(generations: u64) -> u64 {
    let mut stride = HALO as u64;
    while generations < WORTH_TWO_STRIDES && !generations.is_multiple_of(stride) {
        stride /= 2;
    }
    stride
}

impl Tiles {
    pub fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let mut store = TileStore::new(setup.topology, setup.rule.planes());
        cells.tree().for_each_leaf(Rect::WORLD, &mut |corner, leaf| store.add_leaf(corner, leaf));
        let kernel = Kernel::new(&setup.rule, setup.isa);
        Self {
            generation,
            store,
            seams: Seams::new(setup.topology),
            stride: 0,
            sleepless_passes: 0,
            next_sweep: 0,
            population_now: None,
            population_before: None,
            effort: kernel.effort(),
            steppers: vec![TileStepper::new(kernel)],
            awake: Vec::new(),
            setup,
        }
    }

    /// Makes passes of `stride` generations where it can, until `target`.
    fn run(&mut self, target: u64, stride: u64, stop: Stop, is_in_pool: bool) -> Result<(), Halt> {
        while self.generation < target {
            if !is_in_pool && self.threads_worth_using() > 1 && threads::available() > 1 {
                while self.steppers.len() < threads::available() {
                    self.steppers.push(self.steppers[0].clone());
                }
                return threads::in_pool(|| self.run(target, stride, stop, true));
            }
            let safe_stride = self.safe_stride()?;
            self.prepare_pass(stride.min(safe_stride).min(target - self.generation))?;
            let threads = if is_in_pool { self.threads_worth_using() } else { 1 };
            self.make_pass(threads.clamp(1, self.steppers.len()));
            if self.awake.is_empty() && self.sleepless_passes == 0 {
                // All repeats every two passes, for ever.
                self.generation = target - (target - self.generation) % (2 * self.stride);
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    /// The longest stride that cannot cross an edge of the grid or the coordinate limit.
    fn safe_stride(&mut self) -> Result<u64, Halt> {
        let mut stride = HALO as u64;
        if self.store.index.nears_the_limit()
            && let Some(bounds) = self.bounds_of_planes(self.store.planes)
        {
            let farthest = (-bounds.left).max(-bounds.top).max(bounds.right).max(bounds.bottom);
            if farthest >= Rect::WORLD.right {
                return Err(Halt::Coordinates);
            }
            stride = stride.min(Rect::WORLD.right.abs_diff(farthest));
        }
        if self.seams.is_near_an_edge(&self.store, self.generation) {
            stride = 1;
        }
        Ok(stride)
    }

    fn threads_worth_using(&self) -> usize {
        let stride = self.stride as usize;
        let work_per_row = stride * self.effort;
        if self.awake.len() * SIDE * work_per_row < 2 * WORTH_A_THREAD {
            return 1;
        }
        let rows_of =
            |tile: &AwakeTile| tile.rows.count_ones() as usize + 2 * stride + OVERHEAD_ROWS;
        self.awake.iter().map(rows_of).sum::<usize>() * work_per_row / WORTH_A_THREAD
    }

    /// Lists the awake tiles and draws the images, unless the tiles are past the memory limit.
    fn prepare_pass(&mut self, stride: u64) -> Result<(), Halt> {
        if stride != self.stride {
            self.stride = stride;
            self.sleepless_passes = 2;
        }
        let wakes_all = self.sleepless_passes > 0;
        if wakes_all {
            self.store.wake_all(stride as usize);
        }
        self.seams.add_images(&mut self.store, wakes_all);
        if self.store.index.len() >= self.next_sweep || self.is_past_the_memory() {
            self.store.drop_empty_tiles();
            self.next_sweep = self.store.index.len() * 3 / 2 + 16;
        }
        if self.is_past_the_memory() {
            self.seams.remove_images(&mut self.store);
            // The seams have now counted a pass that was never made.
            self.sleepless_passes = 2;
            return Err(Halt::Memory);
        }
        self.sleepless_passes = self.sleepless_passes.saturating_sub(1);
        self.store.fit_buffers();
        self.store.index.take_awake(&mut self.awake);
        Ok(())
    }

    fn is_past_the_memory(&self) -> bool {
        self.store.index.len() * tile_bytes(&self.setup) > self.setup.memory
    }

    fn make_pass(&mut self, threads: usize) {
        let overwritten_population = if self.stride == 1 { self.population_before } else { None };
        let is_counting = overwritten_population.is_some();
        let pass = TilePass {
            setup: &self.setup,
            index: &self.store.index,
            planes: self.store.planes,
            now: &self.store.now,
            first_generation: self.generation,
            depth: self.stride as usize,
            counted_planes: if is_counting { self.setup.counted_planes() } else { 0 },
        };
        let share = TileShare { tiles: &mut self.awake, first_id: 0, next: &mut self.store.before };
        let growth = pass.run(share, &mut self.steppers[..threads]);

        self.seams.remove_images(&mut self.store);
        std::mem::swap(&mut self.store.now, &mut self.store.before);
        self.population_before = self.population_now;
        self.population_now = overwritten_population.map(|old| old.saturating_add_signed(growth));
        self.generation += self.stride;
        for tile in &self.awake {
            // A constant takes the loop out of single steps.
            match self.stride {
                1 => self.store.index.wake_around(tile.id, tile.changes, 1),
                stride => self.store.index.wake_around(tile.id, tile.changes, stride as usize),
            }
        }
        self.store.fit_buffers();
    }

    fn count_population(&self) -> u64 {
        let planes = self.setup.counted_planes();
        self.setup.isa.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for tile in self.store.now.chunks_exact(self.store.planes * SIDE) {
                    population += count_cells(tile, planes, SIDE, SIDE);
                }
                population
            },
        )
    }

    /// The bounds of the cells that have a bit in any of the first planes.
    fn bounds_of_planes(&self, planes: usize) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for id in self.store.index.in_use() {
            if bounds.is_some_and(|bounds| bounds.encloses(self.store.index.rect(id))) {
                continue;
            }
            for rows in &self.store.planes_of(id)[..planes] {
                if let Some(rect) = rows_bounds(self.store.first_bit_of(id), rows) {
                    rect.add_to(&mut bounds);
                }
            }
        }
        bounds
    }
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        self.run(self.generation + generations, preferred_stride(generations), stop, false)
    }

    fn population(&mut self) -> u128 {
        let population = self.population_now.unwrap_or_else(|| self.count_population());
        self.population_now = Some(population);
        population.into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds_of_planes(self.setup.counted_planes())
    }

    fn paint(&mut self, window: &mut Window) {
        let Some(within) = window.cells() else { return };
        let span = &mut [0; MAX_PLANES][..self.store.planes];
        for id in self.store.index.in_use() {
            let rect = self.store.index.rect(id);
            if !rect.overlaps(within) {
                continue;
            }
            let planes = self.store.planes_of(id);
            let mut cells = TileCells::default();
            for plane in planes {
                cells.add_plane(plane);
            }
            for row in ones(cells.rows) {
                for (word, plane) in span.iter_mut().zip(planes) {
                    *word = plane[row as usize] >> HALO;
                }
                window.add_span(rect.corner().offset(0, row.into()), span);
            }
        }
    }

    fn snapshot(&self) -> Cells {
        let mut builder = Builder::new(self.store.planes);
        for id in self.store.index.in_use() {
            for (plane, rows) in self.store.planes_of(id).iter().enumerate() {
                builder.add_column(self.store.first_bit_of(id), plane, rows);
            }
        }
        builder.finish()
    }
}
