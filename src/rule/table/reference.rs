//! The next state under a table rule, worked out slowly from its definition and without its
//! decision tree, for tests to compare with.

use std::collections::BTreeSet;

use super::sections::{self, Section};
use super::symmetry::Symmetry;
use super::table_rule::{TableRule, TableSource};
use super::transitions::{self, Term, Transition, TransitionTable};
use crate::rule::block::block_bit;
use crate::rule::finder::RuleText;
use crate::rule::life_like::LifeLike;

type StateLookup<'a> = &'a dyn Fn(i64, i64) -> u8;

/// Gives a cell's next state from the state at each offset from it.
pub type Definition = Box<dyn Fn(StateLookup) -> u8>;

impl TableRule {
    pub fn by_definition(&self) -> Definition {
        let text = match &self.source {
            &TableSource::Marks(base) => return Box::new(move |state_at| marked(&base, state_at)),
            TableSource::File { text, .. } => text.clone(),
        };
        let file = RuleText { origin: String::new(), text, first_line: 1 };
        let section = sections::find(&file, &sections::DEFINITIONS).unwrap();
        if section.name == "@TREE" {
            return walk(&section);
        }
        let table = transitions::parse(&section).unwrap();
        Box::new(move |state_at| first_match(&table, state_at))
    }
}

fn marked(base: &LifeLike, state_at: StateLookup) -> u8 {
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    let alive = around.filter(|&(dx, dy)| state_at(dx, dy) % 2 == 1);
    let lives = base.written_table().lives(alive.map(|(dx, dy)| block_bit(dx, dy)).sum());
    let neighbours: BTreeSet<u8> =
        base.neighbourhood().offsets().map(|(dx, dy)| state_at(dx, dy)).collect();
    let live: Vec<u8> = neighbours.iter().copied().filter(|state| state % 2 == 1).collect();
    let is_beside = |states: &[u8]| states.iter().any(|state| neighbours.contains(state));
    let state = state_at(0, 0);
    let look_up = |pairs: &[(u8, u8)], otherwise| {
        pairs.iter().find(|pair| pair.0 == state).map_or(otherwise, |pair| pair.1)
    };
    let newborn = match live[..] {
        [only] if only >= 9 => only,
        _ if live.iter().all(|&state| state == 7 || state >= 13) => 13,
        [7, other] if other == 9 || other == 11 => other,
        [3, other] if other >= 13 => other,
        _ => 1,
    };
    if is_beside(&[6]) && (state == 7 || state == 8 || state >= 13) {
        0
    } else if state % 2 == 1 && (is_beside(&[6]) || !lives) {
        look_up(&[(1, 2), (3, 4), (5, 4), (7, 8), (9, 10), (11, 12)], 0)
    } else if state.is_multiple_of(2) && lives {
        look_up(&[(4, 3), (6, 6), (8, 7)], newborn)
    } else {
        let changes = [
            (14, true, 0),
            (16, !live.is_empty() || is_beside(&[14]), 14),
            (24, !live.is_empty() || is_beside(&[14, 18]), 18),
            (18, is_beside(&[22]), 22),
            (20, is_beside(&[18]), 18),
            (22, is_beside(&[20]), 20),
        ];
        changes
            .iter()
            .find(|&&(from, is_due, _)| from == state && is_due)
            .map_or(state, |change| change.2)
    }
}

/// Follows the lines of a `@TREE` as they stand.
fn walk(section: &Section) -> Definition {
    let numbers = |text: &str| text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let lines = section.content().filter(|line| !line.text.contains('='));
    let nodes: Vec<Vec<usize>> = lines.map(|line| numbers(line.text)).collect();
    let [nw, ne, sw, se] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
    let [n, w, e, s] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
    let order = [nw, ne, sw, se, n, w, e, s, (0, 0)];
    Box::new(move |state_at| {
        let mut at = nodes.len() - 1;
        for &(dx, dy) in &order[order.len() - nodes[at][0]..] {
            at = nodes[at][1 + usize::from(state_at(dx, dy))];
        }
        at as u8
    })
}

fn first_match(table: &TransitionTable, state_at: StateLookup) -> u8 {
    let inputs = table.neighbourhood.inputs();
    let cells: Vec<u8> = inputs.iter().map(|&(dx, dy)| state_at(dx, dy)).collect();
    let outputs = table.transitions.iter().map(|line| output(line, table.symmetry, &cells, &[]));
    outputs.flatten().next().unwrap_or(cells[0])
}

/// The output, if the transition matches while its last bound variables have the states `chosen`.
fn output(transition: &Transition, symmetry: Symmetry, cells: &[u8], chosen: &[u8]) -> Option<u8> {
    let free = &transition.bound[..transition.bound.len() - chosen.len()];
    if let Some(states) = free.last() {
        let with = |&state| output(transition, symmetry, cells, &[&[state], chosen].concat());
        return states.iter().find_map(with);
    }
    let states_of = |term: &Term| match term {
        Term::AnyOf(states) => states.to_vec(),
        Term::Bound(variable) => vec![chosen[*variable]],
    };
    if !states_of(&transition.inputs[0]).contains(&cells[0]) {
        return None;
    }
    let wanted: Vec<_> = transition.inputs[1..].iter().map(states_of).collect();
    let matches = match symmetry {
        Symmetry::Permute => match_in_any_order(&wanted, &cells[1..]),
        Symmetry::Turns { rotations, reflects } => {
            let mut ring = cells[1..].to_vec();
            let fits = |ring: &[u8]| wanted.iter().zip(ring).all(|(set, cell)| set.contains(cell));
            (0..rotations).any(|_| {
                ring.rotate_left(wanted.len() / rotations);
                let mut mirrored = ring.clone();
                mirrored[1..].reverse();
                fits(&ring) || reflects && fits(&mirrored)
            })
        }
    };
    matches.then(|| states_of(&transition.output)[0])
}

fn match_in_any_order(wanted: &[Vec<u8>], cells: &[u8]) -> bool {
    let Some((first, others)) = wanted.split_first() else { return true };
    first.iter().any(|state| {
        let Some(at) = cells.iter().position(|cell| cell == state) else { return false };
        match_in_any_order(others, &[&cells[..at], &cells[at + 1..]].concat())
    })
}
