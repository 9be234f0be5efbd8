//! The recursion that finds a node's result.

use crate::engine::kernel::Kernel;
use crate::engine::{Isa, Stop};
use crate::model::cells::arena::{Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, NodeId, Quad};

/// The level of a node of four leaves.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
const HALF_LEAF: usize = LEAF_SIDE / 2;
const UNKNOWN: NodeId = NodeId::MAX;
/// Results worked out between looks at the clock.
const BETWEEN_LOOKS: u32 = 256;

/// How far a step goes: a power of two, or one generation by the odd table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leap(u32);

impl Leap {
    pub const ONE_FROM_ODD: Self = Self(64);

    pub fn of(log: u32) -> Self {
        Self(log)
    }

    pub fn log(self) -> u32 {
        self.0 % 64
    }

    fn first_generation(self) -> u64 {
        (self == Self::ONE_FROM_ODD).into()
    }
}

/// A node's results: as far ahead as it can see, and for the last shorter leap asked of it.
#[derive(Clone, Copy)]
pub struct Memo {
    full: NodeId,
    short: NodeId,
    short_leap: Leap,
}

impl Default for Memo {
    fn default() -> Self {
        Self { full: UNKNOWN, short: UNKNOWN, short_leap: Leap(0) }
    }
}

impl Memo {
    pub fn results(self) -> impl Iterator<Item = NodeId> {
        [self.full, self.short].into_iter().filter(|&id| id != UNKNOWN)
    }

    /// Follows a compaction, and forgets the results that it dropped.
    pub fn renumber(&mut self, moved: impl Fn(NodeId) -> NodeId) {
        for id in [&mut self.full, &mut self.short] {
            if *id != UNKNOWN && *id != EMPTY {
                *id = Some(moved(*id)).filter(|&id| id != EMPTY).unwrap_or(UNKNOWN);
            }
        }
    }
}

pub enum Unwind {
    Stopped,
    Full,
}

pub struct Evolution<'a> {
    arena: &'a mut Arena<Memo>,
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
    pub fn new(
        arena: &'a mut Arena<Memo>,
        kernel: &'a mut Kernel,
        isa: Isa,
        leap: Leap,
        most_bytes: usize,
        stop: Stop<'a>,
    ) -> Self {
        Self {
            arena,
            kernel,
            isa,
            leap,
            most_bytes,
            stop,
            until_look: BETWEEN_LOOKS,
            unfinished: Vec::new(),
        }
    }

    pub fn into_unfinished(self) -> Vec<NodeId> {
        self.unfinished
    }

    #[inline(always)]
    fn is_full_speed(&self, level: u32) -> bool {
        self.leap.log() >= level - 2
    }

    #[inline(always)]
    pub fn result(&mut self, id: NodeId, level: u32) -> Result<NodeId, Unwind> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        let memo = *self.arena.memo(id);
        let known = match self.is_full_speed(level) {
            true => memo.full,
            false if memo.short_leap == self.leap => memo.short,
            false => UNKNOWN,
        };
        if known == UNKNOWN { self.work_out(id, level) } else { Ok(known) }
    }

    fn work_out(&mut self, id: NodeId, level: u32) -> Result<NodeId, Unwind> {
        let children = self.arena.children(id);
        let result = if level == BASE_LEVEL {
            self.step_leaves(children)
        } else {
            self.check_limits()?;
            self.step_nodes(children, level)?
        };
        let (is_full_speed, leap) = (self.is_full_speed(level), self.leap);
        match self.arena.memo(id) {
            memo if is_full_speed => memo.full = result,
            memo => (memo.short, memo.short_leap) = (result, leap),
        }
        Ok(result)
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Unwind> {
        self.until_look -= 1;
        if self.until_look > 0 {
            return Ok(());
        }
        self.until_look = BETWEEN_LOOKS;
        if self.arena.bytes() > self.most_bytes {
            return Err(Unwind::Full);
        }
        if self.stop.is_due() { Err(Unwind::Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    fn step_nodes(&mut self, [nw, ne, sw, se]: Quad, level: u32) -> Result<NodeId, Unwind> {
        let [a, b, c, d] = [nw, ne, sw, se].map(|id| self.arena.children(id));
        self.prefetch([a, b, c, d].as_flattened(), level - 2);
        let north = [a[1], b[0], a[3], b[2]];
        let west = [a[2], a[3], c[0], c[1]];
        let centre = [a[3], b[2], c[1], d[0]];
        let east = [b[2], b[3], d[0], d[1]];
        let south = [c[1], d[0], c[3], d[2]];
        let (nine, n) = if self.is_full_speed(level) {
            let [north, west, centre, east, south] =
                self.arena.join_all([north, west, centre, east, south]);
            let nine = [nw, north, ne, west, centre, east, sw, south, se];
            (nine, self.results(nine, level - 1)?)
        } else {
            let quads = [a, north, b, west, centre, east, c, south, d];
            ([EMPTY; 9], quads.map(|quad| self.middle(quad, level - 1)))
        };
        self.prefetch(&n, level - 2);
        let four =
            self.arena.join_all([0, 1, 3, 4].map(|at| [n[at], n[at + 1], n[at + 3], n[at + 4]]));
        match self.results(four, level - 1) {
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
            nodes.iter().for_each(|&id| self.arena.prefetch(id));
        }
    }

    #[inline(always)]
    fn results<const N: usize>(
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
