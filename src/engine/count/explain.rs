//! Why each cell of a region will live or die: its count of live neighbours, and its fate.
//!
//! Whichever engine runs the world, the region is copied into the classic array, and counted by the
//! classic sweep.

mod larger;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use super::array::CellArray;
use crate::engine::classic::{ALIVE, CellRule, CountingRule, DEAD};
use crate::model::geometry::{Point, Rect};
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::rule::{Counts, Family, Rule};

/// Cells are read from the world in squares of this side.
const SQUARE_SIDE: i64 = 128;

/// What the next generation does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Born,
    Survives,
    Dies,
    StaysDead,
    /// It is in a dying state, and goes on to the next whatever its neighbours are.
    Fades,
    /// From one state of a rule table to another.
    Changes,
}

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub state: u8,
    pub next_state: u8,
    /// The live ones. `None` under a rule in which their number does not decide.
    pub neighbours: Option<u32>,
    pub fate: Fate,
}

/// The outlook of each cell of a rectangle.
pub struct Explanation {
    region: Rect,
    /// In reading order.
    outlooks: Vec<Outlook>,
    /// The counts that give birth and survival, if each cell's count is one digit and decides.
    pub counts: Option<Counts>,
}

/// The parts of a world that an explanation needs, beside its cells.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub rule: &'a Rule,
    pub topology: Topology,
    pub generation: u64,
}

impl Explanation {
    /// Of the part of `wanted` that lies on the grid, if any does. `paint` fills a window with
    /// the world's cells.
    pub fn new(wanted: Rect, setting: Setting, paint: impl FnMut(&mut Window)) -> Option<Self> {
        let Setting { rule, topology, generation } = setting;
        let region = wanted.intersection(topology.extent())?;
        // The array's own margin is one cell wide.
        let reach = i64::from(rule.range()) - 1;
        let cells = copy(region.grown(reach), topology, paint);
        if let Family::Larger(rule) = rule.family() {
            return Some(Self {
                region,
                outlooks: larger::outlooks(&cells, region, rule),
                counts: None,
            });
        }
        let counting_rules = rule.live_rule().life_like().and_then(CountingRule::of_live_cells);
        let counting_rule = counting_rules.as_ref().map(|rules| &rules[generation as usize % 2]);
        let counts = counting_rule.map(|counting| count(&cells, region, rule, counting));
        let cell_rule = CellRule::of(rule);
        let outlook = |cell: Point| {
            let state = cells[cell];
            let next_state = cell_rule.next_state(generation, |dx, dy| cells[cell.offset(dx, dy)]);
            let neighbours = counts.as_ref().map(|counts| counts[cell].into());
            Outlook { state, next_state, neighbours, fate: fate(rule, state, next_state) }
        };
        let outlooks = cells.places().map(outlook).collect();
        Some(Self { region, outlooks, counts: counting_rule.map(CountingRule::counts) })
    }

    pub fn of_cell(&self, cell: Point) -> Option<Outlook> {
        if !self.region.contains(cell) {
            return None;
        }
        let row = (cell.y - self.region.top) as usize;
        let column = (cell.x - self.region.left) as usize;
        Some(self.outlooks[row * self.region.size().width as usize + column])
    }

    /// The cells that there is something to say of: all but the dead ones that nothing touches,
    /// and the dying ones.
    pub fn notable_cells(&self) -> impl Iterator<Item = (Point, Outlook)> {
        let Rect { left, top, right, bottom } = self.region;
        let places =
            (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Point::new(x, y)));
        let is_notable = |outlook: &Outlook| match outlook.fate {
            Fate::StaysDead => self.counts.is_some() && outlook.neighbours != Some(0),
            Fate::Fades => false,
            _ => true,
        };
        places.zip(self.outlooks.iter().copied()).filter(move |(_, outlook)| is_notable(outlook))
    }
}

/// The cells of a region and its margin. Past a joined edge, they are those that it joins.
fn copy(region: Rect, topology: Topology, mut paint: impl FnMut(&mut Window)) -> CellArray {
    let mut squares: HashMap<Point, Window> = HashMap::new();
    let mut cells = CellArray::new(region);
    for place in cells.places_with_margin() {
        let Some(cell) = topology.fold(place).filter(|&cell| Rect::WORLD.contains(cell)) else {
            continue;
        };
        let corner = cell.offset(-cell.x.rem_euclid(SQUARE_SIDE), -cell.y.rem_euclid(SQUARE_SIDE));
        let square = squares.entry(corner).or_insert_with(|| {
            let mut window = Window::new(corner, SQUARE_SIDE as usize, SQUARE_SIDE as usize, 0);
            paint(&mut window);
            window
        });
        cells[place] = square.get(cell) as u8;
    }
    cells
}

fn count(cells: &CellArray, region: Rect, rule: &Rule, counting_rule: &CountingRule) -> CellArray {
    let mut live_cells = CellArray::new(region);
    for cell in cells.places_with_margin() {
        live_cells[cell] = if is_alive(rule, cells[cell]) { ALIVE } else { DEAD };
    }
    let mut counts = CellArray::new(region);
    super::count_neighbours(&live_cells, &mut counts, counting_rule);
    counts
}

/// Whether a cell counts as a live neighbour. A dying one does not.
fn is_alive(rule: &Rule, state: u8) -> bool {
    match rule.family() {
        Family::Table(_) => rule.is_live(state),
        Family::LifeLike(_) | Family::Larger(_) => state == ALIVE,
    }
}

fn fate(rule: &Rule, state: u8, next_state: u8) -> Fate {
    let is_table = matches!(rule.family(), Family::Table(_));
    match (is_alive(rule, state), is_alive(rule, next_state)) {
        (true, true) if state != next_state && !rule.has_marks() => Fate::Changes,
        (true, true) => Fate::Survives,
        (true, false) => Fate::Dies,
        (false, true) => Fate::Born,
        (false, false) if state != DEAD && !is_table => Fate::Fades,
        (false, false) => Fate::StaysDead,
    }
}

/// The cells that a rule looks at around one, also across a joined edge.
pub fn neighbours_of(cell: Point, rule: &Rule, topology: Topology) -> Vec<Point> {
    let offsets: Vec<(i64, i64)> = match rule.live_rule().family() {
        Family::LifeLike(rule) => rule.neighbourhood().offsets().collect(),
        Family::Table(rule) => rule.tree().inputs().to_vec(),
        Family::Larger(rule) => larger::offsets(rule).collect(),
    };
    let others = offsets.into_iter().filter(|&offset| offset != (0, 0));
    others.filter_map(|(dx, dy)| topology.fold(cell.offset(dx, dy))).collect()
}
