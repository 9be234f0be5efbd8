//! Runs a circuit on only those rows of a column that need it.
//!
//! A vector of rows is skipped if all around it is empty. Where two buffers take turns, it is also
//! skipped if all around it is as it was two generations ago: its next state is then in the other
//! buffer already. Together these make a soup of Snowflakes 2.5 times as fast, and Golly's
//! `NickGardner`, in WireWorld, twice.

use super::circuit::{BATCH, Circuit};
use super::column::{COLUMN, PLANE_STRIDE};
use super::isa::{Isa, VectorTask};
use super::lanes::{LINE, Lanes};
use super::words::Words;

/// A circuit under which empty space stays empty, and what it knows of the last generations.
#[derive(Clone)]
pub struct SkippingCircuit {
    circuit: Circuit,
    /// The first row of each vector that a step must evaluate.
    busy_rows: Vec<usize>,
    /// From the word above row 0 on: the cells that the last step changed in the buffer it wrote.
    changes: Words,
}

impl SkippingCircuit {
    pub fn new(circuit: Circuit) -> Self {
        Self {
            circuit,
            busy_rows: vec![0; COLUMN / 2 + BATCH],
            changes: Words::zeroed(COLUMN + LINE),
        }
    }

    /// In gates.
    pub fn cost(&self) -> usize {
        self.circuit.cost()
    }

    /// Computes so many rows. `from` starts one word before the first, and in both slices the
    /// planes lie [`PLANE_STRIDE`] apart. `turns_taken` is how many steps just before this one have
    /// gone back and forth between the same two buffers.
    pub fn step(&mut self, isa: Isa, from: &[u64], to: &mut [u64], rows: usize, turns_taken: u64) {
        isa.dispatch(CircuitStep { skipping: self, from, to, rows, turns_taken });
    }
}

struct CircuitStep<'a> {
    skipping: &'a mut SkippingCircuit,
    from: &'a [u64],
    to: &'a mut [u64],
    rows: usize,
    turns_taken: u64,
}

impl VectorTask for CircuitStep<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { skipping, from, to, rows, turns_taken } = self;
        let busy_rows = &mut skipping.busy_rows[..];
        let changes = &mut skipping.changes[..];
        let busy_count = match skipping.circuit.planes() {
            _ if turns_taken >= 2 => list_rows_near_changes(lanes, changes, rows, busy_rows),
            // A constant unrolls the loops over the planes.
            1 => list_rows_near_cells(lanes, from, 1, &mut to[..rows], changes, busy_rows),
            planes => {
                let to = &mut to[..(planes - 1) * PLANE_STRIDE + rows];
                list_rows_near_cells(lanes, from, planes, to, changes, busy_rows)
            }
        };
        let busy_rows = in_whole_batches(busy_rows, busy_count);

        // What happens among the spoilt cells at the sides does not matter.
        let spoilt = (turns_taken + 1).min(31);
        let sound = lanes.repeat(u64::MAX >> (2 * spoilt) << spoilt);
        let changes = &mut changes[1..];
        skipping.circuit.evaluate(
            lanes,
            from,
            busy_rows,
            #[inline(always)]
            |plane, row, next| {
                let to = &mut to[plane * PLANE_STRIDE + row..];
                let changed = lanes.and(lanes.xor(next, lanes.load(to)), sound);
                lanes.store(lanes.or(changed, lanes.load(&changes[row..])), &mut changes[row..]);
                lanes.store(next, to);
            },
        );
    }
}

/// Lists the vectors that have a cell in or beside them, and clears the others in `to`, which ends
/// with the last plane's last row. Returns how many there are.
#[inline(always)]
fn list_rows_near_cells<L: Lanes>(
    lanes: L,
    from: &[u64],
    planes: usize,
    to: &mut [u64],
    changes: &mut [u64],
    list: &mut [usize],
) -> usize {
    let rows = to.len() - (planes - 1) * PLANE_STRIDE;
    let mut count = 0;
    for (vector, change) in changes[1..=rows].chunks_exact_mut(L::WORDS).enumerate() {
        let row = vector * L::WORDS;
        let mut cells = lanes.splat(false);
        for plane in 0..planes {
            cells = lanes.or(cells, around(lanes, from, plane * PLANE_STRIDE + row));
        }
        let mut cleared = lanes.splat(false);
        if lanes.nonzero_words(cells) != 0 {
            list[count] = row;
            count += 1;
        } else {
            for plane in 0..planes {
                let to = &mut to[plane * PLANE_STRIDE + row..];
                cleared = lanes.or(cleared, lanes.load(to));
                lanes.store(lanes.splat(false), to);
            }
        }
        lanes.store(cleared, change);
    }
    count
}

/// Lists the vectors that have a change in or beside them, and forgets the changes.
#[inline(always)]
fn list_rows_near_changes<L: Lanes>(
    lanes: L,
    changes: &mut [u64],
    rows: usize,
    list: &mut [usize],
) -> usize {
    let mut count = 0;
    for vector in 0..rows / L::WORDS {
        let row = vector * L::WORDS;
        list[count] = row;
        count += usize::from(lanes.nonzero_words(around(lanes, changes, row)) != 0);
    }
    changes[1..=rows].fill(0);
    count
}

/// The first so many rows of a list, with the last repeated to fill a batch.
#[inline(always)]
fn in_whole_batches(list: &mut [usize], count: usize) -> &[usize] {
    let end = count.next_multiple_of(BATCH);
    for index in count..end {
        list[index] = list[index - 1];
    }
    &list[..end]
}

/// Has a bit set if a vector's rows, or those just above and below, have. `first` is the word above.
#[inline(always)]
fn around<L: Lanes>(lanes: L, words: &[u64], first: usize) -> L::Vector {
    let words = &words[first..first + L::WORDS + 2];
    lanes.or(lanes.load(words), lanes.load(&words[2..]))
}
