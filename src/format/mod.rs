//! Pattern files. Content decides the format; nothing here knows an engine or a file system.
//!
//! Each format is a [`Syntax`](syntax::Syntax): how to recognise, read and write it. They live in
//! `formats`, which lists them in one table. [`read`] takes a file through these steps:
//!
//! 1. `decode` turns bytes into tidy text;
//! 2. `inline_rules` sets aside any rule files that were pasted with the pattern;
//! 3. `detect` finds the pattern among titles and code fences, and its row of the table;
//! 4. that format's reader puts cells in a `sink`, and all else in a `reading`.
//!
//! Parsers pass around slices of the one text, so an error needs only its slice to find its line.

mod about;
mod brackets;
mod cancel;
mod comments;
mod decode;
mod detect;
mod error;
mod formats;
mod inline_rules;
mod lines;
mod pairs;
mod read;
mod reading;
mod runs;
mod sink;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use cancel::CancelFlag;
pub use decode::{ZIP_SIGNATURE, text as decode_text};
pub use formats::is_apgcode;
pub use read::{may_be_pattern, read};
pub use reading::ReadOptions;
pub use write::Format;
