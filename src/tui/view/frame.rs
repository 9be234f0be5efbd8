//! The frame, which holds the whole status.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::overlay::Overlay;
use super::status::{Items, Need, figures, name, setting, work_text};
use super::text::{cut, hint_spans, width_of};
use crate::model::area::Area;
use crate::model::lattice::Lattice;
use crate::model::topology::Join;
use crate::render::DotRect;

/// A corner, a dash and a space, and the space after the words.
const TRIM: usize = 4;
/// The least between the words on the left and those on the right.
const GAP: usize = 3;

/// Returns the notice if it has no room for that.
pub fn draw_frame<'a>(
    canvas: &mut Canvas,
    overlay: &Overlay,
    notice: Option<&'a str>,
) -> Option<&'a str> {
    let context = canvas.context;
    let screen = canvas.buffer.area;
    let borders = context.presentation.borders();
    if borders.is_empty() || screen.is_empty() {
        return notice;
    }
    let has_header = borders.contains(Borders::TOP);
    let block = Block::new().borders(borders).border_type(BorderType::Rounded);
    block.border_style(context.styles().faint).render(screen, canvas.buffer);
    dash_joined_edges(canvas);

    let room = usize::from(screen.width).saturating_sub(TRIM + 2);
    let setting = setting(context, overlay);
    let figures = figures(context, overlay);
    // What shares a line with a notice never gives way to it.
    let kept = if has_header {
        setting.needed(Need::Some, context.styles())
    } else {
        figures.fitting(room, context.styles())
    };
    let notice_room = room.saturating_sub(width_of(&kept) + GAP);
    let short_notice = notice.filter(|text| !text.contains('\n') && text.width() <= notice_room);
    let news = short_notice.map(str::to_owned).or(work_text(context, overlay));
    if has_header {
        if screen.height > 1 {
            draw_header(canvas, news, overlay.remark.as_deref(), &setting, room);
        }
        draw_footer(canvas, overlay, &figures, room);
    } else if let Some(text) = news.or(overlay.remark.clone()) {
        let news = Span::styled(cut(&text, notice_room), context.styles().accent);
        write(canvas.buffer, screen.height - 1, kept, vec![news]);
    } else if overlay.legend.is_empty() {
        draw_single_line(canvas, overlay, kept, &setting, notice_room);
    } else {
        draw_footer(canvas, overlay, &figures, room);
    }
    draw_arrows(canvas);
    notice.filter(|_| short_notice.is_none())
}

/// The footer, with the header's words too. `room` is what the figures leave. The last hint comes
/// first, then the grid and the name, and then the other hints.
fn draw_single_line(
    canvas: &mut Canvas,
    overlay: &Overlay,
    figures: Vec<Span>,
    setting: &Items,
    room: usize,
) {
    let styles = canvas.styles();
    let dot = || Span::styled(" · ", styles.faint);
    let last_hint =
        hint_spans(&overlay.hints[overlay.hints.len().saturating_sub(1)..], styles, room);
    let header_room = room.saturating_sub(width_of(&last_hint) + GAP);
    let name_width = name(canvas.context, room / 3).width();
    let mut header =
        setting.fitting(header_room.saturating_sub(name_width + GAP).min(room / 3), styles);
    if header.is_empty() {
        header = setting.fitting(header_room, styles);
    }
    let name = name(canvas.context, header_room.saturating_sub(width_of(&header) + GAP));
    if name.width() > 0 {
        header = if header.is_empty() { vec![name] } else { [vec![name, dot()], header].concat() };
    }
    let hints = hint_spans(&overlay.hints, styles, room.saturating_sub(width_of(&header) + GAP));
    if !hints.is_empty() && !header.is_empty() {
        header.push(Span::styled(" ─ ", styles.faint));
    }
    write(canvas.buffer, canvas.buffer.area.height - 1, figures, [header, hints].concat());
}

/// Where a side of the frame is the edge of a grid whose edges join, it is dashed as that is.
fn dash_joined_edges(canvas: &mut Canvas) {
    let grid = canvas.context.status().topology;
    let picture = &canvas.context.frame().picture;
    let projection = &picture.projection;
    if grid.is_plane() || grid.join() == Join::Walls {
        return;
    }
    let area = Area::around(projection.lattice, grid.extent());
    let DotRect { left, top, right, bottom } =
        projection.characters_of(projection.dots_of_area(area));
    let view = canvas.panes.picture;
    let is_square = projection.lattice == Lattice::Square;
    for at in canvas.buffer.area.positions().filter(|&at| !view.contains(at)) {
        let (x, y) = (i64::from(at.x) - i64::from(view.x), i64::from(at.y) - i64::from(view.y));
        let cell = &mut canvas.buffer[at];
        match cell.symbol() {
            "│" if is_square && (x == left - 1 || x == right) && (top..bottom).contains(&y) => {
                cell.set_char('┆')
            }
            "─" if (y == top - 1 || y == bottom) && (left..right).contains(&x) => {
                cell.set_char('┄')
            }
            _ => continue,
        };
    }
}

