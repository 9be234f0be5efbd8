//! Where readers put cells, within the limits.

use super::error::{Fault, Parsed};
use crate::model::cells::{Builder, Cells, span_of};
use crate::model::geometry::{Point, bit_range};
use crate::model::limits;
use crate::stop::{Cancelled, Stop};

/// Half of what a file may take, since its cells are held twice while their tree is made.
pub const MAX_CELL_BYTES: usize = limits::LOADED_BYTES / 2;

/// Why no more cells are taken.
#[derive(Debug, thiserror::Error)]
pub enum SinkError {
    #[error("a coordinate is past the limit of 2^62")]
    Coordinate,
    #[error("the cells are so scattered that they pass the limit of 1 GiB")]
    Memory,
    #[error(
        "the pattern is past the limit of 100 million live cells; only macrocell files can hold more"
    )]
    Count,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Collects the cells of a file.
pub struct CellSink<'f> {
    builder: Builder,
    planes: usize,
    cells: u64,
    stop: Stop<'f>,
}

impl<'f> CellSink<'f> {
    pub fn new(planes: usize, stop: Stop<'f>) -> Self {
        Self { builder: Builder::new(planes), planes, cells: 0, stop }
    }

    /// Sets the cells of a word, from (x, y) rightward, to a state other than dead.
    #[inline]
    pub fn word(&mut self, x: i128, y: i128, cells: u64, state: u8) -> Result<(), SinkError> {
        self.stop.check()?;
        if cells == 0 {
            return Ok(());
        }
        let first = x + i128::from(cells.trailing_zeros());
        let last = x + i128::from(cells.ilog2());
        if first.abs().max(last.abs()).max(y.abs()) >= limits::COORDINATE.into() {
            return Err(SinkError::Coordinate);
        }
        self.cells += u64::from(cells.count_ones());
        if self.cells > limits::LISTED_CELLS {
            return Err(SinkError::Count);
        }
        let start = Point::new(x as i64, y as i64);
        self.builder.add_span(start, &span_of(cells, state)[..self.planes]);
        if self.builder.bytes() > MAX_CELL_BYTES {
            return Err(SinkError::Memory);
        }
        Ok(())
    }

    pub fn run(&mut self, x: i128, y: i128, length: u64, state: u8) -> Result<(), SinkError> {
        if length > limits::LISTED_CELLS - self.cells {
            return Err(SinkError::Count);
        }
        let end = x + i128::from(length);
        for start in (x..end).step_by(64) {
            self.word(start, y, bit_range(0, end - 1 - start), state)?;
        }
        Ok(())
    }

    /// Makes a cell live. `text` is blamed if that passes a limit.
    pub fn cell<'a>(&mut self, cell: Point, text: &'a str) -> Parsed<'a, ()> {
        self.word(cell.x.into(), cell.y.into(), 1, 1).map_err(|limit| Fault::at(text, limit))
    }

    /// Adds a row of live and dead cells, and returns its length.
    pub fn row(
        &mut self,
        start: Point,
        are_live: impl Iterator<Item = bool>,
    ) -> Result<u64, SinkError> {
        let mut are_live = are_live.peekable();
        let mut length = 0;
        while are_live.peek().is_some() {
            let x = i128::from(start.x) + i128::from(length);
            let mut word = 0;
            for (bit, is_live) in (0..64).zip(&mut are_live) {
                word |= u64::from(is_live) << bit;
                length += 1;
            }
            self.word(x, start.y.into(), word, 1)?;
        }
        Ok(length)
    }

    pub fn finish<'a>(self) -> Parsed<'a, Cells> {
        self.builder.finish_within(MAX_CELL_BYTES).ok_or_else(|| Fault::of_file(SinkError::Memory))
    }
}
