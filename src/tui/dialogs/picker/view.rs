//! The picker: a query and a list, and beside them a preview.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::entry::Entry;
use super::list::{List, PickerKind};
use super::preview::Preview;
use super::rule_trial::RuleTrial;
use crate::files;
use crate::model::area::Area;
use crate::model::number::{compact, counted};
use crate::pattern::Pattern;
use crate::render::ShadeTable;
use crate::tui::keymap::{Action, Hint};
use crate::tui::styles::Inks;
use crate::tui::view::{Canvas, cut, cut_start, draw_area, draw_thumbnail, wrapped};
use crate::tui::widgets::{ListArea, row};

const MAX_WIDTH: u16 = 124;
const MAX_HEIGHT: u16 = 36;
const LIST_WIDTH: u16 = 36;
/// In a narrower panel the preview goes below the list, and is text alone.
const MIN_WIDTH_FOR_TWO: u16 = 60;
/// The most lines of each paragraph above a preview's picture.
const PARAGRAPH_LINES: usize = 2;

/// Returns where the entries are.
pub fn draw(canvas: &mut Canvas, picker: &List, can_delete: bool) -> ListArea {
    let styles = canvas.styles();
    let within = canvas.panes.inside;
    let area = within.centered(Constraint::Length(MAX_WIDTH), Constraint::Length(MAX_HEIGHT));
    let (name, verb) = match picker.kind {
        PickerKind::PatternToOpen => ("Open", "open"),
        PickerKind::PatternToStamp => ("Stamp", "pick up"),
        PickerKind::Rule => ("Rule: a name, or notation such as B36/S23", "use"),
    };
    let folder = cut_start(&files::shown(&picker.folder), area.width.saturating_sub(16).into());
    let title = if picker.is_browsing { format!("{name} · {folder}") } else { name.into() };
    let hints = &[
        Hint { keys: "type".into(), word: "to search".into() },
        Hint::of(if can_delete { Action::Delete } else { Action::Complete }),
        Hint::of(Action::Submit).saying(verb),
        Hint::of(Action::Close),
    ];
    let inside = canvas.draw_box(&title, hints, area);
    let [query, body] =
        Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inside);
    let [list, side] = if body.width < MIN_WIDTH_FOR_TWO {
        Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]).areas(body)
    } else {
        Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)])
            .spacing(2)
            .areas(body)
    };
    canvas.draw_lines(vec![picker.query.line(query.width, styles)], query);

    let rows = ListArea::new(list, 1, picker.entries.len(), picker.selected);
    for (index, area) in rows.rows() {
        let Entry { name, tag, .. } = &picker.entries[index];
        let line = row(name, tag, index == picker.selected, area.width, styles);
        canvas.draw_lines(vec![line], area);
    }
    if picker.entries.is_empty() {
        canvas.draw_lines(vec![Line::styled("nothing matches", styles.faint)], list);
    }

    match &picker.preview {
        Preview::Nothing => {}
        Preview::Pattern(pattern) => draw_preview(canvas, pattern, side),
        Preview::Rule(character, trial) => draw_trial(canvas, character, trial, side),
        Preview::Remark(text) => canvas.draw_lines(wrapped(text, side.width, Style::new()), side),
        Preview::Problem(text) => canvas.draw_lines(wrapped(text, side.width, styles.accent), side),
    }
    rows
}

fn draw_preview(canvas: &mut Canvas, pattern: &Pattern, area: Rect) {
    let Pattern { cells, rule, about, .. } = pattern;
    let presentation = &canvas.context.presentation;
    let mut facts = match cells.population() {
        few @ ..1_000_000 => counted(few, "cell"),
        many => format!("{} cells", compact(many)),
    };
    if let Some(bounds) = cells.bounds() {
        facts += &format!(" · {}", bounds.size());
    }
    facts += &format!(" · {}", cut(&rule.to_string(), 24));
    let paragraphs = [
        (about.name(), Style::new().bold()),
        (about.comments().next(), Style::new()),
        (about.author(), presentation.styles.faint),
        (Some(facts.as_str()), presentation.styles.faint),
    ];
    let mut lines = Vec::new();
    for (text, style) in paragraphs {
        if let Some(text) = text {
            lines.extend(wrapped(text, area.width, style).into_iter().take(PARAGRAPH_LINES));
        }
    }
    let picture = draw_words(canvas, lines, area);
    let inks = Inks::new(presentation.appearance, &ShadeTable::new(rule));
    draw_thumbnail(canvas, cells, rule, &inks, picture);
}

fn draw_trial(canvas: &mut Canvas, character: &str, trial: &RuleTrial, area: Rect) {
    let mut lines = wrapped(character, area.width, Style::new());
    // So that the soup stays in its place from one rule to the next.
    lines.resize(lines.len().max(PARAGRAPH_LINES), Line::default());
    let picture = draw_words(canvas, lines, area);
    let grid = Area::around(trial.rule.lattice(), trial.grid);
    let inks = Inks::new(canvas.context.presentation.appearance, &ShadeTable::new(&trial.rule));
    draw_area(canvas, trial.cells(), Some(grid), &trial.rule, &inks, picture);
}

/// Returns the room that is left below them.
fn draw_words(canvas: &mut Canvas, lines: Vec<Line>, area: Rect) -> Rect {
    let [words, rest] =
        Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)])
            .spacing(1)
            .areas(area);
    canvas.draw_lines(lines, words);
    rest
}
