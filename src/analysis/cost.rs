//! What it costs to run a pattern, in the units of a `Budget`.
//!
//! The cost is estimated from the cells alone, so it is the same on any machine, with any number
//! of threads, and whichever engine `auto` has chosen by its clock. The numbers are fitted to the
//! times of the patterns in Golly's collection.

use super::tree_size::TreeSize;
use crate::model::cells::Cells;
use crate::model::topology::{Join, Topology};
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

/// In a strip or a tube, nearly every tile is by an edge, which is mended after each generation.
const STRIP_FACTOR: f64 = 2.0;
/// Mending a cell of a seam that is twisted or shifted.
const SEAM_CELL_WORK: f64 = 0.5;
/// A decision tree of more nodes seldom becomes a circuit, so each cell is looked up in it.
const MAX_CIRCUIT_NODES: usize = 100;
const LOOK_UP_WORK: f64 = 0.25;
/// Larger than Life reads a border as deep as its range, which costs this times the range squared.
const BORDER_WORK: f64 = 1.0;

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
    may_use_hashlife: bool,
    /// Of a generation, whatever the cells.
    fixed_work: f64,
    /// Of a generation, for each leaf that is awake,
    leaf_work: f64,
    /// or for each live cell of it if that is more.
    cell_work: f64,
    has_sleeping_leaves: bool,
    planes: usize,
    population: u128,
    all: TreeSize,
    changing: TreeSize,
}

impl Costs {
    /// Until [`Self::set_changing`] says otherwise, every cell is taken to change.
    pub fn of(pattern: &Pattern, stepping: Stepping, is_on_auto: bool) -> Self {
        let Pattern { rule, topology, cells, .. } = pattern;
        let is_larger = matches!(rule.family(), Family::Larger(_));
        let is_finite = topology.finite_size().is_some();
        let (step_work, leaf_work) = match stepping {
            _ if !is_finite && !topology.is_plane() => (STEP_WORK, STRIP_FACTOR * STEP_LEAF_WORK),
            Stepping::EachGeneration => (STEP_WORK, STEP_LEAF_WORK),
            Stepping::Leaps => (RUN_WORK, RUN_LEAF_WORK),
        };
        let border_work = BORDER_WORK * f64::from(rule.range().pow(2) - 1);
        let all = TreeSize::of(cells);
        Self {
            may_use_hashlife: is_on_auto && topology.is_plane() && !is_larger,
            fixed_work: step_work + border_work + seam_work(*topology),
            leaf_work: leaf_work * rule_factor(rule),
            cell_work: if is_looked_up(rule) { LOOK_UP_WORK } else { 0.0 },
            has_sleeping_leaves: !(is_larger || is_finite && stepping == Stepping::EachGeneration),
            planes: rule.planes(),
            population: cells.population(),
            all,
            changing: all,
        }
    }

    pub fn may_use_hashlife(&self) -> bool {
        self.may_use_hashlife
    }

    pub fn set_cells(&mut self, cells: &Cells) {
        self.population = cells.population();
        self.all = TreeSize::of(cells);
    }

    pub fn set_changing(&mut self, changing: TreeSize) {
        self.changing = changing;
    }

    pub fn of_generations(&self, generations: u64) -> usize {
        let mut awake_leaves = self.effective_leaves(self.all);
        if self.has_sleeping_leaves {
            awake_leaves = SLEEPING_SHARE * awake_leaves + self.effective_leaves(self.changing);
        }
        let cells_in_a_leaf = self.population as f64 / self.all.leaves.max(1) as f64;
        let leaf_work = self.leaf_work.max(self.cell_work * cells_in_a_leaf);
        ((self.fixed_work + leaf_work * awake_leaves) * generations as f64) as usize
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

fn is_looked_up(rule: &Rule) -> bool {
    match rule.family() {
        Family::Table(table) => !rule.has_marks() && table.tree().node_count() > MAX_CIRCUIT_NODES,
        Family::LifeLike(_) | Family::Larger(_) => false,
    }
}

fn seam_work(topology: Topology) -> f64 {
    match (topology.join(), topology.finite_size()) {
        (Join::Walls | Join::Torus, _) | (_, None) => 0.0,
        (_, Some(size)) => SEAM_CELL_WORK * 2.0 * (size.width + size.height) as f64,
    }
}

/// How many times as much as Life a rule costs.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fixtures::soup;

    /// Each of these takes the engines many times as long as the same cells do in Life on a torus.
    #[test]
    fn costly_grids_and_rules_are_charged_for() {
        let cost = |rule| Costs::of(&soup(rule, 60, 1), Stepping::Leaps, true).of_generations(100);
        for rule in ["Life:T0,100", "Life:K100*,100", "R100,C0,M1,S2..3,B3..3,NM:T400,400"] {
            assert!(cost(rule) > 5 * cost("Life:T100,100"), "{rule}");
        }
    }
}
