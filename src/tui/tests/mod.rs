//! The viewer's state and drawing, without a terminal. `tests/viewer.rs` has the flows in a pty.

mod driver;
mod explaining;
mod files;
mod finding;
mod honeycomb;
mod info;
mod order;
mod playing;
mod posts;
mod screens;
mod soak;
mod tasks;
mod windows;
