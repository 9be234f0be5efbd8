//! The census: a tally of the objects beside the picture, and their names within it.

use std::time::Duration;

use crossterm::event::MouseEventKind;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::analysis::{self, Catalogue, Census, CensusError, CensusObject, Effort, Tally};
use crate::clock::Throttle;
use crate::engine::EngineOptions;
use crate::model::area::Area;
use crate::model::geometry::{self, Point};
use crate::model::number::{counted, grouped};
use crate::pattern::Pattern;
use crate::render::{Move, ShadeTable};
use crate::sim::Moment;
use crate::stop::Stop;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint, Mode};
use crate::tui::message::Message;
use crate::tui::study::Study;
use crate::tui::styles::{Inks, Styles};
use crate::tui::view::{Canvas, Label, Overlay, cut, draw_thumbnail, wrapped};
use crate::tui::widgets::{ListArea, side_panel, wheel_rows};

/// While playing, counting takes a third of a core at most.
const THROTTLE: Throttle = Throttle::new(2, Duration::from_millis(90));
const PICTURE_COLUMNS: u16 = 8;
/// The rows of a kind: more where there is room, for a larger picture and a gap.
const FEW_ROWS: u16 = 2;
const MORE_ROWS: u16 = 3;
/// A list of this height shows a dozen kinds in the larger form.
const TALL_LIST: u16 = 36;
/// With fewer characters than this to an object in view, names would hide more than they tell.
const MIN_CHARACTERS_PER_OBJECT: usize = 14;

/// The row that the user has chosen.
struct ChosenKind {
    apgcode: String,
    /// How many of its objects the camera has been taken to.
    visits: usize,
}

pub struct CensusPanel {
    study: Study<Result<Census, CensusError>>,
    chosen: Option<ChosenKind>,
    list: ListArea,
}

fn count(
    pattern: &Pattern,
    options: EngineOptions,
    catalogue: &mut Catalogue,
    stop: Stop,
) -> Result<Census, CensusError> {
    analysis::census(pattern, catalogue, Effort::QUICK, options.memory, stop)
}

/// Where an object of a census has got to since, if nothing has stopped it.
fn place_now(object: &CensusObject, then: Moment, now: Moment) -> geometry::Rect {
    let elapsed = i128::from(now.generation) - i128::from(then.generation);
    let travelled = |from: i64, in_a_period: i64| {
        i128::from(from) + elapsed * i128::from(in_a_period) / i128::from(object.motion.period)
    };
    let step = object.motion.displacement;
    let corner =
        Point::clamped(travelled(object.bounds.left, step.x), travelled(object.bounds.top, step.y));
    geometry::Rect::new(corner, object.bounds.size())
}

impl CensusPanel {
    pub fn new(context: &Context) -> Self {
        let study = Study::new(count, THROTTLE, context);
        Self { study, chosen: None, list: ListArea::default() }
    }

    /// The latest census, and the moment that it was taken of.
    fn census(&self) -> Option<(Moment, &Census)> {
        let (moment, answer) = self.study.answer()?;
        Some((moment, answer.as_ref().ok()?))
    }

    fn chosen_row(&self) -> Option<usize> {
        let chosen = self.chosen.as_ref()?;
        let (_, census) = self.census()?;
        census.kinds.iter().position(|tally| tally.kind.apgcode == chosen.apgcode)
    }

    /// Goes round the rows, so that Up from the top is the rarest kind.
    fn move_by(&mut self, rows: isize, context: &mut Context) {
        let Some((_, census)) = self.census() else { return };
        let row = match self.chosen_row() {
            Some(row) => row as isize + rows,
            None => rows.min(0),
        };
        if let Some(row) = row.checked_rem_euclid(census.kinds.len() as isize) {
            self.chosen = None;
            self.visit(Some(row as usize), context);
        }
    }

    /// Takes the camera to the next object of a row's kind.
    fn visit(&mut self, row: Option<usize>, context: &mut Context) {
        let (Some(row), Some((then, census))) = (row, self.census()) else { return };
        let Some(tally) = census.kinds.get(row) else { return };
        let apgcode = tally.kind.apgcode.clone();
        let visits = match &self.chosen {
            Some(chosen) if chosen.apgcode == apgcode => chosen.visits,
            _ => 0,
        };
        let objects: Vec<_> = census.objects.iter().filter(|object| object.kind == row).collect();
        let Some(index) = visits.checked_rem(objects.len()) else { return };
        let place = place_now(objects[index], then, context.status().moment);
        self.chosen = Some(ChosenKind { apgcode, visits: index + 1 });
        context.move_camera(Move::Visit(Area::around(context.lattice(), place)));
    }

    /// Rarer kinds get their places first, and the chosen kind before all.
    fn labels(&self, context: &Context) -> Option<Vec<Label>> {
        let now = context.status().moment;
        let (then, census) = self.census().filter(|(then, _)| then.revision == now.revision)?;
        let projection = &context.frame().picture.projection;
        let cells_in_view = projection.cells_in_view()?;
        let mut in_view = Vec::new();
        for object in &census.objects {
            let bounds = place_now(object, then, now);
            if bounds.overlaps(cells_in_view) {
                in_view.push((object.kind, Area::around(projection.lattice, bounds)));
            }
        }
        let chosen = self.chosen_row();
        let room = context.presentation.panes().picture.area() as usize / MIN_CHARACTERS_PER_OBJECT;
        if in_view.len() > room {
            in_view.retain(|&(kind, _)| Some(kind) == chosen);
            in_view.truncate(room);
        }
        in_view.sort_by_key(|&(kind, _)| (Some(kind) != chosen, std::cmp::Reverse(kind)));
        let styles = context.styles();
        let label = |(kind, object): (usize, Area)| Label {
            object,
            text: census.kinds[kind].kind.label(),
            style: if Some(kind) == chosen { styles.accent } else { styles.faint },
        };
        Some(in_view.into_iter().map(label).collect())
    }

