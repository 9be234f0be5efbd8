//! Reading a quadtree: counting, bounding, listing and painting, without expanding it.

use hashbrown::HashMap;

use super::arena::{
    Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, NodeId, Plane, Root, is_leaf, occupied,
};
use super::copier::Copier;
use super::{Cells, TREE_CENTRE};
use crate::model::geometry::{Point, Rect, Size, ones};

/// A quadtree, borrowed from `Cells` or from an engine.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub arena: &'a Arena,
    pub root: Root,
}

/// The populations of nodes, which hold for as long as their ids do.
#[derive(Default)]
pub struct PopulationCache(HashMap<Root, u128>);

impl PopulationCache {
    pub fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

fn leaf_spans(corner: Point, leaf: &[Plane], visit: &mut impl FnMut(Point, &[u64])) {
    for row in 0..LEAF_SIDE {
        leaf_row_span(corner, leaf, row, visit);
    }
}

#[inline]
fn leaf_row_span(corner: Point, leaf: &[Plane], row: usize, visit: &mut impl FnMut(Point, &[u64])) {
    if leaf.iter().any(|plane| plane[row] != 0) {
        let mut planes = [0; MAX_PLANES];
        for (word, plane) in planes.iter_mut().zip(leaf) {
            *word = plane[row].into();
        }
        visit(corner.offset(0, row as i64), &planes[..leaf.len()]);
    }
}

impl Tree<'_> {
    /// The children of a node, with their level.
    fn quadrants(&self, node: Root) -> [Root; 4] {
        self.arena.children(node.id).map(|id| Root { id, level: node.level - 1 })
    }

    fn corner(&self) -> Point {
        let half = 1 << (self.root.level - 1);
        TREE_CENTRE.offset(-half, -half)
    }

    /// A copy without the other trees of the arena.
    pub fn to_cells(self) -> Cells {
        let mut copier = Copier::new(self.arena.planes());
        let root = copier.copy(self.arena, self.root);
        Cells::new(copier.into_arena(), root)
    }

    pub fn population(&self, cache: &mut PopulationCache) -> u128 {
        self.population_of(self.root, cache)
    }

    fn population_of(&self, node: Root, cache: &mut PopulationCache) -> u128 {
        if node.id == EMPTY {
            return 0;
        }
        if node.level == LEAF_LEVEL {
            let pairs: [u64; LEAF_SIDE / 2] = bytemuck::cast(occupied(self.arena.leaf(node.id)));
            return pairs.iter().map(|pair| pair.count_ones()).sum::<u32>().into();
        }
        if let Some(&population) = cache.0.get(&node) {
            return population;
        }
        let quadrants = self.quadrants(node);
        let population = quadrants.iter().map(|&child| self.population_of(child, cache)).sum();
        cache.0.insert(node, population);
        population
    }

    /// The state of some cell of a node that is not empty.
    fn any_state(&self, mut node: Root) -> u8 {
        if self.arena.planes() == 1 {
            return 1;
        }
        while node.level > LEAF_LEVEL {
            let quadrants = self.quadrants(node);
            let Some(child) = quadrants.into_iter().find(|child| child.id != EMPTY) else {
                return 0;
            };
            node = child;
        }
        let leaf = self.arena.leaf(node.id);
        let rows = occupied(leaf);
        let Some(y) = rows.iter().position(|&row| row != 0) else { return 0 };
        let x = rows[y].trailing_zeros();
        leaf.iter().rev().fold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
    }

    pub fn bounds(&self) -> Option<Rect> {
        if self.root.id == EMPTY {
            return None;
        }
        let corner = self.corner();
        let last = ((1_u64 << self.root.level) - 1) as i64;
        Some(Rect {
            left: corner.x + self.inset(Side::Left),
            top: corner.y + self.inset(Side::Top),
            right: corner.x + (last - self.inset(Side::Right)),
            bottom: corner.y + (last - self.inset(Side::Bottom)),
        })
    }

