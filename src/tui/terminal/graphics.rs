//! Keeps the terminal's pixels up to date, by sending the tiles that have changed.
//!
//! The picture is cut into tiles along the lines of the text, and no tile covers a character
//! that holds text. So panels lie over the picture however a terminal stacks images and text.

use std::io;
use std::sync::atomic::Ordering;

use hashbrown::{HashMap, HashSet};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::kitty::{self, ImageIds};
use super::text::is_transparent;
use super::{modes, sixel, text};
use crate::render::{Bitmap, DotRect, Palette};

/// The characters of a whole tile. Smaller tiles send less for a small change, and more for a
/// large one. Six rows of any height are a whole number of sixel bands.
const TILE_COLUMNS: u16 = 16;
const TILE_ROWS: u16 = 6;
/// xterm cuts a sixel off at so many pixels.
const MAX_SIXEL_SIDE: usize = 1000;

/// A way of sending pixels to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel,
}

/// Pixels that show wherever the text is [`is_transparent`].
pub struct Image {
    /// In characters.
    pub area: Rect,
    pub bitmap: Bitmap,
    pub palette: Palette,
}

/// What the terminal shows now.
#[derive(Default)]
pub struct Graphics {
    images: Vec<Image>,
    /// In characters, each with the index of its image.
    tiles: Vec<(usize, Rect)>,
    protocol: Option<Protocol>,
    /// A changed tile gets another id, and the old one is deleted. Once many images have been
    /// replaced under their own ids, kitty 0.26 begins to drop some that are on the screen.
    kitty_ids: HashMap<(usize, Rect), u32>,
    spare_kitty_ids: ImageIds,
}

impl Graphics {
    /// Comes after the text has been written. Without a protocol, it removes all images.
    pub fn write_changes(
        &mut self,
        out: &mut Vec<u8>,
        protocol: Option<Protocol>,
        images: Vec<Image>,
        text: &Buffer,
    ) -> io::Result<()> {
        let tiles = match protocol {
            None => Vec::new(),
            Some(Protocol::Kitty) => tiles_of(&images, text, text.area.bottom()),
            // A sixel in the last row would scroll the screen.
            Some(Protocol::Sixel) => tiles_of(&images, text, text.area.bottom().saturating_sub(1)),
        };
        let mut changed = tiles.clone();
        changed.retain(|&(index, tile)| {
            self.protocol != protocol || !self.shows(index, tile, &images[index])
        });
        if protocol == Some(Protocol::Sixel) {
            changed = joined(&images, &tiles, &changed);
        }
        let is_gone = |tile: &(usize, Rect), _: &mut u32| {
            protocol != Some(Protocol::Kitty) || !tiles.contains(tile)
        };
        let mut unwanted: Vec<u32> = self.kitty_ids.extract_if(is_gone).map(|(_, id)| id).collect();
        for (index, tile) in changed {
            let image = &images[index];
            text::move_to(out, tile.as_position())?;
            let dots = dots_of(tile, image);
            if protocol == Some(Protocol::Kitty) {
                modes::HAS_KITTY_IMAGES.store(true, Ordering::SeqCst);
                let id = self.spare_kitty_ids.take();
                kitty::write_image(out, id, tile.as_size(), &image.bitmap, dots, &image.palette)?;
                unwanted.extend(self.kitty_ids.insert((index, tile), id));
            } else {
                sixel::write_image(out, &image.bitmap, dots, &image.palette)?;
            }
        }
        // Last, so that there is never a hole.
        for id in unwanted {
            self.spare_kitty_ids.delete(out, id)?;
        }
        self.images = images;
        self.tiles = tiles;
        self.protocol = protocol;
        Ok(())
    }

    fn shows(&self, index: usize, tile: Rect, image: &Image) -> bool {
        if !self.tiles.contains(&(index, tile)) {
            return false;
        }
        let old = &self.images[index];
        let dots = dots_of(tile, image);
        old.area == image.area
            && dots_of(tile, old) == dots
            && old.palette == image.palette
            && old.bitmap.rows_of(dots).eq(image.bitmap.rows_of(dots))
    }
}

