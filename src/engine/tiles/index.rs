//! Which tiles exist, where they lie, and which of their rows are awake.

use hashbrown::HashMap;

use super::shape::{HALO, ORIGIN, SIDE, TileCells, place_of};
use crate::model::geometry::{Point, Rect, Size, ones};
use crate::model::topology::Topology;

/// A tile's position in the index and in the buffers.
pub type TileId = u32;
/// Stands in for every missing tile. It is always empty and never stepped.
const VOID: TileId = 0;
/// The index of a tile in its own block.
const MIDDLE: usize = 4;

/// Where a tile lies.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// In tiles.
    place: Point,
    /// The block around this tile in reading order, with itself in the middle unless it is free.
    pub block: [TileId; 9],
    /// Whether any of it lies off the grid, or within a halo's depth of an edge.
    pub is_on_rim: bool,
    /// A bit for each row that the next pass must compute.
    awake_rows: u64,
}

/// A tile that a pass is to step.
#[derive(Clone, Copy)]
pub struct AwakeTile {
    pub id: TileId,
    /// A bit for each row that must be computed.
    pub rows: u64,
    /// Filled in by the pass: the cells that differ from two passes ago.
    pub changes: TileCells,
}

/// All the tiles, without their cells.
pub struct TileIndex {
    tiles: Vec<Tile>,
    by_place: HashMap<Point, TileId>,
    free: Vec<TileId>,
    /// A bit for each id, set if the tile has an awake row.
    awake: Vec<u64>,
    rim: Vec<TileId>,
    interior: Rect,
    nears_the_limit: bool,
    /// Cells come in runs, so the last answer of `tile_holding` is often the next.
    last_found: TileId,
}

/// The place of one of the nine tiles of the block around `middle`.
fn place_in_block(middle: Point, index: usize) -> Point {
    middle.offset(index as i64 % 3 - 1, index as i64 / 3 - 1)
}

fn interior_of(topology: Topology) -> Rect {
    let extent = topology.extent();
    let (is_open_x, is_open_y) = topology.open_axes();
    // An open side has no rim, even where a tile overhangs the coordinate limit.
    let inset = |is_open| if is_open { -2 * SIDE as i64 } else { HALO as i64 };
    Rect {
        left: extent.left + inset(is_open_x),
        right: extent.right - inset(is_open_x),
        top: extent.top + inset(is_open_y),
        bottom: extent.bottom - inset(is_open_y),
    }
}

impl TileIndex {
    pub fn new(topology: Topology) -> Self {
        Self {
            tiles: vec![Tile::default()],
            by_place: HashMap::new(),
            free: Vec::new(),
            awake: vec![0],
            rim: Vec::new(),
            interior: interior_of(topology),
            nears_the_limit: false,
            last_found: VOID,
        }
    }

    /// The number of tiles in use.
    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// One more than the highest id.
    pub fn id_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn in_use(&self) -> impl Iterator<Item = TileId> {
        self.tiles.iter().map(|tile| tile.block[MIDDLE]).filter(|&id| id != VOID)
    }

    #[inline(always)]
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    /// The cells of a tile.
    #[inline]
    pub fn rect(&self, id: TileId) -> Rect {
        let place = self.tile(id).place;
        let corner = ORIGIN.offset(place.x * SIDE as i64, place.y * SIDE as i64);
        Rect::new(corner, Size::new(SIDE as u64, SIDE as u64))
    }

    /// The tiles that are not wholly in the interior.
    pub fn rim(&self) -> &[TileId] {
        &self.rim
    }

    /// The cells from which no pass can reach past an edge. On a tiny grid it is inside out.
    pub fn interior(&self) -> Rect {
        self.interior
    }

    /// Whether a tile has ever come within a pass of the coordinate limit.
    pub fn nears_the_limit(&self) -> bool {
        self.nears_the_limit
    }

