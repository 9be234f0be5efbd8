//! The prompt for a generation to go to.

use anyhow::Result;

use super::ask::Ask;
use crate::model::number::parse_count;
use crate::sim::{Intent, JumpTarget};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::widgets::{Prompt, PromptText};

pub fn generation() -> Ask {
    let advice = "1000, 1e9 or 2^30; +100 and -100 count from here";
    let text = PromptText { title: "Go to generation", verb: "go", advice };
    Ask { prompt: Prompt::new(Action::GoTo, ""), text, act: go_to_generation }
}

/// With a sign, the count is from the present generation.
fn go_to_generation(typed: &str, context: &mut Context) -> Result<()> {
    context.send(Intent::GoTo(match typed.split_at_checked(1) {
        Some(("+", count)) => JumpTarget::Ahead(parse_count(count)?),
        Some(("-", count)) => JumpTarget::Behind(parse_count(count)?),
        _ => JumpTarget::Generation(parse_count(typed)?),
    }));
    Ok(())
}
