//! What a recording shows of the rule that made it.

use std::ops::Range;

use super::board::Board;
use crate::rule::{BLOCKS, Block, CENTRE, Counts, LifeLike, Neighbourhood, Table};

/// For each block of 3×3 cells, whether its centre has been seen to end up dead, and alive.
#[derive(Clone, PartialEq, Eq)]
pub struct Evidence(Box<[[bool; 2]; BLOCKS]>);

impl Default for Evidence {
    fn default() -> Self {
        Self(Box::new([[false; 2]; BLOCKS]))
    }
}

impl Evidence {
    /// That of a program whose plane is not filled in one step.
    pub fn of_empty_space() -> Self {
        let mut evidence = Self::default();
        evidence.0[0][0] = true;
        evidence
    }

    /// Adds the fates of some cells in each row. The boards have one shape, and `before` has its
    /// margin filled.
    pub fn add(&mut self, before: &Board, after: &Board, spans: &[Range<i64>]) {
        for (y, span) in (0..).zip(spans).filter(|(_, span)| !span.is_empty()) {
            if before.is_empty_around(y) && after.is_empty_around(y) {
                self.0[0][0] = true;
                continue;
            }
            for (block, &fate) in before.blocks(y, span).zip(after.row(y, span)) {
                self.0[block % BLOCKS][usize::from(fate & 1)] = true;
            }
        }
    }

    fn contradicts(&self, block: Block, lives: bool) -> bool {
        self.0[block][usize::from(!lives)]
    }

    pub fn agrees_with(&self, table: &Table) -> bool {
        !(0..BLOCKS).any(|block| self.contradicts(block, table.lives(block)))
    }

    /// The rule that fits, if any does. For each count of neighbours it is the `asked` rule,
    /// unless that has been seen to be wrong.
    pub fn fitting_rule(&self, asked: &LifeLike) -> Option<LifeLike> {
        let neighbourhood = asked.neighbourhood();
        let table = asked.written_table();
        // What dead and live cells have done against the asked rule, by their counts of neighbours.
        let mut departures = [[None; 9]; 2];
        let is_alive = |block: Block| usize::from(block & CENTRE != 0);
        let count = |block: Block| neighbourhood.count(block) as usize;
        for block in (0..BLOCKS).filter(|&block| self.contradicts(block, table.lives(block))) {
            departures[is_alive(block)][count(block)] = Some(!table.lives(block));
        }
        let fitted = Table::from_fn(|block| {
            departures[is_alive(block)][count(block)].unwrap_or(table.lives(block))
        });
        if self.agrees_with(&fitted) {
            return Some(LifeLike::from_table(fitted, neighbourhood));
        }
        // A program may also have forgotten the diagonal neighbours.
        let without_diagonals =
            table.counts(Neighbourhood::Moore)?.table(Neighbourhood::VonNeumann);
        let rule = LifeLike::from_table(without_diagonals, Neighbourhood::VonNeumann);
        self.agrees_with(&without_diagonals).then_some(rule)
    }

    /// Whether all is as under the `asked` rule, if each live cell counts as its own neighbour.
    pub fn fits_counting_itself(&self, asked: &LifeLike) -> bool {
        let neighbourhood = asked.neighbourhood();
        asked.written_table().counts(neighbourhood).is_some_and(|Counts { birth, survival }| {
            self.agrees_with(&Counts { birth, survival: survival >> 1 }.table(neighbourhood))
        })
    }
}
