//! The help: a first page on Life and the keys that matter most, and then every key of the keymap.

use ratatui::layout::Constraint;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint, Mode, SECTIONS, binding_of};
use crate::tui::styles::Styles;
use crate::tui::view::{Canvas, TRIM, wrapped};
use crate::tui::widgets::{close_reading, wheel_rows};

const WIDTH: u16 = 74;
/// The rows of a box's border.
const BORDER_ROWS: u16 = 2;
/// The columns for the keys, on the first page and on the others.
const FIRST_KEYS_WIDTH: usize = 8;
const KEYS_WIDTH: usize = 24;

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

type HelpPage = Vec<Line<'static>>;

#[derive(Default)]
pub struct Help {
    page: usize,
    /// As it was last drawn.
    last_page: Option<usize>,
}

fn key_line(keys: &str, keys_width: usize, help: &str, styles: &Styles) -> Line<'static> {
    let gap = " ".repeat(keys_width.saturating_sub(keys.width()).max(1));
    Line::from(vec![Span::styled(format!("{keys}{gap}"), styles.lively), help.to_owned().into()])
}

fn introduction(context: &Context, width: u16) -> HelpPage {
    let styles = context.styles();
    let mut lines = wrapped(LIFE, width, Style::new());
    lines.extend([Line::default(), context.presentation.inks.age_legend(), Line::default()]);
    for action in FIRST_KEYS {
        let help = binding_of(action).map_or("", |binding| binding.help);
        lines.push(match action {
            Action::Faster => {
                let keys = Hint::of_pair(Action::Faster, Action::Slower).keys;
                key_line(&keys, FIRST_KEYS_WIDTH, &format!("{help} or slower"), styles)
            }
            _ => key_line(&Hint::of(action).keys, FIRST_KEYS_WIDTH, help, styles),
        });
    }
    lines
}

/// A section starts a new page unless all of it fits on the last.
fn pages(context: &Context, width: u16, height: usize) -> Vec<HelpPage> {
    let mut pages: Vec<HelpPage> =
        introduction(context, width).chunks(height).map(Vec::from).collect();
    let mut page = HelpPage::new();
    for section in SECTIONS {
        let mut lines = vec![Line::from(section.title.bold())];
        for binding in section.bindings {
            lines.push(key_line(&binding.key_names(), KEYS_WIDTH, binding.help, context.styles()));
        }
        if page.len() + 1 + lines.len() > height {
            pages.extend(std::mem::take(&mut page).chunks(height).map(Vec::from));
        } else if !page.is_empty() {
            page.push(Line::default());
        }
        page.extend(lines);
    }
    pages.extend(page.chunks(height).map(Vec::from));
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
        let lines = pages.swap_remove(self.page);
        let rows = lines.len() as u16 + BORDER_ROWS;
        let area = within.centered(Constraint::Length(WIDTH), Constraint::Length(rows));
        let inside = canvas.draw_box(&title, &[turning, Hint::of(Action::Close)], area);
        canvas.draw_lines(lines, inside);
    }
}
