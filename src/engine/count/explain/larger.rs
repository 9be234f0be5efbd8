//! The outlooks under a Larger than Life rule, whose neighbourhood is too large to walk cell by cell.

use super::{Fate, Outlook};
use crate::engine::classic::{ALIVE, DEAD};
use crate::engine::count::array::CellArray;
use crate::model::geometry::{Point, Rect};
use crate::rule::Larger;

/// From a cell to each one of its neighbourhood.
pub fn offsets(rule: &Larger) -> impl Iterator<Item = (i64, i64)> {
    let range = i64::from(rule.range());
    (-range..=range).flat_map(|dy| {
        let reach = i64::from(rule.half_width(dy));
        (-reach..=reach).map(move |dx| (dx, dy))
    })
}

/// For each row, how many live cells lie before each column.
struct RowSums {
    covered: Rect,
    rows: Vec<Vec<u32>>,
}

impl RowSums {
    fn new(cells: &CellArray, covered: Rect) -> Self {
        let sums_of_row = |y: i64| {
            let mut sums = vec![0];
            for x in covered.left..=covered.right {
                sums.push(sums[sums.len() - 1] + u32::from(cells[Point::new(x, y)] == ALIVE));
            }
            sums
        };
        Self { covered, rows: (covered.top..=covered.bottom).map(sums_of_row).collect() }
    }

    /// The live cells of a row that are at most `reach` from a cell.
    fn around(&self, cell: Point, reach: u32) -> u32 {
        let sums = &self.rows[(cell.y - self.covered.top) as usize];
        let column = (cell.x - self.covered.left) as usize;
        sums[column + reach as usize + 1] - sums[column - reach as usize]
    }
}

/// `cells` reach the rule's range past `region`.
pub fn outlooks(cells: &CellArray, region: Rect, rule: &Larger) -> Vec<Outlook> {
    let range = i64::from(rule.range());
    let sums = RowSums::new(cells, region.grown(range));
    let reaches: Vec<(i64, u32)> = (-range..=range).map(|dy| (dy, rule.half_width(dy))).collect();
    let mut outlooks = Vec::new();
    for y in region.top..=region.bottom {
        for x in region.left..=region.right {
            let rows = reaches.iter().map(|&(dy, reach)| sums.around(Point::new(x, y + dy), reach));
            outlooks.push(outlook(cells[Point::new(x, y)], rows.sum(), rule));
        }
    }
    outlooks
}

/// `live_cells` are those of the whole neighbourhood, its middle included.
fn outlook(state: u8, live_cells: u32, rule: &Larger) -> Outlook {
    let neighbours = live_cells - u32::from(state == ALIVE);
    let counted = if rule.counts_middle() { live_cells } else { neighbours };
    let decayed = ((u16::from(state) + 1) % rule.states()) as u8;
    let (fate, next_state) = match state {
        DEAD if rule.is_born(counted) => (Fate::Born, ALIVE),
        DEAD => (Fate::StaysDead, DEAD),
        ALIVE if rule.survives(counted) => (Fate::Survives, ALIVE),
        ALIVE => (Fate::Dies, decayed),
        _ => (Fate::Fades, decayed),
    };
    Outlook { state, next_state, neighbours: Some(neighbours), fate }
}
