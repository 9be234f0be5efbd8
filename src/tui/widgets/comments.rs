//! A pattern's comments, set as paragraphs.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::model::number::grouped;
use crate::sim::Status;
use crate::tui::styles::Styles;
use crate::tui::view::wrapped;

/// A file can have millions, and they are set afresh for each frame.
const MAX_COMMENTS: usize = 500;
/// A comment this long was broken to fit its file, and runs on in the next.
const BROKEN_LINE: usize = 55;

pub fn comment_lines<'a>(
    mut comments: impl Iterator<Item = &'a str>,
    styles: &Styles,
    width: u16,
) -> Vec<Line<'static>> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut runs_on = false;
    for comment in comments.by_ref().take(MAX_COMMENTS) {
        let is_prose =
            comment.trim_start().starts_with(char::is_alphanumeric) && !comment.starts_with("  ");
        match paragraphs.last_mut() {
            Some(last) if runs_on && is_prose => *last = format!("{last} {}", comment.trim_start()),
            _ => paragraphs.push(comment.into()),
        }
        runs_on = (BROKEN_LINE..2 * BROKEN_LINE).contains(&comment.len());
    }
    let mut lines: Vec<_> =
        paragraphs.iter().flat_map(|text| wrapped(text, width, Style::new())).collect();
    if comments.next().is_some() {
        lines.extend(wrapped("`lifescope info` prints the rest.", width, styles.faint));
    }
    lines
}

/// The captions of a script, each with its generations.
pub fn caption_lines(status: &Status, styles: &Styles, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for caption in
        status.about.script().iter().flat_map(|script| &script.captions).take(MAX_COMMENTS)
    {
        let [from, to] = [caption.generations.start(), caption.generations.end()]
            .map(|elapsed| grouped(status.timeline.first_generation().saturating_add(*elapsed)));
        let time = if from == to {
            format!("generation {to}")
        } else {
            format!("generations {from} to {to}")
        };
        lines.extend(wrapped(&time, width, styles.faint));
        lines.extend(wrapped(&caption.text, width, Style::new()));
    }
    lines
}
