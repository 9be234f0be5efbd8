//! The one path from cells to colour, which text, terminal pixels, PNG and GIF all take.
//!
//! ```text
//! Camera ─▶ Projection ─▶ Window ─▶ Shades ─▶ Bitmap ─▶ glyphs, sixel, kitty, PNG or GIF
//! ```
//!
//! A [`Camera`] decides what part of the world a [`Surface`] shows. Its [`Projection`] says where
//! each *block* lies on the surface; a block is one cell, or far out a square of 2^k cells. An
//! engine paints those blocks into a `Window`, and each is classified once into a [`Shade`]. The
//! [`Bitmap`] then has a shade for every *dot*, which is a pixel or a part of a character. Only
//! the [`Palette`] knows the colour of a shade.

mod ages;
mod bitmap;
mod camera;
mod font;
mod hexagon;
mod outline;
mod palette;
mod projection;
mod rasterise;
mod shade;
mod shades;
mod surface;
#[cfg(test)]
mod tests;
mod viewpoint;

pub use ages::Ages;
pub use bitmap::{Bitmap, DotRect};
pub use camera::{Camera, Move, Scene, ViewSettings};
pub use font::draw_symbol;
pub use outline::outline_cell;
pub use palette::Palette;
pub use projection::Projection;
pub use rasterise::{GridLines, rasterise};
pub use shade::{Colouring, Hue, Meaning, Shade, ShadeTable};
pub use shades::Shades;
pub use surface::{Glyphs, Medium, Raster, Surface, Zoom};
pub use viewpoint::Viewpoint;
