//! The limits at which a run ends early.

/// Why a world can go no further.
#[derive(Clone, Copy, Debug, thiserror::Error, PartialEq, Eq)]
pub enum Halt {
    #[error("the pattern has outgrown the memory limit; raise it with --memory")]
    Memory,
    #[error("the pattern has reached the coordinate limit of 2^62")]
    Coordinates,
    #[error("generations end at the limit of 2^62")]
    Generations,
}
