//! The information panel: what the pattern is, and what becomes of it.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Component, Event, Handled, comments};
use crate::analysis::{Catalogue, SearchLimit, outcome};
use crate::model::area::Area;
use crate::model::number::{counted, grouped};
use crate::model::topology::Topology;
use crate::pattern::Pattern;
use crate::sim::Snapshot;
use crate::tui::app::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Mode};
use crate::tui::styles::Styles;
use crate::tui::view::{Canvas, TRIM, wrapped};
use crate::tui::widgets::{Scroll, closes_reading};

const WIDTH: u16 = 84;
const LABEL_WIDTH: u16 = 15;

/// What some cells turn out to be.
struct Identification {
    /// Which cells, from when, and on what grid.
    heading: String,
    summary: String,
    facts: Vec<(&'static str, String)>,
}

/// The default is closed.
#[derive(Default)]
pub struct Info {
    is_open: bool,
    scroll: Scroll,
    identifications: Vec<Identification>,
    /// Goes on while the panel is open, and adds to it.
    job: Job<Identification>,
}

fn identify(heading: String, pattern: &Pattern, scope: &Scope<Identification>) -> Identification {
    let lease = scope.lease();
    match outcome(
        pattern,
        lease.options,
        SearchLimit::DEFAULT,
        &mut Catalogue::default(),
        scope.stop(),
    ) {
        Ok(outcome) => {
            Identification { heading, summary: outcome.headline(), facts: outcome.facts() }
        }
        Err(error) => {
            Identification { heading, summary: format!("not known: {error}"), facts: Vec::new() }
        }
    }
}

/// A glider on the board ends as a block, so the answer without edges follows that on the world's
/// own grid.
fn identify_all(
    snapshot: &Snapshot,
    selection: Option<Area>,
    scope: &Scope<Identification>,
) -> Option<Identification> {
    let pattern = snapshot.part(selection);
    let from = format!("generation {}", grouped(pattern.generation));
    let heading = match selection {
        Some(_) => format!("The selection alone, from {from}"),
        None => format!("From {from}"),
    };
    let on_own_grid = identify(heading, &pattern, scope);
    if pattern.topology.is_plane() {
        return Some(on_own_grid);
    }
    let summary = on_own_grid.summary.clone();
    scope.deliver(on_own_grid);
    let on_plane = Pattern { topology: Topology::PLANE, ..pattern };
    let without_edges = identify("Without edges".into(), &on_plane, scope);
    (without_edges.summary != summary).then_some(without_edges)
}

/// A label, and a value that wraps beside it.
fn row(label: &str, value: &str, style: Style, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let mut lines = wrapped(value, width.saturating_sub(LABEL_WIDTH), style);
    for (index, line) in lines.iter_mut().enumerate() {
        let label = format!("{:1$}", if index == 0 { label } else { "" }, LABEL_WIDTH.into());
        line.spans.insert(0, Span::styled(label, styles.faint));
    }
    lines
}

impl Info {
    fn lines(&self, context: &Context, width: u16) -> Vec<Line<'static>> {
        let status = context.status();
        let styles = context.styles();
        let plain_row = |label: &str, value: &str| row(label, value, Style::new(), width, styles);
        let mut lines = Vec::new();
        for warning in status.timeline.warnings.iter() {
            lines.extend(row("warning", &warning.to_string(), styles.accent, width, styles));
        }
        if let Some(author) = status.about.author() {
            lines.extend(plain_row("author", author));
        }
        lines.extend(plain_row("rule", &status.rule.describe()));
        let grid = format!("{}, on the {} engine", status.topology.describe(), status.engine);
        lines.extend(plain_row("grid", &grid));
        let mut now = counted(status.population, "cell");
        if let Some(bounds) = status.bounds {
            now += &format!(" in {} at ({}, {})", bounds.size(), bounds.left, bounds.top);
        }
        lines.extend(plain_row("now", &now));

        for identification in &self.identifications {
            lines.push(Line::default());
            lines.push(Line::from(identification.heading.clone()).bold());
            lines.extend(wrapped(&identification.summary, width, styles.lively));
            for (label, value) in &identification.facts {
                lines.extend(plain_row(label, value));
            }
        }
        if self.job.is_running() {
            lines.push(Line::default());
            lines.push(Line::styled("identifying…", styles.faint));
        }
        let comments = comments::lines(context, width);
        if !comments.is_empty() {
            lines.push(Line::default());
            lines.extend(comments);
        }
        lines
    }
}

impl Component for Info {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.is_open.then_some(Mode::Reading)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if self.is_open {
            if self.scroll.takes(event) {
                return Handled::Yes;
            }
            let Some(handled) = closes_reading(event, Action::Info) else { return Handled::Yes };
            *self = Self::default();
            return handled;
        }
        if !event.is(Action::Info) {
            return Handled::No;
        }
        let selection = context.shared.selection;
        let work = move |snapshot, scope: &Scope<_>| identify_all(&snapshot, selection, scope);
        self.job = context.start_on_world(JobKind::Background, work);
        self.is_open = true;
        Handled::Yes
    }

    fn update(&mut self, _: &mut Context) {
        while let Some(identification) = self.job.take() {
            self.identifications.push(identification);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if self.is_open {
            let context = canvas.context;
            let width = WIDTH.min(canvas.panes.inside.width).saturating_sub(TRIM);
            let title = context.status().about.name().unwrap_or("This pattern");
            let lines = self.lines(context, width);
            self.scroll.draw_centred(canvas, title, lines, WIDTH);
        }
    }
}
