//! `bits`: a finite grid as bit-sliced strips, all stepped in every generation.
//!
//! A strip is 62 columns wide, in bits 1 to 62 of one word for each row, and has a margin row
//! above and below. The buffer holds strip after strip, and in each strip plane after plane.
//! On its way into the kernel, a strip gets bits 0 and 63 from the strips beside it. Joined
//! edges are copied into the margin rows, bit 0 of the first strip, and the bit after the last
//! column of the last.

use rayon::prelude::*;

use super::kernel::{COLUMN, Kernel, LINE, Words, lines, lines_mut};
use super::{Engine, Halt, Kind, Setting, Spans, Stop, rows_bounds};
use crate::model::cells::Cells;
use crate::model::cells::arena::MOST_PLANES;
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Join;
use crate::model::window::Window;

const STRIP_WIDTH: usize = 62;
/// Words of Life between looks at the clock, and below which a second thread does not pay.
const WORTH_A_PAUSE: usize = 1 << 15;

pub struct Bits {
    setting: Setting,
    generation: u64,
    layout: Layout,
    now: Words,
    next: Words,
    /// One for each thread.
    kernels: Vec<Kernel>,
}

#[derive(Clone, Copy)]
struct Layout {
    extent: Rect,
    strips: usize,
    planes: usize,
    height: usize,
    /// The words of one plane of a strip: the rows and their margin, in whole lines.
    stride: usize,
    /// The bit of the last column in the last strip.
    last_bit: usize,
}

impl Layout {
    fn of(setting: Setting) -> Self {
        let extent = setting.topology.extent();
        let (width, height) = (extent.size().width as usize, extent.size().height as usize);
        Self {
            extent,
            strips: width.div_ceil(STRIP_WIDTH),
            planes: setting.rule.planes(),
            height,
            stride: (height + 2).next_multiple_of(LINE),
            last_bit: (width - 1) % STRIP_WIDTH + 1,
        }
    }

    fn words(self) -> usize {
        self.strips * self.planes * self.stride
    }

    /// The index of the top margin row.
    #[inline(always)]
    fn start(self, strip: usize, plane: usize) -> usize {
        (strip * self.planes + plane) * self.stride
    }

    /// The word in the first plane, and the bit, of a cell of the grid or its margin.
    fn locate(self, cell: Point) -> (usize, usize) {
        let column = (cell.x - self.extent.left + 1) as usize;
        let strip = (column.saturating_sub(1) / STRIP_WIDTH).min(self.strips - 1);
        let row = (cell.y - self.extent.top + 1) as usize;
        (self.start(strip, 0) + row, column - strip * STRIP_WIDTH)
    }

    /// The cell at bit 0 of a strip's first row.
    fn corner(self, strip: usize) -> Point {
        self.extent.corner().offset((strip * STRIP_WIDTH) as i64 - 1, 0)
    }

    #[inline(always)]
    fn cells_mask(self, strip: usize) -> u64 {
        let last = if strip + 1 == self.strips { self.last_bit } else { STRIP_WIDTH };
        u64::MAX >> (63 - last) & !1
    }
}

/// With room for a snapshot.
pub fn bytes_needed(setting: Setting) -> u128 {
    4 * size_of::<u64>() as u128 * Layout::of(setting).words() as u128
}

/// Nanoseconds for a generation, to the nearest order of magnitude.
pub fn estimated_cost(setting: Setting) -> f64 {
    let Layout { extent, .. } = Layout::of(setting);
    let is_plain = matches!(setting.topology.join(), Join::Walls | Join::Torus);
    let seams = if is_plain { 0 } else { 2 * (extent.size().width + extent.size().height) };
    Layout::of(setting).words() as f64 * 0.3 + seams as f64 * 5.0
}