    /// The empty cells between a side of the root and the nearest cell.
    fn inset(&self, side: Side) -> i64 {
        let near = match side {
            Side::Left => [0, 2],
            Side::Top => [0, 1],
            Side::Right => [1, 3],
            Side::Bottom => [2, 3],
        };
        let mut inset = 0;
        // The distinct nodes of one level that are nearest to the side.
        let mut front = vec![self.root.id];
        for level in (LEAF_LEVEL..self.root.level).rev() {
            let half = |corners: [usize; 2]| -> Vec<_> {
                let pair = |&id: &NodeId| {
                    let children = self.arena.children(id);
                    corners.map(|corner| children[corner])
                };
                front.iter().flat_map(pair).filter(|&id| id != EMPTY).collect()
            };
            let mut next = half(near);
            if next.is_empty() {
                inset += 1 << level;
                next = half(near.map(|corner| 3 - corner));
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        let in_leaf = |&id: &NodeId| {
            let rows = occupied(self.arena.leaf(id));
            let columns = rows.iter().fold(0, |all, row| all | row);
            match side {
                Side::Left => columns.trailing_zeros() as usize,
                Side::Right => columns.leading_zeros() as usize,
                Side::Top => rows.iter().take_while(|&&row| row == 0).count(),
                Side::Bottom => rows.iter().rev().take_while(|&&row| row == 0).count(),
            }
        };
        inset + front.iter().map(in_leaf).min().unwrap_or(0) as i64
    }

    /// Visits the leaves that overlap a rectangle, each with its top left cell.
    pub fn for_each_leaf(&self, within: Rect, visit: &mut impl FnMut(Point, &[Plane])) {
        self.for_each_block(within, LEAF_LEVEL, &mut |corner, id| {
            visit(corner, self.arena.leaf(id));
        });
    }

    fn descend(
        &self,
        node: Root,
        corner: Point,
        within: Rect,
        stop_level: u32,
        visit: &mut impl FnMut(Point, Root),
    ) {
        let side = 1 << node.level;
        if node.id == EMPTY || !within.overlaps(Rect::new(corner, Size::new(side, side))) {
            return;
        }
        if node.level <= stop_level {
            return visit(corner, node);
        }
        let half = (side / 2) as i64;
        for (index, child) in (0..).zip(self.quadrants(node)) {
            let corner = corner.offset(index % 2 * half, index / 2 * half);
            self.descend(child, corner, within, stop_level, visit);
        }
    }

    /// Visits the spans that hold a cell, in the leaves that overlap a rectangle.
    pub fn for_each_span(&self, within: Rect, visit: &mut impl FnMut(Point, &[u64])) {
        self.for_each_leaf(within, &mut |corner, leaf| leaf_spans(corner, leaf, visit));
    }

    /// Visits the squares of 2^level cells a side that overlap a rectangle and hold a cell, each
    /// with its top left cell. The level is at least that of a leaf.
    pub fn for_each_block(&self, within: Rect, level: u32, visit: &mut impl FnMut(Point, NodeId)) {
        self.for_each_node(within, level, &mut |corner, node| visit(corner, node.id));
    }

    /// As [`Self::for_each_block`], with each square's population and the state of one cell.
    pub fn for_each_counted_block(
        &self,
        within: Rect,
        level: u32,
        cache: &mut PopulationCache,
        visit: &mut impl FnMut(Point, u128, u8),
    ) {
        self.for_each_node(within, level, &mut |corner, node| {
            visit(corner, self.population_of(node, cache), self.any_state(node));
        });
    }

    fn for_each_node(&self, within: Rect, level: u32, visit: &mut impl FnMut(Point, Root)) {
        // The root straddles four squares however large they are.
        let stop_level = level.min(self.root.level - 1);
        self.descend(self.root, self.corner(), within, stop_level, visit);
    }

    /// How many leaves the tree would have if none were shared.
    pub fn leaves_spelled_out(&self) -> u128 {
        // A node comes after its children, so one sweep has every count that it needs.
        let mut counts: Vec<u128> = vec![0; self.root.id as usize + 1];
        for id in 1..=self.root.id {
            let count_of = |child| if is_leaf(child) { 1 } else { counts[child as usize] };
            let children = self.arena.children(id).map(count_of);
            // A file may have held larger trees than this one.
            counts[id as usize] = children.into_iter().fold(0, u128::saturating_add);
        }
        counts[self.root.id as usize]
    }

    /// Visits the spans that hold a cell from top to bottom, and each row from left to right.
    pub fn for_each_span_in_reading_order(&self, visit: &mut impl FnMut(Point, &[u64])) {
        let corner = self.corner();
        self.read_band(&[(corner.x, self.root.id)], corner.y, self.root.level, visit);
    }

    fn read_band(
        &self,
        band: &[(i64, NodeId)],
        top: i64,
        level: u32,
        visit: &mut impl FnMut(Point, &[u64]),
    ) {
        if level == LEAF_LEVEL {
            let leaves = || band.iter().map(|&(x, id)| (Point::new(x, top), self.arena.leaf(id)));
            let used = |(_, leaf)| {
                (0..).zip(occupied(leaf)).map(|(row, bits)| u64::from(bits != 0) << row).sum()
            };
            for row in ones(leaves().map(used).fold(0, |all, rows: u64| all | rows)) {
                leaves().for_each(|(at, leaf)| leaf_row_span(at, leaf, row as usize, visit));
            }
            return;
        }
        let half = 1 << (level - 1);
        for (first, top) in [(0, top), (2, top + half)] {
            let pair = |&(x, id): &(i64, NodeId)| {
                let children = self.arena.children(id);
                [(x, children[first]), (x + half, children[first + 1])]
            };
            let halves: Vec<_> =
                band.iter().flat_map(pair).filter(|&(_, id)| id != EMPTY).collect();
            if !halves.is_empty() {
                self.read_band(&halves, top, level - 1, visit);
            }
        }
    }
}
