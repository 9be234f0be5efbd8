//! The viewer, in a real pseudo-terminal.
#![cfg(unix)]

mod flags;
mod flows;
mod pixels;
#[path = "../support/pty.rs"]
mod pty;
mod recovery;
mod screen;
mod signals;
mod terminal;
