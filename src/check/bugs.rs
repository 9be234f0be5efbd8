//! The usual mistakes in how a program goes over its board.

use std::ops::Range;

use super::board::{Board, Seam};
use super::difference::Step;
use super::evidence::Evidence;
use crate::model::geometry::Point;
use crate::rule::LifeLike;

/// Whether a step is that of a program that overwrites each cell, in reading order, while later
/// ones still need it.
pub fn is_in_place(step: Step, seams: &[Seam], rule: &LifeLike) -> bool {
    let mut board = step.before.with_margin(seams);
    for place in step.after.places() {
        let lives = rule.written_table().lives(board.block(place));
        if lives != step.after.is_alive(place) {
            return false;
        }
        board.set(place, lives);
        if lives != step.before.is_alive(place) {
            for seam in seams.iter().filter(|seam| seam.cell == place) {
                board.set(seam.margin, lives);
            }
        }
    }
    true
}

/// A program that steps only the cells whose neighbours are all on the board.
///
/// The border then stays as it was; or it is dead, if the next board is a new array; or it is
/// each of those in turn, if two arrays take turns.
pub struct FrozenBorder {
    /// The cells of each row that are stepped.
    inside: Vec<Range<i64>>,
    border: Vec<Point>,
    /// The states of the border on the first three boards.
    first_borders: Vec<Vec<bool>>,
    steps: usize,
    evidence: Evidence,
}

impl FrozenBorder {
    pub fn new(first: &Board, rule: &LifeLike) -> Self {
        let offsets: Vec<_> = rule.neighbourhood().offsets().collect();
        let mut inside = vec![0..0; first.spans().len()];
        let mut border = Vec::new();
        for place in first.places() {
            let span = &mut inside[place.y as usize];
            if !offsets.iter().all(|&(dx, dy)| first.contains(place.offset(dx, dy))) {
                border.push(place);
            } else if span.start == span.end {
                *span = place.x..place.x + 1;
            } else {
                span.end = place.x + 1;
            }
        }
        let first_borders = vec![border.iter().map(|&place| first.is_alive(place)).collect()];
        Self { inside, border, first_borders, steps: 0, evidence: Evidence::default() }
    }

    pub fn explains(&mut self, step: Step, rule: &LifeLike) -> bool {
        let border: Vec<bool> = self.border.iter().map(|&at| step.after.is_alive(at)).collect();
        let is_frozen = match &self.first_borders[..] {
            [_, second, third] => border == *[second, third][self.steps % 2],
            [first] => border == *first || !border.contains(&true),
            earlier => earlier.contains(&border),
        };
        if self.first_borders.len() < 3 {
            self.first_borders.push(border);
        }
        self.steps += 1;
        self.evidence.add(step.before, step.after, &self.inside);
        // Without an inside, any board that dies or stays would do.
        let has_inside = self.inside.iter().any(|span| !span.is_empty());
        is_frozen && has_inside && self.evidence.agrees_with(rule.written_table())
    }
}
