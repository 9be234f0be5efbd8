//! Where the boards of a recording end, if nothing stands between them.

use super::board::Board;
use crate::rule::LifeLike;

/// A board with fewer rows has no cell that is not on an edge.
const MIN_HEIGHT: i64 = 3;
const MAX_HEIGHT: i64 = 4096;

/// The least height at which some rows fall into boards that follow the rule, but for their edges.
pub fn of_boards_in(rows: &Board, rule: &LifeLike) -> Option<usize> {
    let count = rows.spans().len() as i64;
    let whole_row = rows.spans().first()?;
    if rows.spans().iter().any(|span| span != whole_row) || whole_row.end < MIN_HEIGHT {
        return None;
    }
    let inside = 1..whole_row.end - 1;
    let next = rows.stepped(rule.written_table());
    let fits = |&height: &i64| {
        let is_inside = |y: &i64| (1..height - 1).contains(&(y % height));
        let later_rows = || (height..count).filter(is_inside);
        later_rows().all(|y| rows.row(y, &inside) == next.row(y - height, &inside))
            && later_rows().any(|y| rows.row(y, &inside).contains(&1))
    };
    (MIN_HEIGHT..=MAX_HEIGHT.min(count / 2)).find(fits).map(|height| height as usize)
}
