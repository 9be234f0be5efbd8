//! Spreads shaded blocks over the dots of a surface.

use super::{Bitmap, DotRect, Projection, Raster, Shade, ShadeTable, Shades, hexagon};
use crate::model::lattice::Lattice;

/// From this many pixels across, cells have a line between them.
const MIN_LINED_PIXELS: f64 = 6.0;
/// From this many pixels across, a hex tile is drawn as a hexagon, and not as a brick.
const MIN_HEXAGON_PIXELS: f64 = 3.0;
/// From this many columns of text across, cells have a gap between them.
const MIN_GAPPED_COLUMNS: f64 = 4.0;
/// Every so many cells, a grid line can be heavier.
const HEAVY_EVERY: i64 = 10;
/// The slices of a character by which the corners of a hexagon of text are lower than its tip.
/// It is a multiple of both 2 and 3, so that the steps are even at both sizes.
const CORNER_INSET: i64 = 6;
/// The same for a hexagon of two rows.
const SMALL_CORNER_INSET: i64 = 4;
const FRACTION_BITS: u32 = 32;

/// How much of the lattice is drawn, where cells are large enough for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridLines {
    /// Only gaps between large cells.
    None,
    /// Only where it is needed to tell cells apart, or to see that they are hexagons.
    Light,
    /// Wherever it can be, with heavier lines to count by.
    Ruled,
}

pub fn rasterise(
    projection: &Projection,
    shades: &Shades,
    table: &ShadeTable,
    lines: GridLines,
) -> Bitmap {
    let mut rasteriser = Rasteriser {
        projection,
        shades,
        lines,
        bitmap: Bitmap::new(projection.width, projection.height),
    };
    let is_pixels = matches!(projection.raster, Raster::Pixels { .. });
    let is_hex = projection.lattice == Lattice::Hex;
    let dots_across = projection.raster.dots().0 as f64;
    let width = projection.block_width;
    let has_gaps = projection.shift == 0
        && width >= if is_pixels { MIN_LINED_PIXELS } else { MIN_GAPPED_COLUMNS * dots_across };
    // In text, a gap is a whole character wide.
    let gap = if is_pixels { 1.0 } else { dots_across };
    match projection.raster {
        Raster::Letters | Raster::Hexagons => rasteriser.draw_glyphs(),
        Raster::Slices => rasteriser.draw_sliced_hexagons(),
        _ if is_hex && has_gaps => rasteriser.draw_hexagons(gap),
        _ if is_hex && is_pixels && width >= MIN_HEXAGON_PIXELS => rasteriser.draw_hexagons(0.0),
        _ if has_gaps => rasteriser.draw_squares(),
        _ if is_pixels && projection.block_height < 1.0 => rasteriser.draw_strongest(),
        _ if width < 1.0 => rasteriser.draw_merged(table),
        _ => rasteriser.draw_touching(),
    }
    let is_lattice_wanted = has_gaps || is_hex || lines == GridLines::Ruled;
    let fills_a_row = projection.block_height >= projection.raster.dots().1 as f64;
    let has_marks =
        projection.raster == Raster::Letters || !is_pixels && fills_a_row && is_lattice_wanted;
    if has_marks && lines != GridLines::None {
        rasteriser.mark_empty_cells();
    }
    rasteriser.bitmap
}

struct Rasteriser<'a> {
    projection: &'a Projection,
    shades: &'a Shades,
    lines: GridLines,
    bitmap: Bitmap,
}

/// The first dot whose centre is at or past an edge, within a line of so many dots.
#[inline]
fn dot_at(edge: f64, dots: usize) -> usize {
    ((edge + 0.499_999) as usize).min(dots)
}

/// A place along a row, in blocks, as a fixed-point number.
fn fixed(blocks: f64) -> i64 {
    (blocks * (1_u64 << FRACTION_BITS) as f64).ceil() as i64
}

#[inline]
fn shade_in(row: &[u8], index: i64) -> Shade {
    row.get(index as usize).map_or(Shade::EMPTY, |&shade| Shade(shade))
}

