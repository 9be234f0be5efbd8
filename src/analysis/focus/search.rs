//! Searches a quadtree inward from each side for the outermost cells that belong to the action.

use hashbrown::{HashMap, HashSet};

use super::pieces::{LeafPiece, MIDDLE, ShipFinder, Surroundings, bounds_of_rows};
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::moved_rect;
use crate::analysis::heading::{HeadingSet, ShipHeading};
use crate::model::cells::arena::{EMPTY, LEAF_LEVEL, NodeId, occupied};
use crate::model::cells::{TREE_CENTRE, Tree};
use crate::model::geometry::{Point, Rect, Size};

/// The work of visiting a node, in cells stepped.
const NODE_WORK: usize = 3;

/// What ships escape from: all that is no ship, or else the fleet of the largest ship.
#[derive(Clone, Copy)]
pub struct Core {
    pub bounds: Rect,
    pub heading: ShipHeading,
}

/// Which pieces a search is looking for.
#[derive(Clone, Copy)]
enum PieceFilter {
    WithHeading(ShipHeading),
    NotEscaping(Core),
}

impl PieceFilter {
    fn includes(self, heading: ShipHeading, bounds: Rect) -> bool {
        match self {
            Self::WithHeading(wanted) => heading == wanted,
            Self::NotEscaping(core) => {
                !heading.relative_to(core.heading).escapes(bounds, core.bounds)
            }
        }
    }
}

/// The direction in which a search comes in from outside the pattern.
#[derive(Clone, Copy)]
enum Approach {
    Rightward,
    Downward,
    Leftward,
    Upward,
}

impl Approach {
    const ALL: [Self; 4] = [Self::Rightward, Self::Downward, Self::Leftward, Self::Upward];

    /// The nearer two first.
    fn quadrants(self) -> [usize; 4] {
        match self {
            Self::Rightward => [0, 2, 1, 3],
            Self::Downward => [0, 1, 2, 3],
            Self::Leftward => [1, 3, 0, 2],
            Self::Upward => [2, 3, 0, 1],
        }
    }

    /// How far along the approach a place lies, but for its sign.
    fn depth(self, place: Point) -> i64 {
        match self {
            Self::Rightward | Self::Leftward => place.x,
            Self::Downward | Self::Upward => place.y,
        }
    }

    fn meets_first(self, extent: Rect, found: Rect) -> bool {
        match self {
            Self::Rightward => extent.left < found.left,
            Self::Downward => extent.top < found.top,
            Self::Leftward => extent.right > found.right,
            Self::Upward => extent.bottom > found.bottom,
        }
    }
}

/// A node in its place.
#[derive(Clone, Copy)]
struct PlacedNode {
    ids: Surroundings,
    corner: Point,
    level: u32,
}

/// Grows a rectangle over the pieces of a pattern that are wanted.
pub struct SideSearch<'a, 'w> {
    tree: Tree<'a>,
    finder: &'a mut ShipFinder,
    budget: &'a mut Budget<'w>,
    /// The headings in each node that has been seen whole.
    headings: HashMap<Surroundings, HeadingSet>,
    pieces: HashMap<Surroundings, Vec<LeafPiece>>,
    /// The nodes of the present approach, with their depths. A copy of one at the same depth, as
    /// along a puffer's trail, can reach no farther.
    visited: HashSet<(Surroundings, i64)>,
    largest: Option<LeafPiece>,
    found: Option<Rect>,
}

impl<'a, 'w> SideSearch<'a, 'w> {
    /// The tree must not be empty.
    pub fn new(tree: Tree<'a>, finder: &'a mut ShipFinder, budget: &'a mut Budget<'w>) -> Self {
        let headings = HashMap::new();
        Self {
            tree,
            finder,
            budget,
            headings,
            pieces: HashMap::new(),
            visited: HashSet::new(),
            largest: None,
            found: None,
        }
    }

    pub fn found(&self) -> Option<Rect> {
        self.found
    }

    pub fn find_core(&mut self) -> Result<Core, Exhausted> {
        let mut heading = ShipHeading::STILL;
        self.search(PieceFilter::WithHeading(heading))?;
        if self.found.is_none() {
            heading = self.largest.expect("the tree holds a cell").heading;
            self.search(PieceFilter::WithHeading(heading))?;
        }
        Ok(Core { bounds: self.found.expect("some piece has this heading"), heading })
    }

