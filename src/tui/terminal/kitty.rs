//! The kitty graphics protocol. An image travels as a PNG with a palette, which takes a third of
//! the bytes of RGB before it is compressed.

use std::io::{self, Write};

use base64::prelude::*;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::layout::Size;

use crate::render::{Bitmap, DotRect, Palette, Shade};
use crate::theme::Rgb;

/// A capital letter frees the images' data too.
pub const DELETE_ALL: &[u8] = b"\x1b_Ga=d,d=A,q=2\x1b\\";
/// The most base64 that one sequence may hold.
const CHUNK_BYTES: usize = 4096;
/// Two of PNG's filters. The second gives the difference from the row above.
const UNFILTERED: u8 = 0;
const SAME_AS_ABOVE: u8 = 2;

/// Hands out the ids of images, and takes back those of deleted ones. Konsole frees an image only
/// when another is sent under its id.
#[derive(Default)]
pub struct ImageIds {
    free: Vec<u32>,
    highest: u32,
}

impl ImageIds {
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.highest += 1;
            self.highest
        })
    }

    pub fn delete(&mut self, out: &mut Vec<u8>, id: u32) -> io::Result<()> {
        self.free.push(id);
        write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
    }
}

/// Shows part of a bitmap at the cursor. The terminal scales it to so many `characters`, which
/// keeps the picture whole even where their size in pixels is not what it said.
pub fn write_image(
    out: &mut Vec<u8>,
    id: u32,
    characters: Size,
    bitmap: &Bitmap,
    part: DotRect,
    palette: &Palette,
) -> io::Result<()> {
    let encoded = BASE64_STANDARD.encode(png_of(bitmap, part, palette)?);
    let chunks = encoded.as_bytes().chunks(CHUNK_BYTES);
    let count = chunks.len();
    for (index, chunk) in chunks.enumerate() {
        out.extend(b"\x1b_G");
        if index == 0 {
            write!(out, "a=T,f=100,i={id},c={},r={},C=1,", characters.width, characters.height)?;
        }
        write!(out, "q=2,m={};", u8::from(index + 1 < count))?;
        out.extend(chunk);
        out.extend(b"\x1b\\");
    }
    Ok(())
}

/// With only the colours that the part uses, so that few colours take few bits.
fn png_of(bitmap: &Bitmap, part: DotRect, palette: &Palette) -> io::Result<Vec<u8>> {
    let mut index_of = [None; 256];
    let mut colours = Vec::new();
    let mut row_above: &[u8] = &[];
    for row in bitmap.rows_of(part) {
        if std::mem::replace(&mut row_above, row) == row {
            continue;
        }
        for &shade in row {
            if index_of[usize::from(shade)].is_none() {
                index_of[usize::from(shade)] = Some((colours.len() / 3) as u8);
                let Rgb(red, green, blue) = palette.colour(Shade(shade));
                colours.extend([red, green, blue]);
            }
        }
    }
    let index_of = index_of.map(Option::unwrap_or_default);
    let (depth, scanlines) = match colours.len() / 3 {
        ..=2 => (png::BitDepth::One, scanlines::<8>(bitmap, part, &index_of)),
        3..=4 => (png::BitDepth::Two, scanlines::<4>(bitmap, part, &index_of)),
        5..=16 => (png::BitDepth::Four, scanlines::<2>(bitmap, part, &index_of)),
        _ => (png::BitDepth::Eight, scanlines::<1>(bitmap, part, &index_of)),
    };
    // In one call: the PNG crate's own row-by-row compression takes five times as long.
    let mut compressor = ZlibEncoder::new(Vec::new(), Compression::fast());
    compressor.write_all(&scanlines)?;

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, part.width() as u32, part.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colours);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &compressor.finish()?)?;
    writer.finish()?;
    Ok(png)
}

/// Each row as a byte that names its filter, and then so many pixels to a byte.
fn scanlines<const PER_BYTE: usize>(
    bitmap: &Bitmap,
    part: DotRect,
    index_of: &[u8; 256],
) -> Vec<u8> {
    let bits = 8 / PER_BYTE;
    let mut bytes = Vec::new();
    let mut row_above: &[u8] = &[];
    for row in bitmap.rows_of(part) {
        if std::mem::replace(&mut row_above, row) == row {
            bytes.push(SAME_AS_ABOVE);
            bytes.resize(bytes.len() + row.len().div_ceil(PER_BYTE), 0);
            continue;
        }
        bytes.push(UNFILTERED);
        bytes.extend(row.chunks(PER_BYTE).map(|shades| {
            let mut byte = 0;
            for (place, &shade) in shades.iter().enumerate() {
                byte |= index_of[usize::from(shade)] << (8 - bits * (place + 1));
            }
            byte
        }));
    }
    bytes
}
