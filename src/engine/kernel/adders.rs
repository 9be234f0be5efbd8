//! Outer-totalistic rules: add the neighbours bit by bit, then select by the sum.
//!
//! In each function, `from` starts one word before the first row of `to`.

use super::lanes::Lanes;
use crate::rule::{Counts, Neighbourhood, Table};

/// B2/S12H, the hex view's own rule.
const HEX_DEFAULT: Counts = Counts { birth: 1 << 2, survival: 1 << 1 | 1 << 2 };

/// A table that goes by the number of neighbours. Each lattice's default rule has code of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adders {
    Life,
    HexDefault,
    Square(Counts),
    Hex(Counts),
}

impl Adders {
    pub fn for_table(table: Table) -> Option<Self> {
        match (table.counts(Neighbourhood::Moore), table.counts(Neighbourhood::Hex)) {
            (Some(counts), _) => Some(Self::square(counts)),
            (_, Some(HEX_DEFAULT)) => Some(Self::HexDefault),
            (_, Some(counts)) => Some(Self::Hex(counts)),
            _ => None,
        }
    }

    pub fn square(counts: Counts) -> Self {
        if counts == Counts::LIFE { Self::Life } else { Self::Square(counts) }
    }

    #[inline(always)]
    pub fn step<L: Lanes>(self, lanes: L, from: &[u64], to: &mut [u64]) {
        match self {
            Self::Life => life(lanes, from, to),
            // With constant counts, the compiler drops most of the selectors. With AVX2, the
            // race's `hex` takes 1.4 times as long without that.
            Self::HexDefault => hex(lanes, HEX_DEFAULT, from, to),
            Self::Square(counts) if has_high_sums(counts) => {
                square::<L, true>(lanes, counts, from, to)
            }
            Self::Square(counts) => square::<L, false>(lanes, counts, from, to),
            Self::Hex(counts) => hex(lanes, counts, from, to),
        }
    }
}

/// Maps each vector of rows, with the rows above and below it, to the next generation.
#[inline(always)]
fn sweep<L: Lanes>(
    lanes: L,
    from: &[u64],
    to: &mut [u64],
    next: impl Fn([L::Vector; 3]) -> L::Vector,
) {
    let rows = to.len();
    let shifted = |by: usize| from[by..][..rows].chunks_exact(L::WORDS);
    let inputs = shifted(0).zip(shifted(1)).zip(shifted(2));
    for (to, ((above, middle), below)) in to.chunks_exact_mut(L::WORDS).zip(inputs) {
        lanes.store(next([lanes.load(above), lanes.load(middle), lanes.load(below)]), to);
    }
}

/// What becomes of a cell for one sum, as a vector of all ones or all zeros.
#[derive(Clone, Copy)]
struct SumOutcome<V> {
    if_dead: V,
    if_alive: V,
}

impl<V: Copy> SumOutcome<V> {
    #[inline(always)]
    fn new<L: Lanes<Vector = V>>(lanes: L, is_born: bool, survives: bool) -> Self {
        Self { if_dead: lanes.splat(is_born), if_alive: lanes.splat(survives) }
    }

    #[inline(always)]
    fn of<L: Lanes<Vector = V>>(self, lanes: L, alive: V) -> V {
        lanes.select(alive, self.if_alive, self.if_dead)
    }
}

/// Selects from the first two outcomes by the lowest bit of the sum.
#[inline(always)]
fn pick<L: Lanes>(
    lanes: L,
    ones: L::Vector,
    alive: L::Vector,
    outcomes: &[SumOutcome<L::Vector>],
) -> L::Vector {
    lanes.select(ones, outcomes[1].of(lanes, alive), outcomes[0].of(lanes, alive))
}

#[inline(always)]
fn life<L: Lanes>(lanes: L, from: &[u64], to: &mut [u64]) {
    sweep(
        lanes,
        from,
        to,
        #[inline(always)]
        |[above, middle, below]| lanes.life(above, middle, below),
    );
}

/// Whether a cell can live where its block has six live cells or more.
fn has_high_sums(counts: Counts) -> bool {
    counts.birth >> 6 != 0 || counts.survival >> 5 != 0
}

/// Any rule that counts the eight neighbours. Many have no high sums. Working those out anyway
/// makes the race's `board` take a fifth to a quarter longer.
#[inline(always)]
fn square<L: Lanes, const HIGH_SUMS: bool>(lanes: L, counts: Counts, from: &[u64], to: &mut [u64]) {
    // The sum includes the cell itself.
    let mut by_sum = [SumOutcome::new(lanes, false, false); 10];
    for sum in 1..10 {
        by_sum[sum as usize] =
            SumOutcome::new(lanes, counts.lives(false, sum), counts.lives(true, sum - 1));
    }
    sweep(
        lanes,
        from,
        to,
        #[inline(always)]
        |[above, alive, below]| {
            // The nine cells add up to ones + 2 × (twos + more_twos) + 4 × fours.
            let [low, high] = lanes.add(above, alive, below);
            let [ones, twos] = lanes.add(lanes.west(low), low, lanes.east(low));
            let [more_twos, fours] = lanes.add(lanes.west(high), high, lanes.east(high));
            let one_two = lanes.xor(twos, more_twos);

            // A sum of 0 is never a birth.
            let from_0 = lanes.and(ones, by_sum[1].of(lanes, alive));
            let from_2 = pick(lanes, ones, alive, &by_sum[2..]);
            let from_4 = pick(lanes, ones, alive, &by_sum[4..]);
            let without_fours = lanes.select(one_two, from_2, lanes.select(twos, from_4, from_0));
            if !HIGH_SUMS {
                let with_fours = lanes.and_not(from_4, lanes.or(twos, more_twos));
                return lanes.select(fours, with_fours, without_fours);
            }

            // A sum of 9 is always a live cell.
            let from_6 = pick(lanes, ones, alive, &by_sum[6..]);
            let from_8 = lanes.select(ones, by_sum[9].if_alive, by_sum[8].of(lanes, alive));
            let with_fours = lanes.select(one_two, from_6, lanes.select(twos, from_8, from_4));
            lanes.select(fours, with_fours, without_fours)
        },
    );
}

/// Any rule that counts the six neighbours of a hex cell.
#[inline(always)]
fn hex<L: Lanes>(lanes: L, counts: Counts, from: &[u64], to: &mut [u64]) {
    let mut by_sum = [SumOutcome::new(lanes, false, false); 7];
    for sum in 0..7 {
        by_sum[sum as usize] =
            SumOutcome::new(lanes, counts.lives(false, sum), counts.lives(true, sum));
    }
    sweep(
        lanes,
        from,
        to,
        #[inline(always)]
        |[above, alive, below]| {
            let [upper, upper_twos] = lanes.add(lanes.west(above), lanes.west(alive), above);
            let [lower, lower_twos] = lanes.add(lanes.east(below), lanes.east(alive), below);
            let ones = lanes.xor(upper, lower);
            let [twos, fours] = lanes.add(lanes.and(upper, lower), upper_twos, lower_twos);

            let from_0 = pick(lanes, ones, alive, &by_sum[0..]);
            let from_2 = pick(lanes, ones, alive, &by_sum[2..]);
            let from_4 = pick(lanes, ones, alive, &by_sum[4..]);
            let six = by_sum[6].of(lanes, alive);
            lanes.select(fours, lanes.select(twos, six, from_4), lanes.select(twos, from_2, from_0))
        },
    );
}
