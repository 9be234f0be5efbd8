//! History and Super rules, which add marks to a two-state rule. The odd states are alive.
//!
//! | state | meaning                                                        |
//! |-------|----------------------------------------------------------------|
//! | 1, 2  | a live cell, and the *envelope*: a dead one that has lived     |
//! | 3, 4  | a marked cell, alive and dead                                  |
//! | 5     | a live cell of the starting pattern, which is marked once dead |
//! | 6     | a boundary, which never changes and kills live cells beside it |
//! | 7, 8  | in a Super rule, a second marked cell, alive and dead          |
//! | 9–12  | in a Super rule, two more live cells, each with its envelope   |
//! | 13–25 | in a Super rule, live cells that leave no envelope, and labels |

use foldhash::HashMap;

use super::colours::default_colour;
use super::tree::{DecisionTree, TreeBuilder};
use crate::rule::block::{Block, CENTRE, block_bit};
use crate::rule::life_like::LifeLike;
use crate::rule::states::Colour;

pub const BOUNDARY_STATE: u8 = 6;

/// Which set of marks a rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    History,
    Super,
}

impl Marks {
    pub const ALL: [Self; 2] = [Self::History, Self::Super];

    /// What follows the two-state rule in the name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    pub(super) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }
}

/// The customary colours: a blue envelope, white and red marks, a yellow start, a grey boundary.
pub fn colour(state: u8) -> Colour {
    match state {
        2 => [28, 52, 150],
        3 => [216, 255, 216],
        4 => [225, 45, 45],
        5 => [255, 225, 40],
        BOUNDARY_STATE => [120, 120, 120],
        _ if state.is_multiple_of(2) => default_colour(state).map(|channel| channel / 2),
        _ => default_colour(state),
    }
}

/// A set of states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct States(u32);

impl States {
    fn of(states: &[u8]) -> Self {
        Self(states.iter().fold(0, |bits, state| bits | 1 << state))
    }

    fn has(self, state: u8) -> bool {
        self.0 & 1 << state != 0
    }

    fn members(self) -> Vec<u8> {
        (0..Marks::Super.states() as u8).filter(|&state| self.has(state)).collect()
    }
}

/// All that the marks go by, of the states around a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Around {
    /// One set stands for all that give a newborn cell the same state, whatever joins them.
    live: States,
    dead: States,
}

impl Around {
    fn with(self, state: u8) -> Self {
        match state {
            BOUNDARY_STATE | 14 | 18 | 20 | 22 => {
                Self { dead: States(self.dead.0 | 1 << state), ..self }
            }
            _ if state.is_multiple_of(2) => self,
            _ => {
                let live = States(self.live.0 | 1 << state);
                let live = match live.members()[..] {
                    [3 | 7..=25] | [7, 9 | 11] | [3, 13..=25] => live,
                    [7 | 13..=25, 13..=25, ..] => States::of(&[13, 15]),
                    _ => States::of(&[1]),
                };
                Self { live, ..self }
            }
        }
    }

    fn newborn_state(self) -> u8 {
        match self.live.members()[..] {
            [state @ 9..=25] | [7, state @ (9 | 11)] | [3, state @ 13..=25] => state,
            [7] | [13, 15] => 13,
            _ => 1,
        }
    }

    /// The state after `state`, given the two-state rule's verdict.
    fn successor(self, state: u8, lives: bool) -> u8 {
        let is_alive = state % 2 == 1;
        let is_beside = |state| self.dead.has(state);
        let is_beside_life = self.live != States::default();
        match state {
            BOUNDARY_STATE => state,
            7 | 8 | 13.. if is_beside(BOUNDARY_STATE) => 0,
            _ if is_alive && lives && !is_beside(BOUNDARY_STATE) => state,
            1 | 3 | 7 | 9 | 11 => state + 1,
            5 => 4,
            _ if is_alive => 0,
            4 | 8 if lives => state - 1,
            _ if lives => self.newborn_state(),
            14 => 0,
            16 if is_beside_life || is_beside(14) => 14,
            24 if is_beside_life || is_beside(14) || is_beside(18) => 18,
            18 if is_beside(22) => 22,
            20 if is_beside(18) => 18,
            22 if is_beside(20) => 20,
            _ => state,
        }
    }
}

const FEW_NODES: &str = "eight neighbours are far within the limit";

pub fn tree(base: &LifeLike, marks: Marks) -> DecisionTree {
    let inputs = [base.neighbourhood().ring(), &[(0, 0)]].concat();
    let mut builder = TreeBuilder::new(inputs.clone(), 2);
    let root = base_node(base, &mut builder, 0, 0);
    let base = builder.finish(root);
    let mut tree = MarksTree {
        base: &base,
        marks,
        builder: TreeBuilder::new(inputs, marks.states()),
        known: HashMap::default(),
    };
    let root = tree.node(base.root(), Around::default());
    tree.builder.finish(root)
}

/// A node of the two-state rule's own tree. `block` holds the live ones among the earlier inputs.
fn base_node(base: &LifeLike, builder: &mut TreeBuilder, input: usize, block: Block) -> u32 {
    let children = match base.neighbourhood().ring().get(input) {
        Some(&(dx, dy)) => {
            [0, block_bit(dx, dy)].map(|bit| base_node(base, builder, input + 1, block | bit))
        }
        None => [0, CENTRE].map(|bit| base.written_table().lives(block | bit).into()),
    };
    builder.node(input, &children).expect(FEW_NODES)
}

/// Follows the two-state rule's tree, and gathers the marks on the way.
struct MarksTree<'a> {
    base: &'a DecisionTree,
    marks: Marks,
    builder: TreeBuilder,
    known: HashMap<(u32, Around), u32>,
}

impl MarksTree<'_> {
    fn node(&mut self, base_node: u32, around: Around) -> u32 {
        if let Some(&node) = self.known.get(&(base_node, around)) {
            return node;
        }
        let input = self.base.input_of(base_node);
        let is_centre = input + 1 == self.base.inputs().len();
        let mut children = Vec::new();
        for state in 0..self.marks.states() as u8 {
            let base_child = self.base.children(base_node)[usize::from(state % 2)];
            children.push(if is_centre {
                around.successor(state, base_child == 1).into()
            } else {
                self.node(base_child, around.with(state))
            });
        }
        let node = self.builder.node(input, &children).expect(FEW_NODES);
        self.known.insert((base_node, around), node);
        node
    }
}
