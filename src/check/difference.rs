//! A board that does not follow from the one before.

use super::board::Board;
use crate::model::geometry::Point;
use crate::rule::{CENTRE, LifeLike};

/// Which board of a recording one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardPlace {
    /// From 1.
    pub number: usize,
    pub line: usize,
}

/// Two successive boards, as they were printed.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub before: &'a Board,
    pub after: &'a Board,
    /// That of `after`.
    pub place: BoardPlace,
    /// How many lie between the two.
    pub generations: u64,
}

/// A cell that has the wrong state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongCell {
    /// From 0, on the board as it was printed. A missing cell may lie outside that.
    pub row: i64,
    pub column: i64,
    /// On the boards of the [`Difference`].
    pub place: Point,
    pub was_alive: bool,
    pub neighbours: u32,
    pub should_live: bool,
}

/// A wrong board, the one before it and the right one, all of one shape.
pub struct Difference {
    pub place: BoardPlace,
    /// How many it should be after the last board. If more than one, `before` was never printed.
    pub generations: u64,
    pub before: Board,
    pub printed: Board,
    pub right: Board,
    /// Where the corner of these three lies on the board as it was printed.
    pub corner: Point,
    /// In reading order.
    pub cells: Vec<WrongCell>,
    /// Whether each of them has a neighbour beyond the board.
    pub is_all_at_edges: bool,
}

impl Difference {
    /// `before` and `printed` are the step's boards in one frame, with the margin of `before` filled.
    pub fn new(step: Step, before: Board, printed: Board, corner: Point, rule: &LifeLike) -> Self {
        let right = before.stepped(rule.written_table());
        let spans = step.after.spans();
        let mut cells = Vec::new();
        for place in printed.places().filter(|&at| printed.is_alive(at) != right.is_alive(at)) {
            let row = corner.y + place.y;
            let nearest_row = spans.get(row.max(0) as usize).or(spans.last());
            let block = before.block(place);
            cells.push(WrongCell {
                row,
                column: corner.x + place.x - nearest_row.map_or(0, |span| span.start),
                place,
                was_alive: block & CENTRE != 0,
                neighbours: rule.neighbourhood().count(block),
                should_live: right.is_alive(place),
            });
        }
        let is_at_edge = |cell: &WrongCell| {
            let mut offsets = rule.neighbourhood().offsets();
            offsets.any(|(dx, dy)| !printed.contains(cell.place.offset(dx, dy)))
        };
        let is_all_at_edges = cells.iter().all(is_at_edge);
        Self {
            place: step.place,
            generations: step.generations,
            before,
            printed,
            right,
            corner,
            cells,
            is_all_at_edges,
        }
    }
}
