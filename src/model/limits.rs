//! The limits past which input is refused.

/// Bytes of pattern text, after decompression.
pub const TEXT_BYTES: usize = 256 << 20;
/// Live cells in a format that lists them one by one.
pub const LISTED_CELLS: u64 = 100_000_000;
/// Cells that the editor moves or stamps at once.
pub const MOVED_CELLS: u64 = 10_000_000;
/// Memory that the cells of one file may take while it loads.
pub const LOADED_BYTES: usize = 1 << 30;
/// Cells in a finite grid.
pub const GRID_CELLS: u64 = 1 << 30;
/// Every coordinate lies strictly between minus this and this.
pub const COORDINATE: i64 = 1 << 62;
/// The last generation.
pub const GENERATION: u64 = 1 << 62;
