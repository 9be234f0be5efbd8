//! Sixel graphics. An image is sent in bands six pixels tall, each once for every colour in it,
//! with a character for each column of six and a count for repeats.
//!
//! The general encoders choose a palette for each image, which takes longer than a frame lasts.
//! A bitmap already has one.

use std::io::{self, Write};

use crate::render::{Bitmap, DotRect, Palette, Shade};
use crate::theme::Rgb;

const BAND_HEIGHT: usize = 6;
/// The character of a column with no pixel set. The six bits are added to it.
const BLANK: u8 = b'?';
/// A shorter run takes fewer bytes spelled out than counted.
const MIN_COUNTED_RUN: usize = 4;

/// Draws part of a bitmap at the cursor.
pub fn write_image(
    out: &mut Vec<u8>,
    bitmap: &Bitmap,
    part: DotRect,
    palette: &Palette,
) -> io::Result<()> {
    let width = part.width() as usize;
    // The 1 leaves the pixels below the last row alone.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", part.height())?;
    let rows: Vec<&[u8]> = bitmap.rows_of(part).collect();
    let mut band = Band::new(width);
    let mut is_defined = [false; 256];
    for (index, rows) in rows.chunks(BAND_HEIGHT).enumerate() {
        if index > 0 {
            out.push(b'-');
        }
        band.sort_by_shade(rows);
        for (order, &shade) in band.shades.iter().enumerate() {
            if order > 0 {
                out.push(b'$');
            }
            if !std::mem::replace(&mut is_defined[usize::from(shade)], true) {
                let Rgb(red, green, blue) = palette.colour(Shade(shade));
                write!(out, "#{shade};2;{};{};{}", percent(red), percent(green), percent(blue))?;
            }
            out.push(b'#');
            write_number(out, shade.into());
            if order == 0 {
                // The first colour fills the band, and the others are drawn over it.
                write_run(out, (1 << rows.len()) - 1, width);
            } else {
                write_columns(out, band.columns_of(shade));
            }
        }
    }
    out.extend(b"\x1b\\");
    Ok(())
}

/// Sixel's colours run from 0 to 100.
pub fn percent(part: u8) -> u32 {
    (u32::from(part) * 100 + 127) / 255
}

/// Six rows of pixels, sorted by colour.
struct Band {
    width: usize,
    /// For each shade, a byte for each column, with a bit for each row that has the shade there.
    columns: Vec<u8>,
    /// Those in the band.
    shades: Vec<u8>,
}

impl Band {
    fn new(width: usize) -> Self {
        Self { width, columns: vec![0; 256 * width], shades: Vec::new() }
    }

    fn sort_by_shade(&mut self, rows: &[&[u8]]) {
        for &shade in &self.shades {
            self.columns[usize::from(shade) * self.width..][..self.width].fill(0);
        }
        let mut is_used = [false; 256];
        let mut first_bit = 0;
        // Cells are several pixels tall, so most rows are the same as the one above.
        for same_rows in rows.chunk_by(|a, b| a == b) {
            let bits = ((1 << same_rows.len()) - 1) << first_bit;
            first_bit += same_rows.len();
            for (x, &shade) in same_rows[0].iter().enumerate() {
                self.columns[usize::from(shade) * self.width + x] |= bits;
                is_used[usize::from(shade)] = true;
            }
        }
        self.shades = (0..=u8::MAX).filter(|&shade| is_used[usize::from(shade)]).collect();
    }

    fn columns_of(&self, shade: u8) -> &[u8] {
        &self.columns[usize::from(shade) * self.width..][..self.width]
    }
}

fn write_columns(out: &mut Vec<u8>, columns: &[u8]) {
    let used = columns.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
    for run in columns[..used].chunk_by(|a, b| a == b) {
        write_run(out, run[0], run.len());
    }
}

#[inline]
fn write_run(out: &mut Vec<u8>, bits: u8, length: usize) {
    if length >= MIN_COUNTED_RUN {
        out.push(b'!');
        write_number(out, length);
        out.push(BLANK + bits);
    } else {
        for _ in 0..length {
            out.push(BLANK + bits);
        }
    }
}

/// Several times as quick as `write!`, and a frame has a great many.
fn write_number(out: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        write_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}
