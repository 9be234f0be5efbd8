//! Finds an action of the keymap by one of its names, and runs it.

use crossterm::event::MouseEventKind;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::pattern::script::Script;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Binding, Hint, Mode, SECTIONS};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Field, ListArea, row, wheel_rows};

const WIDTH: u16 = 68;
const HEIGHT: u16 = 14;

pub struct FindAction {
    query: Field,
    offered: Vec<&'static Binding>,
    selected: usize,
    rows: ListArea,
}

/// How well a query names an action, from the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    WholeName,
    StartOfName,
    /// Each of its words starts a word of some name.
    StartsOfWords,
}

fn match_of(query: &str, binding: &Binding) -> Option<Match> {
    let names = [binding.hint, binding.help].into_iter().chain(binding.synonyms.split(", "));
    let names: Vec<_> = names.map(str::to_lowercase).collect();
    let starts_a_word = |start: &str| {
        names.iter().flat_map(|name| name.split(' ')).any(|word| word.starts_with(start))
    };
    if names.iter().any(|name| name == query) && !query.is_empty() {
        Some(Match::WholeName)
    } else if names.iter().any(|name| name.starts_with(query)) {
        Some(Match::StartOfName)
    } else {
        query.split_whitespace().all(starts_a_word).then_some(Match::StartsOfWords)
    }
}

/// The best match first. Of equal ones, that of the topmost mode is.
fn matching(query: &str, offered: &[&'static Binding]) -> Vec<&'static Binding> {
    let query = query.trim().to_lowercase();
    let mut found: Vec<_> =
        offered.iter().filter_map(|&binding| Some((match_of(&query, binding)?, binding))).collect();
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found.into_iter().map(|(_, binding)| binding).collect()
}

/// The actions that can run in some modes, which come topmost first.
fn offered_in(modes: &[Mode]) -> Vec<&'static Binding> {
    let modes = modes.iter().filter(|mode| mode.is_editing()).chain([&Mode::Normal]);
    let sections =
        modes.flat_map(|mode| SECTIONS.iter().filter(|section| section.modes.contains(mode)));
    let bindings = sections.flat_map(|section| section.bindings);
    bindings.filter(|binding| binding.action != Action::Find).collect()
}

impl FindAction {
    pub fn new(context: &Context) -> Self {
        let mut offered = offered_in(&context.modes);
        if !context.status().about.script().is_some_and(Script::has_words) {
            offered.retain(|binding| binding.action != Action::Labels);
        }
        Self { query: Field::default(), offered, selected: 0, rows: ListArea::default() }
    }

    fn found(&self) -> Vec<&'static Binding> {
        matching(self.query.text(), &self.offered)
    }

    fn move_by(&mut self, rows: isize) {
        let last = self.found().len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }

    fn run(&mut self, index: usize, context: &mut Context) {
        if let Some(binding) = self.found().get(index) {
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
                self.selected = 0;
            }
            Event::Paste(text) => {
                self.query.insert(text.trim());
                self.selected = 0;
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
        let found = self.found();
        self.rows = ListArea::new(list, 1, found.len(), self.selected);
        for (index, area) in self.rows.rows() {
            let binding = found[index];
            let line =
                row(binding.help, &binding.key_names(), index == self.selected, area.width, styles);
            canvas.draw_lines(vec![line], area);
        }
        if found.is_empty() {
            canvas.draw_lines(vec![Line::styled("nothing matches", styles.faint)], list);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(query: &str, modes: &[Mode]) -> Option<Action> {
        matching(query, &offered_in(modes)).first().map(|binding| binding.action)
    }

    #[test]
    fn each_action_is_the_best_match_for_its_own_name() {
        for binding in offered_in(&[Mode::Carrying]) {
            assert_eq!(
                best(binding.help, &[Mode::Carrying]),
                Some(binding.action),
                "{}",
                binding.help
            );
        }
    }

    #[test]
    fn the_words_that_people_try_find_what_can_run_now() {
        let queries = [
            ("Back", Action::StepBack),
            ("hex", Action::SwitchView),
            ("torus", Action::Edges),
            ("wrap", Action::Edges),
            ("load", Action::Open),
            ("clear", Action::New),
            ("rules", Action::Rule),
            ("exit", Action::Quit),
            ("speed up", Action::Faster),
            ("zoom o", Action::ZoomOut),
            ("gif", Action::Save),
        ];
        for (query, action) in queries {
            assert_eq!(best(query, &[]), Some(action), "{query}");
        }
        assert_eq!(
            best("clear", &[Mode::Editing]),
            Some(Action::Edit(crate::tui::keymap::Tool::Clear))
        );
        assert_eq!([best("rotate", &[]), best("rst", &[])], [None, None]);
    }
}
