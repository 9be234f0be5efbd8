//! The terminal: its modes, what it can draw, and the bytes that go to it and come from it.

mod abilities;
#[cfg(unix)]
mod decoder;
mod depth;
mod events;
mod graphics;
mod kitty;
mod modes;
mod pacing;
mod screen;
mod sixel;
#[cfg(unix)]
#[path = "unix.rs"]
mod system;
#[cfg(not(unix))]
#[path = "windows.rs"]
mod system;
#[cfg(all(test, unix))]
mod tests;
mod text;

pub use abilities::{Abilities, is_worth_asking};
pub use depth::Depth;
pub use events::Event;
pub use graphics::{Image, Protocol, TRANSPARENT};
pub use modes::end_on_panic;
pub use screen::{Screen, size};
pub use system::listen;
