//! What the engines' tests share.

mod agreement;
mod choice;
mod limits;

use std::time::Duration;

use super::interface::Engine;
use super::kind::engines_for;
use super::{EngineKind, EngineOptions, Isa, StartError};
use crate::clock::Clock;
use crate::model::cells::Cells;
use crate::model::geometry::{Rect, Size};
use crate::pattern::Pattern;
use crate::stop::Stop;
use crate::testing::{pattern, random_cells};

const GLIDER: &str = ".*. ..* ***";
const ACORN: &str = ".*..... ...*... **..***";

/// With a clock that makes the same choices on every run.
fn options(kind: EngineKind) -> EngineOptions {
    let clock = Clock::ticking(Duration::from_micros(10));
    EngineOptions { kind, memory: 1 << 30, isa: Isa::best(), clock }
}

impl EngineOptions {
    fn start(self, pattern: &Pattern) -> Result<Box<dyn Engine>, StartError> {
        Ok(self.plan(pattern)?.build())
    }
}

/// Every engine that runs a pattern's rule on its grid.
fn kinds_for(pattern: &Pattern) -> Vec<EngineKind> {
    let candidates = engines_for(&pattern.rule, pattern.topology).unwrap();
    EngineKind::ALL.into_iter().filter(|&kind| candidates.includes(kind)).collect()
}

fn advanced(options: EngineOptions, pattern: &Pattern, generations: u64) -> Box<dyn Engine> {
    let mut engine = options.start(pattern).unwrap();
    engine.advance(generations, Stop::NEVER).unwrap();
    engine
}

/// Random cells about the origin.
fn soup(rule: &str, width: u64, height: u64) -> Pattern {
    let mut soup = pattern(rule, Cells::empty());
    let size = Size::new(width, height);
    soup.cells = random_cells(Rect::new(size.centred_corner(), size), &soup.rule, 7);
    soup
}
