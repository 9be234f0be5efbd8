//! A dialog that is only a prompt.

use anyhow::Result;

use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::Job;
use crate::tui::keymap::Mode;
use crate::tui::view::Canvas;
use crate::tui::widgets::{Prompt, PromptText, Response};

pub struct Ask {
    pub prompt: Prompt,
    pub text: PromptText,
    /// Acts on an answer, or says why the prompt stays open.
    pub act: fn(&str, &mut Context) -> Result<()>,
    /// It may find an answer to offer, and advice to go with that.
    pub search: Job<Offer>,
}

pub struct Offer {
    pub answer: String,
    pub advice: String,
}

impl Component for Ask {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Prompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match self.prompt.handle(event, context) {
            Response::Answer(typed) => match (self.act)(&typed, context) {
                Ok(()) => context.close(),
                Err(problem) => self.prompt.refuse(&problem),
            },
            Response::Other(handled) => return handled,
        }
        Handled::Yes
    }

    fn update(&mut self, _: &mut Context) {
        if let Some(Offer { answer, advice }) = self.search.take() {
            self.prompt.offer.get_or_insert(answer);
            self.text.advice = advice;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.prompt.draw(canvas, &self.text, None);
    }
}
