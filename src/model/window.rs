//! The part of a world that is to be drawn, at some scale.

use super::cells::arena::LEAF_LEVEL;
use super::cells::{Builder, Cells, PopulationCache, TREE_CENTRE, Tree, span_occupied, span_state};
use super::geometry::{Point, Rect, ones};

/// For each byte, a word whose bytes are its bits.
const BYTES_OF_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};

/// A grid of pixels, each a square of 2^shift cells aligned to the quadtree.
#[derive(Clone, Debug, Default)]
pub struct Window {
    corner: Point,
    width: usize,
    height: usize,
    shift: u32,
    /// The state of each pixel's cell, or of any one of its cells.
    states: Vec<u8>,
    /// How many cells each pixel holds. It is empty at shift 0.
    populations: Vec<u32>,
}

/// What a window's pixels hold, row by row.
pub enum Blocks<'a> {
    /// A cell each.
    Cells { states: &'a [u8] },
    /// Many cells each: how many, and the state of one of them.
    Squares { populations: &'a [u32], states: &'a [u8] },
}

impl Window {
    /// At this shift the whole coordinate range is a few pixels.
    pub const MAX_SHIFT: u32 = 61;

    /// `corner` is in pixels.
    pub fn new(corner: Point, width: usize, height: usize, shift: u32) -> Self {
        let populations = if shift == 0 { Vec::new() } else { vec![0; width * height] };
        Self { corner, width, height, shift, states: vec![0; width * height], populations }
    }

    pub fn pixel_of(cell: Point, shift: u32) -> Point {
        let along = |at: i64, centre: i64| ((at - centre) >> shift) + centre;
        Point::new(along(cell.x, TREE_CENTRE.x), along(cell.y, TREE_CENTRE.y))
    }

    /// The top left cell of a pixel.
    pub fn cell_of(pixel: Point, shift: u32) -> Point {
        let along = |at: i64, centre: i64| {
            ((i128::from(at) - i128::from(centre)) << shift) + i128::from(centre)
        };
        Point::clamped(along(pixel.x, TREE_CENTRE.x), along(pixel.y, TREE_CENTRE.y))
    }

    pub fn corner(&self) -> Point {
        self.corner
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn shift(&self) -> u32 {
        self.shift
    }

    pub fn blocks(&self) -> Blocks<'_> {
        if self.shift == 0 {
            Blocks::Cells { states: &self.states }
        } else {
            Blocks::Squares { populations: &self.populations, states: &self.states }
        }
    }

    /// A rectangle that holds the cells of every pixel, unless there are no pixels.
    pub fn cells(&self) -> Option<Rect> {
        if self.states.is_empty() {
            return None;
        }
        let first = Self::cell_of(self.corner, self.shift);
        let past = self.corner.offset(self.width as i64, self.height as i64);
        Some(Rect::at(first).union(Rect::at(Self::cell_of(past, self.shift))))
    }

