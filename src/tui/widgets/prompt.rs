//! A box with a line to type, for a dialog. Its answers are remembered from one opening to the next.

use ratatui::text::Span;
use tui_input::InputRequest;

use super::field::Field;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::view::{Canvas, wrapped};

/// The words about the line.
pub struct PromptText {
    pub title: &'static str,
    /// What Enter does.
    pub verb: &'static str,
    pub advice: String,
}

/// What an event has come to.
pub enum Response {
    /// It is not empty.
    Answer(String),
    Other(Handled),
}

pub struct Prompt {
    /// Prompts that the same action opens share their earlier answers.
    opened_by: Action,
    field: Field,
    /// Why the last answer was not taken.
    problem: Option<String>,
    /// What Enter answers while nothing is typed.
    pub offer: Option<String>,
    /// How many answers back Up has gone.
    recalled: usize,
}

impl Prompt {
    pub fn new(opened_by: Action, text: &str) -> Self {
        Self { opened_by, field: Field::with(text), problem: None, offer: None, recalled: 0 }
    }

    pub fn refuse(&mut self, problem: &anyhow::Error) {
        self.problem = Some(format!("{problem:#}"));
    }

    /// It closes the dialog if the user gives no answer.
    pub fn handle(&mut self, event: &Event, context: &mut Context) -> Response {
        if matches!(event, Event::Action(_)) {
            self.problem = None;
        }
        match event {
            Event::Action(Action::Close) => context.close(),
            Event::Action(Action::Submit) => return self.submit(context),
            Event::Action(Action::Text(request)) => self.field.edit(*request),
            Event::Action(Action::RecallEarlier) => self.recall(1, context),
            Event::Action(Action::RecallLater) => self.recall(-1, context),
            // Several lines are a pattern, which is opened instead.
            Event::Paste(text) if text.trim().contains(['\n', '\r']) => {
                context.close();
                return Response::Other(Handled::No);
            }
            Event::Paste(text) => self.field.insert(text.trim()),
            Event::Action(_) | Event::Mouse(_) => {}
        }
        Response::Other(Handled::Yes)
    }

    fn submit(&mut self, context: &mut Context) -> Response {
        let answer = match (self.field.text().trim(), &self.offer) {
            ("", Some(offer)) => offer.clone(),
            ("", None) => {
                context.close();
                return Response::Other(Handled::Yes);
            }
            (typed, _) => typed.to_owned(),
        };
        let answers = context.answers.entry(self.opened_by).or_default();
        answers.retain(|earlier| *earlier != answer);
        answers.push(answer.clone());
        self.recalled = 0;
        Response::Answer(answer)
    }

    fn recall(&mut self, further_back: isize, context: &Context) {
        let Some(answers) = context.answers.get(&self.opened_by) else { return };
        let recalled = self.recalled.saturating_add_signed(further_back).min(answers.len());
        if recalled != self.recalled {
            let answer = answers.get(answers.len() - recalled);
            self.field = Field::with(answer.map_or("", String::as_str));
            self.recalled = recalled;
        }
    }

    /// `special` takes the place of the hint about earlier answers.
    pub fn draw(&self, canvas: &mut Canvas, text: &PromptText, special: Option<Hint>) {
        let styles = canvas.styles();
        let width = canvas.low_box_width();
        let mut field = self.field.line(width, styles);
        if let (Some(offer), "") = (&self.offer, self.field.text()) {
            field.push_span(Span::styled(offer.clone(), styles.lively));
        }
        let mut lines = vec![field];
        lines.extend(match &self.problem {
            Some(problem) => wrapped(problem, width, styles.accent),
            None => wrapped(&text.advice, width, styles.faint),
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
