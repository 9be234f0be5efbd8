//! A table that goes by the number of neighbours, but for a few blocks.
//!
//! Most isotropic rules in use are such: `B3/S2-i34q` is Life but for six of the 512 blocks. The
//! adders step the nearest counting rule, and each cell whose block is an exception is then flipped.
//! The race's `ash` takes 1.6 to 1.9 times as long with a circuit instead.

use super::adders::Adders;
use super::lanes::{LINE, Lanes};
use super::words::Words;
use crate::rule::{BLOCKS, Block, Neighbourhood, Table, block_bit};

/// The patterns of three cells, one above another.
const TRIPLES: usize = 8;
/// So many vectors are corrected together, so that reading an exception costs little.
const BATCH: usize = 8;
/// In gates of a circuit: the adders and the triples, and each exception.
const FIXED_COST: f64 = 14.0;
const EXCEPTION_COST: f64 = 1.5;

/// A block as its three columns. In each, bit 0 is the top cell.
#[derive(Clone, Copy)]
struct Exception {
    west: usize,
    middle: usize,
    east: usize,
}

impl Exception {
    fn of(block: Block) -> Self {
        let cell = |dx, dy| usize::from(block & block_bit(dx, dy) != 0);
        let triple = |dx| cell(dx, -1) | cell(dx, 0) << 1 | cell(dx, 1) << 2;
        Self { west: triple(-1), middle: triple(0), east: triple(1) }
    }
}

/// The nearest counting rule, and the blocks on which the table differs from it.
#[derive(Clone)]
pub struct CorrectedAdders {
    adders: Adders,
    exceptions: Vec<Exception>,
    /// Room for each triple of a batch.
    triples: Words,
}

impl CorrectedAdders {
    pub fn for_table(table: Table) -> Self {
        let counts = table.nearest_counts();
        let nearest = counts.table(Neighbourhood::Moore);
        let differing = (0..BLOCKS).filter(|&block| table.lives(block) != nearest.lives(block));
        Self {
            adders: Adders::square(counts),
            exceptions: differing.map(Exception::of).collect(),
            triples: Words::zeroed(TRIPLES * BATCH * LINE),
        }
    }

    /// In gates of a circuit.
    pub fn cost(&self) -> usize {
        (FIXED_COST + EXCEPTION_COST * self.exceptions.len() as f64) as usize
    }

    pub fn adders(&self) -> Adders {
        self.adders
    }

    /// Corrects the rows that the adders have written. `from` starts one word before the first.
    #[inline(always)]
    pub fn correct<L: Lanes>(&mut self, lanes: L, from: &[u64], to: &mut [u64]) {
        let mut row = 0;
        while row + BATCH * L::WORDS <= to.len() {
            self.correct_vectors(lanes, BATCH, &from[row..], &mut to[row..]);
            row += BATCH * L::WORDS;
        }
        while row < to.len() {
            self.correct_vectors(lanes, LINE / L::WORDS, &from[row..], &mut to[row..]);
            row += LINE;
        }
    }

    /// With a constant number of vectors, their cells stay in registers.
    #[inline(always)]
    fn correct_vectors<L: Lanes>(
        &mut self,
        lanes: L,
        vectors: usize,
        from: &[u64],
        to: &mut [u64],
    ) {
        let triples: &mut [[L::Vector; BATCH]] = bytemuck::cast_slice_mut(&mut self.triples);
        let triples = &mut triples[..TRIPLES];
        let from = &from[..vectors * L::WORDS + 2];
        let to = &mut to[..vectors * L::WORDS];
        let mut next = [lanes.splat(false); BATCH];
        for vector in 0..vectors {
            let found = find_triples(lanes, &from[vector * L::WORDS..]);
            for triple in 0..TRIPLES {
                triples[triple][vector] = found[triple];
            }
        }
        for vector in 0..vectors {
            next[vector] = lanes.load(&to[vector * L::WORDS..]);
        }
        for exception in &self.exceptions {
            let west = &triples[exception.west];
            let middle = &triples[exception.middle];
            let east = &triples[exception.east];
            for vector in 0..vectors {
                let sides = lanes.and(lanes.west(west[vector]), lanes.east(east[vector]));
                next[vector] = lanes.xor(next[vector], lanes.and(sides, middle[vector]));
            }
        }
        for vector in 0..vectors {
            lanes.store(next[vector], &mut to[vector * L::WORDS..]);
        }
    }
}

/// For each triple, the cells that are the middle of one. `rows` starts with the row above.
#[inline(always)]
fn find_triples<L: Lanes>(lanes: L, rows: &[u64]) -> [L::Vector; TRIPLES] {
    let mut triples = [lanes.splat(true); TRIPLES];
    // Each row splits the patterns so far in two.
    for row in 0..3 {
        let alive = lanes.load(&rows[row..]);
        let known = 1 << row;
        for pattern in 0..known {
            triples[known + pattern] = lanes.and(triples[pattern], alive);
            triples[pattern] = lanes.and_not(triples[pattern], alive);
        }
    }
    triples
}
