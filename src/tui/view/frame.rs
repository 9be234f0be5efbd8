//! The frame, which holds the whole status. As it narrows, the least needed words go first.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::overlay::{LongWork, Overlay};
use super::text::{cut, hint_spans, width_of};
use crate::analysis::Verdict;
use crate::model::lattice::Lattice;
use crate::model::number::{compact, grouped};
use crate::sim::SeekProgress;
use crate::tui::context::Context;
use crate::tui::styles::Styles;

/// A corner, a dash and a space, and the space after the words.
const TRIM: usize = 4;
/// The least between the words on the left and those on the right.
const GAP: usize = 3;
const MAX_RULE_WIDTH: usize = 24;
const BAR_WIDTH: usize = 12;

/// How badly some words are needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Least,
    Low,
    Some,
    High,
    Higher,
    Highest,
}

const NEEDS: [Need; 6] =
    [Need::Least, Need::Low, Need::Some, Need::High, Need::Higher, Need::Highest];

/// Words of the status, in their order.
#[derive(Default)]
struct Items(Vec<(Need, Span<'static>)>);

impl Items {
    fn add(&mut self, need: Need, text: impl Into<String>, style: Style) {
        self.0.push((need, Span::styled(text.into(), style)));
    }

    /// Those that are needed at least so badly, with dots between.
    fn needed(&self, least: Need, styles: &Styles) -> Vec<Span<'static>> {
        let mut spans = Vec::new();
        for (_, span) in self.0.iter().filter(|(need, _)| *need >= least) {
            if !spans.is_empty() {
                spans.push(Span::styled(" · ", styles.faint));
            }
            spans.push(span.clone());
        }
        spans
    }

    fn fitting(&self, room: usize, styles: &Styles) -> Vec<Span<'static>> {
        let mut choices = NEEDS.into_iter().map(|least| self.needed(least, styles));
        choices.find(|spans| width_of(spans) <= room).unwrap_or_default()
    }
}

/// Returns the notice if it has no room for that.
pub fn draw_frame<'a>(
    canvas: &mut Canvas,
    overlay: &Overlay,
    notice: Option<&'a str>,
) -> Option<&'a str> {
    let context = canvas.context;
    if context.presentation.is_bare {
        return notice;
    }
    let screen = canvas.buffer.area;
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(context.styles().faint)
        .render(screen, canvas.buffer);
    let room = usize::from(screen.width).saturating_sub(TRIM + 2);
    let setting = setting(context, overlay);
    // The rule and the grid never give way to a notice.
    let kept_setting = width_of(&setting.needed(Need::Some, context.styles()));
    let notice_room = room.saturating_sub(kept_setting + GAP);
    let short_notice = notice.filter(|text| !text.contains('\n') && text.width() <= notice_room);
    if screen.height > 1 {
        let work = overlay.long_work.map(|work| work_text(work, context));
        let news = short_notice.map(str::to_owned).or(work);
        draw_header(canvas, news, overlay.remark.as_deref(), &setting, room);
    }
    if screen.height > 0 {
        draw_footer(canvas, overlay, room);
    }
    draw_arrows(canvas);
    notice.filter(|_| short_notice.is_none())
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

fn draw_footer(canvas: &mut Canvas, overlay: &Overlay, room: usize) {
    let styles = canvas.styles();
    let shortest_legend = overlay.legend.last().map_or(0, |legend| legend.width() + GAP);
    let figures = figures(canvas.context, overlay)
        .fitting(room.saturating_sub(shortest_legend).max(room / 2), styles);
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
    let is_line = |at: &Position| ["─", "│"].contains(&canvas.buffer[*at].symbol());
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

fn name(context: &Context, room: usize) -> Span<'static> {
    let mut name = cut(context.status().about.name().unwrap_or("lifescope"), room);
    if context.status().unsaved == Some(context.lattice()) {
        name += " (edited)";
    }
    Span::styled(name, context.styles().plain).bold()
}

fn work_text(work: LongWork, context: &Context) -> String {
    match context.frame().progress {
        Some(progress) => progress_text(progress),
        None => format!("{}… {:.1} s", work.label, work.time.as_secs_f64()),
    }
}

fn progress_text(SeekProgress { target, share }: SeekProgress) -> String {
    let done = (share * BAR_WIDTH as f64) as usize;
    let bar = "━".repeat(done) + &"─".repeat(BAR_WIDTH - done);
    format!("going to {} {bar} {}%", compact(target), (share * 100.0) as u8)
}

fn setting(context: &Context, overlay: &Overlay) -> Items {
    let camera = &context.frame().picture.camera;
    let styles = context.styles();
    let mut items = Items::default();
    if let Some(page) = &overlay.page {
        items.add(Need::Low, page, styles.faint);
    }
    if overlay.is_plain {
        return items;
    }
    if camera.is_following() {
        items.add(Need::Least, "following", styles.lively);
    }
    if camera.zoom().rows != 1.0 && !camera.shows_the_board() {
        items.add(
            Need::Least,
            format!("zoom {}", camera.surface.describe(camera.zoom())),
            styles.lively,
        );
    }
    items.add(Need::Some, cut(&overlay.notation, MAX_RULE_WIDTH), styles.plain);
    if context.lattice() == Lattice::Hex {
        items.add(Need::Highest, "hex", styles.plain);
    }
    let grid = context.status().topology;
    let is_narrow = usize::from(context.presentation.size.width) < 2 * MAX_RULE_WIDTH;
    items.add(
        Need::High,
        if is_narrow { grid.name().into() } else { grid.describe() },
        styles.plain,
    );
    items
}

fn figures(context: &Context, overlay: &Overlay) -> Items {
    let status = context.status();
    let styles = context.styles();
    let is_paused = !status.is_playing && context.frame().progress.is_none();
    let mut items = Items::default();
    items.add(Need::Highest, format!("gen {}", compact(context.generation())), styles.plain);
    items.add(Need::Higher, format!("pop {}", compact(status.population)), styles.plain);
    if is_paused {
        items.add(Need::High, "paused", styles.accent);
    }
    if overlay.editing.is_none() || !is_paused {
        items.add(Need::Least, status.speed.to_string(), styles.plain);
    }
    if status.step > 1 {
        items.add(Need::Some, format!("step {}", compact(status.step)), styles.plain);
    }
    if let Some(editor) = &overlay.editing {
        items.add(
            Need::Some,
            format!("edit {},{}", editor.cursor.x, editor.cursor.y),
            styles.lively,
        );
    } else if let Some(ending) = ending(context).filter(|_| overlay.legend.is_empty()) {
        items.add(Need::Low, ending, styles.lively);
    }
    items
}

fn ending(context: &Context) -> Option<String> {
    Some(match context.verdict? {
        Verdict::Unknown => return None,
        Verdict::Died => "died".into(),
        Verdict::Stabilised => "stabilised".into(),
        Verdict::Repeats(motion) => match motion.speed() {
            Some(speed) => format!("moves {speed}, period {}", grouped(motion.period)),
            None if motion.period == 1 => "still".into(),
            None => format!("period {}", grouped(motion.period)),
        },
    })
}
