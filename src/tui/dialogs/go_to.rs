//! The prompts for a generation and for a cell to go to.

use anyhow::{Result, bail, ensure};

use super::ask::Ask;
use crate::model::geometry::Point;
use crate::model::number::parse_count;
use crate::render::Move;
use crate::sim::Intent;
use crate::tui::context::Context;
use crate::tui::jobs::Job;
use crate::tui::keymap::Action;
use crate::tui::message::Message;
use crate::tui::widgets::{Prompt, PromptText};

pub fn generation() -> Ask {
    let advice = "1000, 1e9 or 2^30; +100 and -100 count from here".into();
    let text = PromptText { title: "Go to generation", verb: "go", advice };
    let prompt = Prompt::new(Action::GoTo, "");
    Ask { prompt, text, act: go_to_generation, search: Job::default() }
}

/// With a sign, the count is from the present generation.
fn go_to_generation(typed: &str, context: &mut Context) -> Result<()> {
    context.send(match typed.split_at_checked(1) {
        Some(("+", count)) => Intent::GoAhead(parse_count(count)?),
        Some(("-", count)) => Intent::GoBack(parse_count(count)?),
        _ => Intent::GoTo(parse_count(typed)?),
    });
    Ok(())
}

pub fn cell() -> Ask {
    let advice = "x and y, such as 1200 -340; y grows downward".into();
    let text = PromptText { title: "Go to cell", verb: "go", advice };
    let prompt = Prompt::new(Action::GoToCell, "");
    Ask { prompt, text, act: go_to_cell, search: Job::default() }
}

/// As a post has it too: `(1200, −340)`.
fn go_to_cell(typed: &str, context: &mut Context) -> Result<()> {
    let typed = typed.replace('−', "-");
    let numbers: Vec<_> =
        typed.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).map(str::parse).collect();
    let [Ok(x), Ok(y)] = numbers[..] else {
        bail!("a cell is two whole numbers, such as 1200 -340")
    };
    let (cell, grid) = (Point::new(x, y), context.status().topology);
    ensure!(grid.extent().contains(cell), "that cell is not on the {} grid", grid.describe());
    context.move_camera(Move::GoTo(cell));
    context.post(Message::WentTo(cell));
    Ok(())
}
