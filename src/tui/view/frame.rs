//! The frame, which holds the whole status. As it narrows, the least needed words go first.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::panel::{Hints, cut, hint_spans, width_of};
use crate::model::lattice::Lattice;
use crate::model::number::{compact, grouped};
use crate::sim::{Fate, Goal};
use crate::tui::app::App;
use crate::tui::editor::Editor;
use crate::tui::jobs::Lane;

/// A corner, a dash and a space, and the space after the words.
const TRIM: usize = 4;
const LONGEST_RULE: usize = 24;
const BAR: usize = 12;

/// Words of the status, and how badly they are needed.
struct Item {
    need: u8,
    span: Span<'static>,
}

fn item(need: u8, text: impl Into<String>, style: Style) -> Option<Item> {
    Some(Item { need, span: Span::styled(text.into(), style) })
}

/// The items that fit, in their order, with dots between.
fn fitting(
    items: impl IntoIterator<Item = Option<Item>>,
    room: usize,
    app: &App,
) -> Vec<Span<'static>> {
    let items: Vec<_> = items.into_iter().flatten().collect();
    let needed = |least: u8| {
        let spans: Vec<_> = items
            .iter()
            .filter(|item| item.need >= least)
            .map(|item| vec![item.span.clone()])
            .collect();
        spans.join(&Span::styled(" · ", app.palette.faint))
    };
    (0..=9).map(needed).find(|spans| width_of(spans) <= room).unwrap_or_default()
}

pub fn draw(app: &App, screen: Rect, buffer: &mut Buffer) {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(app.palette.faint)
        .render(screen, buffer);
    let room = usize::from(screen.width).saturating_sub(TRIM + 2);
    let beside = |spans: &[Span]| room.saturating_sub(width_of(spans) + 3);
    let mut write = |y: u16, left: Vec<Span>, right: Vec<Span>| {
        let right_start = usize::from(screen.width).saturating_sub(width_of(&right) + TRIM);
        for (x, spans) in [(2, left), (right_start as u16, right)]
            .into_iter()
            .filter(|(_, spans)| width_of(spans) > 0)
        {
            buffer.set_line(
                x,
                y,
                &Line::from([vec![" ".into()], spans, vec![" ".into()]].concat()),
                screen.width,
            );
        }
    };
    if screen.height > 1 {
        let (headline, is_news) = headline(app, room);
        // News is worth more than the setting, but a long name is not.
        let kept = if is_news { headline.width() } else { headline.width().min(room / 3) };
        let setting = setting(app, room.saturating_sub(kept + 3));
        let space = if setting.is_empty() { room } else { beside(&setting) };
        write(0, vec![Span::styled(cut(&headline.content, space), headline.style)], setting);
    }
    if screen.height > 0 {
        let figures = figures(app, room);
        let hints = hint_spans(hints(app), &app.palette, beside(&figures));
        write(screen.height - 1, figures, hints);
    }
}

/// Returns whether it is news, rather than the pattern's name.
fn headline(app: &App, room: usize) -> (Span<'static>, bool) {
    let job =
        app.jobs.label(Lane::Task).or(app.jobs.label(Lane::Save)).map(|label| format!("{label}…"));
    let notice = app.notice.as_ref().map(|notice| cut(&notice.text, room));
    match notice.or(job).or(app.status.goal.map(|goal| progress(goal, app.status.generation))) {
        Some(news) => (Span::styled(news, app.palette.accent), true),
        None => {
            let name = cut(app.status.about.name().unwrap_or("lifescope"), room);
            let mark =
                if app.status.unsaved == Some(app.camera.lattice) { " (edited)" } else { "" };
            (Span::styled(name + mark, app.palette.plain()).bold(), false)
        }
    }
}

/// A rewind replays from an earlier generation, and so it too goes forward.
fn progress(Goal { from, target }: Goal, now: u64) -> String {
    let first = if target < from { 0 } else { from };
    let share = (now.saturating_sub(first) as f64 / (target - first).max(1) as f64).min(1.0);
    let done = (share * BAR as f64) as usize;
    format!(
        "going to {} {}{} {}%",
        compact(target),
        "━".repeat(done),
        "─".repeat(BAR - done),
        (share * 100.0) as u8
    )
}

fn setting(app: &App, room: usize) -> Vec<Span<'static>> {
    let (status, zoom, plain) = (&app.status, app.camera.zoom, app.palette.plain());
    let items = |grid: String| {
        [
            item(1, "following", app.palette.lively()).filter(|_| app.camera.is_following()),
            item(2, format!("zoom {}", zoom.scale()), app.palette.lively())
                .filter(|_| zoom.height() != 1.0),
            item(0, cut(&app.notation, LONGEST_RULE), plain),
            item(4, "hex", plain).filter(|_| app.camera.lattice == Lattice::Hex),
            item(3, grid, plain),
        ]
    };
    let full = fitting(items(status.topology.describe()), usize::MAX, app);
    if width_of(&full) <= room {
        full
    } else {
        fitting(items(status.topology.name().into()), room, app)
    }
}

fn figures(app: &App, room: usize) -> Vec<Span<'static>> {
    let (status, plain) = (&app.status, app.palette.plain());
    let is_paused = !status.is_playing && status.goal.is_none();
    let position = |editor: &Editor| format!("edit {},{}", editor.cursor().x, editor.cursor().y);
    let items = [
        item(5, format!("gen {}", compact(status.generation)), plain),
        item(4, format!("pop {}", compact(status.population)), plain),
        item(3, "paused", app.palette.accent).filter(|_| is_paused),
        item(0, status.speed.to_string(), plain).filter(|_| app.editor.is_none() || !is_paused),
        status
            .fate
            .filter(|_| app.editor.is_none())
            .and_then(|fate| item(1, fate_text(fate), app.palette.lively())),
        app.editor.as_ref().and_then(|editor| item(2, position(editor), app.palette.lively())),
    ];
    fitting(items, room, app)
}

fn fate_text(fate: Fate) -> String {
    match fate {
        Fate::Died => "died".into(),
        Fate::Repeats(motion) => match motion.speed() {
            Some(speed) => format!("moves {speed}, period {}", grouped(motion.period)),
            None if motion.period == 1 => "still".into(),
            None => format!("period {}", grouped(motion.period)),
        },
    }
}

fn hints(app: &App) -> Hints<'static> {
    match &app.editor {
        _ if app.dialog.is_some() => &[],
        _ if app.status.goal.is_some() || app.jobs.label(Lane::Task).is_some() => {
            &[("esc", "cancel")]
        }
        Some(Editor { float: Some(_), .. }) => {
            &[("x y", "flip"), ("< >", "rotate"), ("enter", "place")]
        }
        Some(Editor { selection: Some(_), .. }) => {
            &[("c", "copy"), ("d", "clear"), ("m", "move"), ("?", "help")]
        }
        Some(_) => &[("v", "select"), ("p", "stamp"), ("space", "flip"), ("esc", "done")],
        None if app.status.is_playing => &[("space", "pause"), ("?", "help")],
        None => &[("space", "play"), ("?", "help")],
    }
}