/// News takes the place of the pattern's name and of the remark after it.
fn draw_header(
    canvas: &mut Canvas,
    news: Option<String>,
    remark: Option<&str>,
    setting: &Items,
    room: usize,
) {
    let styles = canvas.styles();
    let (headline, kept, remark) = match news {
        Some(news) => (Span::styled(cut(&news, room), styles.accent), room, None),
        None => (name(canvas.context, room), room / 3, remark),
    };
    let remark = match remark {
        Some(text) => vec![
            Span::styled(" · ", styles.faint),
            Span::styled(cut(text, room * 3 / 4), styles.accent),
        ],
        None => Vec::new(),
    };
    let room = room.saturating_sub(width_of(&remark));
    let right = setting.fitting(room.saturating_sub(headline.width().min(kept) + GAP), styles);
    let space = if right.is_empty() { room } else { room.saturating_sub(width_of(&right) + GAP) };
    let headline = Span::styled(cut(&headline.content, space), headline.style);
    write(canvas.buffer, 0, [vec![headline], remark].concat(), right);
}

fn draw_footer(canvas: &mut Canvas, overlay: &Overlay, figures: &Items, room: usize) {
    let styles = canvas.styles();
    let shortest_legend = overlay.legend.last().map_or(0, |legend| legend.width() + GAP);
    let figures = figures.fitting(room.saturating_sub(shortest_legend).max(room / 2), styles);
    let room = room.saturating_sub(width_of(&figures) + GAP);
    let right = match overlay.legend.iter().find(|legend| legend.width() <= room) {
        Some(legend) => legend.spans.clone(),
        None => hint_spans(&overlay.hints, styles, room),
    };
    write(canvas.buffer, canvas.buffer.area.height - 1, figures, right);
}

/// An arrow on each side of the frame beyond which the pattern goes on.
fn draw_arrows(canvas: &mut Canvas) {
    let picture = &canvas.context.frame().picture;
    let Some(cells) = picture.camera.cells() else { return };
    let projection = &picture.projection;
    let taken = projection.characters_of(projection.dots_of_area(cells));
    let view = picture.camera.surface;
    let screen = canvas.buffer.area;
    // On the hex lattice the last column of a tile is blank, and an area may begin a tile early.
    let blank =
        if projection.lattice == Lattice::Hex { picture.camera.zoom().columns as i64 } else { 0 };
    let sides = [
        (taken.left + blank < 0, '←', screen.columns().next()),
        (taken.right - blank > view.columns.into(), '→', screen.columns().next_back()),
        (taken.top < 0, '↑', screen.rows().next()),
        (taken.bottom > view.rows.into(), '↓', screen.rows().next_back()),
    ];
    for (goes_on, arrow, side) in sides {
        if let (true, Some(side)) = (goes_on, side) {
            draw_arrow(canvas, arrow, side);
        }
    }
}

/// As near to the middle of a side as the words there allow.
fn draw_arrow(canvas: &mut Canvas, arrow: char, side: Rect) {
    let is_line = |at: &Position| ["─", "│", "┄", "┆"].contains(&canvas.buffer[*at].symbol());
    let touches_words = |at: &Position| {
        let beside = [at.x.saturating_sub(1), at.x + 1].map(|x| Position { x, ..*at });
        beside.iter().any(|at| side.contains(*at) && !is_line(at))
    };
    let from_middle = |at: &Position| {
        at.x.abs_diff(side.x + side.width / 2) + at.y.abs_diff(side.y + side.height / 2)
    };
    if let Some(at) =
        side.positions().filter(is_line).min_by_key(|at| (touches_words(at), from_middle(at)))
    {
        let style = canvas.styles().accent;
        canvas.buffer[at].set_char(arrow).set_style(style);
    }
}

fn write(buffer: &mut Buffer, y: u16, left: Vec<Span>, right: Vec<Span>) {
    let width = buffer.area.width;
    let right_start = usize::from(width).saturating_sub(width_of(&right) + TRIM) as u16;
    for (x, spans) in [(2, left), (right_start, right)] {
        if width_of(&spans) > 0 {
            let padded = [vec![" ".into()], spans, vec![" ".into()]].concat();
            buffer.set_line(x, y, &Line::from(padded), width);
        }
    }
}
