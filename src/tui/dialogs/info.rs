//! The information panel: what the pattern is, and what becomes of it.

use ratatui::layout::{Constraint, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::{
    Catalogue, Motion, Outcome, SearchLimit, cell_periods, motion_between, outcome,
};
use crate::engine::StartError;
use crate::library;
use crate::model::area::Area;
use crate::model::geometry::Point;
use crate::model::number::{counted, grouped};
use crate::model::topology::Topology;
use crate::pattern::{About, Pattern};
use crate::sim::Snapshot;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::styles::Styles;
use crate::tui::view::{BORDER_ROWS, Canvas, TRIM, wrapped};
use crate::tui::widgets::{PeriodMap, Scroll, close_reading, legend_lines, state_legend};
use crate::tui::widgets::{caption_lines, comment_lines};

const TEXT_WIDTH: u16 = 80;
const LABEL_WIDTH: u16 = 14;
/// The text keeps at least this much beside an oscillator's picture.
const MIN_TEXT_WIDTH: u16 = 42;
const GAP_WIDTH: u16 = 2;
/// A picture's legend needs so much, however small the picture.
const MIN_LEGEND_WIDTH: u16 = 14;
/// The panel's border, and a short legend under the picture.
const ROWS_AROUND_PICTURE: u16 = 4;
/// A picture within the text is shrunk only if it is more than so many screens tall.
const MAX_PICTURE_SCREENS: u16 = 2;

/// What some cells turn out to be.
#[derive(Default)]
struct Identification {
    /// Which cells, from when, and on what grid.
    heading: String,
    headline: String,
    facts: Vec<(&'static str, String)>,
    is_unknown: bool,
    /// Of an oscillator.
    period_map: Option<PeriodMap>,
    /// A comment of the pattern's that only says the same as the headline.
    repeated_comment: Option<String>,
}

pub struct Info {
    scroll: Scroll,
    identifications: Vec<Identification>,
    /// Goes on while the panel is open, and adds to it.
    job: Job<Identification>,
}

fn outcome_of(pattern: &Pattern, scope: &Scope<Identification>) -> Result<Outcome, StartError> {
    let catalogue = &mut Catalogue::default();
    outcome(pattern, scope.lease().options, SearchLimit::DEFAULT, catalogue, scope.stop())
}

fn identify(heading: String, pattern: &Pattern, scope: &Scope<Identification>) -> Identification {
    let outcome = match outcome_of(pattern, scope) {
        Ok(outcome) => outcome,
        Err(error) => {
            let headline = format!("not known: {error}");
            return Identification { heading, headline, ..Identification::default() };
        }
    };
    let periods = cell_periods(pattern, &outcome, scope.lease().options, scope.stop());
    Identification {
        heading,
        headline: outcome.headline(),
        facts: outcome.facts(),
        is_unknown: outcome.is_unknown(),
        period_map: periods.and_then(|periods| PeriodMap::new(pattern.rule.lattice(), &periods)),
        repeated_comment: bundled_claim(&pattern.about).filter(|_| !outcome.is_unknown()),
    }
}

/// The second comment of a bundled pattern says what becomes of it.
fn bundled_claim(about: &About) -> Option<String> {
    let claim = about.comments().nth(1)?;
    library::all().any(|bundled| bundled.document().about == *about).then(|| claim.to_owned())
}

/// The period that a post claims is checked by going to that generation, however large it is.
fn comparison_with_start(Snapshot { pattern, timeline, .. }: &Snapshot) -> Option<Identification> {
    let start = timeline.replay_start(pattern.generation);
    let is_unedited = timeline.anchor_before(pattern.generation).generation == start.generation;
    let Motion { period, displacement, .. } =
        motion_between(start, pattern).filter(|_| is_unedited)?;
    let moved = match displacement {
        Point::ORIGIN => String::new(),
        Point { x, y } => format!(", moved by ({x}, {y})"),
    };
    Some(Identification {
        heading: format!("This is generation {} again{moved}", grouped(start.generation)),
        headline: format!("its period divides {}", grouped(period)),
        ..Identification::default()
    })
}

/// A glider on the board ends as a block, so the answer without edges follows that on the world's
/// own grid.
fn identify_all(
    snapshot: &Snapshot,
    selection: Option<Area>,
    scope: &Scope<Identification>,
) -> Option<Identification> {
    let pattern = snapshot.pattern.part(selection);
    let from = format!("generation {}", grouped(pattern.generation));
    let heading = match selection {
        Some(_) => format!("The selection alone, from {from}"),
        None => format!("From {from}"),
    };
    let comparison = selection.is_none().then(|| comparison_with_start(snapshot)).flatten();
    let is_known_to_repeat = comparison.is_some();
    if let Some(comparison) = comparison {
        scope.deliver(comparison);
    }
    let on_own_grid = identify(heading, &pattern, scope);
    if is_known_to_repeat && on_own_grid.is_unknown {
        return None;
    }
    if pattern.topology.is_plane() {
        return Some(on_own_grid);
    }
    let own_headline = on_own_grid.headline.clone();
    scope.deliver(on_own_grid);
    let on_plane = Pattern { topology: Topology::PLANE, ..pattern };
    let headline = outcome_of(&on_plane, scope).ok()?.headline();
    let heading = "Without edges".to_owned();
    (headline != own_headline).then(|| Identification { heading, headline, ..Default::default() })
}

/// A label, and a value that wraps beside it.
fn row(label: &str, value: &str, style: Style, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    labelled(label, wrapped(value, width.saturating_sub(LABEL_WIDTH), style), styles)
}

fn labelled(label: &str, mut lines: Vec<Line<'static>>, styles: &Styles) -> Vec<Line<'static>> {
    for (index, line) in lines.iter_mut().enumerate() {
        let label = format!("{:1$}", if index == 0 { label } else { "" }, LABEL_WIDTH.into());
        line.spans.insert(0, Span::styled(label, styles.faint));
    }
    lines
}

/// What is known without looking ahead.
fn present_lines(context: &Context, width: u16) -> Vec<Line<'static>> {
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
    let grid = format!("{}, {} engine", status.topology.describe(), status.engine);
    lines.extend(plain_row("grid", &grid));
    let mut now = counted(status.population, "cell");
    if let Some(bounds) = status.bounds {
        now += &format!(" in {} at ({}, {})", bounds.size(), bounds.left, bounds.top);
    }
    lines.extend(plain_row("now", &now));
    lines
}

fn is_ascii(context: &Context) -> bool {
    context.frame().picture.camera.surface.is_ascii()
}

fn state_lines(context: &Context, width: u16) -> Vec<Line<'static>> {
    let rule = &context.status().rule;
    if rule.states() == 2 {
        return Vec::new();
    }
    let presentation = &context.presentation;
    let entries = state_legend(rule, &presentation.inks, is_ascii(context));
    labelled("states", legend_lines(entries, width.saturating_sub(LABEL_WIDTH)), context.styles())
}

/// An oscillator's cells by their periods, with the legend.
struct Picture {
    lines: Vec<Line<'static>>,
    width: u16,
    is_beside_text: bool,
}

impl Picture {
    /// It stands beside the text if every cell then shows. `room` is that inside the widest panel.
    fn of(map: &PeriodMap, context: &Context, room: Size) -> Self {
        let presentation = &context.presentation;
        let marks = map.marks(presentation.appearance, is_ascii(context));
        let side = Size { width: room.width.saturating_sub(MIN_TEXT_WIDTH + GAP_WIDTH), ..room };
        let beside = map.whole_scale(&marks, side).filter(|_| side.width >= MIN_LEGEND_WIDTH);
        let tall = Size { height: room.height.saturating_mul(MAX_PICTURE_SCREENS), ..room };
        let scale = beside
            .or_else(|| map.whole_scale(&marks, room))
            .unwrap_or_else(|| map.fitted_scale(&marks, tall));
        let least_width = if beside.is_some() { MIN_LEGEND_WIDTH } else { TEXT_WIDTH };
        let width = map.width(scale).max(least_width).min(room.width);
        let legend = legend_lines(map.legend(&marks, scale), width);
        let lines = [legend, vec![Line::default()], map.lines(&marks, scale)].concat();
        Self { lines, width, is_beside_text: beside.is_some() }
    }
}

/// Two columns, of which the right one starts so far in.
fn side_by_side(
    mut left: Vec<Line<'static>>,
    right: Vec<Line<'static>>,
    indent: u16,
) -> Vec<Line<'static>> {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, more) in left.iter_mut().zip(right) {
        let padding = " ".repeat(usize::from(indent).saturating_sub(line.width()));
        // The line's own style must not run on into the other column.
        let own = line.spans.iter().map(|span| span.clone().style(line.style.patch(span.style)));
        *line = own.chain([Span::raw(padding)]).chain(more.spans).collect();
    }
    left
}

