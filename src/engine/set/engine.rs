//! The `set` engine around its two steps: edges, limits, and the choice between them.

use hashbrown::{HashMap, HashSet};

use super::states;
use crate::engine::classic::{self, ALIVE, CellRule, CountingRule};
use crate::engine::halt::Halt;
use crate::engine::interface::Engine;
use crate::engine::kind::EngineKind;
use crate::engine::setup::Setup;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Join;
use crate::model::window::Window;
use crate::stop::Stop;

/// An entry of a hash table, at the load that a table has just after it grows.
const CELL_BYTES: u128 = 56;
/// An entry of a step's map, with the table that it has outgrown beside it.
const CANDIDATE_BYTES: u128 = 100;

/// The engine.
pub struct Set {
    setup: Setup,
    generation: u64,
    contents: Contents,
}

/// The cells that are not dead, in the form that their rule's step takes.
enum Contents {
    /// With a rule for even generations, and one for odd ones.
    Live {
        cells: HashSet<Point>,
        rules: [CountingRule; 2],
    },
    States {
        cells: HashMap<Point, u8>,
        rule: CellRule,
    },
}

pub fn bytes_needed(cells: &Cells) -> u128 {
    cells.population().saturating_mul(CELL_BYTES)
}

impl Set {
    pub fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let mut contents = match CountingRule::of(&setup.rule) {
            Some(rules) => Contents::Live { cells: HashSet::new(), rules },
            None => Contents::States { cells: HashMap::new(), rule: CellRule::of(&setup.rule) },
        };
        cells.for_each_cell(|cell, state| contents.insert(cell, state));
        Self { setup, generation, contents }
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.check_limits()?;
        if self.setup.topology.join() != Join::Walls {
            self.copy_joined_edges();
        }
        match &mut self.contents {
            Contents::Live { cells, rules } => {
                *cells = super::step(cells, &rules[self.generation as usize % 2]);
            }
            Contents::States { cells, rule } => *cells = states::step(cells, rule, self.generation),
        }
        if !self.setup.topology.is_plane() {
            self.contents.keep_within(self.setup.topology.extent());
        }
        self.generation += 1;
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Halt> {
        let Some(bounds) = self.contents.iter().map(|(cell, _)| Rect::at(cell)).reduce(Rect::union)
        else {
            return Ok(());
        };
        let Rect { left, top, right, bottom } = bounds;
        let reach = Rect { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 };
        if !Rect::WORLD.encloses(reach) {
            return Err(Halt::Coordinates);
        }
        let cells = self.contents.len() as u128;
        let candidates = reach.size().area().min(9 * cells);
        if 2 * cells * CELL_BYTES + candidates * CANDIDATE_BYTES > self.setup.memory as u128 {
            return Err(Halt::Memory);
        }
        Ok(())
    }

    /// Puts a copy of each cell on a joined edge just beyond the edge that it is joined to.
    fn copy_joined_edges(&mut self) {
        let mut copies = Vec::new();
        for (cell, state) in self.contents.iter() {
            self.setup.topology.for_each_image(cell, |image| copies.push((image, state)));
        }
        for (image, state) in copies {
            self.contents.insert(image, state);
        }
    }
}

impl Contents {
    fn len(&self) -> usize {
        match self {
            Self::Live { cells, .. } => cells.len(),
            Self::States { cells, .. } => cells.len(),
        }
    }

    fn iter(&self) -> Box<dyn Iterator<Item = (Point, u8)> + '_> {
        match self {
            Self::Live { cells, .. } => Box::new(cells.iter().map(|&cell| (cell, ALIVE))),
            Self::States { cells, .. } => {
                Box::new(cells.iter().map(|(&cell, &state)| (cell, state)))
            }
        }
    }

    fn insert(&mut self, cell: Point, state: u8) {
        match self {
            Self::Live { cells, .. } => {
                cells.insert(cell);
            }
            Self::States { cells, .. } => {
                cells.insert(cell, state);
            }
        }
    }

    fn keep_within(&mut self, grid: Rect) {
        match self {
            Self::Live { cells, .. } => cells.retain(|&cell| grid.contains(cell)),
            Self::States { cells, .. } => cells.retain(|&cell, _| grid.contains(cell)),
        }
    }
}

impl Engine for Set {
    fn kind(&self) -> EngineKind {
        EngineKind::Set
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        for _ in 0..generations {
            self.step()?;
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        classic::population(&self.setup.rule, self.contents.iter())
    }

    fn bounds(&self) -> Option<Rect> {
        classic::bounds(&self.setup.rule, self.contents.iter())
    }

    fn paint(&mut self, window: &mut Window) {
        classic::paint(self.contents.iter(), window);
    }

    fn snapshot(&self) -> Cells {
        classic::snapshot(&self.setup.rule, self.contents.iter())
    }
}
