//! Life-like rules: a table of what each 3×3 block makes of its centre, and a number of states.

mod letters;
mod notation;
mod parse;

use super::block::{BLOCKS, CENTRE, Counts, Neighbourhood, Table};
use crate::model::lattice::Lattice;

/// A rule in which state 1 is alive, and only the live cells next to a cell decide its fate.
///
/// With more than two states it is a Generations rule: a live cell that does not survive goes
/// through states 2, 3, … before it is dead, and meanwhile is neither a neighbour nor able to be born.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLike {
    table: Table,
    neighbourhood: Neighbourhood,
    states: u16,
}

impl LifeLike {
    pub fn default_for(lattice: Lattice) -> Self {
        let (counts, neighbourhood) = match lattice {
            Lattice::Square => (Counts::LIFE, Neighbourhood::Moore),
            Lattice::Hex => (Counts { birth: 0b100, survival: 0b110 }, Neighbourhood::Hex),
        };
        Self { table: counts.table(neighbourhood), neighbourhood, states: 2 }
    }

    /// A rule of two states.
    pub fn from_table(table: Table, neighbourhood: Neighbourhood) -> Self {
        Self { table, neighbourhood, states: 2 }
    }

    /// One of Wolfram's one-dimensional rules, drawn as Golly draws it: every cell survives, and
    /// the three cells above a dead one decide whether it is born. So each row is a generation.
    fn wolfram(number: u8) -> Self {
        let table = Table::from_fn(|block| block & CENTRE != 0 || number >> (block >> 6) & 1 == 1);
        Self { table, neighbourhood: Neighbourhood::Moore, states: 2 }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub fn lattice(&self) -> Lattice {
        if self.neighbourhood == Neighbourhood::Hex { Lattice::Hex } else { Lattice::Square }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// The table as the rule's notation gives it. Engines step by [`Self::tables`].
    pub fn written_table(&self) -> &Table {
        &self.table
    }

    /// The tables that step even and odd generations. Neither gives birth on an empty block.
    ///
    /// B0 would fill the plane, so, as in Golly, a generation whose background is alive is
    /// stored inverted: every generation if a full block survives, and otherwise the odd ones.
    pub fn tables(&self) -> [Table; 2] {
        let table = &self.table;
        let full = BLOCKS - 1;
        match (table.lives(0), table.lives(full)) {
            (false, _) => [*table; 2],
            (true, true) => [Table::from_fn(|block| !table.lives(block ^ full)); 2],
            (true, false) => [
                Table::from_fn(|block| !table.lives(block)),
                Table::from_fn(|block| table.lives(block ^ full)),
            ],
        }
    }

    /// Whether even and odd generations step by different tables.
    pub fn alternates(&self) -> bool {
        self.table.lives(0) && !self.table.lives(BLOCKS - 1)
    }

    /// The state after `state`, given the table's verdict on the cell's block.
    #[inline]
    pub fn next_state(&self, state: u8, lives: bool) -> u8 {
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ if u16::from(state) + 1 == self.states => 0,
            _ => state + 1,
        }
    }
}