fn dots_of(tile: Rect, image: &Image) -> DotRect {
    let across = (image.bitmap.width / usize::from(image.area.width)) as i64;
    let down = (image.bitmap.height / usize::from(image.area.height)) as i64;
    DotRect {
        left: i64::from(tile.left() - image.area.x) * across,
        top: i64::from(tile.top() - image.area.y) * down,
        right: i64::from(tile.right() - image.area.x) * across,
        bottom: i64::from(tile.bottom() - image.area.y) * down,
    }
}

/// Each transparent character above `bottom` belongs to the last image that lies there.
fn tiles_of(images: &[Image], text: &Buffer, bottom: u16) -> Vec<(usize, Rect)> {
    let mut tiles = Vec::new();
    for (index, image) in images.iter().enumerate() {
        let is_ours = |x: u16, y: u16| {
            let is_covered =
                images[index + 1..].iter().any(|other| other.area.contains((x, y).into()));
            y < bottom && !is_covered && text.cell((x, y)).is_some_and(is_transparent)
        };
        for whole in pieces(image.area, TILE_COLUMNS, TILE_ROWS) {
            tiles.extend(rectangles_within(whole, is_ours).into_iter().map(|part| (index, part)));
        }
    }
    tiles
}

/// The changed tiles, as few and large rectangles. A terminal shows each sixel as it comes, so
/// a picture that moves as a whole would be seen in pieces.
fn joined(
    images: &[Image],
    tiles: &[(usize, Rect)],
    changed: &[(usize, Rect)],
) -> Vec<(usize, Rect)> {
    let is_mostly_changed = 2 * changed.len() > tiles.len();
    let sent = if is_mostly_changed { tiles } else { changed };
    let mut rectangles = Vec::new();
    for (index, image) in images.iter().enumerate() {
        let ours = sent.iter().filter(|&&(owner, _)| owner == index);
        let characters: HashSet<Position> = ours.flat_map(|(_, tile)| tile.positions()).collect();
        let columns = MAX_SIXEL_SIDE * usize::from(image.area.width) / image.bitmap.width;
        let rows = MAX_SIXEL_SIDE * usize::from(image.area.height) / image.bitmap.height;
        for part in pieces(image.area, columns as u16, rows as u16) {
            let found = rectangles_within(part, |x, y| characters.contains(&Position::new(x, y)));
            rectangles.extend(found.into_iter().map(|rectangle| (index, rectangle)));
        }
    }
    rectangles
}

/// An area, cut into rectangles of at most some size.
fn pieces(area: Rect, columns: u16, rows: u16) -> Vec<Rect> {
    let mut pieces = Vec::new();
    for y in (area.top()..area.bottom()).step_by(rows.into()) {
        for x in (area.left()..area.right()).step_by(columns.into()) {
            pieces.push(Rect::new(x, y, columns, rows).intersection(area));
        }
    }
    pieces
}

/// The wanted characters of a tile: each row's runs, joined to like ones in the row above.
fn rectangles_within(tile: Rect, is_wanted: impl Fn(u16, u16) -> bool) -> Vec<Rect> {
    let mut rectangles: Vec<Rect> = Vec::new();
    for y in tile.top()..tile.bottom() {
        let mut x = tile.left();
        while x < tile.right() {
            let width = (x..tile.right()).take_while(|&x| is_wanted(x, y)).count() as u16;
            let is_above =
                |rect: &&mut Rect| rect.x == x && rect.width == width && rect.bottom() == y;
            if let Some(above) = rectangles.iter_mut().find(is_above) {
                above.height += 1;
            } else if width > 0 {
                rectangles.push(Rect::new(x, y, width, 1));
            }
            x += width + 1;
        }
    }
    rectangles
}
