//! New cells from old. All but moving and transforming cost in proportion to the shared tree.

use hashbrown::HashMap;

use super::arena::{Arena, EMPTY, LEAF_LEVEL, LEAF_SIDE, NodeId, Plane, Root, is_leaf, occupied};
use super::{Builder, Cells, TREE_CENTRE, planes_for};
use crate::model::area::Area;
use crate::model::geometry::{Point, Rect, bit_range, ones};

/// So many leaves can be moved in a few seconds.
const MAX_MOVABLE_LEAVES: u128 = 1 << 22;

impl Cells {
    /// Whether there are few enough leaves, counting repeats, to move them all in seconds.
    pub fn is_movable(&self) -> bool {
        self.tree().leaves_spelled_out() <= MAX_MOVABLE_LEAVES
    }

    /// Moves every leaf; see [`Self::is_movable`].
    pub fn translated(&self, dx: i64, dy: i64) -> Self {
        if dx == 0 && dy == 0 {
            return self.clone();
        }
        let mut builder = Builder::new(self.planes());
        self.tree().for_each_leaf(Rect::WORLD, &mut |corner, leaf| {
            for (plane, rows) in leaf.iter().enumerate() {
                builder.add_column(corner.offset(dx, dy), plane, &rows.map(u64::from));
            }
        });
        builder.finish()
    }

    /// With the middle of the bounds at the origin. Costs as [`Self::translated`].
    pub fn centred(&self) -> Self {
        let centre = self.bounds().map_or(Point::ORIGIN, |bounds| bounds.centre());
        self.translated(-centre.x, -centre.y)
    }

    /// Moves every cell, so the caller must know that there are not too many.
    pub fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
        let mut builder = Builder::new(self.planes());
        self.for_each_cell(|cell, state| builder.set(to(cell), state));
        builder.finish()
    }

    pub fn within(&self, area: Area) -> Self {
        AreaFilter::apply(self, area, true)
    }

    pub fn without(&self, area: Area) -> Self {
        AreaFilter::apply(self, area, false)
    }

    /// These cells with `top` laid over them.
    pub fn overlaid(&self, top: &Self) -> Self {
        self.combined(top, |under, top, result| {
            let covered = occupied(top);
            for (plane, rows) in result.iter_mut().enumerate() {
                *rows = std::array::from_fn(|y| under[plane][y] & !covered[y] | top[plane][y]);
            }
        })
    }

    /// These cells, less those where `eraser` has one.
    pub fn erased(&self, eraser: &Self) -> Self {
        self.combined(eraser, |under, eraser, result| {
            let covered = occupied(eraser);
            for (rows, under) in result.iter_mut().zip(under) {
                *rows = std::array::from_fn(|y| under[y] & !covered[y]);
            }
        })
    }

    /// How many cells have another state in `other`.
    pub fn differences(&self, other: &Self) -> u128 {
        self.changes(other).population()
    }

    /// For each cell, the bits of its state that differ in `other`.
    pub fn changes(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs, result| {
            for (plane, rows) in result.iter_mut().enumerate() {
                *rows = std::array::from_fn(|y| ours[plane][y] ^ theirs[plane][y]);
            }
        })
    }

    /// The cells that a rule of so many states can hold, in the planes that it needs.
    pub fn limited_to(&self, states: u16) -> Self {
        let planes = planes_for(states);
        if self.planes() < planes || self.planes() == planes && states.is_power_of_two() {
            return self.widened(planes);
        }
        self.with_leaves(planes, |leaf, result| {
            for (y, row) in occupied(leaf).into_iter().enumerate() {
                for x in ones(row.into()) {
                    let state =
                        leaf.iter().rev().fold(0, |state, rows| state << 1 | rows[y] >> x & 1);
                    if state < states.into() {
                        for (plane, rows) in result.iter_mut().enumerate() {
                            rows[y] |= (state >> plane & 1) << x;
                        }
                    }
                }
            }
        })
    }

    /// A live cell wherever one of these has an odd state.
    pub fn odd_states(&self) -> Self {
        self.with_leaves(1, |leaf, result| result[0] = leaf[0])
    }

    /// A live cell wherever one of these has a state, which must not be 0.
    pub fn in_state(&self, state: u8) -> Self {
        if usize::from(state) >> self.planes() != 0 {
            return Self::empty();
        }
        self.with_leaves(1, |leaf, result| {
            result[0] = [u32::MAX; LEAF_SIDE];
            for (plane, rows) in leaf.iter().enumerate() {
                let has_bit = state >> plane & 1 == 1;
                for (matching, &row) in result[0].iter_mut().zip(rows) {
                    *matching &= if has_bit { row } else { !row };
                }
            }
        })
    }

    pub(super) fn widened(&self, planes: usize) -> Self {
        if self.planes() == planes {
            return self.clone();
        }
        self.with_leaves(planes, |leaf, result| result[..leaf.len()].copy_from_slice(leaf))
    }

    fn with_leaves(&self, planes: usize, map: impl Fn(&[Plane], &mut [Plane])) -> Self {
        let tree = self.tree();
        let mut arena = Arena::new(planes);
        let id = arena.import_mapped(tree.arena, tree.root.id, &mut HashMap::new(), &map);
        Self::new(arena, Root { id, ..tree.root })
    }

    fn combined(&self, other: &Self, leaves: impl Fn(&[Plane], &[Plane], &mut [Plane])) -> Self {
        let planes = self.planes().max(other.planes());
        let level = self.0.root.level.max(other.0.root.level);
        let (under, under_id) = self.widened(planes).grown_to(level);
        let (top, top_id) = other.widened(planes).grown_to(level);
        let mut combination =
            Combination { under, top, leaves, result: Arena::new(planes), done: HashMap::new() };
        let id = combination.node(under_id, top_id);
        Self::new(combination.result, Root { id, level })
    }

    /// A copy of the tree, with a root of at least this level.
    fn grown_to(&self, level: u32) -> (Arena, NodeId) {
        let mut arena = self.0.arena.clone();
        let mut root = self.0.root;
        while root.level < level {
            root = arena.grow(root);
        }
        (arena, root.id)
    }
}

