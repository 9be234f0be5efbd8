//! The information panel.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::comments;
use super::panel::{Canvas, TRIM, wrapped};
use crate::model::number::counted;
use crate::tui::dialog::Info;
use crate::tui::jobs::Purpose;

const WIDTH: u16 = 84;
const LABEL_WIDTH: u16 = 15;

/// A label, and a value that wraps beside it.
fn row(canvas: &Canvas, label: &str, value: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let mut lines = wrapped(value, width.saturating_sub(LABEL_WIDTH), style);
    for (index, line) in lines.iter_mut().enumerate() {
        let label = format!("{:1$}", if index == 0 { label } else { "" }, LABEL_WIDTH.into());
        line.spans.insert(0, Span::styled(label, canvas.app.styles.faint));
    }
    lines
}

pub fn draw(canvas: &mut Canvas, info: &Info, within: Rect) {
    let app = canvas.app;
    let status = app.status();
    let width = WIDTH.min(within.width).saturating_sub(TRIM);
    let plain_row = |label: &str, value: &str| row(canvas, label, value, width, Style::new());
    let mut lines = Vec::new();
    for warning in status.timeline.warnings.iter() {
        lines.extend(row(canvas, "warning", &warning.to_string(), width, app.styles.accent));
    }
    if let Some(author) = status.about.author() {
        lines.extend(plain_row("author", author));
    }
    lines.extend(plain_row("rule", &status.rule.describe()));
    lines.extend(plain_row(
        "grid",
        &format!("{}, on the {} engine", status.topology.describe(), status.engine),
    ));
    let mut now = counted(status.population, "cell");
    if let Some(bounds) = status.bounds {
        now += &format!(" in {} at ({}, {})", bounds.size(), bounds.left, bounds.top);
    }
    lines.extend(plain_row("now", &now));

    for finding in &info.findings {
        lines.push(Line::default());
        lines.push(Line::from(finding.heading.clone()).bold());
        lines.extend(wrapped(&finding.summary, width, app.styles.lively));
        for (label, value) in &finding.facts {
            lines.extend(plain_row(label, value));
        }
    }
    if let Some(label) = app.jobs.label(Purpose::Dialog) {
        lines.push(Line::default());
        lines.push(Line::styled(format!("{label}…"), app.styles.faint));
    }
    let comments = comments::lines(app, width);
    if !comments.is_empty() {
        lines.push(Line::default());
        lines.extend(comments);
    }
    canvas.draw_scrolling(status.about.name().unwrap_or("This pattern"), lines, WIDTH, within);
}
