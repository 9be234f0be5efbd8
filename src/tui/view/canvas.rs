//! The screen that is being drawn, and the boxes and captions that components put on it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget};

use super::text::{cut, hint_spans, width_of, wrapped};
use crate::tui::context::Context;
use crate::tui::keymap::Hint;
use crate::tui::panes::Panes;
use crate::tui::styles::Styles;
use crate::tui::terminal::Image;

/// A box's border and padding, on both sides together.
pub const TRIM: u16 = 4;
/// The rows of a box's border.
pub const BORDER_ROWS: u16 = 2;
/// The corners, dashes and spaces about a box's title.
const TITLE_TRIM: u16 = 6;
const LOW_BOX_WIDTH: u16 = 64;
const MAX_NOTICE_WIDTH: u16 = 100;
/// A lower picture has no row to spare for a caption.
const MIN_CAPTIONED_HEIGHT: u16 = 3;

/// Where on the picture a caption goes.
#[derive(Clone, Copy)]
pub enum CaptionPlace {
    TopLeft,
    TopCentre,
    BottomLeft,
    BottomCentre,
}

pub struct Canvas<'a> {
    pub context: &'a Context,
    pub panes: Panes,
    pub buffer: &'a mut Buffer,
    pub images: Vec<Image>,
}

impl<'a> Canvas<'a> {
    pub fn new(context: &'a Context, buffer: &'a mut Buffer) -> Self {
        buffer.set_style(buffer.area, context.styles().base);
        Self { context, panes: context.presentation.panes(), buffer, images: Vec::new() }
    }

    pub fn styles(&self) -> &'a Styles {
        self.context.styles()
    }

    /// Draws an empty box, and returns its inside.
    pub fn draw_box(&mut self, title: &str, hints: &[Hint], area: Rect) -> Rect {
        let styles = self.styles();
        let room = area.width.saturating_sub(TITLE_TRIM).into();
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .style(styles.base)
            .border_style(styles.faint);
        if !title.is_empty() {
            let title = Span::styled(cut(title, room), styles.plain).bold();
            block = block.title(Line::from(vec!["─ ".into(), title, " ".into()]));
        }
        let hints = hint_spans(hints, styles, room + 1);
        if !hints.is_empty() {
            let padded = [vec![" ".into()], hints, vec![" ─".into()]].concat();
            block = block.title_bottom(Line::from(padded).right_aligned());
        }
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        area.inner(Margin::new(TRIM / 2, 1))
    }

    pub fn draw_lines(&mut self, lines: Vec<Line>, area: Rect) {
        Paragraph::new(lines).render(area, self.buffer);
    }

    /// The room for text in [`Self::draw_low_box`].
    pub fn low_box_width(&self) -> u16 {
        LOW_BOX_WIDTH.min(self.panes.inside.width).saturating_sub(TRIM)
    }

    /// A small box, low in the view, where it covers least.
    pub fn draw_low_box(&mut self, title: &str, hints: &[Hint], lines: Vec<Line>) {
        let within = self.panes.inside;
        let height = (lines.len() as u16 + 2).min(within.height);
        let area = Rect { y: within.bottom() - height, height, ..within }
            .centered_horizontally(Constraint::Length(LOW_BOX_WIDTH));
        let inside = self.draw_box(title, hints, area);
        self.draw_lines(lines, inside);
    }

    pub fn draw_question(&mut self, title: &str, text: &str, answers: &[Hint]) {
        self.draw_low_box(title, answers, wrapped(text, self.low_box_width(), Style::new()));
    }

    /// For one that does not fit in the frame. It takes no keys, and goes with the next.
    pub fn draw_notice(&mut self, text: &str) {
        let within = self.panes.inside;
        let room = MAX_NOTICE_WIDTH.min(within.width).saturating_sub(TRIM);
        let style = self.styles().accent;
        let lines: Vec<_> = text.lines().flat_map(|line| wrapped(line, room, style)).collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + TRIM;
        let height = u16::try_from(lines.len() + 2).unwrap_or(u16::MAX).min(within.height);
        let area = Rect { height, ..within }.centered_horizontally(Constraint::Length(width));
        let inside = self.draw_box("", &[], area);
        self.draw_lines(lines, inside);
    }

    /// One line over the edge of the picture, with dots between its parts.
    pub fn draw_caption(&mut self, parts: Vec<Span>, place: CaptionPlace) {
        let picture = self.panes.picture;
        if parts.is_empty() || picture.height < MIN_CAPTIONED_HEIGHT {
            return;
        }
        let mut spans = vec![Span::from(" ")];
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                spans.push(Span::styled(" · ", self.styles().faint));
            }
            let room = usize::from(picture.width).saturating_sub(width_of(&spans) + 1);
            spans.push(Span::styled(cut(&part.content, room), part.style));
        }
        spans.push(" ".into());
        let width = (width_of(&spans) as u16).min(picture.width);
        let centred = picture.x + (picture.width - width) / 2;
        let (x, y) = match place {
            CaptionPlace::TopLeft => (picture.x, picture.y),
            CaptionPlace::TopCentre => (centred, picture.y),
            CaptionPlace::BottomLeft => (picture.x, picture.bottom() - 1),
            CaptionPlace::BottomCentre => (centred, picture.bottom() - 1),
        };
        self.draw_over_picture(Line::from(spans), Rect::new(x, y, width, 1));
    }

    /// A line of text straight over the picture.
    pub fn draw_over_picture(&mut self, line: Line, area: Rect) {
        Clear.render(area, self.buffer);
        self.buffer.set_style(area, self.styles().base);
        line.render(area, self.buffer);
    }
}
