//! Where readers put cells, within the limits.

use super::error::{Fault, Parsed};
use crate::model::cells::{Builder, Cells, span_of};
use crate::model::geometry::{Point, bit_range};
use crate::model::limits;

pub const COORDINATE_LIMIT: &str = "a coordinate is past the limit of 2^62";
pub const MEMORY_LIMIT: &str = "the cells are so scattered that they pass the limit of 1 GiB";
const CELL_LIMIT: &str =
    "the pattern is past the limit of 100 million live cells; only macrocell files can hold more";

pub struct Canvas {
    builder: Builder,
    planes: usize,
    cells: u64,
}

impl Canvas {
    pub fn new(planes: usize) -> Self {
        Self { builder: Builder::new(planes), planes, cells: 0 }
    }

    /// Sets the cells of a word, from (x, y) rightward, to a state other than dead.
    #[inline]
    pub fn word(&mut self, x: i128, y: i128, cells: u64, state: u8) -> Result<(), &'static str> {
        if cells == 0 {
            return Ok(());
        }
        let (first, last) = (x + i128::from(cells.trailing_zeros()), x + i128::from(cells.ilog2()));
        if first.abs().max(last.abs()).max(y.abs()) >= limits::COORDINATE.into() {
            return Err(COORDINATE_LIMIT);
        }
        self.cells += u64::from(cells.count_ones());
        if self.cells > limits::LISTED_CELLS {
            return Err(CELL_LIMIT);
        }
        self.builder
            .add_span(Point::new(x as i64, y as i64), &span_of(cells, state)[..self.planes]);
        if self.builder.bytes() > limits::LOADED_BYTES / 2 { Err(MEMORY_LIMIT) } else { Ok(()) }
    }

    pub fn run(&mut self, x: i128, y: i128, length: u64, state: u8) -> Result<(), &'static str> {
        if length > limits::LISTED_CELLS - self.cells {
            return Err(CELL_LIMIT);
        }
        let end = x + i128::from(length);
        (x..end).step_by(64).try_for_each(|x| self.word(x, y, bit_range(0, end - 1 - x), state))
    }

    pub fn cell(&mut self, at: Point) -> Result<(), &'static str> {
        self.word(at.x.into(), at.y.into(), 1, 1)
    }

    pub fn finish<'a>(self) -> Parsed<'a, Cells> {
        self.builder
            .finish_within(limits::LOADED_BYTES / 2)
            .ok_or_else(|| Fault::of_file(MEMORY_LIMIT))
    }
}
