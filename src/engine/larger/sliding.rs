//! Counts a small square neighbourhood by sliding it, which suits vectors better than a
//! summed-area table does: with that, the race's `larger` takes 1.3 times as long.
//!
//! Going down the window, the sum of a column gains the row that enters the square and loses the
//! one that leaves. A count is then the sum of the columns side by side, taken three at a time.

use super::conditions::ALIVE;
use super::sum::Sum;

/// A count is the sum of at most so many threes and single columns.
const TERMS: usize = 5;
/// A longer range would take more terms.
pub const MAX_RANGE: u32 = 7;

/// A square neighbourhood, with room to work.
#[derive(Clone)]
pub struct SlidingSquare<S> {
    range: usize,
    /// For each cell of the window, the live cells in a column of the square that ends there.
    columns: Vec<S>,
    /// The sums of three columns in a row.
    threes: Vec<S>,
    /// Stands in for the terms that a narrower square lacks.
    zeros: Vec<S>,
}

impl<S: Sum> SlidingSquare<S> {
    pub fn new(range: u32) -> Self {
        Self { range: range as usize, columns: Vec::new(), threes: Vec::new(), zeros: Vec::new() }
    }

    fn side(&self) -> usize {
        2 * self.range + 1
    }

    /// Sums the columns of a window, whose rows are `width` long. Its first row must be empty.
    #[inline(always)]
    pub fn tabulate(&mut self, states: &[u8], width: usize) {
        let live = |state: u8| S::of((state == ALIVE).into());
        self.columns.resize(states.len(), S::default());
        self.columns[..width].fill(S::default());
        for row in 1..states.len() / width {
            let entering = &states[row * width..][..width];
            let leaving = &states[row.saturating_sub(self.side()) * width..][..width];
            let (done, rest) = self.columns.split_at_mut(row * width);
            let above = &done[(row - 1) * width..][..width];
            let columns = &mut rest[..width];
            for x in 0..width {
                columns[x] = above[x] + live(entering[x]) - live(leaving[x]);
            }
        }
    }

    /// The counts, middles included, of the cells from index `first` on.
    #[inline(always)]
    pub fn count(&mut self, width: usize, first: usize, counts: &mut [S]) {
        let side = self.side();
        let columns = &self.columns[first + self.range * width - self.range..];
        self.threes.resize(counts.len() + side - 3, S::default());
        add_threes(columns, &mut self.threes);

        self.zeros.resize(counts.len(), S::default());
        let mut terms = [&self.zeros[..]; TERMS];
        let threes = side / 3;
        for (three, term) in terms[..threes].iter_mut().enumerate() {
            *term = &self.threes[3 * three..];
        }
        for single in 0..side % 3 {
            terms[threes + single] = &columns[3 * threes + single..];
        }
        add_terms(terms, counts);
    }
}

/// Each sum is that of three columns, from its own index on.
#[inline(always)]
fn add_threes<S: Sum>(columns: &[S], sums: &mut [S]) {
    let length = sums.len();
    let first = &columns[..length];
    let second = &columns[1..][..length];
    let third = &columns[2..][..length];
    for x in 0..length {
        sums[x] = first[x] + second[x] + third[x];
    }
}

/// Each sum is that of the terms' entries at its index.
#[inline(always)]
fn add_terms<S: Sum>(terms: [&[S]; TERMS], sums: &mut [S]) {
    let length = sums.len();
    let a = &terms[0][..length];
    let b = &terms[1][..length];
    let c = &terms[2][..length];
    let d = &terms[3][..length];
    let e = &terms[4][..length];
    for x in 0..length {
        sums[x] = a[x] + b[x] + c[x] + d[x] + e[x];
    }
}
