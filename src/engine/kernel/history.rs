//! History rules at nearly the speed of the two-state rule under them. Run as a rule table,
//! a soup of LifeHistory takes 15 times as long.
//!
//! The odd states are alive, so the first plane is that rule's input. Its verdict then moves
//! each cell along one of these lines, and a live cell beside a boundary (6) always dies:
//!
//! | state | bits | if it lives | if not |
//! |-------|------|-------------|--------|
//! | 0     | 000  | 1           | 0      |
//! | 1, 2  | 001, 010 | 1       | 2      |
//! | 3, 4  | 011, 100 | 3       | 4      |
//! | 5     | 101  | 5           | 4      |
//! | 6     | 110  | 6           | 6      |

use std::ops::Range;

use super::adders::Adders;
use super::column::{Column, PLANE_STRIDE};
use super::isa::Isa;
use super::lanes::Lanes;
use super::table::CompiledTable;
use crate::rule::{Counts, LifeLike, Neighbourhood, Rule, Table};

const HISTORY_STATES: u16 = 7;

/// The two-state rule under a History rule. A Super rule has more marks, and runs as a table.
pub fn base_of(rule: &Rule) -> Option<&LifeLike> {
    if rule.states() == HISTORY_STATES { rule.history_base() } else { None }
}

/// A History rule, compiled, with room to work.
#[derive(Clone)]
pub struct Marking {
    isa: Isa,
    verdict: CompiledTable,
    /// Finds the cells that have a neighbour among some others.
    spread: CompiledTable,
    /// The cells that the two-state rule would let live.
    lives: Column,
    /// The boundary cells, and then the cells beside them.
    boundary: Column,
    beside_boundary: Column,
}

impl Marking {
    pub fn new(base: &LifeLike, isa: Isa) -> Self {
        Self {
            isa,
            verdict: CompiledTable::compile(base.tables()[0]),
            spread: any_neighbour(base.neighbourhood()),
            lives: Column::new(1),
            boundary: Column::new(1),
            beside_boundary: Column::new(1),
        }
    }

    pub fn verdict(&self) -> &CompiledTable {
        &self.verdict
    }

    #[inline(always)]
    pub fn run<L: Lanes>(
        &mut self,
        lanes: L,
        cells: &mut Column,
        rows: Range<usize>,
        generations: Range<u64>,
    ) {
        self.find_boundaries(cells, &rows);
        for _ in generations {
            self.verdict.step(
                self.isa,
                cells.starting_above(rows.start),
                self.lives.rows_mut(&rows),
            );
            let cells = cells.starting_at(rows.start);
            let lives = self.lives.rows_mut(&rows).chunks_exact(L::WORDS);
            let beside_boundary = self.beside_boundary.rows_mut(&rows).chunks_exact(L::WORDS);
            for (vector, (lives, beside)) in lives.zip(beside_boundary).enumerate() {
                mark(lanes, &mut cells[vector * L::WORDS..], lanes.load(lives), lanes.load(beside));
            }
        }
    }

    /// Boundaries never change, so once is enough for a run.
    #[inline(always)]
    fn find_boundaries(&mut self, cells: &mut Column, rows: &Range<usize>) {
        let cells = cells.starting_at(rows.start);
        let twos = &cells[PLANE_STRIDE..];
        let fours = &cells[2 * PLANE_STRIDE..];
        let mut any = 0;
        for (boundary, (twos, fours)) in
            self.boundary.rows_mut(rows).iter_mut().zip(twos.iter().zip(fours))
        {
            *boundary = twos & fours;
            any |= *boundary;
        }
        let beside = self.beside_boundary.rows_mut(rows);
        if any == 0 {
            beside.fill(0);
        } else {
            self.spread.step(self.isa, self.boundary.starting_above(rows.start), beside);
        }
    }
}

fn any_neighbour(neighbourhood: Neighbourhood) -> CompiledTable {
    let all_but_zero = Counts { birth: !1, survival: !1 };
    match neighbourhood {
        Neighbourhood::Moore => CompiledTable::Counting(Adders::Square(all_but_zero)),
        _ => CompiledTable::compile(Table::from_fn(|block| neighbourhood.count(block) > 0)),
    }
}

/// Applies the table above to a vector of cells.
#[inline(always)]
fn mark<L: Lanes>(lanes: L, cells: &mut [u64], lives: L::Vector, beside_boundary: L::Vector) {
    let alive = lanes.load(cells);
    let twos = lanes.load(&cells[PLANE_STRIDE..]);
    let fours = lanes.load(&cells[2 * PLANE_STRIDE..]);
    let boundary = lanes.and(twos, fours);
    let next_alive = lanes.and_not(lives, lanes.or(boundary, lanes.and(alive, beside_boundary)));

    let dies = lanes.and_not(alive, next_alive);
    let is_born = lanes.and_not(next_alive, alive);
    // A death adds one to states 1 and 3, and a birth takes one from 2 and 4. State 5 dies to 4.
    let twos_if_dying = lanes.and_not(dies, lanes.or(twos, fours));
    let twos_if_born = lanes.and(is_born, fours);
    let twos_otherwise = lanes.and_not(twos, lanes.or(dies, is_born));
    let next_twos = lanes.or(twos_otherwise, lanes.or(twos_if_dying, twos_if_born));
    let next_fours = lanes.or(lanes.and_not(fours, is_born), lanes.and(dies, twos));

    lanes.store(next_alive, cells);
    lanes.store(next_twos, &mut cells[PLANE_STRIDE..]);
    lanes.store(next_fours, &mut cells[2 * PLANE_STRIDE..]);
}
