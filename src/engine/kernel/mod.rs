//! The bit-sliced kernel that `bits`, `tiles` and `hashlife` share.
//!
//! It steps a *column*: a run of words, each a row of 64 cells with the leftmost lowest. A
//! vector holds consecutive rows, so the rows above and below are loads one word off, and the
//! cells beside are shifts within each word; nothing crosses a lane.
//!
//! ```text
//! word 0   ··█·····   ┐
//! word 1   ···█····   │ above   ┐
//! word 2   ·███····   │         │ a vector   ┐
//! word 3   ········   ┘         │ of rows    │ below
//! word 4   ········             ┘            │
//! word 5   ········                          ┘
//! ```
//!
//! The column has no neighbours, so each generation spoils one more cell at each of its four
//! edges. Callers surround what they want with a *halo* as deep as the generations they ask for,
//! and may stack several haloed blocks in one column.

mod adders;
#[cfg(target_arch = "aarch64")]
mod arm;
mod busy_rows;
mod circuit;
mod column;
mod decay;
mod exceptions;
mod history;
mod isa;
mod lanes;
mod lookup;
mod synthesis;
mod table;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::Range;

pub use column::{COLUMN, ColumnPlane};
pub use isa::{Isa, VectorTask};
pub use lanes::{LINE, Lanes};
pub use words::Words;

use super::flat_tree::FlatTree;
use crate::rule::{Family, Rule};
use busy_rows::SkippingCircuit;
use column::Column;
use decay::Decay;
use history::Marking;
use lookup::Lookup;
use table::{CompiledTable, GATES_PER_EFFORT};

/// What looking up a busy row cell by cell costs, in generations of Life.
const LOOKUP_EFFORT: usize = 150;

/// A rule of range 1, compiled, with a column to run it in. Each thread needs its own.
#[derive(Clone)]
pub struct Kernel {
    isa: Isa,
    method: Method,
    effort: usize,
    cells: Column,
}

/// How a rule is stepped. `next` takes turns with the kernel's column.
#[derive(Clone)]
enum Method {
    /// With a verdict for even generations, and one for odd ones.
    TwoStates {
        verdicts: [CompiledTable; 2],
        next: Column,
    },
    Generations(Decay),
    History(Marking),
    /// A small table, or a two-state rule that asks where the neighbours are.
    Circuit {
        circuit: SkippingCircuit,
        next: Column,
    },
    Lookup(Lookup),
}

/// Whether the kernel has code for this kind of rule, and needs no decision tree.
pub fn is_native(rule: &Rule) -> bool {
    rule.life_like().is_some() || history::base_of(rule).is_some()
}

/// Whether the kernel must look each cell up in a decision tree, which is very slow.
pub fn is_looked_up(rule: &Rule) -> bool {
    match rule.family() {
        Family::Table(table) if !is_native(rule) => {
            synthesis::from_tree(table.tree(), rule.planes()).is_none()
        }
        _ => false,
    }
}

impl Method {
    fn compile(rule: &Rule, isa: Isa) -> Self {
        let next = Column::new(rule.planes());
        if let Some(base) = history::base_of(rule) {
            return Self::History(Marking::new(base, isa));
        }
        match rule.family() {
            Family::LifeLike(rule) if rule.states() == 2 => {
                match CompiledTable::compile_both(rule.tables()) {
                    [CompiledTable::Circuit(circuit), _] if !rule.alternates() => {
                        Self::Circuit { circuit, next }
                    }
                    verdicts => Self::TwoStates { verdicts, next },
                }
            }
            Family::LifeLike(rule) => Self::Generations(Decay::new(rule, isa)),
            Family::Table(table) => match synthesis::from_tree(table.tree(), rule.planes()) {
                Some(circuit) => Self::Circuit { circuit: SkippingCircuit::new(circuit), next },
                None => Self::Lookup(Lookup::new(FlatTree::new(table.tree()))),
            },
            Family::Larger(_) => unreachable!("only the larger engine runs these rules"),
        }
    }

    fn effort(&self, planes: usize) -> usize {
        match self {
            Self::TwoStates { verdicts, .. } => verdicts[0].effort(),
            Self::Generations(decay) => decay.verdict().effort() + planes / 2,
            Self::History(marking) => marking.verdict().effort() + planes / 2,
            Self::Circuit { circuit, .. } => planes + circuit.cost() / GATES_PER_EFFORT,
            Self::Lookup(_) => LOOKUP_EFFORT,
        }
    }
}

impl Kernel {
    pub fn new(rule: &Rule, isa: Isa) -> Self {
        let method = Method::compile(rule, isa);
        let effort = method.effort(rule.planes());
        Self { isa, method, effort, cells: Column::new(rule.planes()) }
    }

    /// Roughly how much more a generation costs than one of Life.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// The whole column, with a plane for each bit of the state.
    #[inline(always)]
    pub fn planes_mut(&mut self) -> &mut [ColumnPlane] {
        self.cells.planes_mut()
    }

    /// Steps some rows, which start and end on whole lines, through some generations.
    /// The other rows are left undefined.
    #[inline]
    pub fn run(&mut self, rows: Range<usize>, generations: Range<u64>) {
        assert!(rows.start.is_multiple_of(LINE) && rows.end.is_multiple_of(LINE));
        self.isa.dispatch(KernelRun { kernel: self, rows, generations });
    }
}

struct KernelRun<'a> {
    kernel: &'a mut Kernel,
    rows: Range<usize>,
    generations: Range<u64>,
}

impl VectorTask for KernelRun<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { kernel, rows, generations } = self;
        let isa = kernel.isa;
        let cells = &mut kernel.cells;
        match &mut kernel.method {
            Method::TwoStates { verdicts, next } => {
                take_turns(cells, next, rows.start, generations, |generation, from, to| {
                    verdicts[generation as usize % 2].step(isa, from, &mut to[..rows.len()]);
                });
            }
            Method::Circuit { circuit, next } => {
                let turns = 0..generations.end - generations.start;
                take_turns(cells, next, rows.start, turns, |turns_taken, from, to| {
                    circuit.step(isa, from, to, rows.len(), turns_taken);
                });
            }
            Method::Generations(decay) => decay.run(lanes, cells, rows, generations),
            Method::History(marking) => marking.run(lanes, cells, rows, generations),
            Method::Lookup(lookup) => lookup.run(cells, rows, generations),
        }
    }
}

/// Steps back and forth between two columns, and leaves the last generation in `cells`.
/// `step` gets the generation, the words from above the first row on, and those to overwrite.
#[inline(always)]
fn take_turns(
    cells: &mut Column,
    next: &mut Column,
    first_row: usize,
    generations: Range<u64>,
    mut step: impl FnMut(u64, &[u64], &mut [u64]),
) {
    let mut from = cells.starting_above(first_row);
    let mut to = next.starting_above(first_row);
    for generation in generations.clone() {
        step(generation, from, &mut to[1..]);
        std::mem::swap(&mut from, &mut to);
    }
    if (generations.end - generations.start) % 2 == 1 {
        std::mem::swap(cells, next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_table;

    /// The engines' tests rely on these tables to reach both methods.
    #[test]
    fn a_small_table_becomes_a_circuit_and_a_large_one_is_looked_up() {
        let small = Method::compile(&random_table(4, "vonNeumann", "rotate4", 1), Isa::best());
        assert!(matches!(small, Method::Circuit { .. }));
        let large = Method::compile(&random_table(256, "Moore", "rotate4", 1), Isa::best());
        assert!(matches!(large, Method::Lookup(_)));
    }
}
