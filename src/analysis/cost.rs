//! What it costs to run a pattern, in the units of a `Budget`.
//!
//! The cost is estimated from the cells alone, so it is the same on any machine, with any number
//! of threads, and whichever engine `auto` has chosen by its clock. The numbers are fitted to the
//! times of the patterns in Golly's collection.

use super::tree_size::TreeSize;
use crate::pattern::Pattern;
use crate::rule::{Family, Rule};

/// A generation of any pattern, and of each leaf that changes, in a rule as simple as Life.
const STEP_WORK: f64 = 4.0;
const STEP_LEAF_WORK: f64 = 2.0;
/// The same where the world need not stop at each generation.
const RUN_WORK: f64 = 0.5;
const RUN_LEAF_WORK: f64 = 0.4;
/// A leaf that does not change sleeps. It costs this share of one that does.
const SLEEPING_SHARE: f64 = 0.02;
/// To HashLife, each distinct node costs about as much as so many leaves do to `tiles`.
const NODE_IN_LEAVES: f64 = 2.0;

const SNAPSHOT_WORK: f64 = 30.0;
const SNAPSHOT_LEAF_WORK: f64 = 5.0;
const BOUNDS_LEAF_WORK: f64 = 0.1;

/// What `tiles` takes for a plane of 64×64 cells, with room for those of its own tiles that a
/// pattern is about to enter.
const TILE_BYTES: u128 = 4096;
/// A distinct node's plane, with the room that HashLife needs to work in.
const NODE_BYTES: u128 = 2048;

/// How a world is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stepping {
    /// A generation at a time.
    EachGeneration,
    /// Many generations at a time.
    Leaps,
}

/// The costs of one world, as it was when it was last measured.
pub struct Costs {
    stepping: Stepping,
    may_use_hashlife: bool,
    /// How many times as much as Life the rule costs.
    rule_factor: f64,
    has_sleeping_leaves: bool,
    planes: usize,
    all: TreeSize,
    changing: TreeSize,
}

impl Costs {
    /// Until [`Self::set_changing`] says otherwise, every cell is taken to change.
    pub fn of(pattern: &Pattern, stepping: Stepping, is_on_auto: bool) -> Self {
        let is_larger = matches!(pattern.rule.family(), Family::Larger(_));
        let is_finite = pattern.topology.finite_size().is_some();
        let all = TreeSize::of(&pattern.cells);
        Self {
            stepping,
            may_use_hashlife: is_on_auto && pattern.topology.is_plane() && !is_larger,
            rule_factor: rule_factor(&pattern.rule),
            has_sleeping_leaves: !(is_larger || is_finite && stepping == Stepping::EachGeneration),
            planes: pattern.rule.planes(),
            all,
            changing: all,
        }
    }

    pub fn may_use_hashlife(&self) -> bool {
        self.may_use_hashlife
    }

    pub fn set_size(&mut self, all: TreeSize) {
        self.all = all;
    }

    pub fn set_changing(&mut self, changing: TreeSize) {
        self.changing = changing;
    }

    pub fn of_generations(&self, generations: u64) -> usize {
        let mut leaves = self.effective_leaves(self.all);
        if self.has_sleeping_leaves {
            leaves = SLEEPING_SHARE * leaves + self.effective_leaves(self.changing);
        }
        let of_each = match self.stepping {
            Stepping::EachGeneration => STEP_WORK + STEP_LEAF_WORK * self.rule_factor * leaves,
            Stepping::Leaps => RUN_WORK + RUN_LEAF_WORK * self.rule_factor * leaves,
        };
        (of_each * generations as f64) as usize
    }

    /// Comparing two snapshots, or combining them, costs about the same.
    pub fn of_snapshot(&self) -> usize {
        let leaves = self.effective_leaves(self.all) * self.planes as f64;
        (SNAPSHOT_WORK + SNAPSHOT_LEAF_WORK * leaves) as usize
    }

    pub fn of_bounds(&self) -> usize {
        (1.0 + BOUNDS_LEAF_WORK * self.effective_leaves(self.all)) as usize
    }

    /// Whether some engine is sure of room. A search ends by this, before an engine has to halt,
    /// since the generation at which `auto` halts depends on its clock.
    pub fn fits_in(&self, memory: usize) -> bool {
        let mut bytes = self.all.leaf_parents.saturating_mul(TILE_BYTES);
        if self.may_use_hashlife {
            bytes = bytes.min(self.all.distinct_nodes as u128 * NODE_BYTES);
        }
        bytes <= (memory / self.planes) as u128
    }

    /// The leaves, or their equivalent in nodes if HashLife is the cheaper.
    fn effective_leaves(&self, size: TreeSize) -> f64 {
        let leaves = size.leaves as f64;
        if self.may_use_hashlife {
            return leaves.min(NODE_IN_LEAVES * size.distinct_nodes as f64);
        }
        leaves
    }
}

fn rule_factor(rule: &Rule) -> f64 {
    const NOT_TOTALISTIC: f64 = 3.0;
    const FOR_A_FURTHER_PLANE: f64 = 0.5;
    const TABLE: f64 = 10.0;
    const LARGER_THAN_LIFE: f64 = 20.0;
    match rule.family() {
        Family::LifeLike(life_like) => {
            let counts = life_like.written_table().counts(life_like.neighbourhood());
            let first_plane = if counts.is_some() { 1.0 } else { NOT_TOTALISTIC };
            first_plane + FOR_A_FURTHER_PLANE * (rule.planes() - 1) as f64
        }
        Family::Table(_) => TABLE,
        Family::Larger(_) => LARGER_THAN_LIFE,
    }
}
