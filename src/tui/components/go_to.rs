//! The prompt for a generation to go to.

use crate::model::number::{NumberError, parse_count};
use crate::sim::{Intent, JumpTarget};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Mode};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Prompt, PromptText, Response};

const TEXT: PromptText = PromptText {
    title: "Go to generation",
    verb: "go",
    advice: "1000, 1e9 or 2^30; +100 and -100 count from here",
};

#[derive(Default)]
pub struct GoTo {
    prompt: Prompt,
}

/// With a sign, the count is from the present generation.
fn parse(typed: &str) -> Result<JumpTarget, NumberError> {
    Ok(match typed.split_at_checked(1) {
        Some(("+", count)) => JumpTarget::Ahead(parse_count(count)?),
        Some(("-", count)) => JumpTarget::Behind(parse_count(count)?),
        _ => JumpTarget::Generation(parse_count(typed)?),
    })
}

impl Component for GoTo {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.prompt.is_open().then_some(Mode::Prompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match self.prompt.handle(event) {
            Response::Answer(typed) => match parse(&typed) {
                Ok(target) => context.send(Intent::GoTo(target)),
                Err(problem) => self.prompt.refuse(&typed, &problem.into()),
            },
            Response::Other(_) if event.is(Action::GoTo) => self.prompt.open(""),
            Response::Other(handled) => return handled,
        }
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.prompt.draw(canvas, &TEXT, None);
    }
}
