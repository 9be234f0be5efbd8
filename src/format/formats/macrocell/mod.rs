//! Macrocell files: a quadtree, children first, with each distinct square once.
//!
//! The smallest nodes of a two-state file are 8×8 pictures such as `.*$..*$***$`. Those of any
//! other file are `1 a b c d`, four states. Every larger node is its level and the numbers of the
//! lines of its four quarters, with 0 for an empty one.

mod reader;
mod rule_lines;
mod timeline;
mod writer;

pub use reader::read;
pub use writer::write;

/// The level of an 8×8 picture.
const PICTURE_LEVEL: u32 = 3;
