//! The bottom of the recursion: the kinds of leaf, and how four of them are stepped.

use std::ops::Range;

use super::bit_leaves::{self, BitLeaves};
use super::byte_leaves::{self, ByteLeaves};
use super::store::{Access, Store, WORDS_IN_A_PLANE};
use crate::engine::kernel::{self, Kernel};
use crate::engine::setup::Setup;
use crate::model::cells::arena::{EMPTY, LEAF_LEVEL, NodeId, Plane, Quad};
use crate::rule::Family;

/// So many squares are read, stepped and stored together. They stay in the first-level cache.
const GROUP: usize = 16;

/// A kind of leaf, with a rule that steps four of them.
#[derive(Clone)]
enum Method {
    Bits(Box<BitLeaves>),
    Bytes(ByteLeaves),
}

/// Steps squares of four leaves. Each thread needs its own.
#[derive(Clone)]
pub struct BaseCase {
    method: Method,
    /// The words of a group's leaves, and of their middles.
    squares: Vec<u64>,
    middles: Vec<u64>,
}

impl BaseCase {
    /// With the leaves that suit the rule.
    pub fn new(setup: &Setup) -> Self {
        let method = match setup.rule.family() {
            Family::Table(rule) if !kernel::is_native(&setup.rule) => {
                Method::Bytes(ByteLeaves::new(rule.tree()))
            }
            _ => Method::Bits(Box::new(BitLeaves::new(
                Kernel::new(&setup.rule, setup.isa),
                setup.isa,
            ))),
        };
        Self { method, squares: Vec::new(), middles: Vec::new() }
    }

    /// An empty store for this kind of leaf.
    pub fn new_store(&self, setup: &Setup) -> Store {
        match self.method {
            Method::Bits(_) => {
                Store::new(LEAF_LEVEL, setup.rule.planes() * WORDS_IN_A_PLANE, setup.memory)
            }
            Method::Bytes(_) => Store::new(byte_leaves::LEVEL, byte_leaves::WORDS, setup.memory),
        }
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
        match &mut self.method {
            Method::Bits(bits) => bits.step(squares, generations, middles),
            Method::Bytes(bytes) => bytes.step(squares, generations, middles),
        }
        store.add_leaves(middles, ids);
    }

    /// The node or leaf that holds the cells of a pattern's leaf.
    pub fn import(&self, store: &mut Access, planes: &[Plane]) -> NodeId {
        match self.method {
            Method::Bits(_) => bit_leaves::import(store, planes),
            Method::Bytes(_) => byte_leaves::import(store, planes),
        }
    }

    /// The reverse, into the words of empty planes. It leaves out the bits that they have no
    /// room for.
    #[inline]
    pub fn export(&self, store: &Store, id: NodeId, words: &mut [u64]) {
        match self.method {
            Method::Bits(_) => store.leaves().read(id, words),
            Method::Bytes(_) => byte_leaves::export(store, id, bytemuck::cast_slice_mut(words)),
        }
    }

    /// Whether its leaves are those of a pattern, and so take no time to export.
    pub fn has_plain_leaves(&self) -> bool {
        matches!(self.method, Method::Bits(_))
    }
}
