//! A verdict in words, and in JSON.

use serde_json::{Value, json};

use super::picture;
use crate::check::{Bug, Difference, Explanation, GridKind, Verdict, WrongCell};
use crate::model::number::{counted, grouped};
use crate::rule::{Family, LifeLike, Rule};

/// Longer lines of prose are hard to read.
const MAX_TEXT_COLUMNS: usize = 100;

pub fn json(verdict: &Verdict) -> Value {
    let cell = |cell: &WrongCell| {
        let should_be = if cell.should_live { "alive" } else { "dead" };
        json!({ "row": cell.row, "column": cell.column, "should_be": should_be })
    };
    let difference = verdict.difference.as_ref().map(|difference| {
        let cells: Value = difference.cells.iter().map(cell).collect();
        json!({ "board": difference.place.number, "cells": cells })
    });
    let looks_like = verdict.explanation.map(|Explanation { bug, grid }| match bug {
        Bug::OtherGrid => grid.name().to_owned(),
        Bug::OtherRule(rule) | Bug::CountsItself(rule) => rule.to_string(),
        Bug::InPlace => "in-place".to_owned(),
        Bug::FrozenBorder => "frozen-border".to_owned(),
    });
    json!({
        "agrees": verdict.difference.is_none(),
        "boards": verdict.boards,
        "rule": verdict.rule.to_string(),
        "grid": verdict.grid.name(),
        "difference": difference,
        "looks_like": looks_like,
    })
}

/// The text has escape codes for colour.
pub fn text(verdict: &Verdict, page_columns: usize) -> String {
    let paragraph = |text: String| textwrap::fill(&text, page_columns.min(MAX_TEXT_COLUMNS)) + "\n";
    let Some(difference) = &verdict.difference else { return paragraph(agreement(verdict)) };
    [
        paragraph(disagreement(verdict, difference)),
        picture::side_by_side(difference, verdict.rule.lattice(), page_columns),
        difference.cells.first().map(fate).unwrap_or_default() + "\n",
        paragraph(diagnosis(verdict, difference)),
    ]
    .join("\n")
}

fn named(rule: LifeLike) -> String {
    Rule::from(Family::LifeLike(rule)).describe()
}

fn grid_in_words(grid: GridKind) -> &'static str {
    match grid {
        GridKind::Bounded => "a bounded grid",
        GridKind::Torus => "a torus",
        GridKind::Infinite => "the infinite plane",
    }
}

/// The rule and the grid that the boards were held against.
fn setting(verdict: &Verdict) -> String {
    let mut text = format!("{} on {}", named(verdict.rule), grid_in_words(verdict.grid));
    if verdict.grid != GridKind::Infinite {
        text += &format!(" of {}", verdict.size);
    }
    text
}

fn all_boards(verdict: &Verdict) -> String {
    match verdict.boards {
        2 => "both boards".into(),
        boards => format!("all {} boards", grouped(boards as u64)),
    }
}

fn agreement(verdict: &Verdict) -> String {
    let mut text = format!("Right: {} follow {}.", all_boards(verdict), setting(verdict));
    if !verdict.other_grids.is_empty() {
        let others: Vec<_> = verdict.other_grids.iter().copied().map(grid_in_words).collect();
        text += &format!(" They would be the same on {}.", others.join(" or "));
    }
    text
}

fn disagreement(verdict: &Verdict, difference: &Difference) -> String {
    format!(
        "Wrong: board {}, on line {}, differs in {} from {}.",
        difference.place.number,
        difference.place.line,
        counted(difference.cells.len() as u64, "cell"),
        setting(verdict)
    )
}

fn fate(cell: &WrongCell) -> String {
    let should = match (cell.was_alive, cell.should_live) {
        (false, true) => "be born",
        (false, false) => "stay dead",
        (true, true) => "survive",
        (true, false) => "die",
    };
    let neighbours = counted(cell.neighbours, "neighbour");
    format!("row {}, column {} had {neighbours}, so it should {should}", cell.row, cell.column)
}

fn diagnosis(verdict: &Verdict, difference: &Difference) -> String {
    let Some(Explanation { bug, grid }) = verdict.explanation else {
        let mut text = String::from("None of the usual bugs explains every board.");
        if verdict.grid != GridKind::Infinite && difference.is_all_at_edges {
            text +=
                " But only cells at the edges are wrong here, so look at how those are counted.";
        }
        return text;
    };
    let boards = all_boards(verdict);
    let on_grid = grid_in_words(grid);
    match bug {
        Bug::OtherGrid => format!("Likely bug: other edges. On {on_grid}, {boards} follow."),
        Bug::OtherRule(rule) => {
            format!("Likely bug: another rule. On {on_grid}, {boards} follow {}.", named(rule))
        }
        Bug::CountsItself(rule) => format!(
            "Likely bug: a cell counts itself as a neighbour. On {on_grid}, {boards} follow {}. \
             Leave out the middle cell when you count.",
            named(rule)
        ),
        Bug::InPlace => format!(
            "Likely bug: the board is updated in place, so a cell counts neighbours that have \
             already changed. On {on_grid}, that gives {boards}. Write each generation to a \
             second array."
        ),
        Bug::FrozenBorder => format!(
            "Likely bug: the cells of the border are never updated. That gives {boards}. Let the \
             loops reach the first and last row and column."
        ),
    }
}