impl Bits {
    pub fn new(setting: Setting, cells: &Cells, generation: u64) -> Self {
        let layout = Layout::of(setting);
        let mut now = Words::zeroed(layout.words());
        cells.for_each_span(|start, planes| {
            // A span may start left of the grid, but then only with dead cells.
            let skipped = (layout.extent.left - start.x).max(0);
            let (word, bit) = layout.locate(start.offset(skipped, 0));
            for (plane, &bits) in planes.iter().enumerate() {
                let placed = u128::from(bits >> skipped) << (bit - 1);
                let word = word + plane * layout.stride;
                now[word] |= (placed as u64) << 2 >> 1;
                if placed >> STRIP_WIDTH != 0 {
                    now[word + layout.start(1, 0)] |= ((placed >> STRIP_WIDTH) as u64) << 1;
                }
            }
        });
        let kernel = Kernel::new(&setting.rule, setting.isa);
        let shares = layout.words() * kernel.effort() / WORTH_A_PAUSE;
        let threads = if shares < 2 { 1 } else { rayon::current_num_threads().min(shares) };
        let next = Words::zeroed(layout.words());
        Self { setting, generation, layout, now, next, kernels: vec![kernel; threads] }
    }

    fn run(&mut self, generations: u64, stop: Stop) {
        let (layout, isa) = (self.layout, self.setting.isa);
        let between_looks = (WORTH_A_PAUSE / layout.words()).next_power_of_two() as u64;
        for done in 1..=generations {
            self.fill_margin();
            let (now, generation) = (&self.now[..], self.generation);
            let step = |first: usize, next: &mut [u64], kernel: &mut Kernel| {
                isa.vectorize(
                    #[inline(always)]
                    || step_strips(layout, now, first, next, kernel, generation),
                );
            };
            if let [kernel] = &mut self.kernels[..] {
                step(0, &mut self.next, kernel);
            } else {
                let share = layout.strips.div_ceil(self.kernels.len());
                let shares = self.next.par_chunks_mut(layout.start(share, 0)).zip(&mut self.kernels);
                shares.enumerate().for_each(|(index, (next, kernel))| step(index * share, next, kernel));
            }
            std::mem::swap(&mut self.now, &mut self.next);
            self.generation += 1;
            if done & (between_looks - 1) == 0 && stop.is_due() {
                break;
            }
        }
    }

    fn fill_margin(&mut self) {
        let (layout, now) = (self.layout, &mut self.now[..]);
        if self.setting.topology.join() == Join::Torus {
            return self.setting.isa.vectorize(
                #[inline(always)]
                || wrap_torus(layout, now),
            );
        }
        self.setting.topology.for_each_seam(|margin, cell| {
            let ((to, to_bit), (from, from_bit)) = (layout.locate(margin), layout.locate(cell));
            for plane in (0..layout.planes).map(|plane| plane * layout.stride) {
                now[to + plane] |= (now[from + plane] >> from_bit & 1) << to_bit;
            }
        });
    }

    fn rows(&self, strip: usize, plane: usize) -> &[u64] {
        &self.now[self.layout.start(strip, plane) + 1..][..self.layout.height]
    }
}

/// What [`crate::model::topology::Topology::for_each_seam`] would do, by whole words.
#[inline(always)]
fn wrap_torus(layout: Layout, now: &mut [u64]) {
    let Layout { height, last_bit, .. } = layout;
    for rows in now.chunks_exact_mut(layout.stride) {
        (rows[0], rows[height + 1]) = (rows[height], rows[1]);
    }
    let now = lines_mut(now);
    for plane in 0..layout.planes {
        let (first, last) = (layout.start(0, plane) / LINE, layout.start(layout.strips - 1, plane) / LINE);
        for line in 0..layout.stride / LINE {
            let (west, east) = (now[first + line], now[last + line]);
            for row in 0..LINE {
                now[first + line][row] |= east[row] >> last_bit & 1;
            }
            for row in 0..LINE {
                now[last + line][row] |= (west[row] & 2) << last_bit;
            }
        }
    }
}

