//! Plain data: places, rules, grids and cells. Nothing here does I/O or steps a pattern.

pub mod area;
pub mod cells;
pub mod geometry;
pub mod lattice;
pub mod limits;
pub mod number;
pub mod pattern;
pub mod rule;
pub mod soup;
pub mod text;
pub mod topology;
pub mod window;
