//! A tour: going from one pattern to the next by the clock.

use std::time::{Duration, Instant};

use ratatui::text::Span;

use crate::analysis::Verdict;
use crate::library;
use crate::model::geometry::Rect;
use crate::model::topology::Topology;
use crate::pattern::soup::Soup;
use crate::render::Move;
use crate::sim::{Intent, PatternId, Speed};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::fit::boards_filling;
use crate::tui::keymap::{Action, Hint};
use crate::tui::launch::{Launch, Soups, TourPlan};
use crate::tui::loading::start_soup;
use crate::tui::message::Message;
use crate::tui::view::{Canvas, CaptionPlace, Overlay, cut};

/// A pattern that has ended stays this long, so that its end is seen.
const LINGER: Duration = Duration::from_secs(3);
/// That of the glider.
const TINY_POPULATION: u128 = 5;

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
    /// An oscillator or a ship is worth its whole time, unless it is tiny, or what something has
    /// ended as.
    fn note(&mut self, verdict: Verdict, population: u128) {
        if verdict == Verdict::Unknown {
            self.has_been_unsettled = true;
        } else if verdict.is_motionless() || self.has_been_unsettled {
            self.left = self.left.min(LINGER);
        } else if population <= TINY_POPULATION {
            self.left = self.left.min(2 * LINGER);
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
    plan: TourPlan,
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

fn start_next_soup(Soups { density, size }: Soups, context: &mut Context) -> anyhow::Result<()> {
    let presentation = &context.presentation;
    let window =
        boards_filling(presentation.size, presentation.is_bare, presentation.output.glyphs);
    let filling = window.size_for(context.lattice());
    let mut grid = context.status().topology;
    if size.is_none() && !grid.is_plane() {
        grid = Topology::new(grid.join(), filling)?;
    }
    start_soup(Soup { density, seed: Soup::fresh_seed() }, size.unwrap_or(filling), grid, context)
}

fn move_on(plan: TourPlan, context: &mut Context) {
    let Some(soups) = plan.soups else {
        context.then(Action::NextPattern);
        return;
    };
    if let Err(problem) = start_next_soup(soups, context) {
        context.is_touring = false;
        context.say(problem.to_string());
    }
}

impl Tour {
    pub fn new(launch: &Launch) -> Self {
        Self { plan: launch.tour.unwrap_or(TourPlan::USUAL), timer: None }
    }
}

impl Component for Tour {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::Close) if context.is_touring => context.is_touring = false,
            Event::Action(Action::Tour) => {
                *self = Self { plan: TourPlan { soups: None, ..self.plan }, timer: None };
                context.is_touring = true;
                // It closes the editor, which would end the tour.
                context.post(Message::PatternReplaced);
                // The loader turns to the first pattern.
                return Handled::No;
            }
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        context.is_touring &= !context.is_editing;
        let plan = self.plan;
        if !context.is_touring || self.timer.is_none() && context.is_busy() {
            self.timer = None;
            return;
        }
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
            timer.note(verdict, context.status().population);
        }
        let is_running = context.status().is_playing && !context.has_dialog() && !context.is_busy();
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
