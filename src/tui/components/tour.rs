//! `--show`: going from one pattern to the next by the clock.

use std::time::{Duration, Instant};

use ratatui::text::Span;

use crate::analysis::Verdict;
use crate::library;
use crate::model::geometry::Rect;
use crate::pattern::soup::Soup;
use crate::render::Move;
use crate::sim::{Intent, PatternId, Speed};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::launch::{Launch, TourPlan};
use crate::tui::loading::start_soup;
use crate::tui::view::{Canvas, CaptionPlace, Overlay, cut};

/// A pattern that has ended stays this long, so that its end is seen.
const LINGER: Duration = Duration::from_secs(3);

/// The kind of bundled pattern that needs room for its stream.
const GUNS: &str = "guns";

/// How long one pattern has left. Time counts only while it plays.
struct Timer {
    pattern: PatternId,
    /// As of `last_tick`.
    left: Duration,
    last_tick: Option<Instant>,
    has_been_unsettled: bool,
}

impl Timer {
    /// An oscillator or a ship is worth its whole time, unless it is what something has ended as.
    fn note(&mut self, verdict: Verdict) {
        let has_ended = match verdict {
            Verdict::Unknown => false,
            Verdict::Died => true,
            Verdict::Repeats(motion) if motion.period == 1 && !motion.moves() => true,
            Verdict::Repeats(_) | Verdict::Stabilised => self.has_been_unsettled,
        };
        self.has_been_unsettled |= verdict == Verdict::Unknown;
        if has_ended {
            self.left = self.left.min(LINGER);
        }
    }

    /// Returns whether the time is up.
    fn tick(&mut self, now: Instant, is_running: bool) -> bool {
        if let Some(last) = self.last_tick {
            self.left = self.left.saturating_sub(now - last);
        }
        self.last_tick = is_running.then_some(now);
        is_running && self.left.is_zero()
    }
}

pub struct Tour {
    /// `None` without `--show`.
    plan: Option<TourPlan>,
    timer: Option<Timer>,
}

/// A little faster than usual, since each pattern has only some seconds.
fn speed_for(bounds: Option<Rect>) -> Speed {
    let side = bounds.map_or(0, |bounds| bounds.size().width.max(bounds.size().height));
    Speed::PerSecond(match side {
        ..30 => 15.0,
        30..200 => 30.0,
        200..1000 => 100.0,
        1000..10_000 => 1000.0,
        _ => 100_000.0,
    })
}

fn shown_bundled(context: &Context) -> Option<library::Bundled> {
    context.documents.shown().origin.as_ref()?.source.bundled()
}

fn suitable_speed(context: &Context) -> Speed {
    let bundled = shown_bundled(context);
    match library::highlights().find(|highlight| Some(highlight.pattern) == bundled) {
        Some(highlight) => Speed::PerSecond(highlight.speed),
        None => speed_for(context.status().bounds),
    }
}

fn move_on(plan: TourPlan, context: &mut Context) {
    let Some((density, size)) = plan.soup else {
        context.then(Action::NextPattern);
        return;
    };
    let soup = Soup { density, seed: Soup::fresh_seed() };
    if let Err(problem) = start_soup(soup, size, context.status().topology, context) {
        context.is_touring = false;
        context.say(problem.to_string());
    }
}

impl Tour {
    pub fn new(launch: &Launch) -> Self {
        Self { plan: launch.tour, timer: None }
    }
}

impl Component for Tour {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if !event.is(Action::Close) || !context.is_touring {
            return Handled::No;
        }
        context.is_touring = false;
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        context.is_touring &= !context.is_editing;
        let Some(plan) = self.plan.filter(|_| context.is_touring) else {
            self.timer = None;
            return;
        };
        let pattern = context.status().timeline.id;
        let mut timer = match self.timer.take() {
            Some(timer) if timer.pattern == pattern => timer,
            _ => {
                let script = context.status().about.script();
                if plan.chooses_speed
                    && script.is_none_or(|script| script.steps_per_second.is_none())
                {
                    context.send(Intent::SetSpeed(suitable_speed(context)));
                }
                if shown_bundled(context).is_some_and(|it| it.kind == GUNS) {
                    context.move_camera(Move::LeaveRoom);
                }
                Timer { pattern, left: plan.time, last_tick: None, has_been_unsettled: false }
            }
        };
        if let (Some(verdict), false) = (context.verdict, context.is_busy()) {
            timer.note(verdict);
        }
        let is_running = context.status().is_playing && !context.has_dialog && !context.is_busy();
        if timer.tick(context.clock().now(), is_running) {
            timer.left = plan.time;
            move_on(plan, context);
        }
        self.timer = Some(timer);
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        let timer = self.timer.as_ref()?;
        timer.last_tick.map(|last| (last + timer.left).saturating_duration_since(now))
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        if context.is_touring {
            overlay.is_plain = true;
            let stay = Hint::of(Action::Close).saying("stay");
            overlay.hints = vec![stay, Hint::of(Action::NextPattern), Hint::of(Action::Quit)];
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if !canvas.context.is_touring || canvas.context.presentation.is_bare {
            return;
        }
        let about = &canvas.context.status().about;
        let styles = canvas.styles();
        let width = canvas.panes.picture.width.into();
        let mut parts = Vec::new();
        parts.extend(
            about.comments().next().map(|text| Span::styled(cut(text, width), styles.plain)),
        );
        parts.extend(about.author().map(|text| Span::styled(cut(text, width), styles.faint)));
        canvas.draw_caption(parts, CaptionPlace::BottomCentre);
    }
}
