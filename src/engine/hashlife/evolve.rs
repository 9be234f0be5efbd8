//! The recursion that finds nodes' results.
//!
//! ```text
//!  the node, as its        nine squares of half       their results, joined      the results of
//!  16 grandchildren        its side that overlap      into four that overlap     those: its own
//!   ┌──┬──┬──┬──┐           nw   north   ne             ┌──┬──┬──┐
//!   ├──┼──┼──┼──┤                                       ├──┼──┼──┤                 ┌──┬──┐
//!   ├──┼──┼──┼──┤    →     west  centre  east     →     ├──┼──┼──┤          →      ├──┼──┤
//!   ├──┼──┼──┼──┤                                       └──┴──┴──┘                 └──┴──┘
//!   └──┴──┴──┴──┘           sw   south   se
//! ```
//!
//! Each of the two rounds goes half the way. In a shorter step the first goes nowhere, and only
//! takes the middle of each square.
//!
//! A large pattern's tables are far larger than the cache, and a node at a time would mostly wait
//! for memory. So the recursion takes a *batch* of nodes of one level through each round together:
//! it joins the squares of them all, and the results that are missing make the next batches.

use super::attempt::{Attempt, MIN_SHARED_NODES, Unwind};
use super::base_case::BaseCase;
use super::buffer::Buffer;
use super::round::Round;
use super::store::{Access, LEVELS, Nodes, Reach};
use crate::model::cells::arena::{NodeId, Quad};

/// Results that a thread works out between its looks at the memory and the clock.
const BETWEEN_LOOKS: usize = 256;

/// What a thread has done since its last look.
#[derive(Clone, Copy, Default)]
pub struct Work {
    results: usize,
    /// The nodes that came in lists long enough to share between threads.
    pub shareable: usize,
}

/// What a thread needs besides the store. It is kept from step to step, to spare allocating it.
pub struct Workspace {
    base_case: BaseCase,
    /// The squares that are about to be joined, and what they come to.
    quads: Buffer<Quad>,
    joined: Buffer<NodeId>,
    /// The two rounds of each level.
    rounds: Vec<Option<Box<[Round; 2]>>>,
    pub unreported: Work,
}

impl Workspace {
    pub fn new(base_case: BaseCase) -> Self {
        Self {
            base_case,
            quads: Buffer::default(),
            joined: Buffer::default(),
            rounds: (0..LEVELS).map(|_| None).collect(),
            unreported: Work::default(),
        }
    }
}

/// One thread's part in an attempt.
pub struct Evolution<'a> {
    attempt: &'a Attempt<'a>,
    store: Access<'a>,
    space: &'a mut Workspace,
}

impl<'a> Evolution<'a> {
    pub fn new(attempt: &'a Attempt, space: &'a mut Workspace) -> Self {
        Self { attempt, store: attempt.store.access(), space }
    }

    pub fn result(&mut self, id: NodeId, level: u32) -> Result<NodeId, Unwind> {
        let mut round = Round::default();
        round.start(1)[0] = id;
        self.find_results(&mut round, level)?;
        Ok(round.results()[0])
    }

    #[inline(always)]
    fn find_results(&mut self, round: &mut Round, level: u32) -> Result<(), Unwind> {
        let reach = Reach::of(self.attempt.size, level);
        if reach != Reach::Full {
            self.store.make_room_for_short_results(level);
        }
        round.look_up(self.store.nodes(level), reach);
        while !round.is_finished() {
            if let Err(why) = self.work_out_all(round.missing(), level) {
                self.attempt.keep_unfinished(why, round.squares(), level);
                return Err(why);
            }
            round.look_up_again(self.store.nodes(level), reach);
        }
        Ok(())
    }

    /// Sets the results of some distinct nodes, none of which is empty.
    fn work_out_all(&mut self, mut ids: &[NodeId], level: u32) -> Result<(), Unwind> {
        if ids.len() >= MIN_SHARED_NODES {
            self.space.unreported.shareable += ids.len();
        }
        while !ids.is_empty() {
            if self.attempt.is_worth_sharing(ids.len(), level - self.store.leaf_level()) {
                return self.share(ids, level);
            }
            let (batch, rest) = ids.split_at(self.attempt.next_batch_len(ids.len()));
            self.work_out(batch, level)?;
            ids = rest;
        }
        Ok(())
    }

    /// Offers half the nodes to another thread. Neighbours in the list are neighbours in the
    /// pattern, so the halves have little work in common.
    #[cold]
    fn share(&mut self, ids: &[NodeId], level: u32) -> Result<(), Unwind> {
        let (first, second) = ids.split_at(ids.len() / 2);
        let attempt = self.attempt;
        let work_out = |space: &mut Workspace, ids: &[NodeId]| {
            Evolution::new(attempt, space).work_out_all(ids, level)
        };
        self.store.while_released(|| {
            attempt.fork(
                || work_out(self.space, first),
                || attempt.workspaces.lend(|space| work_out(space, second)),
            )
        })
    }

    fn work_out(&mut self, batch: &[NodeId], level: u32) -> Result<(), Unwind> {
        if self.space.unreported.results >= BETWEEN_LOOKS {
            self.attempt.check_limits(&self.store, self.space.unreported)?;
            self.space.unreported = Work::default();
        }
        self.store.yield_to_writers();
        if level == self.store.leaf_level() + 1 {
            self.step_leaves(batch, level);
        } else {
            self.step_nodes(batch, level)?;
        }
        let reach = Reach::of(self.attempt.size, level);
        let nodes = self.store.nodes(level);
        for (&id, &result) in batch.iter().zip(self.space.joined.iter()) {
            nodes.set_result(id, reach, result);
        }
        self.space.unreported.results += batch.len();
        Ok(())
    }

