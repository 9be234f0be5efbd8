//! A board as an array, with a margin for what lies beyond its edges.

use std::ops::Range;

use crate::model::geometry::{Point, Rect, Size};
use crate::rule::{Block, Table};

/// The cells of one generation, with the top left corner at the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The x of each row's cells. Only on the hex lattice does a row start further right than 0.
    spans: Vec<Range<i64>>,
    width: usize,
    /// 1 for a live cell, row by row. All that is not on the board is its margin.
    cells: Vec<u8>,
}

/// A cell of the margin, and the cell of the board that it stands for.
#[derive(Clone, Copy)]
pub struct Seam {
    pub margin: Point,
    pub cell: Point,
}

impl Board {
    fn dead(spans: Vec<Range<i64>>) -> Self {
        let width = spans.iter().map(|span| span.end as usize).max().unwrap_or(0);
        Self { cells: vec![0; (width + 2) * (spans.len() + 2)], spans, width }
    }

    /// `starts` has the x of each row's first cell, from any origin.
    pub fn of(rows: &[Vec<bool>], starts: &[usize]) -> Self {
        let left = starts.iter().min().unwrap_or(&0);
        let starts = starts.iter().map(|start| (start - left) as i64);
        let spans = starts.zip(rows).map(|(start, row)| start..start + row.len() as i64);
        let mut board = Self::dead(spans.collect());
        for (y, row) in rows.iter().enumerate() {
            let start = board.index(Point::new(board.spans[y].start, y as i64));
            for (cell, &is_alive) in board.cells[start..].iter_mut().zip(row) {
                *cell = is_alive.into();
            }
        }
        board
    }

    /// With its live cells dead, and its dead ones alive.
    pub fn inverted(&self) -> Self {
        let mut inverse = Self::dead(self.spans.clone());
        for place in self.places() {
            inverse.set(place, !self.is_alive(place));
        }
        inverse
    }

    pub fn population(&self) -> usize {
        self.places().filter(|&place| self.is_alive(place)).count()
    }

    pub fn spans(&self) -> &[Range<i64>] {
        &self.spans
    }

    /// The size as it was printed.
    pub fn size(&self) -> Size {
        let longest = self.spans.iter().map(|span| span.end - span.start).max().unwrap_or(0);
        Size::new(longest as u64, self.spans.len() as u64)
    }

    /// The rectangle around all of its cells, be they dead or alive.
    pub fn extent(&self) -> Option<Rect> {
        let size = Size::new(self.width as u64, self.spans.len() as u64);
        (size.area() > 0).then(|| Rect::new(Point::ORIGIN, size))
    }

    pub fn contains(&self, place: Point) -> bool {
        let span = usize::try_from(place.y).ok().and_then(|y| self.spans.get(y));
        span.is_some_and(|span| span.contains(&place.x))
    }

