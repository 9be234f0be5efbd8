//! The editor's line over the picture: its figures, and what placing carried cells would leave.

use ratatui::text::Span;

use super::editing::Editing;
use crate::analysis;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::number::{counted, grouped};
use crate::pattern::Pattern;
use crate::render::Shade;
use crate::sim::{Edit, Moment};
use crate::tui::app::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Hint, Tool};
use crate::tui::view::{Canvas, CaptionPlace};

/// What a forecast is about.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Selection(Area),
    Carried { cells: Cells, at: Point, from: Option<Area> },
}

/// The words about a selection or carried cells, which are worked out once the user's hand rests.
#[derive(Default)]
pub struct Forecast {
    asked_of: Option<(Subject, Moment)>,
    text: Option<String>,
    job: Job<String>,
}

fn describe(subject: Subject, world: &Pattern, scope: &Scope<String>) -> anyhow::Result<String> {
    match subject {
        Subject::Selection(area) => {
            Ok(counted(world.rule.live_cells(&world.cells.within(area)).population(), "cell"))
        }
        Subject::Carried { cells, at, from } => {
            let placed = Edit::Stamp { cells, at, from }.apply(world, &mut 0)?;
            let lease = scope.lease();
            Ok(format!("here it {}", analysis::forecast(&placed, lease.options, scope.stop())?))
        }
    }
}

impl Forecast {
    pub fn subject_of(editing: &Editing) -> Option<Subject> {
        let Some(carried) = &editing.carried else {
            return editing.selected().map(Subject::Selection);
        };
        let cells = carried.cells.clone();
        Some(Subject::Carried { cells, at: editing.cursor.cell(), from: carried.lifted_from() })
    }

    pub fn update(&mut self, subject: Option<Subject>, context: &mut Context) {
        let sample = &context.frame().sample;
        let wanted = subject.map(|subject| (subject, sample.moment));
        if wanted == self.asked_of {
            if let Some(text) = self.job.take() {
                self.text = Some(text);
            }
            return;
        }
        *self = Self::default();
        let is_resting =
            !context.load().has_waiting_input && sample.moment == context.status().moment;
        let Some((subject, moment)) = wanted.filter(|_| is_resting) else { return };
        self.asked_of = Some((subject.clone(), moment));
        let world = sample.pattern.clone();
        self.job = context.start(JobKind::Background, move |scope| {
            Some(describe(subject, &world, scope).unwrap_or_else(|error| error.to_string()))
        });
    }
}

pub fn draw(editing: &Editing, canvas: &mut Canvas) {
    let context = canvas.context;
    let projection = &context.frame().picture.projection;
    let last_row = i64::from(canvas.panes.picture.height) - 1;
    let is_low = |cell| projection.characters_of(projection.dots_of(cell)).bottom >= last_row;
    let is_in_the_way = is_low(editing.cursor.cell()) || editing.pointer.is_some_and(is_low);
    let place = if is_in_the_way { CaptionPlace::TopLeft } else { CaptionPlace::BottomLeft };
    canvas.draw_caption(parts(editing, context), place);
}

fn parts(editing: &Editing, context: &Context) -> Vec<Span<'static>> {
    let styles = context.styles();
    let mut parts = Vec::new();
    if let Some(carried) = &editing.carried {
        let cursor = editing.cursor.cell();
        let right = i128::from(cursor.x) - i128::from(carried.home.x);
        let down = i128::from(cursor.y) - i128::from(carried.home.y);
        parts.push(Span::styled(format!("moved {right:+},{down:+}"), styles.plain));
        if carried.steps != 0 {
            parts.push(Span::styled(format!("stepped {:+}", carried.steps), styles.plain));
        }
    } else if let Some(area) = editing.selected() {
        let width = grouped((area.columns() / 2) as u128);
        let height = grouped(area.rows() as u128);
        parts.push(Span::styled(format!("selection {width}×{height}"), styles.plain));
    } else if context.status().rule.states() > 2 {
        let table = &context.frame().picture.table;
        let shade = table.of_cell(editing.state).unwrap_or(Shade::alive(Shade::USUAL_AGE));
        let ink = context.presentation.inks.of(shade);
        let style = ink.map_or(styles.plain, |ink| styles.plain.fg(ink.colour));
        let mut text = format!("██ state {}", editing.state);
        if let Some(name) = context.status().rule.state_name(editing.state) {
            text += &format!(", {name}");
        }
        parts.push(Span::styled(text, style));
        let keys = Hint::of_pair(Action::Edit(Tool::PreviousState), Action::Edit(Tool::NextState));
        parts.push(Span::styled(format!("{} change", keys.keys), styles.faint));
    }
    if editing.forecast.asked_of.is_some() {
        let text = editing.forecast.text.clone().unwrap_or("…".into());
        parts.push(Span::styled(text, styles.lively));
    }
    if let (Some(pointer), None) = (editing.pointer, &editing.carried) {
        parts.push(Span::styled(format!("pointer {},{}", pointer.x, pointer.y), styles.faint));
    }
    parts
}
