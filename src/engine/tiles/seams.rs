//! Tiles on a grid that has edges.
//!
//! While no cell is near an edge, the grid is as good as the plane. Otherwise a pass is one
//! generation, before which the live cells on the edges are copied to their images in the
//! margin, and after which everything off the grid is cleared.

use super::atlas::TileId;
use super::pass::{reach_of, row_mask};
use super::{HALO, SIDE, Spans, Tiles};
use crate::model::geometry::{Point, Rect, ones};
use crate::model::topology::Join;

/// Changing the stride wakes every tile, so single generations go on for at least this long.
const LINGER: u64 = 64;

#[derive(Default)]
pub struct Seams {
    near_until: u64,
    /// The images of this pass and the two before it.
    images: [Vec<Point>; 3],
}

impl Tiles {
    pub(super) fn is_near_an_edge(&mut self) -> bool {
        if self.generation >= self.seams.near_until {
            let interior = self.atlas.interior();
            let is_outside = |&id: &TileId| {
                let tile = self.atlas.rect(id);
                let mut rows =
                    self.now[self.words_of(id)].iter().zip((tile.top..=tile.bottom).cycle());
                rows.any(|(&row, y)| row != 0 && row & !row_mask(tile, y, interior) != 0)
            };
            if self.atlas.rim().iter().any(is_outside) {
                self.seams.near_until = self.generation + LINGER;
            }
        }
        self.generation < self.seams.near_until
    }

    pub(super) fn add_images(&mut self) {
        let topology = self.setting.topology;
        if topology.join() == Join::Walls {
            return;
        }
        let mut images = std::mem::take(&mut self.seams.images);
        images.rotate_right(1);
        images[0].clear();
        if self.stride == 1 {
            self.for_each_live_edge_cell(|cell| {
                topology.for_each_image(cell, |image| images[0].push(image))
            });
        }
        // An image that has come or gone since two passes ago is a change like any other.
        if images[0] != images[2] || self.sleepless_passes > 0 {
            self.wake_images(&images[0]);
            self.wake_images(&images[2]);
        }
        for &image in &images[0] {
            let (word, bit) = self.locate(image);
            self.now[word] |= bit;
        }
        self.seams.images = images;
    }

    fn wake_images(&mut self, images: &[Point]) {
        let tile_of =
            |cell: &Point| (cell.x.div_euclid(SIDE as i64), cell.y.div_euclid(SIDE as i64));
        for in_one_tile in images.chunk_by(|a, b| tile_of(a) == tile_of(b)) {
            let mut rows = [0; SIDE];
            for image in in_one_tile {
                rows[image.y.rem_euclid(SIDE as i64) as usize] |=
                    1 << HALO << image.x.rem_euclid(SIDE as i64);
            }
            let id = self.atlas.tile_holding(in_one_tile[0]);
            self.atlas.wake_around(id, reach_of(&rows));
        }
    }

    pub(super) fn remove_images(&mut self) {
        for index in 0..self.seams.images[0].len() {
            let (word, bit) = self.locate(self.seams.images[0][index]);
            self.now[word] &= !bit;
        }
    }

    fn for_each_live_edge_cell(&self, mut visit: impl FnMut(Point)) {
        let Rect { left, top, right, bottom } = self.setting.topology.extent();
        let inner = Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
        for &id in self.atlas.rim() {
            let (tile, words) = (self.atlas.rect(id), &self.now[self.words_of(id)]);
            for (row, y) in (0..SIDE).zip(tile.top..).filter(|&(row, _)| words[row] != 0) {
                let dying =
                    (1..self.planes()).fold(0, |all, plane| all | words[plane * SIDE + row]);
                for bit in ones(words[row] & !dying & !row_mask(tile, y, inner)) {
                    visit(Point::new(tile.left + i64::from(bit) - HALO as i64, y));
                }
            }
        }
    }
}
