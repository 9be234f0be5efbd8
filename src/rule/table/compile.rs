//! Turns a list of transitions into a decision tree.
//!
//! A *tail* is what a transition still asks of the inputs that have not been read, with its
//! output. A node of the tree is the list of tails that are still in the running, in the order
//! of the file. Reading a state drops the tails that refuse it and shortens the others, and when
//! nothing is left to read, the first tail gives the next state. Equal tails are stored once, and
//! equal lists make one node.
//!
//! Under `permute`, a state may satisfy any of a tail's remaining conditions, so the 40,320
//! orders of eight neighbours are never listed.

use hashbrown::HashMap;

use super::symmetry::Symmetry;
use super::transitions::{Term, Transition, TransitionTable};
use super::tree::{DecisionTree, TooComplex, TreeBuilder};
use crate::rule::block::images;
use crate::rule::error::RuleFileError;

/// The most transitions, once each bound variable has taken each of its states.
const MAX_EXPANDED: u64 = 1 << 20;
/// The most tails. With the next two limits, it keeps the work to seconds and the memory under 1 GiB.
const MAX_TAILS: usize = 1 << 21;
/// The most tails that the remembered lists may hold in all.
const MAX_REMEMBERED: usize = 1 << 25;
/// The most times that a tail may be tried against a state.
const MAX_TRIALS: usize = 1 << 28;

/// `heading_line` is blamed for what is the fault of the whole table.
pub fn compile(
    table: &TransitionTable,
    heading_line: usize,
) -> Result<DecisionTree, RuleFileError> {
    check_expansion(table)?;
    let inputs = table.neighbourhood.inputs();
    let mut compiler = Compiler {
        tails: Tails::new(table.states),
        inputs: inputs.len(),
        states: table.states,
        builder: TreeBuilder::new(inputs, table.states),
        nodes: HashMap::new(),
        remembered: 0,
        trials: 0,
    };
    let mut list = Vec::new();
    for transition in &table.transitions {
        let added = compiler.tails.add_transition(transition, table.symmetry, &mut list);
        added.map_err(|limit| RuleFileError::at(transition.line, limit))?;
    }
    compiler.tails.add_no_change(compiler.inputs, &mut list);
    let root = compiler.node(0, list).map_err(|limit| RuleFileError::at(heading_line, limit))?;
    Ok(compiler.builder.finish(root))
}

fn check_expansion(table: &TransitionTable) -> Result<(), RuleFileError> {
    let mut total: u64 = 0;
    for transition in &table.transitions {
        total = total.saturating_add(assignments(transition));
        if total > MAX_EXPANDED {
            let limit = TooComplex("2^20 transitions, once repeated variables are spelled out");
            return Err(RuleFileError::at(transition.line, limit));
        }
    }
    Ok(())
}

/// In how many ways the bound variables can take their states.
fn assignments(transition: &Transition) -> u64 {
    transition.bound.iter().map(|states| states.len() as u64).product()
}

/// States as 256 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct StateSet([u64; 4]);

impl StateSet {
    fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::default();
        for state in states {
            set.0[usize::from(state / 64)] |= 1 << (state % 64);
        }
        set
    }

    fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

type SetId = u32;
type TailId = u32;
/// The set of all states, which is the first to be stored.
const ANY_STATE: SetId = 0;

/// A state of the set leads on to the shorter tail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    set: SetId,
    rest: TailId,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tail {
    edges: Vec<Edge>,
    output: u8,
    /// Whether it matches whatever is read, so that no later tail matters.
    is_certain: bool,
}

/// Every set and tail, each stored once.
struct Tails {
    states: u16,
    sets: Vec<StateSet>,
    set_ids: HashMap<StateSet, SetId>,
    tails: Vec<Tail>,
    tail_ids: HashMap<Tail, TailId>,
    /// The tails that take sorted sets in any order, by those sets and the output.
    unordered_ids: HashMap<(Vec<SetId>, u8), TailId>,
}

