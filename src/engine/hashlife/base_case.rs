//! The bottom of the recursion: the kinds of leaf, and how four of them are stepped.

use std::ops::Range;

use super::bit_leaves::{self, LeafRow};
use super::byte_leaves;
use super::region::Region;
use super::store::{Access, Store};
use crate::engine::flat_tree::FlatTree;
use crate::engine::kernel::{self, Isa, Kernel};
use crate::engine::setup::Setup;
use crate::model::cells::arena::{EMPTY, NodeId, Plane, Quad};
use crate::rule::Family;

/// So many squares are read, stepped and stored together. Of the largest, they fill the column.
const GROUP: usize = 32;
/// From this effort of the kernel on, leaves are 8×8. Smaller squares recur more often, which takes
/// a third off Golly's `horiship-guns`. Under Life, the level more would double the time of `rabbits`.
const MIN_EFFORT_FOR_SMALL_LEAVES: usize = 4;

/// A kind of leaf, with a rule that steps four of them.
#[derive(Clone)]
enum Method {
    Bits16(Box<Kernel>),
    Bits8(Box<Kernel>),
    Bytes(FlatTree),
}

/// Steps squares of four leaves. Each thread needs its own.
#[derive(Clone)]
pub struct BaseCase {
    method: Method,
    isa: Isa,
    /// The words of a group's leaves, and of their middles.
    squares: Vec<u64>,
    middles: Vec<u64>,
}

impl BaseCase {
    /// With the leaves that suit the rule.
    pub fn new(setup: &Setup) -> Self {
        let method = match setup.rule.family() {
            Family::Table(rule) if !kernel::is_native(&setup.rule) => {
                Method::Bytes(FlatTree::new(rule.tree()))
            }
            _ => {
                let kernel = Box::new(Kernel::new(&setup.rule, setup.isa));
                let is_costly = kernel.effort() >= MIN_EFFORT_FOR_SMALL_LEAVES;
                if is_costly { Method::Bits8(kernel) } else { Method::Bits16(kernel) }
            }
        };
        Self { method, isa: setup.isa, squares: Vec::new(), middles: Vec::new() }
    }

    /// An empty store for this kind of leaf.
    pub fn new_store(&self, setup: &Setup) -> Store {
        let (side, bits_per_cell) = match self.method {
            Method::Bits16(_) => (u16::SIDE, setup.rule.planes()),
            Method::Bits8(_) => (u8::SIDE, setup.rule.planes()),
            Method::Bytes(_) => (byte_leaves::SIDE, u8::BITS as usize),
        };
        Store::new(
            side.ilog2(),
            (side * side * bits_per_cell).div_ceil(u64::BITS as usize),
            setup.memory,
        )
    }

    /// Sets `ids` to the leaf at the middle of each four, after some generations: at most half a
    /// leaf's side.
    pub fn step_all(
        &mut self,
        store: &mut Access,
        quads: &[Quad],
        generations: Range<u64>,
        ids: &mut [NodeId],
    ) {
        for (quads, ids) in quads.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            self.step_group(store, quads, generations.clone(), ids);
        }
    }

    /// As [`Self::step_all`] for no generations. Many of these squares are empty.
    pub fn take_middles(&mut self, store: &mut Access, quads: &[Quad], ids: &mut [NodeId]) {
        for (quads, ids) in quads.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            let mut occupied = [[EMPTY; 4]; GROUP];
            let mut places = [0; GROUP];
            let mut count = 0;
            for (place, &quad) in quads.iter().enumerate() {
                if quad != [EMPTY; 4] {
                    occupied[count] = quad;
                    places[count] = place;
                    count += 1;
                }
            }
            let mut middles = [EMPTY; GROUP];
            self.step_group(store, &occupied[..count], 0..0, &mut middles);
            ids.fill(EMPTY);
            for (&place, middle) in places[..count].iter().zip(middles) {
                ids[place] = middle;
            }
        }
    }

    fn step_group(
        &mut self,
        store: &mut Access,
        quads: &[Quad],
        generations: Range<u64>,
        ids: &mut [NodeId],
    ) {
        if quads.is_empty() {
            return;
        }
        let leaves = store.leaves();
        for &id in quads.as_flattened() {
            leaves.prefetch(id);
        }
        let count = quads.len();
        let words = leaves.words_each();
        self.squares.resize(GROUP * 4 * words, 0);
        self.middles.resize(GROUP * words, 0);
        let squares = &mut self.squares[..count * 4 * words];
        let middles = &mut self.middles[..count * words];
        for (leaf, &id) in squares.chunks_exact_mut(words).zip(quads.as_flattened()) {
            leaves.read(id, leaf);
        }
        self.isa.vectorize(
            #[inline(always)]
            || match &mut self.method {
                Method::Bits16(kernel) => {
                    bit_leaves::step::<u16>(kernel, squares, generations, middles);
                }
                Method::Bits8(kernel) => {
                    bit_leaves::step::<u8>(kernel, squares, generations, middles);
                }
                Method::Bytes(tree) => {
                    byte_leaves::step(tree, squares, generations.end - generations.start, middles);
                }
            },
        );
        store.add_leaves(middles, ids);
    }

    /// Copies a part of a pattern's leaf into the words of an empty leaf.
    pub fn pack(&self, planes: &[Plane], part: Region, leaf: &mut [u64]) {
        match self.method {
            Method::Bits16(_) => bit_leaves::pack::<u16>(planes, part, leaf),
            Method::Bits8(_) => bit_leaves::pack::<u8>(planes, part, leaf),
            Method::Bytes(_) => leaf[0] = byte_leaves::pack(planes, part),
        }
    }

    /// The reverse, into an empty part. It leaves out the planes that there is no room for.
    pub fn unpack(&self, leaf: &[u64], part: Region, planes: &mut [Plane]) {
        match self.method {
            Method::Bits16(_) => bit_leaves::unpack::<u16>(leaf, part, planes),
            Method::Bits8(_) => bit_leaves::unpack::<u8>(leaf, part, planes),
            Method::Bytes(_) => byte_leaves::unpack(leaf[0], part, planes),
        }
    }
}
