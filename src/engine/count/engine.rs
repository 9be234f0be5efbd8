//! The `count` engine around its textbook step: joined edges, and every other rule of range 1.

use super::array::CellArray;
use crate::engine::classic::{self, CellRule, CountingRule, DEAD};
use crate::engine::halt::Halt;
use crate::engine::interface::Engine;
use crate::engine::kind::EngineKind;
use crate::engine::setup::Setup;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::model::window::Window;
use crate::stop::Stop;

/// The engine.
pub struct Count {
    setup: Setup,
    generation: u64,
    /// For even and odd generations, if a count is all that the rule asks for.
    counting_rules: Option<[CountingRule; 2]>,
    cell_rule: CellRule,
    cells: CellArray,
    /// The counts, or for another rule the next states.
    spare: CellArray,
}

/// The two boards, and as much as one more for a snapshot.
pub fn bytes_needed(setup: &Setup) -> u128 {
    3 * CellArray::bytes_for(setup.topology.extent())
}

impl Count {
    pub fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let mut board = CellArray::new(setup.topology.extent());
        cells.for_each_cell(|cell, state| board[cell] = state);
        Self {
            generation,
            counting_rules: CountingRule::of(&setup.rule),
            cell_rule: CellRule::of(&setup.rule),
            cells: board,
            spare: CellArray::new(setup.topology.extent()),
            setup,
        }
    }

    fn step(&mut self) {
        self.setup.topology.for_each_seam(|margin, cell| self.cells[margin] = self.cells[cell]);
        match &self.counting_rules {
            Some(rules) => {
                super::step(&mut self.cells, &mut self.spare, &rules[self.generation as usize % 2]);
            }
            None => self.step_by_looking_around(),
        }
        self.generation += 1;
    }

    /// For a rule that asks where a cell's neighbours are, or in which states.
    fn step_by_looking_around(&mut self) {
        for cell in self.cells.places() {
            let state_at = |dx, dy| self.cells[Point::new(cell.x + dx, cell.y + dy)];
            self.spare[cell] = self.cell_rule.next_state(self.generation, state_at);
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
    }

    fn occupied_cells(&self) -> impl Iterator<Item = (Point, u8)> {
        self.cells.places().map(|cell| (cell, self.cells[cell])).filter(|&(_, state)| state != DEAD)
    }
}

impl Engine for Count {
    fn kind(&self) -> EngineKind {
        EngineKind::Count
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        for _ in 0..generations {
            self.step();
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        classic::population(&self.setup.rule, self.occupied_cells())
    }

    fn bounds(&self) -> Option<Rect> {
        classic::bounds(&self.setup.rule, self.occupied_cells())
    }

    fn paint(&mut self, window: &mut Window) {
        classic::paint(self.occupied_cells(), window);
    }

    fn snapshot(&self) -> Cells {
        classic::snapshot(&self.setup.rule, self.occupied_cells())
    }
}
