//! The population from the first generation to the present. A column that nothing has been
//! counted for stays blank.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Sparkline, Widget};

use crate::model::number::compact;
use crate::sim::{Extremes, Intent, Populations, Revision};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::view::{Canvas, TRIM};

const MIN_WIDTH: u16 = 48;
const MIN_HEIGHT: u16 = 7;
/// On a longer run than this, the start would be squeezed out of an even scale.
const MAX_EVEN_GENERATIONS: u64 = 50_000;

/// The generations of a column, counted from the first.
fn generations_of(column: u16, columns: u16, count: u64) -> RangeInclusive<u64> {
    let edge = |column: u16| {
        if count > MAX_EVEN_GENERATIONS && column < columns {
            (count as f64).powf(f64::from(column) / f64::from(columns)) as u64 - 1
        } else {
            (u128::from(count) * u128::from(column) / u128::from(columns)) as u64
        }
    };
    edge(column)..=edge(column + 1).saturating_sub(1).max(edge(column))
}

pub struct Graph {
    is_open: bool,
    /// Of the present timeline. Frames add to them while the graph is closed too.
    populations: Populations,
    revision: Revision,
    /// Those before it have all been counted, or sampled by a replay.
    first_uncounted: u64,
    replay: Job<Replayed>,
    drawn: DrawnGraph,
}

/// Where the graph was last drawn, and of how many generations.
#[derive(Clone, Copy, Default)]
struct DrawnGraph {
    panel: Rect,
    bars: Rect,
    generations: u64,
}

/// What a replay delivers.
enum Replayed {
    Counts(Populations),
    EndedAt(u64),
}

impl Graph {
    pub fn new(context: &Context) -> Self {
        let first = context.status().timeline.first_generation();
        Self {
            is_open: false,
            populations: Populations::new(first),
            revision: context.status().moment.revision,
            first_uncounted: first,
            replay: Job::default(),
            drawn: DrawnGraph::default(),
        }
    }

    /// A click on a bar goes to its first generation.
    fn click(&self, mouse: MouseEvent, context: &mut Context) -> Handled {
        let DrawnGraph { panel, bars, generations } = self.drawn;
        let at = Position::new(mouse.column, mouse.row);
        if mouse.kind != MouseEventKind::Down(MouseButton::Left) || !panel.contains(at) {
            return Handled::No;
        }
        if bars.contains(at) {
            let elapsed = *generations_of(at.x - bars.x, bars.width, generations).start();
            let generation = context.status().timeline.first_generation() + elapsed;
            context.send(Intent::GoTo(generation));
        }
        Handled::Yes
    }

    fn note_frame(&mut self, context: &Context) {
        let status = context.status();
        if status.moment.revision != self.revision {
            *self = Self { is_open: self.is_open, ..Self::new(context) };
        }
        self.populations.add(context.generation(), status.population);
        if context.generation() == self.first_uncounted {
            self.first_uncounted += 1;
        }
    }

    /// Replays the generations that no frame has shown. While playing, that is done only each
    /// time that the run has doubled, since the frames leave few gaps.
    fn replay_if_due(&mut self, context: &mut Context) {
        let status = context.status();
        let first = status.timeline.first_generation();
        let from = self.first_uncounted;
        let last = context.generation();
        let is_due = last >= from && (!status.is_playing || last - first >= 2 * (from - first));
        if !is_due || self.replay.is_running() {
            return;
        }
        let timeline = Arc::clone(&status.timeline);
        let work = move |scope: &Scope<_>| {
            let lease = scope.lease();
            let deliver = |counts| scope.deliver(Replayed::Counts(counts));
            Populations::replay(&timeline, from..=last, lease.options, scope.stop(), deliver);
            Some(Replayed::EndedAt(last))
        };
        self.replay = context.start(JobKind::Background, work);
        if !self.replay.is_running() {
            self.first_uncounted = last + 1;
        }
    }
}

impl Component for Graph {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.is_open.then_some(Mode::Graph)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Mouse(mouse) if self.is_open => return self.click(*mouse, context),
            Event::Action(Action::Graph) => self.is_open = !self.is_open,
            Event::Action(Action::Close) if self.is_open => self.is_open = false,
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        self.note_frame(context);
        while let Some(replayed) = self.replay.take() {
            match replayed {
                Replayed::Counts(counts) => self.populations.add_all(&counts),
                Replayed::EndedAt(last) => {
                    self.first_uncounted = self.first_uncounted.max(last + 1)
                }
            }
        }
        let is_seeking = context.is_busy() && !context.status().is_playing;
        if self.is_open && !is_seeking {
            self.replay_if_due(context);
        } else {
            self.replay.cancel();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if !self.is_open {
            return;
        }
        let context = canvas.context;
        let within = canvas.panes.picture;
        let width = (within.width / 2).max(MIN_WIDTH).min(within.width);
        let height = (within.height / 5).max(MIN_HEIGHT).min(within.height);
        let area = Rect { x: within.right() - width, y: within.bottom() - height, width, height };
        let first = context.status().timeline.first_generation();
        let count = context.generation().saturating_sub(first) + 1;
        let columns = u64::from(width.saturating_sub(TRIM)).min(count) as u16;
        let bars: Vec<Option<Extremes>> = (0..columns)
            .map(|column| self.populations.within(generations_of(column, columns, count)))
            .collect();
        let Some(Extremes { least, greatest }) =
            bars.iter().flatten().copied().reduce(Extremes::merged)
        else {
            return;
        };

        let is_counting = self.replay.is_running() && !context.status().is_playing;
        let title = format!(
            "Population {} to {}{}",
            compact(least),
            compact(greatest),
            if is_counting { "…" } else { "" }
        );
        let scale = if count > MAX_EVEN_GENERATIONS { ", log scale" } else { "" };
        let span = format!("{} to {}{scale}", compact(first), compact(context.generation()));
        let inside = canvas.draw_box(&title, &[Hint { keys: "gen".into(), word: span }], area);
        let bars_area = Rect { width: columns, ..inside };
        self.drawn = DrawnGraph { panel: area, bars: bars_area, generations: count };
        // From the least, which keeps an eighth of a row, so that small changes show.
        let eighths = 8 * u64::from(inside.height.max(1));
        let height_of = |bar: Extremes| {
            let share = (bar.greatest - least) as f64 / (greatest - least).max(1) as f64;
            1 + (share * (eighths - 1) as f64) as u64
        };
        Sparkline::default()
            .data(bars.into_iter().map(|bar| bar.map(height_of)))
            .max(eighths)
            .style(context.styles().lively)
            .render(inside, canvas.buffer);
    }
}
