//! Makes a circuit from a 3×3 table or a decision tree, a stage at a time from the last decision
//! up to the first. A gate is made only if its two wires differ, and only once.

use hashbrown::HashMap;

use super::circuit::{Circuit, FALSE, FIRST_GATE, Gate, Selector, Stage, TRUE, Wire};
use crate::rule::{BLOCKS, DecisionTree, Table, block_bit};

/// A larger circuit is slower than looking each cell up in the tree. WireWorld's makes Golly's
/// `NickGardner` 18 times as fast.
const MAX_GATES: usize = 600;
/// A tree of more branches is not worth trying.
const MAX_BRANCHES: usize = 1 << 16;

/// Orders in which to ask for the eight neighbours, as indices of a block in reading order.
/// The cheapest circuit is kept.
const ORDERS: [[i64; 8]; 5] = [
    [3, 6, 7, 8, 5, 2, 1, 0],
    [0, 3, 6, 7, 8, 5, 2, 1],
    [8, 6, 2, 0, 7, 5, 3, 1],
    [7, 5, 3, 1, 8, 6, 2, 0],
    [6, 2, 8, 0, 5, 3, 7, 1],
];
const CENTRE: i64 = 4;

pub fn from_table(table: Table) -> Circuit {
    let mut circuits = Vec::new();
    for order in ORDERS {
        circuits.push(from_table_by(table, &[&order[..], &[CENTRE]].concat()));
        circuits.push(from_table_by(table, &[&[CENTRE], &order[..]].concat()));
    }
    circuits.into_iter().min_by_key(Circuit::cost).expect("there are orders")
}

/// The circuit that asks for the nine cells in some order. It is built from the last of them up.
fn from_table_by(table: Table, order: &[i64]) -> Circuit {
    let offsets: Vec<_> = order.iter().rev().map(|index| (index % 3 - 1, index / 3 - 1)).collect();
    let mut wires = Vec::new();
    for answers in 0..BLOCKS {
        let mut block = 0;
        for (stage, &(dx, dy)) in offsets.iter().enumerate() {
            if answers >> stage & 1 == 1 {
                block |= block_bit(dx, dy);
            }
        }
        wires.push(constant(table.lives(block)));
    }
    let mut builder = CircuitBuilder::default();
    for (dx, dy) in offsets {
        wires = builder.add_stage(Selector { dx, dy, plane: 0 }, &wires);
    }
    Circuit::new(builder.stages, wires)
}

/// `None` if the circuit would be too large to pay.
pub fn from_tree(tree: &DecisionTree, planes: usize) -> Option<Circuit> {
    if tree.node_count() * usize::from(tree.states()) > MAX_BRANCHES {
        return None;
    }
    let mut builder = CircuitBuilder::default();
    // For each node that is done, the wire of each plane of its answer.
    let mut answers: HashMap<u32, Vec<Wire>> = HashMap::new();
    for (input, &(dx, dy)) in tree.inputs().iter().enumerate().rev() {
        let is_last_input = input + 1 == tree.inputs().len();
        let nodes: Vec<u32> =
            (0..tree.node_count() as u32).filter(|&node| tree.input_of(node) == input).collect();
        let mut wires = Vec::new();
        for &node in &nodes {
            for plane in 0..planes {
                for child in children_by_bits(tree.children(node), planes) {
                    if is_last_input {
                        wires.push(constant(child >> plane & 1 == 1));
                    } else {
                        wires.push(answers[&child][plane]);
                    }
                }
            }
        }
        for plane in 0..planes {
            wires = builder.add_stage(Selector { dx, dy, plane }, &wires);
            if builder.gate_count > MAX_GATES {
                return None;
            }
        }
        answers = nodes.into_iter().zip(wires.chunks(planes).map(<[Wire]>::to_vec)).collect();
    }
    Some(Circuit::new(builder.stages, answers.remove(&tree.root())?))
}

/// A child for each value of the bits. A value that is no state gets the child of one that
/// differs in a single bit, which takes no gate to tell apart.
fn children_by_bits(children: &[u32], planes: usize) -> Vec<u32> {
    let mut all = children.to_vec();
    for value in children.len()..1 << planes {
        let without_lowest_bit = value & (value - 1);
        all.push(all[without_lowest_bit]);
    }
    all
}

fn constant(bit: bool) -> Wire {
    if bit { TRUE } else { FALSE }
}

#[derive(Default)]
struct CircuitBuilder {
    stages: Vec<Stage>,
    gate_count: usize,
}

impl CircuitBuilder {
    /// Chooses between each pair of wires by a bit, and returns the half as many that result.
    fn add_stage(&mut self, selector: Selector, wires: &[Wire]) -> Vec<Wire> {
        let mut gates = Vec::new();
        let mut known = HashMap::new();
        let mut outputs = Vec::new();
        for &[if_clear, if_set] in wires.as_chunks().0 {
            if if_clear == if_set {
                outputs.push(if_clear);
                continue;
            }
            let gate = Gate { if_clear, if_set };
            let next_wire = (usize::from(FIRST_GATE) + self.gate_count + gates.len()) as Wire;
            if !known.contains_key(&gate) {
                known.insert(gate, next_wire);
                gates.push(gate);
            }
            outputs.push(known[&gate]);
        }
        if !gates.is_empty() {
            self.gate_count += gates.len();
            self.stages.push(Stage { selector, gates });
        }
        outputs
    }
}
