//! Which tiles exist, where they lie, and which are awake.

use hashbrown::HashMap;

use super::{HALO, SIDE};
use crate::model::geometry::{Point, Rect, Size, ones};
use crate::model::topology::Topology;

pub type TileId = u32;
/// Stands in for every missing tile. It is always empty and never stepped.
const VOID: TileId = 0;

/// A set of the nine tiles of a block, one bit each in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Compass(pub u16);

impl Compass {
    pub const HERE: Self = Self(1 << 4);
}

impl std::ops::BitOr for Compass {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// In tiles.
    place: Point,
    /// The block around this tile in reading order, with itself in the middle unless it is free.
    pub block: [TileId; 9],
    /// Whether any of it lies off the grid, or within a halo's depth of an edge.
    pub on_rim: bool,
}

pub struct Atlas {
    tiles: Vec<Tile>,
    by_place: HashMap<Point, TileId>,
    free: Vec<TileId>,
    /// A bit for each id.
    awake: Vec<u64>,
    rim: Vec<TileId>,
    topology: Topology,
    nears_the_limit: bool,
    /// Cells come in runs, so the last answer of `tile_holding` is often the next.
    last_found: TileId,
}

fn direction(index: usize) -> (i64, i64) {
    (index as i64 % 3 - 1, index as i64 / 3 - 1)
}

impl Atlas {
    pub fn new(topology: Topology) -> Self {
        Self {
            tiles: vec![Tile::default()],
            by_place: HashMap::new(),
            free: Vec::new(),
            awake: vec![0],
            rim: Vec::new(),
            topology,
            nears_the_limit: false,
            last_found: VOID,
        }
    }

    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// One more than the highest id.
    pub fn ids(&self) -> usize {
        self.tiles.len()
    }

    pub fn in_use(&self) -> impl Iterator<Item = TileId> {
        self.tiles.iter().map(|tile| tile.block[4]).filter(|&id| id != VOID)
    }

    #[inline(always)]
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    #[inline]
    pub fn rect(&self, id: TileId) -> Rect {
        let Point { x, y } = self.tile(id).place;
        Rect::new(Point::new(x * SIDE as i64, y * SIDE as i64), Size::new(SIDE as u64, SIDE as u64))
    }

    pub fn rim(&self) -> &[TileId] {
        &self.rim
    }

    /// Whether a tile has ever come within a pass of the coordinate limit.
    pub fn nears_the_limit(&self) -> bool {
        self.nears_the_limit
    }

    /// The cells from which no pass can reach past an edge. It may be inside out.
    pub fn interior(&self) -> Rect {
        let (extent, (open_x, open_y)) = (self.topology.extent(), self.topology.open_axes());
        let inset = |is_open| if is_open { -2 * SIDE as i64 } else { HALO as i64 };
        Rect {
            left: extent.left + inset(open_x),
            right: extent.right - inset(open_x),
            top: extent.top + inset(open_y),
            bottom: extent.bottom - inset(open_y),
        }
    }

    /// Makes the tile if need be.
    pub fn tile_holding(&mut self, cell: Point) -> TileId {
        let place = Point::new(cell.x.div_euclid(SIDE as i64), cell.y.div_euclid(SIDE as i64));
        let last = self.tile(self.last_found);
        if last.block[4] == VOID || last.place != place {
            self.last_found =
                self.by_place.get(&place).copied().unwrap_or_else(|| self.create(place));
        }
        self.last_found
    }

    fn create(&mut self, place: Point) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.awake.resize(self.tiles.len().div_ceil(64), 0);
            self.tiles.len() as TileId - 1
        });
        self.by_place.insert(place, id);
        let block: [TileId; 9] = std::array::from_fn(|index| {
            let (dx, dy) = direction(index);
            self.by_place.get(&place.offset(dx, dy)).copied().unwrap_or(VOID)
        });
        self.tiles[id as usize] = Tile { place, block, on_rim: false };
        self.link(block, id);
        let rect = self.rect(id);
        if !self.interior().encloses(rect) {
            self.tiles[id as usize].on_rim = true;
            self.rim.push(id);
        }
        let farthest = place.x.abs().max(place.y.abs()) + 2;
        self.nears_the_limit |= farthest >= Rect::WORLD.right / SIDE as i64;
        id
    }

    /// Tells the tiles of a block what lies in its middle.
    fn link(&mut self, block: [TileId; 9], middle: TileId) {
        for (index, neighbour) in block.into_iter().enumerate().filter(|&(_, id)| id != VOID) {
            self.tiles[neighbour as usize].block[8 - index] = middle;
        }
    }

    /// Wakes some of the block around a tile, making those that are missing.
    #[inline]
    pub fn wake_around(&mut self, id: TileId, which: Compass) {
        for index in ones(which.0.into()) {
            let tile = self.tile(id);
            let mut woken = tile.block[index as usize];
            if woken == VOID {
                let (dx, dy) = direction(index as usize);
                woken = self.create(tile.place.offset(dx, dy));
            }
            self.awake[woken as usize / 64] |= 1 << (woken % 64);
        }
    }

    /// Lists the awake tiles in order of id, and puts them to sleep.
    pub fn take_awake(&mut self, work: &mut Vec<(TileId, Compass)>) {
        work.clear();
        for (first, word) in (0..).step_by(64).zip(&mut self.awake) {
            work.extend(ones(std::mem::take(word)).map(|bit| (first + bit, Compass::default())));
        }
    }

    pub fn drop_sleepers(&mut self, is_empty: impl Fn(TileId) -> bool) {
        let is_asleep = |id: TileId| self.awake[id as usize / 64] >> (id % 64) & 1 == 0;
        let dropped: Vec<_> = self.in_use().filter(|&id| is_asleep(id) && is_empty(id)).collect();
        for id in dropped {
            let Tile { place, block, .. } = *self.tile(id);
            self.link(block, VOID);
            self.by_place.remove(&place);
            self.free.push(id);
        }
        self.rim.retain(|&id| self.tiles[id as usize].block[4] != VOID);
    }
}
