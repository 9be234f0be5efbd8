//! The part of a list that is in view, and its rows.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::styles::Styles;
use crate::tui::view::cut;

/// Where a list was drawn. The default has no rows.
#[derive(Clone, Copy, Default)]
pub struct ListArea {
    area: Rect,
    rows_per_entry: u16,
    /// The index of the entry at the top.
    first: usize,
    shown: usize,
}

impl ListArea {
    /// Scrolled so that the selected entry is in the middle, as far as it can be.
    pub fn new(area: Rect, rows_per_entry: u16, entries: usize, selected: usize) -> Self {
        let shown = usize::from(area.height / rows_per_entry).min(entries);
        let first = selected.saturating_sub(shown / 2).min(entries - shown);
        Self { area, rows_per_entry, first, shown }
    }

    /// The index and the place of each entry in view.
    pub fn rows(self) -> impl Iterator<Item = (usize, Rect)> {
        (0..self.shown).map(move |offset| {
            let y = self.area.y + offset as u16 * self.rows_per_entry;
            (self.first + offset, Rect { y, height: self.rows_per_entry, ..self.area })
        })
    }

    pub fn entry_at(self, mouse: MouseEvent) -> Option<usize> {
        let at = Position::new(mouse.column, mouse.row);
        self.rows().find(|(_, row)| row.contains(at)).map(|(index, _)| index)
    }
}

/// A name, and on the right a tag if there is room for it.
pub fn row(name: &str, tag: &str, is_selected: bool, width: u16, styles: &Styles) -> Line<'static> {
    let name = cut(name, width.into());
    let room = usize::from(width).saturating_sub(name.width());
    let tag = format!("{:>room$}", if tag.width() < room { tag } else { "" });
    if is_selected {
        Line::styled(name + &tag, styles.lively.reversed())
    } else {
        Line::from(vec![name.into(), Span::styled(tag, styles.faint)])
    }
}
