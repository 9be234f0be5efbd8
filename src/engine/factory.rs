//! Builds each engine but `auto`, and knows beforehand whether it has room.

use super::interface::Engine;
use super::kind::{EngineKind, NoEngine};
use super::setup::Setup;
use super::{bits, count, hashlife, larger, set, tiles};
use crate::model::cells::Cells;
use crate::model::number;
use crate::model::topology::Topology;
use crate::rule::Rule;

/// Why a pattern cannot be put on an engine.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the {0} engine cannot run on this grid ({1}); choose another, or --engine auto")]
    WrongGrid(EngineKind, &'static str),
    #[error("the {0} engine cannot run this rule ({1}); choose another, or --engine auto")]
    WrongRule(EngineKind, String),
    #[error(transparent)]
    NoEngine(#[from] NoEngine),
    #[error(
        "the {kind} engine needs {size} for this pattern, which is past the memory limit; raise \
         it with --memory", kind = .0, size = number::bytes(*.1)
    )]
    TooLarge(EngineKind, usize),
}

/// Passes for any cells that an engine of this kind has held under the same limit.
pub fn check_room(kind: EngineKind, setup: &Setup, cells: &Cells) -> Result<(), StartError> {
    let needed = match kind {
        EngineKind::Count => count::engine::bytes_needed(setup),
        EngineKind::Set => set::engine::bytes_needed(cells),
        EngineKind::Bits => bits::bytes_needed(setup),
        EngineKind::Tiles => tiles::bytes_needed(setup, cells),
        EngineKind::HashLife => cells.bytes() as u128,
        EngineKind::Larger => larger::bytes_needed(setup, cells),
        EngineKind::Auto => unreachable!("auto asks for the engine that it has chosen"),
    };
    let needed = usize::try_from(needed).unwrap_or(usize::MAX);
    if needed > setup.memory {
        return Err(StartError::TooLarge(kind, needed));
    }
    Ok(())
}

/// The cells must have passed [`check_room`].
pub fn build(kind: EngineKind, setup: &Setup, cells: &Cells, generation: u64) -> Box<dyn Engine> {
    let setup = setup.clone();
    match kind {
        EngineKind::Count => Box::new(count::engine::Count::new(setup, cells, generation)),
        EngineKind::Set => Box::new(set::engine::Set::new(setup, cells, generation)),
        EngineKind::Bits => Box::new(bits::Bits::new(setup, cells, generation)),
        EngineKind::Tiles => Box::new(tiles::Tiles::new(setup, cells, generation)),
        EngineKind::HashLife => Box::new(hashlife::HashLife::new(setup, cells, generation)),
        EngineKind::Larger => larger::start(setup, cells, generation),
        EngineKind::Auto => unreachable!("auto builds the engine that it has chosen"),
    }
}

/// An engine that holds nothing. It takes an old engine's place while the new one is built, so
/// that the two are never in memory together.
pub fn placeholder(setup: &Setup) -> Box<dyn Engine> {
    let setup = Setup { rule: Rule::life(), topology: Topology::PLANE, ..setup.clone() };
    build(EngineKind::Set, &setup, &Cells::empty(), 0)
}
