//! Boards that are cut to their cells, and so do not say where on the plane they lie.

use super::board::Board;
use super::difference::{Difference, Step};
use super::evidence::Evidence;
use crate::model::geometry::{Point, Rect};
use crate::rule::LifeLike;

/// How many ways of laying the boards over each other are followed, to find another rule.
const MAX_ALIGNMENTS: usize = 64;
/// How many cells may be looked at to lay one board over another.
const MAX_SEARCH_CELLS: u128 = 1 << 28;
/// By how much wrong cells at an edge may move a board's bounds, and still be found.
const MAX_EDGE_SHIFT: i64 = 2;

/// Whether its live cells are as far from each edge, as they are on a board that is cut to them.
pub fn is_evenly_framed(board: &Board) -> bool {
    let Some(bounds) = board.bounds() else { return board.spans().is_empty() };
    let rows = || (0..).zip(board.spans()).map(|(y, span)| board.row(y, span));
    let left = rows().filter_map(|row| row.iter().position(|&cell| cell == 1)).min();
    let right = rows().filter_map(|row| row.iter().rev().position(|&cell| cell == 1)).min();
    let below = board.spans().len() as i64 - 1 - bounds.bottom;
    bounds.top == below && left == Some(below as usize) && right == left
}

/// A board's live cells, with room for those that can be born.
fn with_room(board: &Board) -> Board {
    board.reframed(bounds_of(board).grown(1))
}

fn bounds_of(board: &Board) -> Rect {
    board.bounds().unwrap_or(Rect::at(Point::ORIGIN))
}

/// Whether a board could be the next of one that is cut to its cells: it is cut too, and has
/// grown by no more than a cell on each side.
pub fn is_within_reach(board: &Board, next: &Board) -> bool {
    is_evenly_framed(next) && bounds_of(board).grown(1).size().holds(bounds_of(next).size())
}

/// The next generation on the plane, cut to its cells.
pub fn stepped(board: &Board, rule: &LifeLike) -> Board {
    with_room(board).stepped(rule.written_table()).cropped()
}

/// Whether the second board is right, wherever it lies.
pub fn follows(before: &Board, after: &Board, rule: &LifeLike) -> bool {
    stepped(before, rule) == after.cropped()
}

/// Whether the second board is the top of the right one, without the rest.
pub fn is_top_of_right_board(before: &Board, after: &Board, rule: &LifeLike) -> bool {
    let right = with_room(before).stepped(rule.written_table());
    let Some(bounds) = right.bounds() else { return false };
    let Some(printed) = after.bounds() else { return true };
    let bottom = bounds.top + printed.bottom - printed.top;
    bottom < bounds.bottom && right.reframed(Rect { bottom, ..bounds }).cropped() == after.cropped()
}

/// Adds a step to each reading of the boards, in each way that some rule explains. Returns
/// whether the asked rule does.
pub fn add_evidence(readings: &mut Vec<Evidence>, step: Step, rule: &LifeLike) -> bool {
    let before = with_room(step.before);
    let right = before.stepped(rule.written_table());
    let follows = right.cropped() == step.after.cropped();
    let mut extended = Vec::new();
    let mut extend = |after: &Board| {
        for mut evidence in readings.iter().cloned() {
            evidence.add(&before, after, before.spans());
            let fits =
                evidence.agrees_with(rule.written_table()) || evidence.fitting_rule(rule).is_some();
            if fits && extended.len() < MAX_ALIGNMENTS && !extended.contains(&evidence) {
                extended.push(evidence);
            }
        }
    };
    if follows {
        extend(&right);
    } else {
        let room = bounds_of(step.before).grown(1).size();
        let affordable = MAX_SEARCH_CELLS / room.area() / readings.len() as u128;
        let printed = bounds_of(step.after);
        let lefts = printed.right + 1 - room.width as i64..=printed.left;
        let tops = printed.bottom + 1 - room.height as i64..=printed.top;
        let corners = tops.flat_map(|y| lefts.clone().map(move |x| Point::new(x, y)));
        // An empty board is the same wherever it lies.
        let count = if step.after.bounds().is_some() { affordable.min(1 << 10) } else { 1 };
        for corner in corners.take(count as usize) {
            extend(&step.after.reframed(Rect::new(corner, room)));
        }
    }
    *readings = extended;
    follows
}

/// The difference, with the boards laid over each other so that the fewest cells are wrong.
pub fn difference(step: Step, rule: &LifeLike) -> Difference {
    let before = with_room(step.before);
    let right = before.stepped(rule.written_table());
    let (wanted, printed) = (bounds_of(&right), bounds_of(step.after));
    let near = |first: i64, second: i64| {
        let shifts = (0..=MAX_EDGE_SHIFT).flat_map(|shift| [shift, -shift]).skip(1);
        shifts.flat_map(move |shift| [first + shift, second + shift])
    };
    let shared_cells = |offset: &Point| {
        let under = step.after.reframed(moved(wanted, *offset));
        let is_shared =
            |&at: &Point| under.is_alive(at) && right.is_alive(at.offset(wanted.left, wanted.top));
        under.places().filter(is_shared).count()
    };
    let offsets = near(printed.top - wanted.top, printed.bottom - wanted.bottom).flat_map(|y| {
        near(printed.left - wanted.left, printed.right - wanted.right)
            .map(move |x| Point::new(x, y))
    });
    let offset = offsets.min_by_key(|offset| std::cmp::Reverse(shared_cells(offset)));
    let offset = offset.unwrap_or(Point::ORIGIN);

    let mut frame = step.after.extent();
    moved(wanted.union(bounds_of(&before)), offset).add_to(&mut frame);
    let frame = frame.unwrap_or(printed);
    let before = before.reframed(moved(frame, Point::new(-offset.x, -offset.y)));
    Difference::new(step, before, step.after.reframed(frame), frame.corner(), rule)
}

fn moved(rect: Rect, offset: Point) -> Rect {
    Rect::new(rect.corner().offset(offset.x, offset.y), rect.size())
}
