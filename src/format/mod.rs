//! Pattern files. Content decides the format; nothing here knows an engine or a file system.
//!
//! [`read`] takes a file through these steps:
//!
//! 1. `decode` turns bytes into tidy text;
//! 2. `inline_rules` sets aside any rule files that were pasted with the pattern;
//! 3. `detect` cuts the text at headers and code fences, and offers each part to the `formats`;
//! 4. a format that knows the part adds each of its patterns to the `entries`;
//! 5. the one entry that is wanted is read: its cells go to a `sink`, and all else to a `reading`.
//!
//! A reader accounts for every line: it is cells, a field, or a comment that is kept. A text that
//! could mean other cells or another rule is refused, with each [`Choice`] that would settle it.
//! `table` is the grammar of home-made boards and lists, and `formats` has those with a specification.
//!
//! Parsers pass around slices of the one text, so an error needs only its slice to find its line.

mod about;
mod choice;
mod comments;
pub mod decode;
mod detect;
mod entries;
mod error;
mod formats;
mod inline_rules;
mod lines;
mod numbers;
mod options;
mod pastes;
mod read;
mod reading;
mod runs;
mod settings;
mod sink;
pub mod table;
#[cfg(test)]
mod tests;
mod write;

pub use choice::Choice;
pub use comments::generation_of_heading;
pub use error::ReadError;
pub use formats::apgcode::is_apgcode;
pub use options::{Axes, LineRange, ReadOptions, WantedEntry};
pub use read::{count_patterns, may_be_pattern, read};
pub use write::{Format, Loss};
