//! Separates the cells of one generation into constellations that repeat, and the rest.
//!
//! The cells fall into *clusters*, which are too far apart to affect each other in the next
//! generation. Most clusters repeat by themselves. Any other is run ahead alone, and is joined
//! with whatever it runs into, until the *group* so formed repeats or the work is used up. The
//! cheapest runs go first, so that a large active region does not keep a pulsar from being found.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::catalogue::{DESCRIBING_WORK, Occurrence, RuleCatalogue};
use super::claims::{Claims, Vicinity};
use super::clusters::{Cluster, FIRST_HORIZON, find_clusters};
use super::collisions::find_ship_collision;
use super::grid::GridStepper;
use crate::analysis::budget::{Budget, Exhausted, UNLIMITED};
use crate::analysis::cell_list::CellList;
use crate::analysis::motion::Motion;
use crate::analysis::orbit::Orbit;
use crate::analysis::sets::DisjointSets;
use crate::model::geometry::Point;
use crate::model::topology::Topology;

/// Each run of a group is so many times as long as its last.
const HORIZON_GROWTH: u64 = 4;
/// The work that each live cell adds to an effort, so that ash of any size can be finished.
const WORK_FOR_A_CELL: u64 = 16;
/// The work of stepping a cell and claiming its neighbours.
const CLAIMING_WORK: usize = 2;
/// A cell of a group that is being run: at the start, now, next, and in the vicinity.
const RUNNING_BYTES: usize = 128;

/// How hard a census tries.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Something with a longer period counts as active.
    pub max_period: u64,
    /// Roughly how many cells it may step, beyond an allowance for each live cell.
    pub work: u64,
}

impl Effort {
    /// Some milliseconds, for a pattern that is running.
    pub const QUICK: Self = Self { max_period: 256, work: 200_000 };
    /// Up to about a second.
    pub const THOROUGH: Self = Self { max_period: 1 << 16, work: 16_000_000 };
}

/// The cells of a generation, sorted.
pub struct Separation {
    /// What repeats if it is left alone, as it may not be.
    pub occurrences: Vec<Occurrence>,
    /// All the other cells.
    pub active: CellList,
    /// Whether it is proven that nothing is active, and that nothing will ever be disturbed.
    pub is_stabilised: bool,
}

impl Separation {
    /// Apart from the constellations, which are the catalogue's.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.occurrences[..]) + self.active.bytes()
    }

    /// How the constellations move as one, if they all keep pace.
    pub fn joint_motion(&self) -> Option<Motion> {
        let members =
            self.occurrences.iter().flat_map(|occurrence| &occurrence.constellation.members);
        let mut motions = members.map(|member| member.motion);
        let first = motions.next()?;
        motions.try_fold(first, Motion::joined)
    }
}

