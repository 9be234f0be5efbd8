//! A Larger than Life rule as ranges of counts, which can be tested a vector at a time.

use super::sum::Sum;
use crate::rule::Larger;

const DEAD: u8 = 0;
pub const ALIVE: u8 = 1;

/// A cell in this state lives if its count, which includes the cell itself, is in this range.
#[derive(Clone, Copy)]
struct Condition<S> {
    state: u8,
    least: S,
    /// The greatest count, less the least.
    spread: S,
}

impl<S: Sum> Condition<S> {
    #[inline(always)]
    fn holds(self, state: u8, count: S) -> bool {
        // A count below the least wraps around to a large one.
        (state == self.state) & (count - self.least <= self.spread)
    }
}

/// All the ways in which a cell can be born or survive.
#[derive(Clone)]
pub struct Conditions<S> {
    /// Most rules have one range for birth and one for survival, and take a single loop.
    first: [Condition<S>; 2],
    others: Vec<Condition<S>>,
    /// For each cell, whether one of the others holds.
    lives_by_others: Vec<u8>,
    last_state: u8,
}

impl<S: Sum> Conditions<S> {
    pub fn of(rule: &Larger) -> Self {
        let uncounted_middle = u32::from(!rule.counts_middle());
        let mut all = ranges(DEAD, rule.area(), |count| rule.is_born(count));
        all.extend(ranges(ALIVE, rule.area(), |count| {
            count > 0 && rule.survives(count - uncounted_middle)
        }));
        // A live cell's count is at least 1.
        let never = Condition { state: ALIVE, least: S::of(0), spread: S::of(0) };
        Self {
            first: [all.pop().unwrap_or(never), all.pop().unwrap_or(never)],
            others: all,
            lives_by_others: Vec::new(),
            last_state: (rule.states() - 1) as u8,
        }
    }

    /// Steps some cells by their counts.
    #[inline(always)]
    pub fn apply(&mut self, counts: &[S], states: &mut [u8]) {
        let [one, other] = self.first;
        if self.others.is_empty() && self.last_state == ALIVE {
            // With no cell to age, this loop is half as long as the last. That is a tenth of the
            // race's `larger`, which would miss its target without it.
            for (state, &count) in states.iter_mut().zip(counts) {
                *state = u8::from(one.holds(*state, count) | other.holds(*state, count));
            }
            return;
        }
        if !self.others.is_empty() {
            self.lives_by_others.clear();
        }
        if self.lives_by_others.len() < states.len() {
            self.lives_by_others.resize(states.len(), 0);
        }
        for &condition in &self.others {
            for ((lives, &count), &state) in
                self.lives_by_others.iter_mut().zip(counts).zip(&*states)
            {
                *lives |= u8::from(condition.holds(state, count));
            }
        }
        let last_state = self.last_state;
        for ((state, &count), &lives) in states.iter_mut().zip(counts).zip(&self.lives_by_others) {
            let lives = (lives != 0) | one.holds(*state, count) | other.holds(*state, count);
            let is_dead_next = (*state == DEAD) | (*state == last_state);
            let aged = if is_dead_next { DEAD } else { state.wrapping_add(1) };
            *state = if lives { ALIVE } else { aged };
        }
    }
}

/// The runs of counts, up to `area`, at which a cell in some state lives.
fn ranges<S: Sum>(state: u8, area: u32, lives: impl Fn(u32) -> bool) -> Vec<Condition<S>> {
    let mut conditions = Vec::new();
    let mut least = 0;
    for count in 0..=area {
        if !lives(count) {
            least = count + 1;
        } else if count == area || !lives(count + 1) {
            conditions.push(Condition { state, least: S::of(least), spread: S::of(count - least) });
        }
    }
    conditions
}