/// Fills `next`, which starts at strip `first`.
#[inline(always)]
fn step_strips(layout: Layout, now: &[u64], first: usize, next: &mut [u64], kernel: &mut Kernel, generation: u64) {
    let Layout { stride, planes, .. } = layout;
    for (strip, next) in (first..).zip(next.chunks_exact_mut(planes * stride)) {
        let (west, east) = (strip.saturating_sub(1), (strip + 1).min(layout.strips - 1));
        let (from_west, from_east) = (u64::from(west != strip), u64::from(east != strip) << 63);
        let mask = layout.cells_mask(strip);
        // Columns overlap by a line, since each spoils its first and last row.
        for top in (0..(stride - LINE).max(1)).step_by(COLUMN - LINE) {
            let rows = (stride - top).min(COLUMN);
            for plane in 0..planes {
                let source = |strip| lines(&now[layout.start(strip, plane) + top..][..rows]);
                let sources = source(strip).iter().zip(source(west)).zip(source(east));
                for (to, ((own, west), east)) in lines_mut(kernel.column(plane)).iter_mut().zip(sources) {
                    let mut line = *own;
                    for row in 0..LINE {
                        line[row] |= west[row] >> STRIP_WIDTH & from_west | east[row] << STRIP_WIDTH & from_east;
                    }
                    *to = line;
                }
            }
            kernel.run(0..rows, generation..generation + 1);
            for plane in 0..planes {
                let next = &mut next[plane * stride + top..][..rows];
                let first_row = if top == 0 { 0 } else { next[0] };
                for (to, from) in lines_mut(next).iter_mut().zip(lines(kernel.column(plane))) {
                    let mut line = *from;
                    for row in &mut line {
                        *row &= mask;
                    }
                    *to = line;
                }
                next[0] = first_row;
            }
        }
        for plane in 0..planes {
            next[plane * stride + layout.height + 1] = 0;
        }
    }
}

impl Spans for Bits {
    fn planes(&self) -> usize {
        self.layout.planes
    }

    fn for_each_span(&self, within: Rect, mut visit: impl FnMut(Point, &[u64])) {
        let Layout { extent, strips, planes, .. } = self.layout;
        let (now, mut span) = (&self.now[..], [0; MOST_PLANES]);
        for strip in 0..strips {
            let corner = self.layout.corner(strip);
            if corner.x > within.right || corner.x + (STRIP_WIDTH as i64) < within.left {
                continue;
            }
            for y in extent.top.max(within.top)..=extent.bottom.min(within.bottom) {
                let mut any = 0;
                for (plane, bits) in span[..planes].iter_mut().enumerate() {
                    *bits = now[self.layout.start(strip, plane) + 1 + (y - extent.top) as usize];
                    any |= *bits;
                }
                if any != 0 {
                    visit(Point::new(corner.x, y), &span[..planes]);
                }
            }
        }
    }
}

impl Engine for Bits {
    fn kind(&self) -> Kind {
        Kind::Bits
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        if self.kernels.len() > 1 {
            // From inside the pool, handing out each generation's shares wakes no one.
            rayon::scope(|_| self.run(generations, stop));
        } else {
            self.run(generations, stop);
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        let Layout { strips, planes, stride, height, .. } = self.layout;
        let of_strip = |strip| {
            super::count_cells(self.setting.isa, &self.now[self.layout.start(strip, 0) + 1..], planes, stride, height)
        };
        (0..strips).map(of_strip).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let Layout { strips, planes, .. } = self.layout;
        let all = (0..strips).flat_map(|strip| (0..planes).map(move |plane| (strip, plane)));
        all.filter_map(|(strip, plane)| rows_bounds(self.layout.corner(strip), self.rows(strip, plane)))
            .reduce(Rect::union)
    }

    fn paint(&mut self, window: &mut Window) {
        self.paint_spans(window);
    }

    fn snapshot(&self) -> Cells {
        self.collect_spans()
    }
}
