//! From what the user asks for to a running engine.

use super::auto::{self, Auto};
use super::factory::{self, StartError};
use super::interface::Engine;
use super::kernel::Isa;
use super::kind::{Candidates, EngineKind, engines_for};
use super::setup::Setup;
use crate::clock::Clock;
use crate::model::geometry::Size;
use crate::pattern::Pattern;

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
    /// those that it can. Otherwise the classic board runs on `count`, and the rest on `auto`.
    pub fn for_viewer(self, pattern: &Pattern) -> Self {
        let Ok(candidates) = engines_for(&pattern.rule, pattern.topology) else { return self };
        let is_classic_board = pattern.topology.finite_size() == Some(Size::BOARD);
        let kind = if self.kind != EngineKind::Auto && candidates.includes(self.kind) {
            self.kind
        } else if is_classic_board && candidates.includes(EngineKind::Count) {
            EngineKind::Count
        } else {
            EngineKind::Auto
        };
        Self { kind, ..self }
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
