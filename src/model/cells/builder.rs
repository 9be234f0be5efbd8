//! Collects cells in any order into a quadtree.

use hashbrown::HashMap;

use super::arena::memory::{LARGE_BYTES, map_apart};
use super::arena::{Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, NodeId, Plane, Root};
use super::{Cells, TREE_CENTRE, span_occupied, span_of};
use crate::model::geometry::Point;

/// Open leaves are shared and closed at this many, so that repetitive input stays small.
const MAX_OPEN: usize = 1 << 17;
/// The leaves across that are found again without a look-up. They span the largest square soup
/// that a file may hold.
const RECENT: usize = 512;
const NOWHERE: Point = Point::new(i64::MAX, 0);

/// Cells on their way to becoming [`Cells`]. A leaf is an open *draft* while it is drawn in.
pub struct Builder {
    arena: Arena,
    /// Leaves still being drawn, by their place in leaves from the tree's centre.
    open: HashMap<Point, usize>,
    drafts: Vec<Plane>,
    /// Spares most look-ups in `open`, as input runs along rows or down columns.
    recent: [(Point, usize); RECENT],
    closed: Vec<(Point, NodeId)>,
}

impl Builder {
    pub fn new(planes: usize) -> Self {
        Self {
            arena: Arena::new(planes),
            open: HashMap::new(),
            drafts: Vec::new(),
            recent: [(NOWHERE, 0); RECENT],
            closed: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes() + size_of_val(&self.closed[..]) + size_of_val(&self.drafts[..])
    }

    pub fn set(&mut self, cell: Point, state: u8) {
        self.add_span(cell, &span_of(1, state)[..self.arena.planes()]);
    }

    /// Where spans overlap, their bits are or-ed.
    #[inline]
    pub fn add_span(&mut self, start: Point, planes: &[u64]) {
        for (plane, &bits) in planes.iter().enumerate() {
            if bits != 0 {
                self.add_within_a_band(start, plane, &[bits]);
            }
        }
    }

    /// One plane of the spans of consecutive rows, which is quicker than each by itself.
    pub fn add_column(&mut self, mut corner: Point, plane: usize, mut rows: &[u64]) {
        while !rows.is_empty() {
            let left_in_band = LEAF_SIDE - (corner.y - TREE_CENTRE.y) as usize % LEAF_SIDE;
            let (band, rest) = rows.split_at(left_in_band.min(rows.len()));
            self.add_within_a_band(corner, plane, band);
            corner = corner.offset(0, band.len() as i64);
            rows = rest;
        }
    }

    /// Rows that all lie in one row of leaves.
    #[inline(always)]
    fn add_within_a_band(&mut self, corner: Point, plane: usize, rows: &[u64]) {
        let x = corner.x - TREE_CENTRE.x;
        let y = corner.y - TREE_CENTRE.y;
        let indent = x as usize % LEAF_SIDE;
        let first_row = y as usize % LEAF_SIDE;
        let columns = span_occupied(rows);
        // A word of 64 cells touches up to three leaves.
        for index in 0..3 {
            let piece = |bits: u64| match index {
                0 => (bits << indent) as u32,
                1 => (bits >> (LEAF_SIDE - indent)) as u32,
                _ => (bits >> LEAF_SIDE >> (LEAF_SIDE - indent)) as u32,
            };
            if piece(columns) != 0 {
                let draft = self.draft(Point::new((x >> LEAF_LEVEL) + index, y >> LEAF_LEVEL));
                for (row, &bits) in self.drafts[draft + plane][first_row..].iter_mut().zip(rows) {
                    *row |= piece(bits);
                }
            }
        }
    }

    /// The index in `drafts` of the first plane of the leaf at a place.
    #[inline]
    fn draft(&mut self, place: Point) -> usize {
        let slot = place.x as usize % RECENT;
        if self.recent[slot].0 != place {
            let first = self.open_draft(place);
            self.recent[slot] = (place, first);
        }
        self.recent[slot].1
    }

    fn open_draft(&mut self, place: Point) -> usize {
        if self.open.len() >= MAX_OPEN {
            self.close_drafts();
        }
        // The engine that takes over from a snapshot must not find its drafts still resident.
        let is_full = self.drafts.len() + self.arena.planes() > self.drafts.capacity();
        if is_full && size_of_val(&self.drafts[..]) > LARGE_BYTES {
            map_apart(&mut self.drafts);
            self.arena.map_leaves_apart();
        }
        *self.open.entry(place).or_insert_with(|| {
            let first = self.drafts.len();
            self.drafts.resize(first + self.arena.planes(), Plane::default());
            first
        })
    }

    fn close_drafts(&mut self) {
        let planes = self.arena.planes();
        for (place, first) in self.open.drain() {
            self.closed.push((place, self.arena.add_leaf(&self.drafts[first..][..planes])));
        }
        self.drafts.clear();
        self.recent.fill((NOWHERE, 0));
    }

    pub fn finish(self) -> Cells {
        self.finish_within(usize::MAX).expect("nothing is larger than memory")
    }

    /// `None` if the tree would take more than `max_bytes`.
    pub fn finish_within(mut self, max_bytes: usize) -> Option<Cells> {
        self.close_drafts();
        let Self { mut arena, mut closed, .. } = self;
        // A tree of depth d has room for the places from −2^(d−1) to 2^(d−1) − 1.
        let reach = |at: i64| if at < 0 { -at - 1 } else { at };
        let farthest =
            closed.iter().fold(0, |all, (place, _)| all | reach(place.x) | reach(place.y));
        let depth = i64::BITS - farthest.leading_zeros() + 1;
        for (place, _) in &mut closed {
            *place = place.offset(1 << (depth - 1), 1 << (depth - 1));
        }
        let id = assemble(&mut arena, &mut closed, depth, max_bytes)?;
        arena.shrink_to_fit();
        Some(Cells::new(arena, Root { id, level: LEAF_LEVEL + depth }))
    }
}

/// The node `depth` levels above some leaves, whose places differ only in their low `depth` bits.
fn assemble(
    arena: &mut Arena,
    leaves: &mut [(Point, NodeId)],
    depth: u32,
    max_bytes: usize,
) -> Option<NodeId> {
    match (depth, &*leaves) {
        (_, []) => return Some(EMPTY),
        (0, [(_, only)]) => return Some(*only),
        (0, drafts) => {
            let mut leaf = vec![Plane::default(); arena.planes()];
            for (_, draft) in drafts {
                let rows =
                    leaf.as_flattened_mut().iter_mut().zip(arena.leaf(*draft).as_flattened());
                for (row, bits) in rows {
                    *row |= bits;
                }
            }
            return Some(arena.add_leaf(&leaf));
        }
        _ => {}
    }
    let half = 1 << (depth - 1);
    let (north, south) = partition(leaves, |place| place.y & half == 0);
    let mut children = [EMPTY; 4];
    for (pair, row) in children.chunks_mut(2).zip([north, south]) {
        let (west, east) = partition(row, |place| place.x & half == 0);
        pair[0] = assemble(arena, west, depth - 1, max_bytes)?;
        pair[1] = assemble(arena, east, depth - 1, max_bytes)?;
    }
    if arena.bytes() > max_bytes {
        return None;
    }
    Some(arena.join(children))
}

/// Leaves, each with its place.
type PlacedLeaves<'a> = &'a mut [(Point, NodeId)];

fn partition(
    leaves: PlacedLeaves,
    goes_first: impl Fn(Point) -> bool,
) -> (PlacedLeaves, PlacedLeaves) {
    let mut first = 0;
    for index in 0..leaves.len() {
        let chosen = goes_first(leaves[index].0);
        leaves.swap(first, index);
        first += usize::from(chosen);
    }
    leaves.split_at_mut(first)
}