    /// Leaves the results in the workspace.
    fn step_leaves(&mut self, batch: &[NodeId], level: u32) {
        let Workspace { base_case, quads, joined, .. } = self.space;
        let nodes = self.store.nodes(level);
        for (quad, &id) in quads.reuse(batch.len()).iter_mut().zip(batch) {
            *quad = nodes.children(id);
        }
        let first = self.attempt.size.first_generation();
        let count = self.attempt.size.generations().min(1 << (level - 2));
        base_case.step_all(&mut self.store, quads, first..first + count, joined.reuse(batch.len()));
    }

    /// Leaves the results in the workspace.
    fn step_nodes(&mut self, batch: &[NodeId], level: u32) -> Result<(), Unwind> {
        let mut rounds = self.space.rounds[level as usize].take().unwrap_or_default();
        let outcome = self.take_rounds(batch, level, &mut rounds);
        self.space.rounds[level as usize] = Some(rounds);
        outcome
    }

    #[inline(always)]
    fn take_rounds(
        &mut self,
        batch: &[NodeId],
        level: u32,
        [nines, fours]: &mut [Round; 2],
    ) -> Result<(), Unwind> {
        if self.attempt.size.is_full_for(level) {
            self.join_nines(batch, level, nines.start(9 * batch.len()));
            self.find_results(nines, level - 1)?;
        } else {
            self.take_middles_of_nines(batch, level, nines.skip(9 * batch.len()));
        }

        let quads = self.space.quads.reuse(4 * batch.len());
        list_fours(nines.results(), quads);
        self.store.join_all(level - 1, quads, fours.start(quads.len()));
        if let Err(why) = self.find_results(fours, level - 1) {
            self.attempt.keep_unfinished(why, nines.squares(), level - 1);
            return Err(why);
        }

        let results = self.space.joined.reuse(batch.len());
        self.store.join_all(level - 1, fours.results().as_chunks().0, results);
        Ok(())
    }

    /// Lists the nine overlapping squares of each node. Its children are four of them.
    #[inline(always)]
    fn join_nines(&mut self, batch: &[NodeId], level: u32, nines: &mut [NodeId]) {
        let quads = self.space.quads.reuse(5 * batch.len());
        list_fives(self.store.nodes(level), self.store.nodes(level - 1), batch, quads);
        let fives = self.space.joined.reuse(quads.len());
        self.store.join_all(level - 1, quads, fives);

        let nodes = self.store.nodes(level);
        let nines = nines.as_chunks_mut().0.iter_mut();
        for ((nine, &id), five) in nines.zip(batch).zip(fives.as_chunks().0) {
            let [nw, ne, sw, se] = nodes.children(id);
            let [north, west, centre, east, south] = *five;
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
    }

    /// The first round of a short step.
    #[inline(never)]
    fn take_middles_of_nines(&mut self, batch: &[NodeId], level: u32, middles: &mut [NodeId]) {
        let Workspace { base_case, quads, .. } = self.space;
        let nodes = self.store.nodes(level);
        let below = self.store.nodes(level - 1);
        prefetch_children(nodes, below, batch);
        let quads = quads.reuse(middles.len());
        for (nine, &id) in quads.as_chunks_mut().0.iter_mut().zip(batch) {
            *nine = nine_quads(nodes, below, id);
        }
        if level - 2 == self.store.leaf_level() {
            return base_case.take_middles(&mut self.store, quads, middles);
        }
        let grandchildren = self.store.nodes(level - 2);
        for quad in quads.iter_mut() {
            *quad = std::array::from_fn(|corner| grandchildren.children(quad[corner])[3 - corner]);
        }
        self.store.join_all(level - 2, quads, middles);
    }
}

#[inline(always)]
fn prefetch_children(nodes: &Nodes, below: &Nodes, batch: &[NodeId]) {
    for &id in batch {
        for child in nodes.children(id) {
            below.prefetch(child);
        }
    }
}

/// Lists the children of the five squares of each node that are not its own children.
#[inline(never)]
fn list_fives(nodes: &Nodes, below: &Nodes, batch: &[NodeId], quads: &mut [Quad]) {
    for (five, &id) in quads.as_chunks_mut().0.iter_mut().zip(batch) {
        let [_, north, _, west, centre, east, _, south, _] = nine_quads(nodes, below, id);
        *five = [north, west, centre, east, south];
    }
}

/// Lists the children of the four overlapping squares that each nine results make.
#[inline(always)]
fn list_fours(results: &[NodeId], quads: &mut [Quad]) {
    for (four, nine) in quads.as_chunks_mut().0.iter_mut().zip(results.as_chunks().0) {
        let [nw, north, ne, west, centre, east, sw, south, se] = *nine;
        *four = [
            [nw, north, west, centre],
            [north, ne, centre, east],
            [west, centre, sw, south],
            [centre, east, south, se],
        ];
    }
}

/// The children of each of a node's nine overlapping squares, in reading order.
#[inline(always)]
fn nine_quads(nodes: &Nodes, below: &Nodes, id: NodeId) -> [Quad; 9] {
    let children = nodes.children(id);
    let nw = below.children(children[0]);
    let ne = below.children(children[1]);
    let sw = below.children(children[2]);
    let se = below.children(children[3]);
    let north = [nw[1], ne[0], nw[3], ne[2]];
    let west = [nw[2], nw[3], sw[0], sw[1]];
    let centre = [nw[3], ne[2], sw[1], se[0]];
    let east = [ne[2], ne[3], se[0], se[1]];
    let south = [sw[1], se[0], sw[3], se[2]];
    [nw, north, ne, west, centre, east, sw, south, se]
}
