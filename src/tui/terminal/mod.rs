//! The terminal: its modes, what it can draw, and the bytes that go to it and come from it.
//!
//! A [`Probe`] asks the terminal about itself, and the `decoder` tells its replies from keys. The
//! replies and the table of `exceptions` make its [`Abilities`]. A [`Screen`] then sends what has
//! changed in each frame: the `text`, and the `graphics` as `kitty` or `sixel` images.

mod abilities;
mod decoder;
mod depth;
mod exceptions;
mod graphics;
mod kitty;
mod listen;
mod modes;
mod pacing;
mod probe;
mod replies;
mod screen;
mod sequences;
mod sixel;
#[cfg(unix)]
#[path = "unix.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;
#[cfg(test)]
mod tests;
mod text;
mod wakeup;

pub use abilities::Abilities;
pub use depth::Depth;
pub use exceptions::{Limit, has_limit};
pub use graphics::{Image, Protocol};
pub use listen::listen;
pub use modes::end_on_panic;
pub use probe::Probe;
pub use replies::{PixelSize, Reply};
pub use screen::Screen;
pub use system::{say, window};
pub use text::TRANSPARENT;
pub use wakeup::Wakeup;

pub const NO_TERMINAL: &str = "the viewer needs a terminal; `lifescope run` works without one";

/// An environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
