//! A Game of Life viewer for the terminal. `docs/architecture.md` is the map of these modules.
//!
//! lifescope is a program, and offers no Rust interface. What this library exposes is there for
//! `main.rs` and the fuzzers, and may change in any release.

mod analysis;
mod check;
mod cli;
mod clock;
mod engine;
mod files;
mod format;
#[doc(hidden)]
pub mod fuzzing;
mod library;
mod memory_plan;
mod model;
mod pattern;
mod picture;
mod render;
mod rule;
mod signals;
mod sim;
mod stop;
#[cfg(test)]
mod testing;
mod theme;
mod tui;

use std::io::{self, Write};
use std::process::ExitCode;

#[doc(hidden)]
pub fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        // With standard error gone too, the exit code is all that is left to say it.
        let _ =
            writeln!(io::stderr(), "lifescope: {}", model::text::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
