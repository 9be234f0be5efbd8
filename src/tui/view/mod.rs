//! Drawing: the frame and the cells, and the canvas on which components draw over them.

pub mod ascii;
mod canvas;
mod cells;
mod frame;
mod glyphs;
mod labels;
mod overlay;
mod text;

pub use canvas::{Canvas, CaptionPlace, TRIM};
pub use cells::{draw_thumbnail, draw_world};
pub use frame::draw_frame;
pub use overlay::{EditMarks, Label, LongWork, Overlay};
pub use text::{cut, cut_start, wrapped};