impl Info {
    pub fn new(context: &mut Context) -> Self {
        let selection = context.selection;
        let work = move |snapshot, scope: &Scope<_>| identify_all(&snapshot, selection, scope);
        let job = context.start_on_world(JobKind::Background, work);
        Self { scroll: Scroll::default(), identifications: Vec::new(), job }
    }

    /// The panel's lines, and their width. `room` is that inside the widest panel.
    fn lay_out(&self, context: &Context, room: Size) -> (Vec<Line<'static>>, u16) {
        let map = self.identifications.iter().find_map(|each| each.period_map.as_ref());
        match map.map(|map| Picture::of(map, context, room)) {
            Some(picture) if picture.is_beside_text => {
                let text_width = TEXT_WIDTH.min(room.width - GAP_WIDTH - picture.width);
                let text = self.text(context, text_width, Vec::new());
                let indent = text_width + GAP_WIDTH;
                (side_by_side(text, picture.lines, indent), indent + picture.width)
            }
            Some(picture) => (self.text(context, picture.width, picture.lines), picture.width),
            None => {
                let width = TEXT_WIDTH.min(room.width);
                (self.text(context, width, Vec::new()), width)
            }
        }
    }

    /// `picture` goes under the headline of its oscillator.
    fn text(
        &self,
        context: &Context,
        width: u16,
        mut picture: Vec<Line<'static>>,
    ) -> Vec<Line<'static>> {
        let styles = context.styles();
        let mut paragraphs = vec![present_lines(context, width)];
        for identification in &self.identifications {
            let mut lines = wrapped(&identification.heading, width, Style::new().bold());
            lines.extend(wrapped(&identification.headline, width, styles.lively));
            if !picture.is_empty() && identification.period_map.is_some() {
                paragraphs.push(std::mem::take(&mut lines));
                paragraphs.push(std::mem::take(&mut picture));
            }
            for (label, value) in &identification.facts {
                lines.extend(row(label, value, Style::new(), width, styles));
            }
            paragraphs.push(lines);
        }
        if self.job.is_running() {
            paragraphs.push(vec![Line::styled("identifying…", styles.faint)]);
        }
        paragraphs.push(state_lines(context, width));
        let repeated =
            self.identifications.iter().find_map(|each| each.repeated_comment.as_deref());
        let others = context.status().about.comments().filter(|&each| Some(each) != repeated);
        paragraphs.push(comment_lines(others, styles, width));
        paragraphs.push(caption_lines(context.status(), styles, width));
        paragraphs.retain(|lines| !lines.is_empty());
        paragraphs.join(&Line::default())
    }
}

impl Component for Info {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(Mode::Reading)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if self.scroll.takes(event) {
            return Handled::Yes;
        }
        close_reading(event, Action::Info, context)
    }

    fn update(&mut self, _: &mut Context) {
        while let Some(identification) = self.job.take() {
            self.identifications.push(identification);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let context = canvas.context;
        let inside = canvas.panes.inside;
        let room = Size {
            width: inside.width.saturating_sub(TRIM),
            height: inside.height.saturating_sub(ROWS_AROUND_PICTURE),
        };
        let title = context.status().about.name().unwrap_or("This pattern");
        let (lines, width) = self.lay_out(context, room);
        let height = u16::try_from(lines.len()).unwrap_or(u16::MAX).saturating_add(BORDER_ROWS);
        let area = inside.centered(Constraint::Length(width + TRIM), Constraint::Length(height));
        self.scroll.draw(canvas, title, Hint::of(Action::Close), lines, area);
    }
}
