//! Drawing: the frame and the cells, and the canvas on which components draw over them.

pub mod ascii;
mod canvas;
mod cells;
mod counts;
mod frame;
mod glyphs;
mod labels;
mod marks;
mod overlay;
mod status;
mod text;
mod walls;

pub use canvas::{BORDER_ROWS, Canvas, CaptionPlace, TRIM};
pub use cells::{draw_area, draw_thumbnail, draw_world};
pub use counts::sign_of;
pub use frame::draw_frame;
pub use overlay::{EditMarks, Inspected, Label, LongWork, Overlay};
pub use text::{cut, cut_start, dotted, wrapped};
