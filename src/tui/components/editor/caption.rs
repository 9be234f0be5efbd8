//! The editor's line over the picture: its figures, and its forecast.

use ratatui::text::Span;

use super::editing::Editing;
use crate::model::number::grouped;
use crate::render::Shade;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Hint, Tool};
use crate::tui::view::{Canvas, CaptionPlace};

pub fn draw(editing: &Editing, canvas: &mut Canvas) {
    let context = canvas.context;
    let projection = &context.frame().picture.projection;
    let last_row = i64::from(canvas.panes.picture.height) - 1;
    let is_low = |cell| projection.characters_of(projection.dots_of(cell)).bottom >= last_row;
    let is_in_the_way = is_low(editing.cursor.cell()) || editing.pointer.is_some_and(is_low);
    let place = if is_in_the_way { CaptionPlace::TopLeft } else { CaptionPlace::BottomLeft };
    canvas.draw_caption(parts(editing, context), place);
}

fn parts(editing: &Editing, context: &Context) -> Vec<Span<'static>> {
    let styles = context.styles();
    let mut parts = Vec::new();
    if let Some(carried) = &editing.carried {
        let cursor = editing.cursor.cell();
        let right = i128::from(cursor.x) - i128::from(carried.home.x);
        let down = i128::from(cursor.y) - i128::from(carried.home.y);
        parts.push(Span::styled(format!("moved {right:+},{down:+}"), styles.plain));
        if carried.steps != 0 {
            parts.push(Span::styled(format!("stepped {:+}", carried.steps), styles.plain));
        }
    } else if let Some(area) = editing.selected() {
        let width = grouped((area.columns() / 2) as u128);
        let height = grouped(area.rows() as u128);
        parts.push(Span::styled(format!("selection {width}×{height}"), styles.plain));
    } else if context.status().rule.states() > 2 {
        let table = &context.frame().picture.table;
        let shade = table.of_cell(editing.state).unwrap_or(Shade::alive(Shade::USUAL_AGE));
        let ink = context.presentation.inks.of(shade);
        let style = ink.map_or(styles.plain, |ink| styles.plain.fg(ink.colour));
        let mut text = format!("██ state {}", editing.state);
        if let Some(name) = context.status().rule.state_name(editing.state) {
            text += &format!(", {name}");
        }
        parts.push(Span::styled(text, style));
        let keys = Hint::of_pair(Action::Edit(Tool::PreviousState), Action::Edit(Tool::NextState));
        parts.push(Span::styled(format!("{} change", keys.keys), styles.faint));
    }
    if let Some(text) = editing.forecast.text() {
        parts.push(Span::styled(text.to_owned(), styles.lively));
    }
    if let (Some(pointer), None) = (editing.pointer, &editing.carried) {
        parts.push(Span::styled(format!("pointer {},{}", pointer.x, pointer.y), styles.faint));
    }
    parts
}
