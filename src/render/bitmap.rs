//! A picture whose dots are shades.

use super::Shade;

/// A rectangle of dots, which may lie partly or wholly off a bitmap. `right` and `bottom` are
/// just past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DotRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl DotRect {
    /// So far off that it makes no difference, and near enough that sums do not overflow.
    const FAR: f64 = (1_u64 << 40) as f64;

    /// The dots whose centres lie in a rectangle, and at least one.
    pub(super) fn covering(left: f64, top: f64, width: f64, height: f64) -> Self {
        let edge = |at: f64| (at.clamp(-Self::FAR, Self::FAR) - 0.5).ceil() as i64;
        Self {
            left: edge(left),
            top: edge(top),
            right: edge(left + width).max(edge(left) + 1),
            bottom: edge(top + height).max(edge(top) + 1),
        }
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn grown(self, by: i64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    /// The groups of so many dots that it touches.
    pub fn divided(self, across: i64, down: i64) -> Self {
        Self {
            left: self.left.div_euclid(across),
            top: self.top.div_euclid(down),
            right: (self.right - 1).div_euclid(across) + 1,
            bottom: (self.bottom - 1).div_euclid(down) + 1,
        }
    }
}

/// Rows of dots, from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// The index of each dot's shade, which is also its place in a palette.
    dots: Vec<u8>,
}

impl Bitmap {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, dots: vec![Shade::EMPTY.0; width * height] }
    }

    #[cfg(test)]
    pub fn get(&self, x: usize, y: usize) -> Shade {
        Shade(self.dots[y * self.width + x])
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.dots[y * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.dots[y * self.width..][..self.width]
    }

    pub(super) fn repeat_row_above(&mut self, y: usize) {
        self.dots.copy_within((y - 1) * self.width..y * self.width, y * self.width);
    }

    /// The rows of a rectangle that lies on the bitmap.
    pub fn rows_of(&self, rect: DotRect) -> impl Iterator<Item = &[u8]> {
        let columns = rect.left as usize..rect.right as usize;
        (rect.top..rect.bottom).map(move |y| &self.row(y as usize)[columns.clone()])
    }

    pub fn fill(&mut self, rect: DotRect, shade: Shade) {
        let left = rect.left.clamp(0, self.width as i64);
        let right = rect.right.clamp(left, self.width as i64);
        for y in rect.top.max(0)..rect.bottom.min(self.height as i64) {
            self.row_mut(y as usize)[left as usize..right as usize].fill(shade.0);
        }
    }

    /// Draws a line one dot wide just inside a rectangle.
    pub fn outline(&mut self, rect: DotRect, shade: Shade) {
        self.fill(DotRect { bottom: rect.top + 1, ..rect }, shade);
        self.fill(DotRect { top: rect.bottom - 1, ..rect }, shade);
        self.fill(DotRect { right: rect.left + 1, ..rect }, shade);
        self.fill(DotRect { left: rect.right - 1, ..rect }, shade);
    }
}
