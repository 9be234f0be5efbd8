//! Points and rectangles in Golly's coordinates: y grows downward.

use std::fmt;
use std::str::FromStr;

use super::limits;
use super::number::{self, NumberError};

/// A cell's place, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The nearest point within the coordinate limit.
    pub fn clamped(x: i128, y: i128) -> Self {
        let limit = i128::from(limits::COORDINATE - 1);
        Self::new(x.clamp(-limit, limit) as i64, y.clamp(-limit, limit) as i64)
    }

    pub fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// Columns and rows of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

impl Size {
    /// The classic board, which fills an 80×24 terminal with its frame.
    pub const BOARD: Self = Self::new(78, 22);

    pub const fn new(width: u64, height: u64) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    pub fn holds(self, other: Self) -> bool {
        self.width >= other.width && self.height >= other.height
    }

    pub fn max(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// The top left cell of a rectangle of this size about the origin, as Golly places a grid.
    pub fn centred_corner(self) -> Point {
        Point::new(-((self.width / 2) as i64), -((self.height / 2) as i64))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .ok_or_else(|| NumberError::malformed(text, "a size", "COLUMNSxROWS, such as 78x22"))?;
        let size = Self::new(number::parse_count(width)?, number::parse_count(height)?);
        if size.area() == 0 {
            return Err(NumberError::EmptySize);
        }
        Ok(size)
    }
}

/// A rectangle that is never empty; all four edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// Every cell within the coordinate limit.
    pub const WORLD: Self = Self {
        left: 1 - limits::COORDINATE,
        top: 1 - limits::COORDINATE,
        right: limits::COORDINATE - 1,
        bottom: limits::COORDINATE - 1,
    };

    pub fn new(corner: Point, size: Size) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x.saturating_add_unsigned(size.width - 1),
            bottom: corner.y.saturating_add_unsigned(size.height - 1),
        }
    }

    pub fn at(point: Point) -> Self {
        Self::new(point, Size::new(1, 1))
    }

    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn size(self) -> Size {
        Size::new(self.right.abs_diff(self.left) + 1, self.bottom.abs_diff(self.top) + 1)
    }

    /// The cell that lies at the origin once the rectangle is centred.
    pub fn centre(self) -> Point {
        let corner = self.size().centred_corner();
        Point::new(self.left - corner.x, self.top - corner.y)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        })
    }

    /// With so many more cells on every side.
    pub fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin),
            bottom: self.bottom.saturating_add(margin),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Grows `bounds`, which may hold nothing yet, to take in this rectangle.
    pub fn add_to(self, bounds: &mut Option<Self>) {
        *bounds = Some(bounds.map_or(self, |so_far| so_far.union(self)));
    }
}

/// The positions of the ones in a word, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let position = bits.trailing_zeros();
        bits &= bits - 1;
        Some(position)
    })
}

/// A word with ones from bit `first` to bit `last`; either may lie outside the word.
pub fn bit_range(first: i128, last: i128) -> u64 {
    let first = first.max(0);
    let last = last.min(63);
    if first > last { 0 } else { u64::MAX >> (63 - (last - first)) << first }
}
