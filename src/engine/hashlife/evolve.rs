//! The recursion that finds a node's result.

use super::HashLife;
use super::results::{Leap, Results};
use crate::engine::kernel::Kernel;
use crate::engine::{Isa, Stop};
use crate::model::cells::arena::{Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, NodeId, Quad};

/// The level of a node of four leaves.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
const HALF_LEAF: usize = LEAF_SIDE / 2;
/// Results worked out between looks at the clock.
const BETWEEN_LOOKS: u32 = 256;

pub enum Unwind {
    Stopped,
    Full,
}

pub struct Evolution<'a> {
    arena: &'a mut Arena,
    results: &'a mut Results,
    kernel: &'a mut Kernel,
    isa: Isa,
    leap: Leap,
    most_bytes: usize,
    stop: Stop<'a>,
    until_look: u32,
    /// After an unwinding, the nodes that the abandoned calls were working from.
    unfinished: Vec<NodeId>,
}

impl<'a> Evolution<'a> {
    pub fn new(engine: &'a mut HashLife, leap: Leap, stop: Stop<'a>) -> Self {
        let most_bytes = engine.most_bytes();
        let HashLife { arena, results, kernel, setting, .. } = engine;
        let (until_look, unfinished) = (BETWEEN_LOOKS, Vec::new());
        Self {
            arena,
            results,
            kernel,
            isa: setting.isa,
            leap,
            most_bytes,
            stop,
            until_look,
            unfinished,
        }
    }

    pub fn into_unfinished(self) -> Vec<NodeId> {
        self.unfinished
    }

    #[inline(always)]
    pub fn result(&mut self, id: NodeId, level: u32) -> Result<NodeId, Unwind> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        self.results.get(id, level, self.leap).map_or_else(|| self.work_out(id, level), Ok)
    }

    fn work_out(&mut self, id: NodeId, level: u32) -> Result<NodeId, Unwind> {
        let children = self.arena.children(id);
        let result = if level == BASE_LEVEL {
            self.step_leaves(children)
        } else {
            self.check_limits()?;
            self.step_nodes(children, level)?
        };
        self.results.set(id, level, self.leap, result);
        Ok(result)
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Unwind> {
        self.until_look -= 1;
        if self.until_look > 0 {
            return Ok(());
        }
        self.until_look = BETWEEN_LOOKS;
        if self.arena.bytes() + self.results.bytes() > self.most_bytes {
            return Err(Unwind::Full);
        }
        if self.stop.is_due() { Err(Unwind::Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    fn step_nodes(&mut self, [nw, ne, sw, se]: Quad, level: u32) -> Result<NodeId, Unwind> {
        let [a, b, c, d] = [nw, ne, sw, se].map(|id| self.arena.children(id));
        self.prefetch([a, b, c, d].as_flattened(), level - 2);
        [nw, ne, sw, se].into_iter().for_each(|id| self.results.prefetch(id));
        let north = [a[1], b[0], a[3], b[2]];
        let west = [a[2], a[3], c[0], c[1]];
        let centre = [a[3], b[2], c[1], d[0]];
        let east = [b[2], b[3], d[0], d[1]];
        let south = [c[1], d[0], c[3], d[2]];
        let (nine, n) = if self.leap.is_full_for(level) {
            let [north, west, centre, east, south] = self
                .arena
                .join_all([north, west, centre, east, south], |id| self.results.prefetch(id));
            let nine = [nw, north, ne, west, centre, east, sw, south, se];
            (nine, self.all_results(nine, level - 1)?)
        } else {
            let quads = [a, north, b, west, centre, east, c, south, d];
            ([EMPTY; 9], quads.map(|quad| self.middle(quad, level - 1)))
        };
        self.prefetch(&n, level - 2);
        let four = self
            .arena
            .join_all([0, 1, 3, 4].map(|at| [n[at], n[at + 1], n[at + 3], n[at + 4]]), |id| {
                self.results.prefetch(id)
            });
        match self.all_results(four, level - 1) {
            Ok(results) => Ok(self.arena.join(results)),
            Err(why) => {
                self.unfinished.extend(nine);
                Err(why)
            }
        }
    }

    /// The calls below will read these, and their cache misses can overlap those of the joins.
    #[inline(always)]
    fn prefetch(&self, nodes: &[NodeId], level: u32) {
        if level > LEAF_LEVEL {
            for &id in nodes {
                self.arena.prefetch(id);
            }
        }
    }

    #[inline(always)]
    fn all_results<const N: usize>(
        &mut self,
        nodes: [NodeId; N],
        level: u32,
    ) -> Result<[NodeId; N], Unwind> {
        let mut results = [EMPTY; N];
        for (result, id) in results.iter_mut().zip(nodes) {
            *result = self.result(id, level).inspect_err(|_| self.unfinished.extend(nodes))?;
        }
        Ok(results)
    }

    /// The middle half of the node of some level that has these children.
    fn middle(&mut self, children: Quad, level: u32) -> NodeId {
        match level {
            _ if children == [EMPTY; 4] => EMPTY,
            BASE_LEVEL => self.middle_of_leaves(children, 0),
            _ => self.arena.middle(children),
        }
    }

    fn step_leaves(&mut self, leaves: Quad) -> NodeId {
        self.middle_of_leaves(leaves, 1 << self.leap.log().min(BASE_LEVEL - 2))
    }

    fn middle_of_leaves(&mut self, leaves: Quad, generations: u64) -> NodeId {
        let Self { arena, kernel, isa, leap, .. } = self;
        isa.vectorize(
            #[inline(always)]
            || {
                for plane in 0..arena.planes() {
                    let column = kernel.column(plane).as_chunks_mut::<LEAF_SIDE>().0;
                    for half in 0..2 {
                        let (west, east) = (
                            arena.leaf(leaves[2 * half])[plane],
                            arena.leaf(leaves[2 * half + 1])[plane],
                        );
                        for row in 0..LEAF_SIDE {
                            column[half][row] =
                                u64::from(west[row]) | u64::from(east[row]) << LEAF_SIDE;
                        }
                    }
                }
                // The outermost rows matter only to the first half of a full step.
                let (first, rim) = (leap.first_generation(), HALF_LEAF / 2);
                let early = generations.saturating_sub(rim as u64);
                if early > 0 {
                    kernel.run(0..2 * LEAF_SIDE, first..first + early);
                }
                if generations > 0 {
                    kernel.run(rim..2 * LEAF_SIDE - rim, first + early..first + generations);
                }
                arena.make_leaf(
                    #[inline(always)]
                    |leaf| {
                        for (plane, rows) in leaf.iter_mut().enumerate() {
                            let column = &kernel.column(plane)[HALF_LEAF..][..LEAF_SIDE];
                            for row in 0..LEAF_SIDE {
                                rows[row] = (column[row] >> HALF_LEAF) as u32;
                            }
                        }
                    },
                )
            },
        )
    }
}
