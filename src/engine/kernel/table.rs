//! A 3×3 table, compiled: from the live cells to those that the table says will live.

use super::adders::Adders;
use super::busy_rows::SkippingCircuit;
use super::exceptions::CorrectedAdders;
use super::isa::{Isa, VectorTask};
use super::lanes::Lanes;
use super::synthesis;
use crate::rule::Table;

/// So many gates of a circuit take as long as a generation of Life.
pub const GATES_PER_EFFORT: usize = 6;

/// In gates. Against corrections that cost no more, a circuit is not worth searching for.
const CHEAPER_THAN_A_CIRCUIT: usize = 30;

/// How a table is computed.
#[derive(Clone)]
pub enum CompiledTable {
    Counting(Adders),
    Corrected(CorrectedAdders),
    Circuit(SkippingCircuit),
}

impl CompiledTable {
    pub fn compile(table: Table) -> Self {
        if let Some(adders) = Adders::for_table(table) {
            return Self::Counting(adders);
        }
        let corrected = CorrectedAdders::for_table(table);
        if corrected.cost() <= CHEAPER_THAN_A_CIRCUIT {
            return Self::Corrected(corrected);
        }
        let circuit = SkippingCircuit::new(synthesis::from_table(table));
        if corrected.cost() < circuit.cost() {
            Self::Corrected(corrected)
        } else {
            Self::Circuit(circuit)
        }
    }

    /// For even and odd generations.
    pub fn compile_both([even, odd]: [Table; 2]) -> [Self; 2] {
        let first = Self::compile(even);
        let second = if even == odd { first.clone() } else { Self::compile(odd) };
        [first, second]
    }

    /// Roughly how much more it costs than Life.
    pub fn effort(&self) -> usize {
        match self {
            Self::Counting(Adders::Life | Adders::HexDefault) => 1,
            Self::Counting(_) => 2,
            Self::Corrected(corrected) => 1 + corrected.cost() / GATES_PER_EFFORT,
            Self::Circuit(circuit) => 1 + circuit.cost() / GATES_PER_EFFORT,
        }
    }

    /// `from` starts one word before the first row of `to`.
    pub fn step(&mut self, isa: Isa, from: &[u64], to: &mut [u64]) {
        match self {
            Self::Counting(adders) => isa.dispatch(AddersTask { adders: *adders, from, to }),
            Self::Corrected(corrected) => {
                isa.dispatch(AddersTask { adders: corrected.adders(), from, to });
                isa.dispatch(CorrectionTask { corrected, from, to });
            }
            Self::Circuit(circuit) => circuit.step(isa, from, to, to.len(), 0),
        }
    }
}

struct AddersTask<'a> {
    adders: Adders,
    from: &'a [u64],
    to: &'a mut [u64],
}

impl VectorTask for AddersTask<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        self.adders.step(lanes, self.from, self.to);
    }
}

struct CorrectionTask<'a> {
    corrected: &'a mut CorrectedAdders,
    from: &'a [u64],
    to: &'a mut [u64],
}

impl VectorTask for CorrectionTask<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        self.corrected.correct(lanes, self.from, self.to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::cells::Cells;
    use crate::testing::pattern;

    fn compiled(rule: &str) -> CompiledTable {
        let rule = pattern(rule, Cells::empty()).rule;
        CompiledTable::compile(rule.life_like().unwrap().tables()[0])
    }

    /// The engines' tests rely on this to reach both methods.
    #[test]
    fn a_few_letters_are_corrected_and_many_become_a_circuit() {
        assert!(matches!(compiled("B3/S2-i34q"), CompiledTable::Corrected(_)));
        assert!(matches!(compiled("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"), CompiledTable::Circuit(_)));
    }
}