    pub fn add_ships_that_stay(&mut self, core: Core) -> Result<(), Exhausted> {
        self.search(PieceFilter::NotEscaping(core))
    }

    fn search(&mut self, wanted: PieceFilter) -> Result<(), Exhausted> {
        let level = self.tree.root.level;
        let half = 1 << (level - 1);
        let mut ids = [EMPTY; 9];
        ids[MIDDLE] = self.tree.root.id;
        let root = PlacedNode { ids, corner: TREE_CENTRE.offset(-half, -half), level };
        for approach in Approach::ALL {
            self.visited.clear();
            self.visit(root, approach, wanted)?;
        }
        Ok(())
    }

    /// Returns the headings in the node, unless part of it was passed over unseen.
    fn visit(
        &mut self,
        node: PlacedNode,
        approach: Approach,
        wanted: PieceFilter,
    ) -> Result<Option<HeadingSet>, Exhausted> {
        self.budget.spend(NODE_WORK)?;
        let extent = self.extent(node);
        let known = self.headings.get(&node.ids).copied();
        if self.found.is_some_and(|found| !approach.meets_first(extent, found)) {
            return Ok(known);
        }
        if let Some(headings) = known
            && !headings.iter().any(|heading| wanted.includes(heading, extent))
        {
            return Ok(known);
        }
        if !self.visited.insert((node.ids, approach.depth(node.corner))) {
            return Ok(known);
        }
        let headings = if node.level == LEAF_LEVEL {
            Some(self.visit_leaf(node, wanted)?)
        } else {
            self.visit_quadrants(node, approach, wanted)?
        };
        if let Some(headings) = headings {
            self.headings.insert(node.ids, headings);
        }
        Ok(headings.or(known))
    }

    fn visit_quadrants(
        &mut self,
        node: PlacedNode,
        approach: Approach,
        wanted: PieceFilter,
    ) -> Result<Option<HeadingSet>, Exhausted> {
        let children = node.ids.map(|id| self.children(id));
        let mut headings = HeadingSet::default();
        let mut is_seen_whole = true;
        for quadrant in approach.quadrants() {
            if children[MIDDLE][quadrant] == EMPTY {
                continue;
            }
            match self.visit(quadrant_of(node, &children, quadrant), approach, wanted)? {
                Some(more) => headings = headings.union(more),
                None => is_seen_whole = false,
            }
        }
        Ok(is_seen_whole.then_some(headings))
    }

    /// A rectangle that holds the node's cells.
    fn extent(&self, node: PlacedNode) -> Rect {
        if node.level == LEAF_LEVEL {
            let rows = occupied(self.tree.arena.leaf(node.ids[MIDDLE]));
            return moved_rect(bounds_of_rows(&rows), node.corner);
        }
        let side = 1 << node.level;
        Rect::new(node.corner, Size::new(side, side))
    }

    fn children(&self, id: NodeId) -> [NodeId; 4] {
        if id == EMPTY { [EMPTY; 4] } else { self.tree.arena.children(id) }
    }

    fn visit_leaf(
        &mut self,
        leaf: PlacedNode,
        wanted: PieceFilter,
    ) -> Result<HeadingSet, Exhausted> {
        if !self.pieces.contains_key(&leaf.ids) {
            let pieces = self.finder.pieces(self.tree.arena, leaf.ids, self.budget)?;
            self.pieces.insert(leaf.ids, pieces);
        }
        let mut headings = HeadingSet::default();
        for &piece in &self.pieces[&leaf.ids] {
            headings = headings.with(piece.heading);
            let bounds = moved_rect(piece.bounds, leaf.corner);
            if wanted.includes(piece.heading, bounds) {
                bounds.add_to(&mut self.found);
            }
            if self.largest.is_none_or(|largest| piece.population > largest.population) {
                self.largest = Some(piece);
            }
        }
        Ok(headings)
    }
}

/// `children` are those of the node's surroundings, which make a square of six by six.
fn quadrant_of(node: PlacedNode, children: &[[NodeId; 4]; 9], quadrant: usize) -> PlacedNode {
    let across = quadrant % 2;
    let down = quadrant / 2;
    let ids = std::array::from_fn(|index| {
        let column = 1 + across + index % 3;
        let row = 1 + down + index / 3;
        children[row / 2 * 3 + column / 2][row % 2 * 2 + column % 2]
    });
    let half = 1 << (node.level - 1);
    let corner = node.corner.offset(across as i64 * half, down as i64 * half);
    PlacedNode { ids, corner, level: node.level - 1 }
}
