//! From what the user asks for to a running engine.

use super::auto::{self, Auto};
use super::factory::{self, StartError};
use super::interface::Engine;
use super::kernel::Isa;
use super::kind::{Candidates, EngineKind, engines_for};
use super::setup::Setup;
use crate::clock::Clock;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::pattern::Pattern;

/// `set` steps so many cells in about a third of a frame.
const MAX_SET_WORK: u128 = 50_000;
/// The most that `set` needs for a live cell, with room for it to multiply.
const SET_BYTES_PER_CELL: usize = 1024;

/// Which engine to use, and what it may use.
#[derive(Clone, Copy, Debug)]
pub struct EngineOptions {
    pub kind: EngineKind,
    /// In bytes.
    pub memory: usize,
    pub isa: Isa,
    pub clock: Clock,
}

impl EngineOptions {
    /// The viewer changes rules and grids as it goes, so an engine that was asked for serves
    /// those that it can. Otherwise the classic board runs on `count`, a small hex world on `set`,
    /// and the rest on `auto`.
    pub fn for_viewer(self, pattern: &Pattern) -> Self {
        let Ok(candidates) = engines_for(&pattern.rule, pattern.topology) else { return self };
        let is_classic_board = pattern.rule.lattice() == Lattice::Square
            && pattern.topology.finite_size() == Some(Size::BOARD);
        let is_small_hex = pattern.rule.lattice() == Lattice::Hex
            && self.set_keeps_up(pattern.cells.population(), 1);
        let kind = if self.kind != EngineKind::Auto && candidates.includes(self.kind) {
            self.kind
        } else if is_classic_board && candidates.includes(EngineKind::Count) {
            EngineKind::Count
        } else if is_small_hex && candidates.includes(EngineKind::Set) {
            EngineKind::Set
        } else {
            EngineKind::Auto
        };
        Self { kind, ..self }
    }

    /// Whether `set` can take so many cells through so many generations within a frame.
    pub fn set_keeps_up(self, population: u128, generations: u64) -> bool {
        let fits = population <= (self.memory / SET_BYTES_PER_CELL) as u128;
        fits && population.max(1) * u128::from(generations) <= MAX_SET_WORK
    }

    /// Makes every check that can fail, and takes no memory yet.
    pub(super) fn plan(self, pattern: &Pattern) -> Result<EnginePlan<'_>, StartError> {
        let candidates = engines_for(&pattern.rule, pattern.topology)?;
        if !candidates.includes(self.kind) {
            if candidates.baseline == EngineKind::Larger || self.kind == EngineKind::Larger {
                return Err(StartError::WrongRule(self.kind, pattern.rule.to_string()));
            }
            return Err(StartError::WrongGrid(self.kind, pattern.topology.name()));
        }
        let setup = Setup {
            rule: pattern.rule.clone(),
            topology: pattern.topology,
            memory: self.memory,
            isa: self.isa,
            clock: self.clock,
        };
        let is_auto = self.kind == EngineKind::Auto;
        let first = if is_auto {
            auto::first_engine(&setup, candidates, &pattern.cells)
        } else {
            self.kind
        };
        factory::check_room(first, &setup, &pattern.cells)?;
        Ok(EnginePlan { pattern, setup, first, auto: is_auto.then_some(candidates) })
    }
}

/// An engine that is sure to start.
pub struct EnginePlan<'a> {
    pattern: &'a Pattern,
    setup: Setup,
    first: EngineKind,
    /// What `auto` chooses from, if it is in charge.
    auto: Option<Candidates>,
}

impl EnginePlan<'_> {
    pub fn build(self) -> Box<dyn Engine> {
        let Pattern { cells, generation, .. } = self.pattern;
        match self.auto {
            Some(candidates) => {
                Box::new(Auto::new(self.setup, candidates, self.first, cells, *generation))
            }
            None => factory::build(self.first, &self.setup, cells, *generation),
        }
    }

    /// Frees the old engine before it builds the new.
    pub fn replace(self, engine: &mut Box<dyn Engine>) {
        *engine = factory::placeholder(&self.setup);
        *engine = self.build();
    }
}
