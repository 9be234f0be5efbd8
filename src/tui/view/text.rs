//! Ways of fitting text into the room that there is.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::model::text::printable;
use crate::tui::keymap::Hint;
use crate::tui::styles::Styles;

/// More than a screen holds of one paragraph.
const MAX_PARAGRAPH_COLUMNS: usize = 4000;

/// With a dot between each two parts.
pub fn dotted<'a>(parts: &[Vec<Span<'a>>], styles: &Styles) -> Vec<Span<'a>> {
    parts.join(&Span::styled(" · ", styles.faint))
}

/// As many of the last hints as fit.
pub fn hint_spans(hints: &[Hint], styles: &Styles, room: usize) -> Vec<Span<'static>> {
    let spans_of = |Hint { keys, word }: &Hint| {
        vec![
            Span::styled(keys.clone(), styles.plain),
            Span::styled(format!(" {word}"), styles.faint),
        ]
    };
    let parts: Vec<_> = hints.iter().map(spans_of).collect();
    let mut choices = (0..parts.len()).map(|first| dotted(&parts[first..], styles));
    choices.find(|spans| width_of(spans) <= room).unwrap_or_default()
}

pub fn width_of(spans: &[Span]) -> usize {
    spans.iter().map(Span::width).sum()
}

/// The start of a text, with an ellipsis if that is not all.
pub fn cut(text: &str, width: usize) -> String {
    // A file's name can be megabytes long, and a column holds few characters.
    let text = printable(&text.chars().take(4 * width + 4).collect::<String>());
    match width {
        _ if text.width() <= width => text,
        0 => String::new(),
        _ => format!("{}…", text.unicode_truncate(width - 1).0),
    }
}

/// The end of a text, with an ellipsis if that is not all.
pub fn cut_start(text: &str, width: usize) -> String {
    match width {
        _ if text.width() <= width => text.into(),
        0 => String::new(),
        _ => format!("…{}", text.unicode_truncate_start(width - 1).0),
    }
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = cut(text, MAX_PARAGRAPH_COLUMNS);
    let options = textwrap::Options::new(usize::from(width.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}
