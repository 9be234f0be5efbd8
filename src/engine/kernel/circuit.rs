//! Any small rule as a circuit of selectors: a binary decision diagram.
//!
//! Each gate chooses between two earlier wires by one bit of a neighbour's state.
//! The circuit is interpreted, on several vectors at a time so that reading a gate costs little
//! beside evaluating it. Gates that select by the same bit run together, with that bit in registers.

use super::column::PLANE_STRIDE;
use super::lanes::{LINE, Lanes};
use super::words::Words;

/// The vectors that are evaluated together.
pub const BATCH: usize = 8;
/// The cells of a block.
const BLOCK_CELLS: usize = 9;

/// The index of a value in a circuit: one of the two constants, or what a gate puts out.
pub type Wire = u16;
pub const FALSE: Wire = 0;
pub const TRUE: Wire = 1;
pub const FIRST_GATE: Wire = 2;

/// What a gate chooses by: a bit of the state of the cell at an offset.
#[derive(Clone, Copy)]
pub struct Selector {
    pub dx: i64,
    pub dy: i64,
    pub plane: usize,
}

impl Selector {
    /// Among a circuit's inputs, which are a block for each plane.
    #[inline(always)]
    fn index(self) -> usize {
        self.plane * BLOCK_CELLS + (4 + 3 * self.dy + self.dx) as usize
    }
}

/// Chooses one of two wires.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gate {
    pub if_clear: Wire,
    pub if_set: Wire,
}

/// The gates that choose by one bit.
#[derive(Clone)]
pub struct Stage {
    pub selector: Selector,
    pub gates: Vec<Gate>,
}

/// A rule, with room to evaluate it.
#[derive(Clone)]
pub struct Circuit {
    /// Their gates drive the wires in order, from [`FIRST_GATE`] on.
    stages: Vec<Stage>,
    /// The wire for each plane of the next state.
    outputs: Vec<Wire>,
    /// What each selector and each wire carries.
    inputs: Words,
    values: Words,
}

/// A vector for each row of a batch.
type Batch<L> = [<L as Lanes>::Vector; BATCH];

impl Circuit {
    pub fn new(stages: Vec<Stage>, outputs: Vec<Wire>) -> Self {
        let inputs = Words::zeroed(outputs.len() * BLOCK_CELLS * BATCH * LINE);
        let values = Words::zeroed((usize::from(FIRST_GATE) + gate_count(&stages)) * BATCH * LINE);
        Self { stages, outputs, inputs, values }
    }

    /// In gates. Fetching an input costs about one.
    pub fn cost(&self) -> usize {
        gate_count(&self.stages) + self.planes() * BLOCK_CELLS
    }

    pub fn planes(&self) -> usize {
        self.outputs.len()
    }

    /// Computes the vectors that start at some rows, whose number is a multiple of [`BATCH`].
    /// `from` starts one word before row 0, and its planes lie [`PLANE_STRIDE`] apart.
    /// `store` gets each vector's plane, first row and next generation.
    #[inline(always)]
    pub fn evaluate<L: Lanes>(
        &mut self,
        lanes: L,
        from: &[u64],
        rows: &[usize],
        mut store: impl FnMut(usize, usize, L::Vector),
    ) {
        let values: &mut [Batch<L>] = bytemuck::cast_slice_mut(&mut self.values);
        values[usize::from(FALSE)] = [lanes.splat(false); BATCH];
        values[usize::from(TRUE)] = [lanes.splat(true); BATCH];
        let inputs: &mut [Batch<L>] = bytemuck::cast_slice_mut(&mut self.inputs);
        for rows in rows.as_chunks::<BATCH>().0 {
            let blocks = &mut inputs.as_chunks_mut().0[..self.outputs.len()];
            for (plane, block) in blocks.iter_mut().enumerate() {
                fetch_block(lanes, &from[plane * PLANE_STRIDE..], rows, block);
            }
            let mut next_wire = usize::from(FIRST_GATE);
            for stage in &self.stages {
                let selectors = inputs[stage.selector.index()];
                for gate in &stage.gates {
                    let if_clear = usize::from(gate.if_clear);
                    let if_set = usize::from(gate.if_set);
                    for (index, &selector) in selectors.iter().enumerate() {
                        values[next_wire][index] =
                            lanes.select(selector, values[if_set][index], values[if_clear][index]);
                    }
                    next_wire += 1;
                }
            }
            for (plane, &output) in self.outputs.iter().enumerate() {
                for (&row, next) in rows.iter().zip(values[usize::from(output)]) {
                    store(plane, row, next);
                }
            }
        }
    }
}

fn gate_count(stages: &[Stage]) -> usize {
    stages.iter().map(|stage| stage.gates.len()).sum()
}

/// In each cell's place, the bit of each cell of its block, in reading order.
#[inline(always)]
fn fetch_block<L: Lanes>(
    lanes: L,
    from: &[u64],
    rows: &[usize; BATCH],
    block: &mut [Batch<L>; BLOCK_CELLS],
) {
    for (index, &row) in rows.iter().enumerate() {
        let words = &from[row..row + L::WORDS + 2];
        for down in 0..3 {
            let bits = lanes.load(&words[down..]);
            block[3 * down][index] = lanes.west(bits);
            block[3 * down + 1][index] = bits;
            block[3 * down + 2][index] = lanes.east(bits);
        }
    }
}