    fn draw_tally(&self, canvas: &mut Canvas, census: &Census, area: Rect) -> ListArea {
        let context = canvas.context;
        let objects = counted(census.objects.len() as u64, "object");
        let summary = match census.active.len() {
            0 => objects,
            active => format!("{objects}, {} active", grouped(active as u64)),
        };
        canvas.draw_lines(vec![Line::styled(summary, context.styles().faint)], area);
        let area = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        let kinds = census.kinds.len();
        let has_room = kinds <= usize::from(area.height / MORE_ROWS) || area.height >= TALL_LIST;
        let chosen = self.chosen_row();
        let rows = if has_room { MORE_ROWS } else { FEW_ROWS };
        let list = ListArea::new(area, rows, kinds, chosen.unwrap_or(0));
        let rule = context.status().rule.live_rule();
        let inks = Inks::new(context.presentation.appearance, &ShadeTable::new(&rule));
        for (index, row) in list.rows() {
            let tally = &census.kinds[index];
            let picture = Rect { width: PICTURE_COLUMNS.min(row.width), ..row };
            draw_thumbnail(canvas, &tally.kind.cells, &rule, &inks, picture);
            let width = row.width.saturating_sub(picture.width + 1);
            let chosen = self.chosen.as_ref().filter(|_| chosen == Some(index));
            let lines = describe(tally, chosen, width.into(), context.styles());
            canvas.draw_lines(lines, Rect { x: picture.right() + 1, width, ..row });
        }
        list
    }
}

fn describe(
    tally: &Tally,
    chosen: Option<&ChosenKind>,
    width: usize,
    styles: &Styles,
) -> Vec<Line<'static>> {
    let kind = &tally.kind;
    let name = cut(kind.name.unwrap_or(&kind.apgcode), width);
    let what = match kind.motion.speed() {
        Some(speed) => speed,
        None if kind.motion.period == 1 => "still".into(),
        None => format!("period {}", kind.motion.period),
    };
    let (name, count) = match chosen {
        Some(chosen) => (
            Line::styled(name, styles.accent).bold(),
            format!("{} of {}", chosen.visits, grouped(tally.count)),
        ),
        None => (Line::from(name), grouped(tally.count)),
    };
    let figures =
        vec![Span::styled(count, styles.lively), Span::styled(format!(" · {what}"), styles.faint)];
    vec![name, Line::from(figures)]
}

impl Component for CensusPanel {
    fn mode(&self, context: &Context) -> Option<Mode> {
        let mode = side_panel::mode(Action::Census, context)?;
        Some(if self.chosen_row().is_some() { Mode::ChosenKind } else { mode })
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if side_panel::toggles(Action::Census, event, context) {
            return Handled::Yes;
        }
        if !side_panel::is_open(Action::Census, context) {
            return Handled::No;
        }
        match event {
            Event::Action(Action::Scroll(rows)) => self.move_by(*rows, context),
            Event::Action(Action::NextObject) => self.visit(self.chosen_row(), context),
            Event::Mouse(mouse) if side_panel::takes(*mouse, context) => {
                if let Some(rows) = wheel_rows(*mouse) {
                    self.move_by(rows.signum(), context);
                } else if matches!(mouse.kind, MouseEventKind::Down(_)) {
                    self.visit(self.list.entry_at(*mouse), context);
                }
            }
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn notify(&mut self, message: &Message, _: &mut Context) {
        if matches!(message, Message::PatternReplaced) {
            self.chosen = None;
        }
    }

    fn update(&mut self, context: &mut Context) {
        if self.study.take_answer(context)
            && let Some((moment, census)) = self.census()
            && census.is_stabilised
        {
            context.post(Message::Stabilised(moment));
        }
        if side_panel::is_open(Action::Census, context) {
            self.study.ask(context);
        } else {
            self.study.cancel();
        }
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        if side_panel::is_open(Action::Census, context) {
            overlay.labels.extend(self.labels(context).unwrap_or_default());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if !side_panel::is_open(Action::Census, canvas.context) {
            return;
        }
        let hints = match self.mode(canvas.context) {
            None => Vec::new(),
            Some(Mode::ChosenKind) => {
                vec![Hint::scrolling().saying("kind"), Hint::of(Action::NextObject)]
            }
            Some(_) => {
                vec![Hint::of(Action::Census).saying("close"), Hint::scrolling().saying("go to")]
            }
        };
        let inside = canvas.draw_box("Census", &hints, canvas.panes.side);
        let remark = match self.study.answer() {
            Some((_, Ok(census))) => {
                self.list = self.draw_tally(canvas, census, inside);
                return;
            }
            Some((_, Err(error))) => error.to_string(),
            None => "counting…".into(),
        };
        canvas.draw_lines(wrapped(&remark, inside.width, canvas.styles().faint), inside);
    }
}
