//! The help, from the keymap: two columns where they fit, and otherwise one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::panel::{TRIM, draw_text};
use crate::tui::app::App;
use crate::tui::keymap::{SECTIONS, Section};
use crate::tui::palette::Palette;

const WIDEST_GUTTER: usize = 5;

fn column(sections: &[Section], palette: &Palette) -> Vec<Line<'static>> {
    let bindings = sections.iter().flat_map(|section| section.bindings);
    let width = bindings.map(|binding| binding.label.len()).max().unwrap_or(0);
    let section = |section: &Section| {
        let rows = section.bindings.iter().map(|binding| {
            Line::from(vec![
                Span::styled(format!("{:width$} ", binding.label), palette.lively()),
                binding.help.into(),
            ])
        });
        [Line::from(section.title).bold()].into_iter().chain(rows).collect::<Vec<_>>()
    };
    sections.iter().map(section).collect::<Vec<_>>().join(&Line::default())
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

pub fn draw(app: &App, within: Rect, buffer: &mut Buffer) -> usize {
    let (first, second) = SECTIONS.split_at(SECTIONS.len() / 2);
    let (mut left, right) = (column(first, &app.palette), column(second, &app.palette));
    let spare = usize::from(within.width)
        .saturating_sub(widest(&left) + widest(&right) + usize::from(TRIM));
    let lines = if spare > 0 {
        let indent = widest(&left) + spare.min(WIDEST_GUTTER);
        left.resize(left.len().max(right.len()), Line::default());
        for (line, more) in left.iter_mut().zip(right) {
            let styled = |line: Line<'static>| {
                line.spans.into_iter().map(move |span| span.patch_style(line.style))
            };
            let gap = " ".repeat(indent - line.width()).into();
            *line = styled(std::mem::take(line)).chain([gap]).chain(styled(more)).collect();
        }
        left
    } else {
        column(&SECTIONS, &app.palette)
    };
    let width = widest(&lines) as u16 + TRIM;
    draw_text("Keys", lines, width, (app.scroll, &app.palette), within, buffer)
}
