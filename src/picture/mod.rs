//! From painted windows to colour: the shading that the viewer shares, and PNG and GIF files.

mod afterglow;
mod encode;
mod hexagon;
mod sheet;

pub use afterglow::Afterglow;
pub use encode::{Film, write_png};
pub use hexagon::Hexagon;
pub use sheet::Look;