    /// A live cell for each pixel that holds any.
    pub fn occupied(&self) -> Cells {
        let mut builder = Builder::new(1);
        for (y, row) in self.states.chunks(self.width.max(1)).enumerate() {
            for (index, span) in row.chunks(64).enumerate() {
                let bits =
                    span.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state > 0));
                if bits != 0 {
                    builder.add_span(self.corner.offset(64 * index as i64, y as i64), &[bits]);
                }
            }
        }
        builder.finish()
    }

    #[inline]
    pub fn index_of(&self, pixel: Point) -> Option<usize> {
        let x = pixel.x.wrapping_sub(self.corner.x) as u64;
        let y = pixel.y.wrapping_sub(self.corner.y) as u64;
        if x < self.width as u64 && y < self.height as u64 {
            Some(y as usize * self.width + x as usize)
        } else {
            None
        }
    }

    /// The place of each pixel, in the order of [`Self::blocks`].
    pub fn places(&self) -> impl Iterator<Item = Point> {
        let row = move |y| (0..self.width as i64).map(move |x| self.corner.offset(x, y));
        (0..self.height as i64).flat_map(row)
    }

    /// A cell's state, or how many cells a larger pixel holds. It is 0 outside the window.
    #[inline]
    pub fn get(&self, pixel: Point) -> u32 {
        match self.index_of(pixel) {
            None => 0,
            Some(index) if self.shift == 0 => self.states[index].into(),
            Some(index) => self.populations[index],
        }
    }

    /// What [`Self::get`] gives for each pixel.
    #[cfg(test)]
    pub fn pixels(&self) -> Vec<u32> {
        self.places().map(|pixel| self.get(pixel)).collect()
    }

    pub fn add_cells(&mut self, cells: &Cells) {
        self.add_tree(cells.tree(), &mut PopulationCache::default());
    }

    pub fn add_tree(&mut self, tree: Tree, populations: &mut PopulationCache) {
        let Some(within) = self.cells() else { return };
        if self.shift < LEAF_LEVEL {
            tree.for_each_span(within, &mut |start, planes| self.add_span(start, planes));
            return;
        }
        tree.for_each_counted_block(
            within,
            self.shift,
            populations,
            &mut |corner, cells, state| {
                if let Some(index) = self.index_of(Self::pixel_of(corner, self.shift)) {
                    self.count(index, cells.try_into().unwrap_or(u32::MAX), state);
                }
            },
        );
    }

    #[inline]
    fn count(&mut self, index: usize, cells: u32, state: u8) {
        self.populations[index] = self.populations[index].saturating_add(cells);
        self.states[index] = state;
    }

    /// Adds up to 64 cells to the right of `start`, given as a word for each bit of the state.
    #[inline]
    pub fn add_span(&mut self, start: Point, planes: &[u64]) {
        let cells = span_occupied(planes);
        let state_at = |bit: u32| if planes.len() == 1 { 1 } else { span_state(planes, bit) };
        let first = Self::pixel_of(start, self.shift);
        let Some(row_start) = self.index_of(Point::new(self.corner.x, first.y)) else { return };
        let mut x = first.x.wrapping_sub(self.corner.x) as usize;
        if self.shift == 0 {
            let row = &mut self.states[row_start..][..self.width];
            // A crowded span of a soup is quicker eight cells at a time.
            if planes.len() == 1
                && cells.count_ones() > 8
                && let Some(states) = row.get_mut(x..x.wrapping_add(64))
            {
                for (eight, bits) in
                    states.as_chunks_mut::<8>().0.iter_mut().zip(cells.to_le_bytes())
                {
                    *eight = (u64::from_le_bytes(*eight) | BYTES_OF_BITS[usize::from(bits)])
                        .to_le_bytes();
                }
                return;
            }
            for bit in ones(cells) {
                if let Some(state) = row.get_mut(x.wrapping_add(bit as usize)) {
                    *state = state_at(bit);
                }
            }
            return;
        }
        let side: i64 = 1 << self.shift;
        let mut bit = 0;
        let mut bits_in_pixel = (side - (start.x & (side - 1))).min(64) as u32;
        while cells.unbounded_shr(bit) != 0 {
            let in_pixel = cells >> bit & u64::MAX >> (64 - bits_in_pixel);
            if in_pixel != 0 && x < self.width {
                let state = state_at(bit + in_pixel.trailing_zeros());
                self.count(row_start + x, in_pixel.count_ones(), state);
            }
            bit += bits_in_pixel;
            bits_in_pixel = side.min(64) as u32;
            x = x.wrapping_add(1);
        }
    }
}

/// Which cell of a square gives it its state depends on the order of painting, and is left out.
impl PartialEq for Window {
    fn eq(&self, other: &Self) -> bool {
        let is_same_place = self.corner == other.corner
            && self.width == other.width
            && self.height == other.height
            && self.shift == other.shift;
        is_same_place
            && self.populations == other.populations
            && (self.shift > 0 || self.states == other.states)
    }
}
