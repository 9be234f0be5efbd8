//! A box with a line to type, which remembers its answers.

use ratatui::text::Span;
use tui_input::InputRequest;

use super::field::Field;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::view::{Canvas, wrapped};

/// The words about the line.
pub struct PromptText<'a> {
    pub title: &'a str,
    /// What Enter does.
    pub verb: &'a str,
    pub advice: &'a str,
}

/// What an event has come to.
pub enum Response {
    /// The prompt has closed, with an answer that is not empty.
    Answer(String),
    Other(Handled),
}

/// What exists while a prompt is open.
#[derive(Default)]
pub struct Reply {
    field: Field,
    /// Why the last answer was not taken.
    problem: Option<String>,
    /// What Enter answers while nothing is typed.
    pub offer: Option<String>,
    /// How many answers back Up has gone.
    recalled: usize,
}

#[derive(Default)]
pub struct Prompt {
    pub reply: Option<Reply>,
    /// The latest last.
    answers: Vec<String>,
}

impl Prompt {
    pub fn is_open(&self) -> bool {
        self.reply.is_some()
    }

    pub fn open(&mut self, text: &str) {
        self.reply = Some(Reply { field: Field::with(text), ..Reply::default() });
    }

    /// Opens it again on an answer that has failed.
    pub fn refuse(&mut self, answer: &str, problem: &anyhow::Error) {
        let problem = Some(format!("{problem:#}"));
        self.reply = Some(Reply { field: Field::with(answer), problem, ..Reply::default() });
    }

    pub fn handle(&mut self, event: &Event) -> Response {
        let Some(reply) = &mut self.reply else { return Response::Other(Handled::No) };
        if matches!(event, Event::Action(_)) {
            reply.problem = None;
        }
        match event {
            Event::Action(Action::Close) => self.reply = None,
            Event::Action(Action::Submit) => return self.submit(),
            Event::Action(Action::Text(request)) => reply.field.edit(*request),
            Event::Action(Action::RecallEarlier) => self.recall(1),
            Event::Action(Action::RecallLater) => self.recall(-1),
            // Several lines are a pattern, which is opened instead.
            Event::Paste(text) if text.trim().contains(['\n', '\r']) => {
                self.reply = None;
                return Response::Other(Handled::No);
            }
            Event::Paste(text) => reply.field.insert(text.trim()),
            Event::Action(_) | Event::Mouse(_) => {}
        }
        Response::Other(Handled::Yes)
    }

    fn submit(&mut self) -> Response {
        let reply = self.reply.take().unwrap_or_default();
        let answer = match (reply.field.text().trim(), reply.offer) {
            ("", Some(offer)) => offer,
            ("", None) => return Response::Other(Handled::Yes),
            (typed, _) => typed.to_owned(),
        };
        self.answers.retain(|earlier| *earlier != answer);
        self.answers.push(answer.clone());
        Response::Answer(answer)
    }

    fn recall(&mut self, further_back: isize) {
        let Some(reply) = &mut self.reply else { return };
        let recalled = reply.recalled.saturating_add_signed(further_back).min(self.answers.len());
        if recalled != reply.recalled {
            let answer = self.answers.get(self.answers.len() - recalled);
            reply.field = Field::with(answer.map_or("", String::as_str));
            reply.recalled = recalled;
        }
    }

    /// `special` takes the place of the hint about earlier answers.
    pub fn draw(&self, canvas: &mut Canvas, text: &PromptText, special: Option<Hint>) {
        let Some(reply) = &self.reply else { return };
        let styles = canvas.styles();
        let width = canvas.low_box_width();
        let mut field = reply.field.line(width, styles);
        if let (Some(offer), "") = (&reply.offer, reply.field.text()) {
            field.push_span(Span::styled(offer.clone(), styles.lively));
        }
        let mut lines = vec![field];
        lines.extend(match &reply.problem {
            Some(problem) => wrapped(problem, width, styles.accent),
            None => wrapped(text.advice, width, styles.faint),
        });
        let hints = [
            Hint::of(Action::Text(InputRequest::DeleteLine)),
            special.unwrap_or(Hint::of(Action::RecallEarlier)),
            Hint::of(Action::Submit).saying(text.verb),
            Hint::of(Action::Close).saying("cancel"),
        ];
        canvas.draw_low_box(text.title, &hints, lines);
    }
}
