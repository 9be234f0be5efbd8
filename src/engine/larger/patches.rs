//! The cells of a Larger than Life pattern: a byte each, in patches.
//!
//! The grid is cut into squares. A square that has any cell has one *patch*, a rectangle within
//! it that holds them all.

use hashbrown::HashMap;

use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::{Join, Topology};

/// Smaller squares would spend more on their surroundings than they save on empty space.
const MIN_SIDE: u32 = 128;
/// Larger ones would take too much memory.
const MAX_SIDE: u32 = 1024;
/// The search for the outermost cells takes so many columns at a time, as a vector.
const STRIP: usize = 32;

/// A rectangle of states.
pub struct Patch {
    pub rect: Rect,
    /// Row after row.
    pub states: Vec<u8>,
    /// The smallest rectangle around the cells that are not dead.
    pub bounds: Rect,
}

impl Patch {
    /// `None` if every cell is dead.
    #[inline(always)]
    pub fn new(rect: Rect, states: Vec<u8>) -> Option<Self> {
        let width = rect.size().width as usize;
        let has_cell = |row: &[u8]| row.iter().fold(0, |any, state| any | state) != 0;
        let bounds = Rect {
            left: rect.left + first_column(&states, width)? as i64,
            right: rect.left + last_column(&states, width)? as i64,
            top: rect.top + states.chunks_exact(width).position(has_cell)? as i64,
            bottom: rect.top + states.chunks_exact(width).rposition(has_cell)? as i64,
        };
        Some(Self { rect, states, bounds })
    }

    pub fn population(&self) -> u32 {
        self.states.iter().map(|&state| u32::from(state != 0)).sum()
    }

    /// The states of each row of a rectangle within the patch.
    #[inline(always)]
    pub fn rows(&self, part: Rect) -> impl Iterator<Item = &[u8]> {
        let width = self.rect.size().width as usize;
        let first = (part.top - self.rect.top) as usize * width;
        let left = (part.left - self.rect.left) as usize;
        let right = left + part.size().width as usize;
        let rows = &self.states[first..][..part.size().height as usize * width];
        rows.chunks(width).map(move |row| &row[left..right])
    }
}

/// The first column that holds a cell, in rows of `width`.
#[inline(always)]
fn first_column(states: &[u8], width: usize) -> Option<usize> {
    for left in (0..width).step_by(STRIP) {
        let columns = strip_at(states, width, left);
        if let Some(x) = columns.iter().take(width - left).position(|&any| any != 0) {
            return Some(left + x);
        }
    }
    None
}

#[inline(always)]
fn last_column(states: &[u8], width: usize) -> Option<usize> {
    for left in (0..width).step_by(STRIP).rev() {
        let columns = strip_at(states, width, left);
        if let Some(x) = columns.iter().take(width - left).rposition(|&any| any != 0) {
            return Some(left + x);
        }
    }
    None
}

/// All the bits that are set in each column from `left` on. Those past `width` mean nothing.
#[inline(always)]
fn strip_at(states: &[u8], width: usize, left: usize) -> [u8; STRIP] {
    let mut columns = [0; STRIP];
    let mut rest = &states[left..];
    while let Some(row) = rest.first_chunk::<STRIP>() {
        for x in 0..STRIP {
            columns[x] |= row[x];
        }
        rest = &rest[width.min(rest.len())..];
    }
    for row in rest.chunks(width) {
        for (column, &state) in columns.iter_mut().zip(row) {
            *column |= state;
        }
    }
    columns
}

/// The patch of each square that has one, by the square's place.
pub type Patches = HashMap<Point, Patch>;

/// How a grid is cut into squares.
#[derive(Clone, Copy)]
pub struct Squares {
    columns: Axis,
    rows: Axis,
}

/// A part of some rectangle that falls within one square of the grid.
pub struct SquarePiece {
    pub square: Point,
    /// The cells of the grid that it stands for.
    pub cells: Rect,
    /// Where its corner is in the rectangle. On a torus, that may be off the grid.
    pub corner: Point,
}

/// A piece, along one axis.
#[derive(Clone, Copy)]
struct Stretch {
    square: i64,
    first: i64,
    length: u64,
    unwrapped_first: i64,
}

impl Squares {
    pub fn new(topology: Topology, range: u32) -> Self {
        // A finite grid tends to have less empty space.
        let min_side = if topology.finite_size().is_some() { 2 * MIN_SIDE } else { MIN_SIDE };
        let side = (4 * range).next_power_of_two().clamp(min_side, MAX_SIDE);
        let grid = topology.extent();
        let (is_open_x, is_open_y) = topology.open_axes();
        let axis = |first, last, is_open: bool| Axis {
            first,
            last,
            wraps: topology.join() == Join::Torus && !is_open,
            // A small pattern starts at the origin or about it, and should lie in one square.
            origin: if is_open { -i64::from(side) / 4 } else { first },
            side: side.into(),
        };
        Self {
            columns: axis(grid.left, grid.right, is_open_x),
            rows: axis(grid.top, grid.bottom, is_open_y),
        }
    }

    pub fn side(&self) -> usize {
        self.rows.side as usize
    }

    /// The corner of the square at place (0, 0).
    pub fn origin(&self) -> Point {
        Point::new(self.columns.origin, self.rows.origin)
    }

    /// Cuts a rectangle at the squares' sides. Beyond the grid it wraps around, or ends at a wall.
    pub fn pieces_of(&self, rect: Rect) -> impl Iterator<Item = SquarePiece> {
        self.rows.cut(rect.top, rect.bottom).flat_map(move |y| {
            self.columns.cut(rect.left, rect.right).map(move |x| SquarePiece {
                square: Point::new(x.square, y.square),
                cells: Rect::new(Point::new(x.first, y.first), Size::new(x.length, y.length)),
                corner: Point::new(x.unwrapped_first, y.unwrapped_first),
            })
        })
    }
}

/// The columns of a grid, or its rows.
#[derive(Clone, Copy)]
struct Axis {
    first: i64,
    last: i64,
    wraps: bool,
    origin: i64,
    /// A power of two.
    side: i64,
}

impl Axis {
    fn cut(self, from: i64, to: i64) -> impl Iterator<Item = Stretch> {
        let mut next = if self.wraps { from } else { from.max(self.first) };
        let end = if self.wraps { to } else { to.min(self.last) };
        std::iter::from_fn(move || {
            if next > end {
                return None;
            }
            let stretch = self.stretch_from(next, end);
            next += stretch.length as i64;
            Some(stretch)
        })
    }

    /// From `start` to the side of its square, the edge of the grid or `end`, whichever is first.
    fn stretch_from(self, start: i64, end: i64) -> Stretch {
        let mut first = start;
        if self.wraps {
            first = self.first + (start - self.first).rem_euclid(self.last - self.first + 1);
        }
        let square = (first - self.origin) >> self.side.ilog2();
        let next_square = self.origin + (square + 1) * self.side;
        let length = (next_square - first).min(self.last - first + 1).min(end - start + 1);
        Stretch { square, first, length: length as u64, unwrapped_first: start }
    }
}
