//! The words of the frame. As it narrows, the least needed go first.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::overlay::{LongWork, Overlay};
use super::text::{cut, dotted, width_of};
use crate::analysis::Verdict;
use crate::model::lattice::Lattice;
use crate::model::number::{compact, grouped};
use crate::sim::SeekProgress;
use crate::tui::context::Context;
use crate::tui::styles::Styles;

const MAX_RULE_WIDTH: usize = 24;
const BAR_WIDTH: usize = 12;

/// How badly some words are needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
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
pub struct Items(Vec<(Need, Span<'static>)>);

impl Items {
    fn add(&mut self, need: Need, text: impl Into<String>, style: Style) {
        self.0.push((need, Span::styled(text.into(), style)));
    }

    /// Those that are needed at least so badly, with dots between.
    pub fn needed(&self, least: Need, styles: &Styles) -> Vec<Span<'static>> {
        let needed = self.0.iter().filter(|(need, _)| *need >= least);
        let parts: Vec<_> = needed.map(|(_, span)| vec![span.clone()]).collect();
        dotted(&parts, styles)
    }

    pub fn fitting(&self, room: usize, styles: &Styles) -> Vec<Span<'static>> {
        let mut choices = NEEDS.into_iter().map(|least| self.needed(least, styles));
        choices.find(|spans| width_of(spans) <= room).unwrap_or_default()
    }
}

pub fn name(context: &Context, room: usize) -> Span<'static> {
    let mut name = cut(context.status().about.name().unwrap_or("lifescope"), room);
    if context.status().unsaved == Some(context.lattice()) {
        name += " (edited)";
    }
    Span::styled(name, context.styles().plain).bold()
}

pub fn work_text(context: &Context, overlay: &Overlay) -> Option<String> {
    let LongWork { label, time } = overlay.long_work?;
    let (what, share) = match (context.frame().progress, overlay.share_done) {
        (Some(SeekProgress { target, share }), _) => {
            (format!("going to {}", compact(target)), share)
        }
        (None, Some(share)) => (label.to_owned(), share),
        (None, None) => return Some(format!("{label}… {:.1} s", time.as_secs_f64())),
    };
    let done = (share * BAR_WIDTH as f64) as usize;
    let bar = "━".repeat(done) + &"─".repeat(BAR_WIDTH - done);
    Some(format!("{what} {bar} {}%", (share * 100.0) as u8))
}

pub fn setting(context: &Context, overlay: &Overlay) -> Items {
    let camera = &context.frame().picture.camera;
    let styles = context.styles();
    let mut items = Items::default();
    let shown = context.documents.shown();
    if let (true, Some((number, count @ 2..))) = (shown.is_paging, shown.gallery.place()) {
        items.add(Need::Low, format!("{number} of {count}"), styles.faint);
    }
    if context.is_touring {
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

pub fn figures(context: &Context, overlay: &Overlay) -> Items {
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
        let asked = status.speed.to_string();
        let speed = match status.reached_speed {
            Some(reached) => format!("{reached} of {}", asked.trim_end_matches("/s")),
            None => asked,
        };
        items.add(Need::Least, speed, styles.plain);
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
