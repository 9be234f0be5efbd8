//! The question about a text that fits several readings. Each is drawn, and a digit chooses.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::model::number::counted;
use crate::render::ShadeTable;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::document::{Alternative, Doubt};
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::loading::fetch;
use crate::tui::message::Purpose;
use crate::tui::styles::Inks;
use crate::tui::view::{Canvas, cut_start, draw_thumbnail, wrapped};

const WIDTH: u16 = 72;
const HEIGHT: u16 = 15;
/// So many readings have a key.
const MAX_READINGS: usize = 4;
const GAP: u16 = 2;

pub struct ChooseReading {
    pub doubt: Doubt,
    pub purpose: Purpose,
}

fn draw_alternative(canvas: &mut Canvas, index: usize, alternative: &Alternative, area: Rect) {
    let styles = canvas.styles();
    let key = Hint::of(Action::ChooseReading(index)).keys;
    let label =
        Line::from(vec![format!(" {key} ").reversed(), format!(" {}", alternative.choice).into()]);
    let facts = match &alternative.pattern {
        Some(pattern) => counted(pattern.cells.population(), "cell"),
        None => "another question follows".into(),
    };
    let [words, picture] =
        Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
    canvas.draw_lines(
        vec![label.style(styles.lively).centered(), Line::styled(facts, styles.faint).centered()],
        words,
    );
    if let Some(pattern) = &alternative.pattern {
        let inks =
            Inks::new(canvas.context.presentation.appearance, &ShadeTable::new(&pattern.rule));
        draw_thumbnail(canvas, &pattern.cells, &pattern.rule, &inks, picture);
    }
}

impl Component for ChooseReading {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Question)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::ChooseReading(index)) => {
                if let Some(chosen) = self.doubt.alternatives.get(*index) {
                    context.task = fetch(chosen.origin.clone(), self.purpose, context);
                    context.close();
                }
            }
            Event::Action(Action::Close) => context.close(),
            Event::Paste(_) => {
                context.close();
                return Handled::No;
            }
            _ => {}
        }
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Doubt { name, question, alternatives } = &self.doubt;
        let count = alternatives.len().min(MAX_READINGS);
        let area =
            canvas.panes.inside.centered(Constraint::Length(WIDTH), Constraint::Length(HEIGHT));
        let keys: Vec<_> =
            (0..count).map(|index| Hint::of(Action::ChooseReading(index)).keys).collect();
        let hints = [
            Hint { keys: keys.join(" "), word: "choose".into() },
            Hint::of(Action::Close).saying("cancel"),
        ];
        let title = format!("{}: which is meant?", cut_start(name, (area.width / 2).into()));
        let inside = canvas.draw_box(&title, &hints, area);
        let lines = wrapped(question, inside.width, Style::new());
        let [words, readings] =
            Layout::vertical([Constraint::Max(lines.len() as u16 + 1), Constraint::Min(2)])
                .areas(inside);
        canvas.draw_lines(lines, words);
        let places =
            Layout::horizontal(vec![Constraint::Fill(1); count]).spacing(GAP).split(readings);
        for (index, (alternative, &place)) in alternatives.iter().zip(&*places).enumerate() {
            draw_alternative(canvas, index, alternative, place);
        }
    }
}
