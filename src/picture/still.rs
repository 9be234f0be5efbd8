//! A PNG of one generation.

use std::io::{self, Write};

use super::framing::Framing;
use super::layout::{PictureLayout, PictureStyle};
use crate::model::geometry::Rect;
use crate::pattern::Pattern;

/// In pixels.
const USUAL_CELL_SIZE: u32 = 16;

/// Shows `view`, or else the action. Returns a warning if the cells had to be drawn smaller than
/// was asked.
pub fn write_png(
    pattern: &Pattern,
    style: PictureStyle,
    view: Option<Rect>,
    out: &mut dyn Write,
) -> io::Result<Option<String>> {
    let layout =
        PictureLayout::new(Framing::new(pattern, view).area(), pattern, style, USUAL_CELL_SIZE);
    let bitmap = layout.draw(&pattern.cells, None);
    let rows: Vec<_> = (0..bitmap.height).map(|y| bitmap.row(y)).collect();
    let mut encoder = png::Encoder::new(out, layout.width.into(), layout.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(layout.palette.bytes());
    let mut writer = encoder.write_header().map_err(png_error)?;
    writer.write_image_data(&rows.concat()).map_err(png_error)?;
    writer.finish().map_err(png_error)?;
    Ok(layout.warning)
}

fn png_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
