//! Steps one rectangle, within a *window* that also holds all the cells that can affect it.

use super::conditions::Conditions;
use super::patches::{Patch, Patches, Squares};
use super::sliding::{self, SlidingSquare};
use super::sum::Sum;
use super::summed_areas::{SPARE_ROWS, SummedAreas};
use crate::model::geometry::{Rect, Size};
use crate::rule::{Larger, Shape};

/// A window's width is a multiple of this, so that its rows end on whole vectors.
const ALIGNMENT: usize = 16;
/// So many rows are judged in one run of each loop, with the cells between them.
const ROWS_AT_A_TIME: usize = 16;
/// A pass of several generations pays where a patch is so many times as wide as its halo.
pub const SIDE_PER_HALO: usize = 12;

/// How the neighbours are counted.
#[derive(Clone)]
enum Counter<S> {
    Sliding(SlidingSquare<S>),
    Areas(SummedAreas<S>),
}

/// A rule, with room to work. Each thread needs its own.
#[derive(Clone)]
pub struct PatchStepper<S> {
    range: usize,
    counter: Counter<S>,
    conditions: Conditions<S>,
    /// The states of the window, below spare rows.
    states: Vec<u8>,
    /// For the cells that are being judged.
    counts: Vec<S>,
}

/// The memory that a stepper takes for squares of this side.
pub fn bytes_needed(rule: &Larger, side: usize) -> usize {
    let halo = (side / SIDE_PER_HALO).max(rule.range() as usize);
    let window_side = side + 2 * halo + ALIGNMENT + SPARE_ROWS;
    window_side * window_side * (2 * size_of::<u8>() + size_of::<u32>())
}

impl<S: Sum> PatchStepper<S> {
    pub fn new(rule: &Larger) -> Self {
        let counter = if rule.shape() == Shape::Square && rule.range() <= sliding::MAX_RANGE {
            Counter::Sliding(SlidingSquare::new(rule.range()))
        } else {
            Counter::Areas(SummedAreas::new(rule))
        };
        Self {
            range: rule.range() as usize,
            counter,
            conditions: Conditions::of(rule),
            states: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// Roughly how much more a cell costs than in a square neighbourhood.
    pub fn effort(&self) -> usize {
        match &self.counter {
            Counter::Sliding(_) => 1,
            Counter::Areas(areas) => areas.effort(),
        }
    }

    /// A rectangle of the grid, some generations on. More than one must not reach a wall.
    #[inline(always)]
    pub fn step(
        &mut self,
        squares: &Squares,
        patches: &Patches,
        rect: Rect,
        generations: usize,
    ) -> Option<Patch> {
        let halo = generations * self.range;
        let window = rect.grown(halo as i64);
        let row_length = (window.size().width as usize).next_multiple_of(ALIGNMENT);
        self.gather(squares, patches, window, row_length);
        for generation in 1..=generations {
            self.step_window(window.size(), row_length, generation * self.range);
        }

        let width = rect.size().width as usize;
        let height = rect.size().height as usize;
        let first = (SPARE_ROWS + halo) * row_length + halo;
        let mut next = Vec::with_capacity(width * height);
        for states in self.states[first..].chunks(row_length).take(height) {
            next.extend_from_slice(&states[..width]);
        }
        Patch::new(rect, next)
    }

    /// Steps the window by a generation. The cells within `margin` of its sides are spoilt.
    #[inline(always)]
    fn step_window(&mut self, window: Size, row_length: usize, margin: usize) {
        match &mut self.counter {
            Counter::Sliding(square) => square.tabulate(&self.states, row_length),
            Counter::Areas(areas) => areas.tabulate(&self.states, row_length),
        }
        let width = window.width as usize - 2 * margin;
        let height = window.height as usize - 2 * margin;
        let is_mostly_surroundings = row_length > 2 * width;
        let rows_at_a_time = if is_mostly_surroundings { 1 } else { ROWS_AT_A_TIME };
        for row in (0..height).step_by(rows_at_a_time) {
            let rows = rows_at_a_time.min(height - row);
            let first = (SPARE_ROWS + margin + row) * row_length + margin;
            let cells = first..first + (rows - 1) * row_length + width;
            self.counts.resize(cells.len(), S::default());
            match &mut self.counter {
                Counter::Sliding(square) => square.count(row_length, first, &mut self.counts),
                Counter::Areas(areas) => areas.count(row_length, first, &mut self.counts),
            }
            self.conditions.apply(&self.counts, &mut self.states[cells]);
        }
    }

    /// Fills `states` with the cells of a window, in rows of `width`.
    #[inline(always)]
    fn gather(&mut self, squares: &Squares, patches: &Patches, window: Rect, width: usize) {
        self.states.clear();
        self.states.resize((SPARE_ROWS + window.size().height as usize) * width, 0);
        for piece in squares.pieces_of(window) {
            let Some(patch) = patches.get(&piece.square) else { continue };
            let Some(part) = piece.cells.intersection(patch.bounds) else { continue };
            let column = (piece.corner.x - window.left + (part.left - piece.cells.left)) as usize;
            let row = (piece.corner.y - window.top + (part.top - piece.cells.top)) as usize;
            let to = self.states[(SPARE_ROWS + row) * width + column..].chunks_mut(width);
            for (states, to) in patch.rows(part).zip(to) {
                to[..states.len()].copy_from_slice(states);
            }
        }
    }
}
