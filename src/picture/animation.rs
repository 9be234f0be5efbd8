//! A looping GIF of a run. After the first, a frame holds only the pixels that have changed.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::layout::{PictureLayout, PictureStyle};
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::pattern::Pattern;
use crate::render::{Ages, Bitmap, DotRect, Shade};

/// Leaves a pixel as it was. No picture has a selection, so this shade is free.
const TRANSPARENT: u8 = Shade::SELECTED.0;
/// In pixels. Every frame pays for larger cells.
const USUAL_CELL_SIZE: u32 = 12;
const USUAL_FRAMES: u64 = 500;
/// A GIF's delays are in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

/// A GIF that is written a frame at a time.
pub struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    layout: PictureLayout,
    ages: Ages,
    frames_per_second: f64,
    frames: u64,
    last: Option<LastFrame>,
    first_cells: Option<Cells>,
    /// A generation with the first one's cells. If it is the last, the loop shows it anyway.
    held_back: Option<Pattern>,
}

struct LastFrame {
    generation: u64,
    bitmap: Bitmap,
}

impl<'a> Animation<'a> {
    /// Viewers slow down any delay below two hundredths of a second.
    pub const FRAME_RATES: RangeInclusive<f64> = 0.01..=50.0;

    pub const USUAL_FRAME_RATE: f64 = 10.0;

    /// The generations from one frame to the next, which keep a run to a fair number of frames.
    pub fn usual_frame_step(generations: u64) -> u64 {
        generations.div_ceil(USUAL_FRAMES).max(1)
    }

    /// `pattern` gives the rule and the grid.
    pub fn new(
        out: &'a mut dyn Write,
        area: Area,
        pattern: &Pattern,
        style: PictureStyle,
        frames_per_second: f64,
    ) -> io::Result<Self> {
        let layout = PictureLayout::new(area, pattern, style, USUAL_CELL_SIZE);
        let palette = layout.palette.bytes();
        let mut encoder =
            gif::Encoder::new(out, layout.width, layout.height, &palette).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let ages = Ages::default();
        Ok(Self {
            encoder,
            layout,
            ages,
            frames_per_second,
            frames: 0,
            last: None,
            first_cells: None,
            held_back: None,
        })
    }

    pub fn add(&mut self, pattern: &Pattern) -> io::Result<()> {
        if let Some(held_back) = self.held_back.take() {
            self.write_frame(&held_back)?;
        }
        if self.first_cells.as_ref() == Some(&pattern.cells) {
            self.held_back = Some(pattern.clone());
            return Ok(());
        }
        self.first_cells.get_or_insert_with(|| pattern.cells.clone());
        self.write_frame(pattern)
    }

    fn write_frame(&mut self, pattern: &Pattern) -> io::Result<()> {
        if self.layout.shows_single_cells() {
            let elapsed = self.last.as_ref().map(|last| pattern.generation - last.generation);
            self.ages
                .update(&pattern.rule.live_cells(&pattern.cells.within(self.layout.area)), elapsed);
        }
        let bitmap = self.layout.draw(&pattern.cells, Some(&self.ages));
        let mut frame = match &self.last {
            Some(last) => changes(&last.bitmap, &bitmap),
            None => whole(&bitmap),
        };
        // Rounding the time, not each delay, keeps a rate such as 30 true on average.
        frame.delay = (self.ticks_at(self.frames + 1) - self.ticks_at(self.frames)) as u16;
        self.frames += 1;
        self.last = Some(LastFrame { generation: pattern.generation, bitmap });
        self.encoder.write_frame(&frame).map_err(gif_error)
    }

    fn ticks_at(&self, frame: u64) -> u64 {
        (frame as f64 * TICKS_A_SECOND / self.frames_per_second).round() as u64
    }

    /// Returns a warning if the cells had to be drawn smaller than was asked.
    pub fn finish(self) -> io::Result<Option<String>> {
        self.encoder.into_inner().map_err(gif_error)?;
        Ok(self.layout.warning)
    }
}

fn whole(bitmap: &Bitmap) -> gif::Frame<'static> {
    let rect =
        DotRect { left: 0, top: 0, right: bitmap.width as i64, bottom: bitmap.height as i64 };
    let rows: Vec<_> = bitmap.rows_of(rect).collect();
    frame_of(rect, rows.concat())
}

fn changes(before: &Bitmap, after: &Bitmap) -> gif::Frame<'static> {
    // A frame cannot be empty.
    let one_pixel = DotRect { left: 0, top: 0, right: 1, bottom: 1 };
    let rect = changed_rect(before, after).unwrap_or(one_pixel);
    let mut pixels = Vec::with_capacity((rect.width() * rect.height()) as usize);
    for (old_row, new_row) in before.rows_of(rect).zip(after.rows_of(rect)) {
        let pairs = old_row.iter().zip(new_row);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { TRANSPARENT } else { new }));
    }
    frame_of(rect, pixels)
}

fn changed_rect(before: &Bitmap, after: &Bitmap) -> Option<DotRect> {
    let rows_differ = |&y: &usize| before.row(y) != after.row(y);
    let top = (0..after.height).find(rows_differ)?;
    let bottom = (0..after.height).rfind(rows_differ)? + 1;
    let mut differences = vec![0; after.width];
    for y in top..bottom {
        for (difference, (old, new)) in
            differences.iter_mut().zip(before.row(y).iter().zip(after.row(y)))
        {
            *difference |= old ^ new;
        }
    }
    let left = differences.iter().position(|&bits| bits != 0)?;
    let right = differences.iter().rposition(|&bits| bits != 0)? + 1;
    Some(DotRect { left: left as i64, top: top as i64, right: right as i64, bottom: bottom as i64 })
}

fn frame_of(rect: DotRect, pixels: Vec<u8>) -> gif::Frame<'static> {
    gif::Frame {
        left: rect.left as u16,
        top: rect.top as u16,
        width: rect.width() as u16,
        height: rect.height() as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