    /// Makes the tile if need be.
    pub fn tile_holding(&mut self, cell: Point) -> TileId {
        let place = place_of(cell);
        let last = self.tile(self.last_found);
        if last.block[MIDDLE] == VOID || last.place != place {
            self.last_found = match self.by_place.get(&place) {
                Some(&id) => id,
                None => self.create(place),
            };
        }
        self.last_found
    }

    #[cold]
    fn create(&mut self, place: Point) -> TileId {
        let id = self.unused_id();
        self.by_place.insert(place, id);
        let mut block = [VOID; 9];
        for (index, neighbour) in block.iter_mut().enumerate() {
            if let Some(&found) = self.by_place.get(&place_in_block(place, index)) {
                *neighbour = found;
            }
        }
        self.tiles[id as usize] = Tile { place, block, is_on_rim: false, awake_rows: 0 };
        self.link(block, id);
        if !self.interior.encloses(self.rect(id)) {
            self.tiles[id as usize].is_on_rim = true;
            self.rim.push(id);
        }
        let farthest = place.x.abs().max(place.y.abs()) + 2;
        self.nears_the_limit |= farthest >= Rect::WORLD.right / SIDE as i64;
        id
    }

    fn unused_id(&mut self) -> TileId {
        if let Some(id) = self.free.pop() {
            return id;
        }
        self.tiles.push(Tile::default());
        self.awake.resize(self.tiles.len().div_ceil(64), 0);
        self.tiles.len() as TileId - 1
    }

    /// Tells the tiles of a block what lies in its middle.
    fn link(&mut self, block: [TileId; 9], middle: TileId) {
        for (index, neighbour) in block.into_iter().enumerate() {
            if neighbour != VOID {
                let opposite = block.len() - 1 - index;
                self.tiles[neighbour as usize].block[opposite] = middle;
            }
        }
    }

    /// Wakes the rows that some cells of a tile can affect within so many generations, and makes
    /// the tiles of those that are missing.
    #[inline(always)]
    pub fn wake_around(&mut self, id: TileId, cells: TileCells, generations: usize) {
        if let Some(rows) = cells.reach_within_the_tile(generations) {
            self.wake(id, rows);
            return;
        }
        let reach = cells.reach(generations);
        for index in ones(reach.tiles) {
            let index = index as usize;
            let mut woken = self.tile(id).block[index];
            if woken == VOID {
                woken = self.create(place_in_block(self.tile(id).place, index));
            }
            self.wake(woken, reach.rows[index / 3]);
        }
    }

    #[inline(always)]
    fn wake(&mut self, id: TileId, rows: u64) {
        self.tiles[id as usize].awake_rows |= rows;
        self.awake[id as usize / 64] |= u64::from(rows != 0) << (id % 64);
    }

    /// Lists the awake tiles in order of id, and puts them to sleep.
    pub fn take_awake(&mut self, list: &mut Vec<AwakeTile>) {
        list.clear();
        for (word_index, word) in self.awake.iter_mut().enumerate() {
            for bit in ones(std::mem::take(word)) {
                let id = 64 * word_index as TileId + bit;
                let rows = std::mem::take(&mut self.tiles[id as usize].awake_rows);
                list.push(AwakeTile { id, rows, changes: TileCells::default() });
            }
        }
    }

    /// Frees the tiles that are asleep and empty.
    pub fn drop_sleepers(&mut self, is_empty: impl Fn(TileId) -> bool) {
        let is_unneeded = |&id: &TileId| self.tile(id).awake_rows == 0 && is_empty(id);
        let dropped: Vec<_> = self.in_use().filter(is_unneeded).collect();
        for id in dropped {
            let Tile { place, block, .. } = *self.tile(id);
            self.link(block, VOID);
            self.by_place.remove(&place);
            self.free.push(id);
        }
        self.rim.retain(|&id| self.tiles[id as usize].block[MIDDLE] != VOID);
    }
}
