//! What `count` and `set` share: rules as they ask them, and cells as they list them.

use crate::model::cells::{Builder, Cells, span_of};
use crate::model::geometry::{Point, Rect};
use crate::model::window::Window;
use crate::rule::{Counts, Family, LifeLike, Rule, Table, block_bit};

pub const DEAD: u8 = 0;
pub const ALIVE: u8 = 1;
/// About so many cells lie in or beside a pattern for each of its own.
pub const USUAL_REACH: usize = 3;

/// A rule of two states that goes by the number of live neighbours alone, such as Life.
pub struct CountingRule {
    /// From a cell to each of its neighbours: eight on the square grid, and six on the hex one.
    offsets: Vec<(i64, i64)>,
    counts: Counts,
}

impl CountingRule {
    /// The rule for even and for odd generations, if it is of this kind. The two differ only
    /// where cells are born with no neighbours: see [`LifeLike::tables`].
    pub fn of(rule: &Rule) -> Option<[Self; 2]> {
        if rule.states() > 2 { None } else { Self::of_live_cells(rule.life_like()?) }
    }

    /// The same, for a rule whose cells may pass through further states as they die.
    pub fn of_live_cells(rule: &LifeLike) -> Option<[Self; 2]> {
        let of_table = |table: Table| {
            let counts = table.counts(rule.neighbourhood())?;
            Some(Self { offsets: rule.neighbourhood().offsets().collect(), counts })
        };
        let [even, odd] = rule.tables();
        Some([of_table(even)?, of_table(odd)?])
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    #[inline]
    pub fn neighbours(&self, cell: Point) -> impl Iterator<Item = Point> {
        self.offsets.iter().map(move |&(dx, dy)| Point::new(cell.x + dx, cell.y + dy))
    }

    /// Whether a cell with so many live neighbours is alive in the next generation.
    #[inline]
    pub fn lives(&self, is_alive: bool, neighbours: u8) -> bool {
        self.counts.lives(is_alive, neighbours.into())
    }
}

/// Any rule of range 1, asked about one cell at a time.
pub struct CellRule {
    rule: Rule,
    /// A life-like rule's tables for even and odd generations.
    tables: Option<[Table; 2]>,
    /// The cells that the rule looks at, the middle one included.
    offsets: Vec<(i64, i64)>,
}

impl CellRule {
    pub fn of(rule: &Rule) -> Self {
        let offsets = match rule.family() {
            Family::LifeLike(rule) => rule.neighbourhood().offsets().chain([(0, 0)]).collect(),
            Family::Table(rule) => rule.tree().inputs().to_vec(),
            Family::Larger(_) => unreachable!("only the larger engine runs these rules"),
        };
        Self { rule: rule.clone(), tables: rule.life_like().map(LifeLike::tables), offsets }
    }

    /// The offsets at which a cell in this state makes a difference. A dying one is no neighbour.
    pub fn offsets_that_see(&self, state: u8) -> &[(i64, i64)] {
        let is_dying = self.tables.is_some() && state != ALIVE;
        if is_dying { &[(0, 0)] } else { &self.offsets }
    }

    /// The next state of a cell, given the state at each offset from it.
    #[inline]
    pub fn next_state(&self, generation: u64, state_at: impl Fn(i64, i64) -> u8) -> u8 {
        match (self.rule.family(), &self.tables) {
            (Family::LifeLike(rule), Some(tables)) => {
                let mut block = 0;
                for dy in -1..2 {
                    for dx in -1..2 {
                        block |= usize::from(state_at(dx, dy) == ALIVE) * block_bit(dx, dy);
                    }
                }
                rule.next_state(state_at(0, 0), tables[generation as usize % 2].lives(block))
            }
            (Family::Table(rule), _) => rule.tree().next_state(state_at),
            _ => unreachable!("a cell rule is life-like or a table"),
        }
    }
}

pub fn population(rule: &Rule, cells: impl Iterator<Item = (Point, u8)>) -> u128 {
    cells.filter(|&(_, state)| rule.is_live(state)).count() as u128
}

pub fn bounds(rule: &Rule, cells: impl Iterator<Item = (Point, u8)>) -> Option<Rect> {
    let live_cells = cells.filter(|&(_, state)| rule.is_live(state));
    live_cells.map(|(cell, _)| Rect::at(cell)).reduce(Rect::union)
}

pub fn paint(cells: impl Iterator<Item = (Point, u8)>, window: &mut Window) {
    let Some(within) = window.cells() else { return };
    for (cell, state) in cells {
        if within.contains(cell) {
            window.add_span(cell, &span_of(1, state));
        }
    }
}

pub fn snapshot(rule: &Rule, cells: impl Iterator<Item = (Point, u8)>) -> Cells {
    let mut builder = Builder::new(rule.planes());
    for (cell, state) in cells {
        builder.set(cell, state);
    }
    builder.finish()
}
