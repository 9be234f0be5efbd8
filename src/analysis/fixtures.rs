//! What the tests of this module share.

use std::time::Duration;

use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa, World};
use crate::files::Opener;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::pattern::Pattern;
use crate::pattern::soup::Soup;
use crate::stop::Stop;
use crate::{library, testing};

/// With a clock that stands still, so that `auto` makes the same choices in every run.
pub fn options() -> EngineOptions {
    let clock = Clock::ticking(Duration::ZERO);
    EngineOptions { kind: EngineKind::Auto, memory: 1 << 30, isa: Isa::best(), clock }
}

pub fn bundled(name: &str) -> Pattern {
    let document = library::find(name).unwrap().document();
    let rule = document.rule.map_or("B2/S12H".to_owned(), |rule| rule.to_string());
    testing::pattern(&rule, document.cells)
}

/// The cells of some RLE or of an apgcode, with their corner at a place.
pub fn cells_at(text: &str, x: i64, y: i64) -> Cells {
    Opener::default().open_text("a test", text.as_bytes()).unwrap().cells.translated(x, y)
}

pub fn life(text: &str) -> Pattern {
    testing::pattern("Life", cells_at(text, 0, 0))
}

/// A square of so many blocks a side, with their corners `spacing` apart.
pub fn block_field(side: i64, spacing: i64) -> Pattern {
    let lines: Vec<_> =
        (0..side).flat_map(|block| [block * spacing, block * spacing + 1]).collect();
    let cells = lines.iter().flat_map(|&x| lines.iter().map(move |&y| Point::new(x, y)));
    testing::pattern("Life", Cells::from_points(cells))
}

pub fn soup(rule: &str, side: u64, seed: u64) -> Pattern {
    let size = Size::new(side, side);
    let corner: Point = size.centred_corner();
    testing::pattern(rule, Soup { density: 0.5, seed }.fill(Rect::new(corner, size)))
}

pub fn after(pattern: &Pattern, generations: u64) -> Pattern {
    // With a clock that stands still, `auto` could never tell that it is time for HashLife.
    let is_far = generations > 50_000 && pattern.topology.is_plane();
    let kind = if is_far { EngineKind::HashLife } else { EngineKind::Tiles };
    let mut world = World::new(pattern, EngineOptions { kind, ..options() }).unwrap();
    world.advance_to(pattern.generation + generations, Stop::NEVER).unwrap();
    world.pattern()
}
