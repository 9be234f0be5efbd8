//! Which group of cells bears on which places. Groups that claim no place in common cannot
//! affect each other.

use hashbrown::HashMap;

use super::grid::GridStepper;
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::CellList;
use crate::analysis::sets::DisjointSets;
use crate::model::geometry::{Point, Rect};

/// Places are kept in tiles of 8×8, a bit for each.
const TILE_SHIFT: u32 = 3;
const TILE_SIDE: i64 = 1 << TILE_SHIFT;
/// How many of a vicinity's latest tiles are searched before a tile is listed again.
const RECENT_TILES: usize = 6;
/// A tile's entry, while the table is doubling and the old one is still there.
const TILE_BYTES: usize = 140;
/// A claim, with its list's room to spare.
const CLAIM_BYTES: usize = 32;

/// Some cells and all their neighbours, as tiles with their bits.
pub struct Vicinity(Vec<(Point, u64)>);

impl Vicinity {
    pub fn of(cells: &CellList, grid: &GridStepper) -> Self {
        let mut vicinity = Self(Vec::new());
        for &cell in cells.cells() {
            if grid.is_clear_of_edges(Rect::at(cell)) {
                vicinity.add_square(cell.offset(-1, -1), 3);
                continue;
            }
            for dx in -1..=1 {
                for dy in -1..=1 {
                    if let Some(place) = grid.fold(cell.offset(dx, dy)) {
                        vicinity.add_square(place, 1);
                    }
                }
            }
        }
        vicinity
    }

    /// A small square reaches into at most two columns and two rows of tiles.
    #[inline]
    fn add_square(&mut self, corner: Point, side: u32) {
        let tile = Point::new(corner.x >> TILE_SHIFT, corner.y >> TILE_SHIFT);
        let columns = ((1_u16 << side) - 1) << corner.x.rem_euclid(TILE_SIDE);
        let first_column: u128 = (0..side).map(|row| 1 << (row << TILE_SHIFT)).sum();
        let rows = first_column << (corner.y.rem_euclid(TILE_SIDE) * TILE_SIDE);
        for (across, columns) in (0..).zip(columns.to_le_bytes()) {
            for (down, rows) in [(0, rows as u64), (1, (rows >> u64::BITS) as u64)] {
                // The product has the columns' bits in each of the rows.
                let bits = u64::from(columns) * rows;
                if bits != 0 {
                    self.add(tile.offset(across, down), bits);
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, tile: Point, bits: u64) {
        match self.0.iter_mut().rev().take(RECENT_TILES).find(|(listed, _)| *listed == tile) {
            Some((_, listed_bits)) => *listed_bits |= bits,
            None => self.0.push((tile, bits)),
        }
    }
}

struct Claim {
    group: usize,
    bits: u64,
}

/// The places that groups have claimed. A claim passes to whatever its group is joined with.
#[derive(Default)]
pub struct Claims {
    tiles: HashMap<Point, Vec<Claim>>,
}

impl Claims {
    /// Adds to `overlapping` the other groups that have claimed any of a vicinity.
    pub fn find_overlaps(
        &self,
        vicinity: &Vicinity,
        group: usize,
        groups: &mut DisjointSets,
        overlapping: &mut Vec<usize>,
    ) {
        for (tile, bits) in &vicinity.0 {
            let Some(claims) = self.tiles.get(tile) else { continue };
            for claim in claims.iter().filter(|claim| claim.bits & bits != 0) {
                let owner = groups.find(claim.group);
                if owner != group {
                    overlapping.push(owner);
                }
            }
        }
    }

    pub fn add(
        &mut self,
        vicinity: &Vicinity,
        group: usize,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        for &(tile, bits) in &vicinity.0 {
            budget.poll(1)?;
            let claims = self.tiles.entry(tile).or_insert_with(|| Vec::with_capacity(1));
            if claims.is_empty() {
                budget.hold(TILE_BYTES)?;
            }
            match claims.iter_mut().find(|claim| claim.group == group) {
                Some(claim) => claim.bits |= bits,
                None => {
                    budget.hold(CLAIM_BYTES)?;
                    claims.push(Claim { group, bits });
                }
            }
        }
        Ok(())
    }
}