/// Walks two trees together, and makes a leaf of the result from each pair of leaves.
struct Combination<F> {
    under: Arena,
    top: Arena,
    leaves: F,
    result: Arena,
    done: HashMap<(NodeId, NodeId), NodeId>,
}

impl<F: Fn(&[Plane], &[Plane], &mut [Plane])> Combination<F> {
    fn node(&mut self, under: NodeId, top: NodeId) -> NodeId {
        if under == EMPTY && top == EMPTY {
            return EMPTY;
        }
        if let Some(&id) = self.done.get(&(under, top)) {
            return id;
        }
        let id = if is_leaf(under) || is_leaf(top) {
            let under = self.under.leaf(under);
            let top = self.top.leaf(top);
            self.result.make_leaf(|leaf| (self.leaves)(under, top, leaf))
        } else {
            let under = self.under.children(under);
            let top = self.top.children(top);
            let children = std::array::from_fn(|corner| self.node(under[corner], top[corner]));
            self.result.join(children)
        };
        self.done.insert((under, top), id);
        id
    }
}

/// Copies the part of a tree that lies inside an area, or outside it.
struct AreaFilter<'a> {
    source: &'a Arena,
    keep_inside: bool,
    result: Arena,
    copies: HashMap<NodeId, NodeId>,
    /// Along an edge, the same node meets the same part of the area again and again.
    done: HashMap<(NodeId, Area), NodeId>,
}

impl AreaFilter<'_> {
    fn apply(cells: &Cells, area: Area, keep_inside: bool) -> Cells {
        let tree = cells.tree();
        let mut filter = AreaFilter {
            source: tree.arena,
            keep_inside,
            result: Arena::new(cells.planes()),
            copies: HashMap::new(),
            done: HashMap::new(),
        };
        let half = 1 << (tree.root.level - 1);
        let left = i128::from(TREE_CENTRE.x) - half;
        let top = i128::from(TREE_CENTRE.y) - half;
        let id = filter.node(tree.root, area.relative_to(left, top));
        Cells::new(filter.result, Root { id, ..tree.root })
    }

    /// `area` is relative to the node's top left cell.
    fn node(&mut self, node: Root, area: Area) -> NodeId {
        let last = (1_i128 << node.level) - 1;
        let left = -area.lattice.shear() * last;
        let whole = Area { left, right: 2 * last, top: 0, bottom: last, ..area };
        // A node that lies wholly on one side of the area's edge is copied or dropped whole.
        let area = match area.intersection(whole) {
            Some(part) if part != whole && node.id != EMPTY => part,
            part if part.is_some() == self.keep_inside => {
                let same = |leaf: &[Plane], copy: &mut [Plane]| copy.copy_from_slice(leaf);
                return self.result.import_mapped(self.source, node.id, &mut self.copies, &same);
            }
            _ => return EMPTY,
        };
        if let Some(&id) = self.done.get(&(node.id, area)) {
            return id;
        }
        let id = if node.level == LEAF_LEVEL {
            self.leaf(node.id, area)
        } else {
            let half = last / 2 + 1;
            let children = self.source.children(node.id);
            let children = std::array::from_fn(|corner| {
                let child = Root { id: children[corner], level: node.level - 1 };
                let x = corner as i128 % 2 * half;
                let y = corner as i128 / 2 * half;
                self.node(child, area.relative_to(x, y))
            });
            self.result.join(children)
        };
        self.done.insert((node.id, area), id);
        id
    }

    fn leaf(&mut self, id: NodeId, area: Area) -> NodeId {
        let kept: [u32; LEAF_SIDE] = std::array::from_fn(|row| {
            let (first, last) = area.row_span(row as i128);
            let has_row = (area.top..=area.bottom).contains(&(row as i128));
            let inside = if has_row { bit_range(first, last) as u32 } else { 0 };
            if self.keep_inside { inside } else { !inside }
        });
        self.result.make_leaf(|leaf| {
            for (rows, source) in leaf.iter_mut().zip(self.source.leaf(id)) {
                *rows = std::array::from_fn(|row| source[row] & kept[row]);
            }
        })
    }
}
