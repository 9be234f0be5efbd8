//! From the world to the screen: glyph sets, zoom levels, the camera and its projection.
//!
//! A character holds one *dot* or several, and a *pixel* of the painted window covers one dot
//! or several. A pixel is a cell, or a square of 2^shift cells when zoomed far out.

mod camera;
mod projection;
#[cfg(test)]
mod tests;
mod zoom;

pub use camera::{Camera, Cameras, Move};
pub use projection::{Part, Projection};
pub use zoom::{Glyphs, Raster, Zoom};
