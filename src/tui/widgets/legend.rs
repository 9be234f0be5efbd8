//! Legends as lines of text: what each colour or symbol stands for.

use ratatui::text::{Line, Span};

use crate::tui::view::cut;

const GAP: &str = "   ";

/// A sample of how something is drawn, and what it is.
pub struct LegendEntry {
    pub sample: Vec<Span<'static>>,
    pub meaning: String,
}

/// As many entries to a line as fit.
pub fn legend_lines(entries: Vec<LegendEntry>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let mut lines: Vec<Line> = Vec::new();
    for LegendEntry { sample, meaning } in entries {
        let mut entry = Line::from(sample);
        entry.push_span(cut(&format!(" {meaning}"), width.saturating_sub(entry.width())));
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + entry.width() <= width => {
                line.push_span(GAP);
                line.spans.extend(entry.spans);
            }
            _ => lines.push(entry),
        }
    }
    lines
}
