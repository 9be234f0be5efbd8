//! Legends as lines of text: what each colour or symbol stands for.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::render::{Shade, ShadeTable};
use crate::rule::{Rule, StateRole};
use crate::tui::styles::{Inks, Texture};
use crate::tui::view::cut;

const GAP: &str = "   ";
/// A run of states that share a name shows at most so many of their colours.
const MAX_SWATCHES: usize = 8;
/// What the states of a History rule are called.
const HISTORY_STATES: [&str; 7] =
    ["dead", "alive", "envelope", "marked alive", "marked dead", "start", "boundary"];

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

/// Each state of a rule, as the picture draws it. Dying states come as one entry.
pub fn state_legend(rule: &Rule, inks: &Inks, is_ascii: bool) -> Vec<LegendEntry> {
    let table = ShadeTable::new(rule);
    let swatch = |state: u8| {
        let shade = table.of_cell(state).unwrap_or(Shade::alive(Shade::USUAL_AGE));
        let Some(ink) = inks.of(shade).filter(|_| state != 0) else { return Span::raw("·") };
        let symbol = match ink.texture {
            _ if is_ascii && rule.role_of(state) == StateRole::Alive => "*",
            _ if is_ascii => "o",
            Texture::Solid => "█",
            Texture::Medium => "▒",
            Texture::Light | Texture::Speck => "░",
        };
        Span::styled(symbol, Style::new().fg(ink.colour))
    };
    let is_dying = |state: u8| matches!(rule.role_of(state), StateRole::Dying { .. });
    let states: Vec<u8> = (0..rule.states()).map(|state| state as u8).collect();
    let mut entries = Vec::new();
    for run in states.chunk_by(|&a, &b| is_dying(a) && is_dying(b)) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let (sample, numbers) = if first == last {
            (vec![swatch(first); 2], first.to_string())
        } else {
            let shown = run.iter().step_by(run.len().div_ceil(MAX_SWATCHES));
            (shown.map(|&state| swatch(state)).collect(), format!("{first}–{last}"))
        };
        let meaning = match name_of(rule, first) {
            Some(name) => format!("{numbers} {name}"),
            None => numbers,
        };
        entries.push(LegendEntry { sample, meaning });
    }
    entries
}

fn name_of(rule: &Rule, state: u8) -> Option<&str> {
    if rule.has_marks()
        && let Some(name) = HISTORY_STATES.get(usize::from(state))
    {
        return Some(name);
    }
    rule.state_name(state).or(match rule.role_of(state) {
        StateRole::Dead => Some("dead"),
        StateRole::Alive => Some("alive"),
        StateRole::Dying { .. } => Some("dying"),
        StateRole::Coloured { .. } => None,
    })
}