impl Rasteriser<'_> {
    fn is_pixels(&self) -> bool {
        matches!(self.projection.raster, Raster::Pixels { .. })
    }

    /// The blocks of a row that reach the surface.
    fn indices(&self, row: i64) -> std::ops::RangeInclusive<i64> {
        let right = self.projection.width as f64;
        self.projection.index_at(0.0, row)..=self.projection.index_at(right, row)
    }

    fn is_heavy(&self, coordinate: i64) -> bool {
        self.lines == GridLines::Ruled
            && self.projection.shift == 0
            && coordinate % HEAVY_EVERY == 0
    }

    /// Each dot takes the block under its centre.
    fn draw_touching(&mut self) {
        let projection = self.projection;
        let step = fixed(projection.block_width.recip());
        let mut last_row = None;
        for y in 0..projection.height {
            let row = projection.row_at(y as f64 + 0.5);
            if last_row.replace(row) == Some(row) {
                self.bitmap.repeat_row_above(y);
                continue;
            }
            let shades = self.shades.row(row);
            let mut place = fixed((0.5 - projection.row_start(row)) / projection.block_width);
            for dot in self.bitmap.row_mut(y) {
                *dot = shade_in(shades, place >> FRACTION_BITS).0;
                place += step;
            }
        }
    }

    /// Each dot takes all the blocks that start in it, so that none is lost.
    fn draw_merged(&mut self, table: &ShadeTable) {
        let projection = self.projection;
        let step = fixed(projection.block_width.recip());
        let mut covered = Vec::new();
        for y in 0..projection.height {
            let rows = projection.row_at(y as f64)..projection.row_at(y as f64 + 1.0);
            let start_of = |row| fixed(-projection.row_start(row) / projection.block_width);
            let rows: Vec<_> = rows.map(|row| (self.shades.row(row), start_of(row))).collect();
            for (x, dot) in self.bitmap.row_mut(y).iter_mut().enumerate() {
                covered.clear();
                for &(shades, start) in &rows {
                    let place = start + x as i64 * step;
                    for index in place >> FRACTION_BITS..(place + step) >> FRACTION_BITS {
                        covered.push(shade_in(shades, index));
                    }
                }
                *dot = table.merge(&covered).0;
            }
        }
    }

    /// Each dot takes the strongest of the blocks that start in it. It is much quicker than
    /// merging them, and among pixels the difference cannot be seen.
    fn draw_strongest(&mut self) {
        let projection = self.projection;
        let strengths: [u16; 256] = std::array::from_fn(|index| Shade(index as u8).strength());
        let step = fixed(projection.block_width.recip());
        for y in 0..projection.height {
            for row in projection.row_at(y as f64)..projection.row_at(y as f64 + 1.0) {
                let shades = self.shades.row(row);
                let mut place = fixed(-projection.row_start(row) / projection.block_width);
                for dot in self.bitmap.row_mut(y) {
                    let first = place >> FRACTION_BITS;
                    place += step;
                    let last = ((place >> FRACTION_BITS) - 1).max(first);
                    for Shade(shade) in [shade_in(shades, first), shade_in(shades, last)] {
                        if strengths[usize::from(shade)] > strengths[usize::from(*dot)] {
                            *dot = shade;
                        }
                    }
                }
            }
        }
    }

    /// Squares, whose first row and column of dots is a grid line, or in text a gap.
    fn draw_squares(&mut self) {
        let projection = self.projection;
        for y in 0..projection.height {
            let row = projection.row_at(y as f64 + 0.5);
            let dots_into_row = y as f64 + 0.5 - projection.row_top(row);
            if y > 0 && dots_into_row >= 2.0 {
                self.bitmap.repeat_row_above(y);
                continue;
            }
            for index in self.indices(row) {
                let shade = shade_in(self.shades.row(row), index);
                let cell = projection.cell_of(index, row);
                let left = projection.row_start(row) + index as f64 * projection.block_width;
                let body = if dots_into_row < 1.0 { self.line(shade, cell.y) } else { shade };
                self.fill(y, left, left + projection.block_width, body);
                if body != Shade::HEAVY_LINE {
                    self.fill(y, left, left + 1.0, self.line(shade, cell.x));
                }
            }
        }
    }

    /// The line along the edge of a block at some coordinate.
    fn line(&self, of_block: Shade, coordinate: i64) -> Shade {
        match of_block {
            Shade::OUTSIDE => Shade::OUTSIDE,
            _ if !self.is_pixels() || self.lines == GridLines::None => Shade::EMPTY,
            _ if self.is_heavy(coordinate) => Shade::HEAVY_LINE,
            _ => Shade::LINE,
        }
    }

    /// Hexagons, with a gap of so many dots between them.
    fn draw_hexagons(&mut self, gap: f64) {
        let projection = self.projection;
        let half_width = projection.block_width / 2.0;
        let size = 1.0 - gap / projection.block_width;
        // In text, this leaves the whole of the gap on one side.
        let nudge = if self.is_pixels() { 0.0 } else { -gap / 2.0 };
        for y in 0..projection.height {
            let middle = y as f64 + 0.5;
            let upper = projection.row_at(middle - projection.block_height / 2.0);
            for row in [upper, upper + 1] {
                let rows_down = (middle - projection.row_top(row)) / projection.block_height - 0.5;
                let outer = hexagon::reach(1.0, rows_down) * half_width;
                let inner = hexagon::reach(size, rows_down) * half_width;
                if outer <= 0.0 {
                    continue;
                }
                for index in self.indices(row) {
                    let shade = shade_in(self.shades.row(row), index);
                    let from_start = (index as f64 + 0.5) * projection.block_width;
                    let centre = projection.row_start(row) + from_start + nudge;
                    if gap > 0.0 {
                        let line = self.line(shade, projection.cell_of(index, row).y);
                        self.fill(y, centre - outer, centre + outer, line);
                    }
                    if inner > 0.0 {
                        self.fill(y, centre - inner, centre + inner, shade);
                    }
                }
            }
        }
    }

    /// A character can hold only one edge, so in text the rows do not interlock. Each hexagon
    /// has its rectangle of characters to itself, whose last column is a gap.
    fn draw_sliced_hexagons(&mut self) {
        let projection = self.projection;
        let middle_column = projection.block_width as i64 / 2 - 1;
        let corner_inset = if middle_column > 1 { CORNER_INSET } else { SMALL_CORNER_INSET };
        for row in projection.row_at(0.0)..=projection.row_at(projection.height as f64) {
            for index in self.indices(row) {
                let shade = shade_in(self.shades.row(row), index);
                let tile = projection.dots_of(projection.cell_of(index, row));
                if shade == Shade::OUTSIDE {
                    self.bitmap.fill(tile, shade);
                    continue;
                }
                for column in 0..=2 * middle_column {
                    let inset = corner_inset * (column - middle_column).abs() / middle_column;
                    let left = tile.left + column;
                    let slices = DotRect {
                        left,
                        top: tile.top + inset,
                        right: left + 1,
                        bottom: tile.bottom - inset,
                    };
                    self.bitmap.fill(slices, shade);
                }
            }
        }
    }

    #[inline]
    fn fill(&mut self, y: usize, left: f64, right: f64, shade: Shade) {
        let dots = self.bitmap.row_mut(y);
        let width = dots.len();
        dots[dot_at(left, width)..dot_at(right, width)].fill(shade.0);
    }

    /// One character in the top left corner of each block.
    fn draw_glyphs(&mut self) {
        self.draw_touching();
        let projection = self.projection;
        for y in 0..projection.height {
            let row = projection.row_at(y as f64 + 0.5);
            for (x, dot) in self.bitmap.row_mut(y).iter_mut().enumerate() {
                let is_corner = projection.row_top(row) == y as f64
                    && (x as f64 - projection.row_start(row)) % projection.block_width == 0.0;
                if !is_corner && Shade(*dot) != Shade::OUTSIDE {
                    *dot = Shade::EMPTY.0;
                }
            }
        }
    }

    /// Text has no room for lines, so there an empty cell has a mark in its middle.
    fn mark_empty_cells(&mut self) {
        let projection = self.projection;
        let is_one_glyph = matches!(projection.raster, Raster::Letters | Raster::Hexagons);
        let middle = |size: f64| match projection.lattice {
            _ if is_one_glyph => 0.0,
            Lattice::Hex => ((size - 1.0) / 2.0).floor(),
            Lattice::Square => (size / 2.0).floor(),
        };
        for row in projection.row_at(0.0)..=projection.row_at(projection.height as f64) {
            let y = projection.row_top(row) + middle(projection.block_height);
            if !(0.0..projection.height as f64).contains(&y) {
                continue;
            }
            for index in self.indices(row) {
                if !matches!(shade_in(self.shades.row(row), index), Shade::EMPTY | Shade::SELECTED)
                {
                    continue;
                }
                let cell = projection.cell_of(index, row);
                let is_heavy = self.is_heavy(cell.y)
                    || projection.lattice == Lattice::Square && self.is_heavy(cell.x);
                let left = projection.row_start(row) + index as f64 * projection.block_width;
                let x = left + middle(projection.block_width);
                let mark = if is_heavy { Shade::HEAVY_LINE } else { Shade::LINE };
                self.fill(y as usize, x, x + 1.0, mark);
            }
        }
    }
}
