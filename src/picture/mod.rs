//! PNG and GIF files. A [`Framing`] chooses the area to show, and a `PictureLayout` sizes an image
//! to it and draws each generation through `render`.

mod animation;
mod framing;
mod layout;
mod still;

pub use animation::Animation;
pub use framing::Framing;
pub use layout::PictureStyle;
pub use still::write_png;
