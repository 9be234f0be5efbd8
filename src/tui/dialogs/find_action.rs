//! Finds any action of the keymap by its name, and runs it.

use std::cmp::Reverse;

use crossterm::event::MouseEventKind;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Binding, Hint, Mode, SECTIONS};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Field, ListArea, Search, row, wheel_rows};

const WIDTH: u16 = 68;
const HEIGHT: u16 = 14;

pub struct FindAction {
    query: Field,
    found: Vec<&'static Binding>,
    selected: usize,
    rows: ListArea,
}

/// The best match first. Those that hold the words beat those that only hold their letters.
fn matching(query: &str) -> Vec<&'static Binding> {
    let is_outside_dialogs = |mode: &Mode| *mode == Mode::Normal || mode.is_editing();
    let sections = SECTIONS.iter().filter(|section| section.modes.iter().any(is_outside_dialogs));
    let bindings = sections.flat_map(|section| section.bindings);
    let mut search = Search::new(query);
    let mut found = Vec::new();
    for binding in bindings.filter(|binding| binding.action != Action::Find) {
        let text = format!("{} {}", binding.help, binding.hint);
        let is_exact =
            binding.help.eq_ignore_ascii_case(query) || binding.hint.eq_ignore_ascii_case(query);
        if let Some(by_letters) = search.by_letters(&text) {
            found.push((Reverse((is_exact, search.by_words(&text), by_letters)), binding));
        }
    }
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, binding)| binding).collect()
}

impl FindAction {
    pub fn new(_: &Context) -> Self {
        Self {
            query: Field::default(),
            found: matching(""),
            selected: 0,
            rows: ListArea::default(),
        }
    }

    fn search(&mut self) {
        self.found = matching(self.query.text().trim());
        self.selected = 0;
    }

    fn move_by(&mut self, rows: isize) {
        let last = self.found.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    fn run(&mut self, index: usize, context: &mut Context) {
        if let Some(binding) = self.found.get(index) {
            context.close();
            context.then(binding.action);
        }
    }
}

impl Component for FindAction {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::List)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::Close) => context.close(),
            Event::Action(Action::Submit) => self.run(self.selected, context),
            Event::Action(Action::Scroll(rows)) => self.move_by(*rows),
            Event::Action(Action::Text(request)) => {
                self.query.edit(*request);
                self.search();
            }
            Event::Paste(text) => {
                self.query.insert(text.trim());
                self.search();
            }
            Event::Mouse(mouse) => match (mouse.kind, self.rows.entry_at(*mouse)) {
                (MouseEventKind::Down(_), Some(index)) => self.run(index, context),
                _ => self.move_by(wheel_rows(*mouse).unwrap_or(0).signum()),
            },
            Event::Action(_) => {}
        }
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let styles = canvas.styles();
        let within = canvas.panes.inside;
        let area = Rect { height: HEIGHT.min(within.height), ..within }
            .centered_horizontally(Constraint::Length(WIDTH));
        let hints =
            [Hint::scrolling(), Hint::of(Action::Submit).saying("run"), Hint::of(Action::Close)];
        let inside = canvas.draw_box("Find an action", &hints, area);
        let [typed, list] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inside);
        canvas.draw_lines(vec![self.query.line(typed.width, styles)], typed);
        self.rows = ListArea::new(list, 1, self.found.len(), self.selected);
        for (index, area) in self.rows.rows() {
            let binding = self.found[index];
            let line =
                row(binding.help, &binding.key_names(), index == self.selected, area.width, styles);
            canvas.draw_lines(vec![line], area);
        }
        if self.found.is_empty() {
            canvas.draw_lines(vec![Line::styled("nothing matches", styles.faint)], list);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_action_is_the_best_match_for_its_own_name() {
        for binding in matching("") {
            assert_eq!(matching(binding.help)[0].action, binding.action, "{}", binding.help);
        }
    }

    #[test]
    fn a_word_or_two_is_enough() {
        let queries = [
            ("Back", Action::StepBack),
            ("hex", Action::SwitchView),
            ("torus", Action::Edges),
            ("save", Action::Save),
            ("zoom o", Action::ZoomOut),
            ("thme", Action::Theme),
        ];
        for (query, action) in queries {
            assert_eq!(matching(query)[0].action, action, "{query}");
        }
    }
}
