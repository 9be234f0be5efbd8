//! A small soup under the highlighted rule, which plays once beside the list.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::{EngineOptions, World};
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::{Rect, Size};
use crate::model::lattice::Lattice;
use crate::model::topology::{Join, Topology};
use crate::pattern::soup::Soup;
use crate::pattern::{About, Pattern};
use crate::rule::{Family, Rule};
use crate::stop::Stop;

const GENERATIONS: u64 = 150;
const FRAME: Duration = Duration::from_millis(80);
/// What the preview of an 80×24 window holds as half blocks, and as tiles.
const SQUARE_GRID: Size = Size::new(36, 28);
const HEX_GRID: Size = Size::new(24, 24);
/// A rule of a longer range gets a grid that is at least so many ranges across.
const RANGES_ACROSS: u64 = 12;
/// Such a grid is too large to be worth showing past this range.
const MAX_RANGE: u32 = 40;
const SOUP: Soup = Soup { density: 0.45, seed: 1 };

pub struct RuleTrial {
    pub rule: Rule,
    pub grid: Rect,
    generations: Vec<Cells>,
    shown: usize,
    next_frame: Option<Instant>,
}

/// The soup fills the middle of the grid, so that it can be seen to grow or to shrink. Under a
/// table it has all the states, since state 1 alone seldom does anything.
fn soup_for(rule: &Rule, grid: Size) -> Cells {
    let size = Size::new(grid.width * 3 / 5, grid.height * 3 / 5);
    let cells = SOUP.fill(Rect::new(size.centred_corner(), size));
    let is_table = matches!(rule.live_rule().family(), Family::Table(_));
    let mut random = oorandom::Rand32::new(SOUP.seed);
    let mut builder = Builder::new(rule.planes());
    cells.for_each_cell(|cell, _| {
        builder
            .set(cell, if is_table { random.rand_range(1..rule.states().into()) as u8 } else { 1 });
    });
    builder.finish()
}

impl RuleTrial {
    /// `None` for a rule whose range needs too large a soup.
    pub fn run(rule: Rule, options: EngineOptions, stop: Stop) -> Result<Option<Self>> {
        if rule.range() > MAX_RANGE {
            return Ok(None);
        }
        let usual = if rule.lattice() == Lattice::Hex { HEX_GRID } else { SQUARE_GRID };
        let side = RANGES_ACROSS * u64::from(rule.range());
        let size = usual.max(Size::new(side, side));
        let topology = Topology::new(Join::Torus, size)?;
        let cells = soup_for(&rule, size);
        let start = Pattern { cells, rule, topology, generation: 0, about: About::default() };
        let mut world = World::new(&start, EngineOptions { kind: Default::default(), ..options })?;
        let mut generations = Vec::new();
        for generation in 0..=GENERATIONS {
            world.advance_to(generation, stop)?;
            generations.push(world.pattern().cells);
        }
        let grid = topology.extent();
        Ok(Some(Self { rule: start.rule, grid, generations, shown: 0, next_frame: None }))
    }

    pub fn cells(&self) -> &Cells {
        &self.generations[self.shown]
    }

    /// How long until the next generation, unless the last is shown.
    pub fn idle_time(&self, now: Instant) -> Option<Duration> {
        let has_more = self.shown + 1 < self.generations.len();
        Some(self.next_frame.filter(|_| has_more)?.saturating_duration_since(now))
    }

    /// Returns whether it has gone on to the next generation.
    pub fn tick(&mut self, now: Instant) -> bool {
        self.next_frame.get_or_insert(now + FRAME);
        let is_due = self.idle_time(now) == Some(Duration::ZERO);
        if is_due {
            self.shown += 1;
            self.next_frame = Some(now + FRAME);
        }
        is_due
    }
}