impl Tails {
    fn new(states: u16) -> Self {
        let mut tails = Self {
            states,
            sets: Vec::new(),
            set_ids: HashMap::new(),
            tails: Vec::new(),
            tail_ids: HashMap::new(),
            unordered_ids: HashMap::new(),
        };
        tails.set(StateSet::of(all_states(states)));
        tails
    }

    fn get(&self, id: TailId) -> &Tail {
        &self.tails[id as usize]
    }

    fn set(&mut self, set: StateSet) -> SetId {
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    fn tail(&mut self, edges: Vec<Edge>, output: u8) -> TailId {
        let is_certain = edges.iter().all(|e| e.set == ANY_STATE && self.get(e.rest).is_certain);
        *self.tail_ids.entry(Tail { edges, output, is_certain }).or_insert_with_key(|tail| {
            self.tails.push(tail.clone());
            self.tails.len() as TailId - 1
        })
    }

    /// The tail that asks for a state of `set`, and then for `rest`.
    fn before(&mut self, set: SetId, rest: TailId) -> TailId {
        self.tail(vec![Edge { set, rest }], self.get(rest).output)
    }

    fn in_order(&mut self, sets: &[SetId], output: u8) -> TailId {
        let mut tail = self.tail(Vec::new(), output);
        for &set in sets.iter().rev() {
            tail = self.before(set, tail);
        }
        tail
    }

    /// `sets` must be sorted.
    fn in_any_order(&mut self, sets: Vec<SetId>, output: u8) -> TailId {
        let key = (sets, output);
        if let Some(&tail) = self.unordered_ids.get(&key) {
            return tail;
        }
        let sets = &key.0;
        let mut edges = Vec::new();
        for (index, &set) in sets.iter().enumerate() {
            if index == 0 || sets[index - 1] != set {
                let others = [&sets[..index], &sets[index + 1..]].concat();
                edges.push(Edge { set, rest: self.in_any_order(others, output) });
            }
        }
        let tail = self.tail(edges, output);
        self.unordered_ids.insert(key, tail);
        tail
    }

    /// Adds a tail for each assignment of the bound variables, in each of its symmetric forms.
    fn add_transition(
        &mut self,
        transition: &Transition,
        symmetry: Symmetry,
        list: &mut Vec<TailId>,
    ) -> Result<(), TooComplex> {
        let mut sets: Vec<SetId> = Vec::new();
        for term in &transition.inputs {
            sets.push(match term {
                Term::AnyOf(states) => self.set(StateSet::of(states.iter().copied())),
                Term::Bound(_) => ANY_STATE,
            });
        }
        for number in 0..assignments(transition) {
            let values = assignment(transition, number);
            for (set, term) in sets.iter_mut().zip(&transition.inputs) {
                if let Term::Bound(variable) = *term {
                    *set = self.set(StateSet::of([values[variable]]));
                }
            }
            let output = match &transition.output {
                Term::AnyOf(states) => states[0],
                Term::Bound(variable) => values[*variable],
            };
            for neighbours in self.symmetric_forms(&sets[1..], symmetry, output) {
                list.push(self.before(sets[0], neighbours));
            }
            if self.tails.len() > MAX_TAILS {
                return Err(TooComplex(
                    "2^21 partial transitions, once symmetries are spelled out",
                ));
            }
        }
        Ok(())
    }

    fn symmetric_forms(&mut self, ring: &[SetId], symmetry: Symmetry, output: u8) -> Vec<TailId> {
        match symmetry {
            Symmetry::Permute => {
                let mut sorted = ring.to_vec();
                sorted.sort_unstable();
                vec![self.in_any_order(sorted, output)]
            }
            Symmetry::Turns { rotations, reflects } => {
                let images = images(ring, rotations, reflects);
                images.iter().map(|image| self.in_order(image, output)).collect()
            }
        }
    }

    /// Adds the transitions by which a cell that matches no other stays as it is.
    fn add_no_change(&mut self, inputs: usize, list: &mut Vec<TailId>) {
        for state in all_states(self.states) {
            let mut sets = vec![ANY_STATE; inputs];
            sets[0] = self.set(StateSet::of([state]));
            list.push(self.in_order(&sets, state));
        }
    }

    /// The tails that are left once `state` has been read, in a form that equal lists share.
    fn after(&self, list: &[TailId], state: u8) -> Vec<TailId> {
        let mut rests = Vec::new();
        let edges = list.iter().flat_map(|&tail| &self.get(tail).edges);
        for edge in edges.filter(|edge| self.sets[edge.set as usize].contains(state)) {
            let rest = self.get(edge.rest);
            if rest.is_certain {
                // The tails just before it could only give the same output.
                while rests.last().is_some_and(|&last| self.get(last).output == rest.output) {
                    rests.pop();
                }
                rests.push(edge.rest);
                break;
            }
            rests.push(edge.rest);
        }
        // Order matters only between tails of different outputs.
        for run in rests.chunk_by_mut(|&a, &b| self.get(a).output == self.get(b).output) {
            run.sort_unstable();
        }
        rests.dedup();
        rests
    }

    /// For each state, the first state that no tail of the list tells from it.
    fn representatives(&self, list: &[TailId]) -> Vec<u8> {
        let edges = list.iter().flat_map(|&tail| &self.get(tail).edges);
        let mut sets: Vec<SetId> = edges.map(|edge| edge.set).collect();
        sets.sort_unstable();
        sets.dedup();
        let mut representatives = vec![0; self.states.into()];
        for set in sets {
            // Each class of states splits into those outside the set and those inside.
            let mut firsts = [[None; 2]; 256];
            for (state, representative) in (0..=u8::MAX).zip(&mut representatives) {
                let side = usize::from(self.sets[set as usize].contains(state));
                *representative = *firsts[usize::from(*representative)][side].get_or_insert(state);
            }
        }
        representatives
    }
}

fn all_states(states: u16) -> impl Iterator<Item = u8> {
    (0..states).map(|state| state as u8)
}

/// The states of the bound variables in one of their assignments. The first changes fastest.
fn assignment(transition: &Transition, mut number: u64) -> Vec<u8> {
    let mut values = Vec::new();
    for states in &transition.bound {
        let choices = states.len() as u64;
        values.push(states[(number % choices) as usize]);
        number /= choices;
    }
    values
}

struct Compiler {
    tails: Tails,
    inputs: usize,
    states: u16,
    builder: TreeBuilder,
    /// The node of each list so far. The length of its tails says which input it asks for.
    nodes: HashMap<Vec<TailId>, u32>,
    remembered: usize,
    trials: usize,
}

impl Compiler {
    /// The node that asks for an input, or past the last input, the next state.
    fn node(&mut self, input: usize, list: Vec<TailId>) -> Result<u32, TooComplex> {
        if input == self.inputs {
            return Ok(self.tails.get(list[0]).output.into());
        }
        if let Some(&node) = self.nodes.get(&list) {
            return Ok(node);
        }
        let edges: usize = list.iter().map(|&tail| self.tails.get(tail).edges.len()).sum();
        let mut children = Vec::with_capacity(self.states.into());
        for (state, representative) in (0..=u8::MAX).zip(self.tails.representatives(&list)) {
            let child = if representative == state {
                self.trials += edges + usize::from(self.states);
                self.node(input + 1, self.tails.after(&list, state))?
            } else {
                children[usize::from(representative)]
            };
            children.push(child);
        }
        // A list costs as much again as a dozen tails, for its place in the map.
        self.remembered += list.len() + 12;
        if self.trials > MAX_TRIALS || self.remembered > MAX_REMEMBERED {
            return Err(TooComplex("2^28 steps to make its decision tree"));
        }
        let node = self.builder.node(input, &children)?;
        self.nodes.insert(list, node);
        Ok(node)
    }
}