    /// Every cell, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.spans).flat_map(|(y, span)| span.clone().map(move |x| Point::new(x, y)))
    }

    pub fn margin(&self) -> impl Iterator<Item = Point> {
        let rows = -1..=self.spans.len() as i64;
        let all = rows.flat_map(|y| (-1..=self.width as i64).map(move |x| Point::new(x, y)));
        all.filter(|&place| !self.contains(place))
    }

    #[inline]
    fn index(&self, place: Point) -> usize {
        (place.y + 1) as usize * (self.width + 2) + (place.x + 1) as usize
    }

    /// `place` must be on the board or in its margin.
    #[inline]
    pub fn is_alive(&self, place: Point) -> bool {
        self.cells[self.index(place)] == 1
    }

    #[inline]
    pub fn set(&mut self, place: Point, is_alive: bool) {
        let index = self.index(place);
        self.cells[index] = is_alive.into();
    }

    /// Some cells of a row, as 0 and 1.
    pub fn row(&self, y: i64, span: &Range<i64>) -> &[u8] {
        &self.cells[self.index(Point::new(span.start, y))..][..(span.end - span.start) as usize]
    }

    /// Whether a row and those next to it have no live cell, be it in the margin.
    pub fn is_empty_around(&self, y: i64) -> bool {
        let rows = self.index(Point::new(-1, y - 1))..self.index(Point::new(-1, y + 2));
        memchr::memchr(1, &self.cells[rows]).is_none()
    }

    /// The block around each of some cells of a row.
    #[inline]
    pub fn blocks(&self, y: i64, span: &Range<i64>) -> impl Iterator<Item = Block> {
        let wider = span.start - 1..span.end + 1;
        let [above, middle, below] = [y - 1, y, y + 1].map(|y| self.row(y, &wider));
        let column = |x: usize| {
            Block::from(above[x]) << 6 | Block::from(middle[x]) << 3 | Block::from(below[x])
        };
        let mut block = column(0) << 1 | column(1);
        above[2..].iter().zip(&middle[2..]).zip(&below[2..]).map(move |((&a, &m), &b)| {
            // The left column drops out, and the next one comes in on the right.
            block = (block & 0b011_011_011) << 1;
            block |= Block::from(a) << 6 | Block::from(m) << 3 | Block::from(b);
            block
        })
    }

    pub fn block(&self, place: Point) -> Block {
        self.blocks(place.y, &(place.x..place.x + 1)).next().unwrap_or(0)
    }

    /// The next generation, given what the margin holds now.
    pub fn stepped(&self, table: &Table) -> Self {
        let mut next = Self::dead(self.spans.clone());
        for (y, span) in (0..).zip(&self.spans) {
            let start = next.index(Point::new(span.start, y));
            for (cell, block) in next.cells[start..].iter_mut().zip(self.blocks(y, span)) {
                *cell = table.lives(block).into();
            }
        }
        next
    }

    /// The rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = None;
        for (y, span) in (0..).zip(&self.spans) {
            let row = self.row(y, span);
            if let (Some(first), Some(last)) = (memchr::memchr(1, row), memchr::memrchr(1, row)) {
                let (left, right) = (span.start + first as i64, span.start + last as i64);
                Rect { left, top: y, right, bottom: y }.add_to(&mut bounds);
            }
        }
        bounds
    }

    /// The board that a rectangle shows of this one. What lies beyond this one is dead.
    pub fn reframed(&self, frame: Rect) -> Self {
        let Size { width, height } = frame.size();
        let mut framed = Self::dead(vec![0..width as i64; height as usize]);
        for (y, span) in (0..).zip(&self.spans) {
            let shared = span.start.max(frame.left)..span.end.min(frame.right + 1);
            if (frame.top..=frame.bottom).contains(&y) && !shared.is_empty() {
                let row = self.row(y, &shared);
                let start = framed.index(Point::new(shared.start - frame.left, y - frame.top));
                framed.cells[start..][..row.len()].copy_from_slice(row);
            }
        }
        framed
    }

    /// Cut to its live cells.
    pub fn cropped(&self) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.reframed(bounds))
    }

    /// What the margin stands for on a torus, where rows and the cells of each row go round.
    pub fn torus_seams(&self) -> Vec<Seam> {
        let height = self.spans.len() as i64;
        let start = |y: i64| self.spans[y as usize].start;
        // Beyond the first and last rows, hex rows go on shifting as they did.
        let start_of = |y: i64| match y {
            _ if height < 3 => start(y.clamp(0, height - 1)),
            -1 => start(1) - (start(2) - start(0)),
            _ if y == height => start(y - 2) + (start(y - 1) - start(y - 3)),
            _ => start(y),
        };
        let seam = |margin: Point| {
            let y = margin.y.checked_rem_euclid(height)?;
            let span = &self.spans[y as usize];
            let column =
                (margin.x - start_of(margin.y)).checked_rem_euclid(span.end - span.start)?;
            Some(Seam { margin, cell: Point::new(span.start + column, y) })
        };
        self.margin().filter_map(seam).collect()
    }

    /// With the margin that these seams give it, and dead cells in the rest of that.
    pub fn with_margin(&self, seams: &[Seam]) -> Self {
        let mut board = Self::dead(self.spans.clone());
        for (y, span) in (0..).zip(&self.spans) {
            let start = self.index(Point::new(span.start, y));
            let row = self.row(y, span);
            board.cells[start..][..row.len()].copy_from_slice(row);
        }
        for seam in seams {
            board.set(seam.margin, self.is_alive(seam.cell));
        }
        board
    }
}