/// Does the work that the effort allows, if the budget has that much. What is still in doubt then
/// is active, so this fails only for want of memory or on the stop.
pub fn separate(
    cells: &CellList,
    topology: Topology,
    catalogue: &mut RuleCatalogue,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Separation, Exhausted> {
    let allowance = WORK_FOR_A_CELL * cells.len() as u64;
    let work = effort.work.saturating_add(allowance).min(budget.work_left());
    budget.run_task(UNLIMITED, |budget| {
        catalogue.fit_into(budget)?;
        let clusters = find_clusters(cells, catalogue, budget)?;
        let mut separator =
            GroupSeparator::new(clusters, topology, catalogue, effort.max_period, budget)?;
        budget.limit_work(work);
        let is_stabilised = match separator.resolve_groups(budget) {
            Err(Exhausted::Work) => false,
            other => other?,
        };
        budget.check_room(cells.bytes())?;
        Ok(separator.finish(is_stabilised))
    })
}

/// Clusters that may affect each other. A group goes by the index of its first cluster.
#[derive(Default)]
struct Group {
    clusters: Vec<usize>,
    population: usize,
    /// Whether it is known to repeat as a whole. Its first cluster then has the occurrence.
    repeats: bool,
    /// The length of its next run.
    horizon: u64,
}

impl Group {
    fn cost(&self) -> u64 {
        self.horizon.saturating_mul(self.population as u64)
    }
}

/// How a group's run alone ends.
enum RunEnd {
    Repeats(Occurrence),
    Meets(Vec<usize>),
    /// It has died, or come to rest in another shape.
    NeverRepeats,
    ReachesHorizon,
}

/// The groups of one generation, as they are run and joined.
struct GroupSeparator<'a> {
    catalogue: &'a mut RuleCatalogue,
    grid: GridStepper,
    max_period: u64,
    /// An occurrence stays until a larger group repeats, and so outlasts a join that leads nowhere.
    clusters: Vec<Cluster>,
    /// For each cluster, whether it is part of no occurrence.
    is_active: Vec<bool>,
    joined: DisjointSets,
    /// Empty at the index of a cluster that is not the first of its group.
    groups: Vec<Group>,
    claims: Claims,
    /// A ship's first period. Only what does not repeat is joined with a ship for touching it.
    ship_claims: Claims,
    /// The groups to run, by their cost when they were queued.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<'a> GroupSeparator<'a> {
    fn new(
        clusters: Vec<Cluster>,
        topology: Topology,
        catalogue: &'a mut RuleCatalogue,
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let alone = |(index, cluster): (usize, &Cluster)| Group {
            clusters: vec![index],
            population: cluster.cells.len(),
            repeats: false,
            horizon: FIRST_HORIZON,
        };
        let mut separator = Self {
            grid: GridStepper::new(catalogue.stepper(), topology),
            catalogue,
            max_period,
            is_active: vec![true; clusters.len()],
            joined: DisjointSets::new(clusters.len()),
            groups: clusters.iter().enumerate().map(alone).collect(),
            clusters,
            claims: Claims::default(),
            ship_claims: Claims::default(),
            queue: BinaryHeap::new(),
        };
        for index in 0..separator.clusters.len() {
            match separator.clusters[index].occurrence.take() {
                Some(occurrence) if separator.grid.leaves_intact(&occurrence) => {
                    separator.record(index, occurrence, budget)?;
                }
                _ => separator.enqueue(index),
            }
        }
        Ok(separator)
    }

    /// Returns whether the pattern is proven stabilised.
    fn resolve_groups(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        loop {
            while let Some(Reverse((cost, group))) = self.queue.pop() {
                if self.groups[group].cost() == cost && !self.groups[group].repeats {
                    self.try_group(group, budget)?;
                }
            }
            let mut groups = Vec::new();
            let mut bodies = Vec::new();
            for (index, group) in self.groups.iter().enumerate() {
                if group.clusters.is_empty() {
                    continue;
                }
                let occurrence = self.clusters[index].occurrence.as_ref().filter(|_| group.repeats);
                let Some(occurrence) = occurrence else { return Ok(false) };
                groups.push(index);
                bodies.push(occurrence.body());
            }
            if !self.grid.topology.is_plane() {
                // A ship here will meet an edge, or come round again.
                return Ok(bodies.iter().all(|body| !body.trajectory.orbit.moves()));
            }
            budget.spend(bodies.len())?;
            match find_ship_collision(&self.grid.stepper, &bodies, budget)? {
                None => return Ok(true),
                // The two may be part of an oscillator, as a glider and its reflector are.
                Some(collision) if (collision.time as u64) < self.max_period => {
                    self.join(groups[collision.subject], &[groups[collision.other]]);
                }
                Some(_) => return Ok(false),
            }
        }
    }

    fn try_group(&mut self, group: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        budget.spend(self.groups[group].population)?;
        budget.check_room(self.groups[group].population * RUNNING_BYTES)?;
        let members = self.groups[group].clusters.iter();
        let cells = CellList::union(members.map(|&cluster| &self.clusters[cluster].cells));
        let horizon = self.groups[group].horizon;
        match self.run(group, &cells, horizon, budget)? {
            RunEnd::Repeats(occurrence) => self.record(group, occurrence, budget)?,
            RunEnd::Meets(overlapping) => self.join(group, &overlapping),
            RunEnd::ReachesHorizon if horizon < self.max_period => {
                self.groups[group].horizon = (horizon * HORIZON_GROWTH).min(self.max_period);
                self.enqueue(group);
            }
            RunEnd::ReachesHorizon | RunEnd::NeverRepeats => {}
        }
        Ok(())
    }

    /// Runs a group alone on the grid, and claims the places that it passes through.
    fn run(
        &mut self,
        group: usize,
        start: &CellList,
        horizon: u64,
        budget: &mut Budget,
    ) -> Result<RunEnd, Exhausted> {
        // Where a group crosses a seam, a run on the grid would not show that it is a ship.
        let untried_period = if self.grid.may_cross_a_seam(start) { horizon } else { 0 };
        if let Some(occurrence) = self.recognise(start, untried_period, budget)? {
            return Ok(RunEnd::Repeats(occurrence));
        }
        let mut now = start.clone();
        for generation in 0..horizon {
            budget.spend(CLAIMING_WORK * now.len())?;
            budget.check_room(now.len() * RUNNING_BYTES)?;
            let vicinity = Vicinity::of(&now, &self.grid);
            let mut overlapping = Vec::new();
            self.claims.find_overlaps(&vicinity, group, &mut self.joined, &mut overlapping);
            self.ship_claims.find_overlaps(&vicinity, group, &mut self.joined, &mut overlapping);
            self.claims.add(&vicinity, group, budget)?;
            if !overlapping.is_empty() {
                return Ok(RunEnd::Meets(overlapping));
            }
            let next = self.grid.step(&now, generation);
            let period = generation + 1;
            if self.grid.stepper.allows_period(period) && next.shift_from(start).is_some() {
                if let Some(occurrence) = self.recognise(start, period, budget)? {
                    return Ok(RunEnd::Repeats(occurrence));
                }
                if next == *start {
                    return Ok(RunEnd::Repeats(self.describe_at_edge(start, period, budget)?));
                }
            }
            if next.is_empty() || next == now && self.grid.stepper.allows_period(1) {
                return Ok(RunEnd::NeverRepeats);
            }
            now = next;
        }
        Ok(RunEnd::ReachesHorizon)
    }

    /// The cells as a constellation of the plane, if they behave as one on the grid.
    fn recognise(
        &mut self,
        cells: &CellList,
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Occurrence>, Exhausted> {
        match self.catalogue.recognise(&self.grid.unfold(cells), max_period, budget)? {
            Some(occurrence) if self.grid.leaves_intact(&occurrence) => Ok(Some(occurrence)),
            _ => Ok(None),
        }
    }

    /// For cells that repeat only thanks to a wall, or by running right round the grid.
    fn describe_at_edge(
        &mut self,
        start: &CellList,
        period: u64,
        budget: &mut Budget,
    ) -> Result<Occurrence, Exhausted> {
        let phases = self.grid.phases(start.clone(), period, budget)?;
        let orbit = Orbit { phases, displacement: Point::ORIGIN };
        budget.count(DESCRIBING_WORK * orbit.size())?;
        let constellation = self.catalogue.describe(orbit, self.grid.walls(), budget)?;
        Ok(Occurrence { constellation, origin: Point::ORIGIN })
    }

    /// Notes that a group repeats, and joins it with any that lie too close to be sure of.
    fn record(
        &mut self,
        group: usize,
        occurrence: Occurrence,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        budget.check_room(occurrence.constellation.envelope.len() * RUNNING_BYTES)?;
        let envelope = occurrence.constellation.envelope.moved(occurrence.origin);
        let vicinity = Vicinity::of(&envelope, &self.grid);
        let moves = occurrence.orbit().moves();
        for &cluster in &self.groups[group].clusters {
            self.clusters[cluster].occurrence = None;
            self.is_active[cluster] = false;
        }
        self.clusters[group].occurrence = Some(occurrence);
        self.groups[group].repeats = true;
        if moves {
            return self.ship_claims.add(&vicinity, group, budget);
        }
        let mut overlapping = Vec::new();
        self.claims.find_overlaps(&vicinity, group, &mut self.joined, &mut overlapping);
        self.claims.add(&vicinity, group, budget)?;
        if !overlapping.is_empty() {
            self.join(group, &overlapping);
        }
        Ok(())
    }

    fn join(&mut self, group: usize, overlapping: &[usize]) {
        let mut whole = std::mem::take(&mut self.groups[group]);
        for &other in overlapping {
            let mut part = std::mem::take(&mut self.groups[other]);
            if part.clusters.len() > whole.clusters.len() {
                std::mem::swap(&mut part, &mut whole);
            }
            whole.clusters.append(&mut part.clusters);
            whole.population += part.population;
            whole.horizon = whole.horizon.max(part.horizon);
            self.joined.join(group, other);
        }
        whole.repeats = false;
        let first = self.joined.find(group);
        self.groups[first] = whole;
        self.enqueue(first);
    }

    fn enqueue(&mut self, group: usize) {
        self.queue.push(Reverse((self.groups[group].cost(), group)));
    }

    fn finish(self, is_stabilised: bool) -> Separation {
        let mut occurrences = Vec::new();
        let mut active = Vec::new();
        for (cluster, is_active) in self.clusters.into_iter().zip(self.is_active) {
            occurrences.extend(cluster.occurrence);
            if is_active {
                active.extend(cluster.cells.cells());
            }
        }
        Separation { occurrences, active: CellList::new(active), is_stabilised }
    }
}
