//! The help: a first page on the rule and the keys that matter most, and then tables of the others.

use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::model::lattice::Lattice;
use crate::rule::{Counts, Neighbourhood, Rule};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Binding, Hint, Mode, SECTIONS, binding_of, name_of};
use crate::tui::naming::in_words;
use crate::tui::styles::Styles;
use crate::tui::view::{BORDER_ROWS, Canvas, TRIM, wrapped};
use crate::tui::widgets::{close_reading, wheel_rows};

const WIDTH: u16 = 74;
/// The columns of a table, and those for its keys.
const TABLE_WIDTH: u16 = 34;
const KEYS_WIDTH: usize = 7;
const GAP: u16 = 2;

const LIFE: &str = "In the Game of Life, each cell is alive or dead, and has eight neighbours. \
    From one generation to the next, a live cell survives with 2 or 3 live neighbours, and a dead \
    one is born with exactly 3. All others die. Everything that you see follows from that.";

const FIRST_KEYS: [Action; 10] = [
    Action::TogglePlay,
    Action::Step,
    Action::StepBack,
    Action::Explain,
    Action::SwitchView,
    Action::ToggleEdit,
    Action::Open,
    Action::Faster,
    Action::Find,
    Action::Quit,
];

type Column = Vec<Line<'static>>;

#[derive(Default)]
pub struct Help {
    page: usize,
    /// As it was last drawn.
    last_page: Option<usize>,
}

fn key_line(keys: &str, help: &str, styles: &Styles) -> Line<'static> {
    let gap = " ".repeat(KEYS_WIDTH.saturating_sub(keys.width()).max(1));
    Line::from(vec![Span::styled(format!("{keys}{gap}"), styles.lively), help.to_owned().into()])
}

/// Life, unless the pattern has a rule that is as easily told, or is on the hex lattice.
fn rule_in_words(rule: &Rule) -> String {
    let rule = rule.live_rule();
    let is_hex = rule.lattice() == Lattice::Hex;
    let simple = rule.life_like().filter(|simple| {
        simple.states() == 2 && (is_hex || simple.neighbourhood() == Neighbourhood::Moore)
    });
    let counts = simple.and_then(|simple| simple.written_table().counts(simple.neighbourhood()));
    let around = if is_hex { "each tile of the honeycomb has six" } else { "each cell has eight" };
    match counts {
        Some(Counts::LIFE) if !is_hex => LIFE.into(),
        Some(Counts { birth, survival }) => {
            let fate = |verb: &str, counts| match counts {
                0 => format!("never {verb}"),
                _ => format!("{verb} with {} live neighbours", in_words(counts)),
            };
            format!(
                "Under the rule {rule}, {around} neighbours. From one generation to the next, a live one {}, and a dead one {}. All others die.",
                fate("survives", survival),
                fate("comes alive", birth)
            )
        }
        None if is_hex => {
            format!("Under the rule {rule}, {around} neighbours, which decide its next state.")
        }
        None => format!("{LIFE} This pattern has another rule."),
    }
}

fn introduction(context: &Context, width: u16) -> Column {
    let styles = context.styles();
    let mut lines = wrapped(&rule_in_words(&context.status().rule), width, Style::new());
    lines.extend([Line::default(), context.presentation.inks.age_legend(), Line::default()]);
    for action in FIRST_KEYS {
        let help = binding_of(action).map_or("", |binding| binding.help);
        lines.push(match action {
            Action::Faster => key_line(
                &Hint::of_pair(Action::Faster, Action::Slower).keys,
                &format!("{help} or slower"),
                styles,
            ),
            _ => key_line(&Hint::of(action).keys, help, styles),
        });
    }
    lines
}

/// With as many of its keys as have room. The keys that pan share a line.
fn line_of(binding: &Binding, styles: &Styles) -> Option<Line<'static>> {
    match binding.action {
        Action::Go { right: -1, down: 0 } => {
            Some(key_line("←↓↑→", "pan (or hjkl); shift: far", styles))
        }
        Action::Go { .. } => None,
        _ => {
            let mut names = binding.keys.iter().map(|&key| name_of(key));
            let mut keys = names.next()?;
            for name in names {
                if keys.width() + 1 + name.width() < KEYS_WIDTH {
                    keys = format!("{keys} {name}");
                }
            }
            Some(key_line(&keys, binding.help, styles))
        }
    }
}

/// A table starts a new column unless all of it fits in an earlier one.
fn tables(styles: &Styles, height: usize) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for section in SECTIONS.iter().filter(|section| section.modes[0].is_main()) {
        let mut lines = vec![Line::from(section.title.bold())];
        lines.extend(section.bindings.iter().filter_map(|binding| line_of(binding, styles)));
        match columns.iter_mut().find(|column| column.len() + 1 + lines.len() <= height) {
            Some(column) => column.extend([vec![Line::default()], lines].concat()),
            None => columns.extend(lines.chunks(height).map(Vec::from)),
        }
    }
    columns
}

/// The columns of each.
fn pages(context: &Context, width: u16, height: usize) -> Vec<Vec<Column>> {
    let mut pages: Vec<_> =
        introduction(context, width).chunks(height).map(|lines| vec![lines.to_vec()]).collect();
    let columns_to_a_page = if width >= 2 * TABLE_WIDTH + GAP { 2 } else { 1 };
    pages.extend(tables(context.styles(), height).chunks(columns_to_a_page).map(Vec::from));
    pages
}

/// How many pages an event turns, if it is for that.
fn pages_turned(event: &Event) -> Option<isize> {
    match event {
        Event::Action(Action::Scroll(rows)) => Some(rows.signum()),
        Event::Action(Action::Go { right, down }) => Some((right + down).signum() as isize),
        Event::Mouse(mouse) => wheel_rows(*mouse).map(isize::signum),
        _ => None,
    }
}

impl Component for Help {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Reading)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let Some(turned) = pages_turned(event) else {
            return close_reading(event, Action::Help, context);
        };
        let page = self.page.saturating_add_signed(turned);
        self.page = self.last_page.map_or(page, |last| page.min(last));
        Handled::Yes
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let within = canvas.panes.inside;
        let width = WIDTH.min(within.width).saturating_sub(TRIM);
        let height = within.height.saturating_sub(BORDER_ROWS).max(1);
        let mut pages = pages(canvas.context, width, height.into());
        self.last_page = Some(pages.len() - 1);
        self.page = self.page.min(pages.len() - 1);
        let title = format!("Help · {} of {}", self.page + 1, pages.len());
        let turning = Hint::scrolling().saying(if self.page == 0 { "all keys" } else { "more" });
        let columns = pages.swap_remove(self.page);
        let rows = columns.iter().map(Vec::len).max().unwrap_or(0) as u16 + BORDER_ROWS;
        let area = within.centered(Constraint::Length(WIDTH), Constraint::Length(rows));
        let inside = canvas.draw_box(&title, &[turning, Hint::of(Action::Close)], area);
        let places =
            Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).spacing(GAP).split(inside);
        for (lines, &place) in columns.into_iter().zip(&*places) {
            canvas.draw_lines(lines, place);
        }
    }
}
