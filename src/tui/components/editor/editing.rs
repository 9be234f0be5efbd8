//! What exists while the user is editing, and the keys that act on it.

use anyhow::Result;

use super::carried::{self, Carried};
use super::cursor::Cursor;
use super::forecast::{Forecast, Subject};
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Transform;
use crate::render::Move;
use crate::sim::{Edit, Intent, lands_on};
use crate::tui::context::Context;
use crate::tui::event::Handled;
use crate::tui::jobs::Job;
use crate::tui::keymap::{Action, Hint, Mode, Tool};
use crate::tui::view::EditMarks;

/// The cells that the tools act on.
#[derive(Clone, Copy)]
pub enum Selection {
    /// From a corner to the cursor.
    Growing(Point),
    Fixed(Area),
}

/// What a mouse button that is held down is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// From the cell that the pointer was last on.
    Draw(Point),
    Select,
    Carry,
}

pub struct Editing {
    pub cursor: Cursor,
    pub selection: Option<Selection>,
    pub carried: Option<Carried>,
    /// The cell under the mouse, once that has moved.
    pub pointer: Option<Point>,
    pub drag: Option<Drag>,
    /// Whether the last edit was made with the mouse, and no key of the editor has followed.
    pub has_used_mouse: bool,
    /// The state that drawing gives a cell.
    pub state: u8,
    pub forecast: Forecast,
    /// Gives the cells to carry next.
    job: Job<Result<Carried>>,
}

impl Editing {
    /// With the cursor in the middle of the view.
    pub fn new(context: &Context) -> Self {
        let middle = context.frame().picture.camera.middle_cell();
        Self {
            cursor: Cursor::at(context.lattice(), middle, context.status().topology),
            selection: None,
            carried: None,
            pointer: None,
            drag: None,
            has_used_mouse: false,
            state: 1,
            forecast: Forecast::default(),
            job: Job::default(),
        }
    }

    pub fn mode(&self) -> Mode {
        if self.carried.is_some() { Mode::Carrying } else { Mode::Editing }
    }

    pub fn selected(&self) -> Option<Area> {
        Some(match self.selection? {
            Selection::Growing(corner) => {
                Area::between(self.cursor.lattice, corner, self.cursor.cell())
            }
            Selection::Fixed(area) => area,
        })
    }

    /// Drops the carried cells, or else the selection. Returns whether there was either.
    pub fn drop_something(&mut self) -> bool {
        self.carried.take().is_some() || self.selection.take().is_some()
    }

    /// `cells` have their middle at the origin.
    pub fn pick_up(&mut self, cells: Cells) {
        self.has_used_mouse = false;
        self.carry(Carried::new(cells, self.cursor.cell(), None));
    }

    fn carry(&mut self, carried: Carried) {
        self.carried = Some(carried);
        self.selection = None;
    }

    pub fn act(&mut self, action: Action, context: &mut Context) -> Handled {
        if action == Action::Edit(Tool::Flip) && self.is_space_for_playing(context) {
            context.send(Intent::TogglePlay);
            return Handled::Yes;
        }
        if matches!(action, Action::Go { .. } | Action::Edit(_)) {
            self.has_used_mouse = false;
        }
        match action {
            Action::Go { right, down } => self.move_cursor(right, down, context),
            Action::ZoomIn => self.zoom_at_cursor(Move::ZoomIn, context),
            Action::ZoomOut => self.zoom_at_cursor(Move::ZoomOut, context),
            // It opens the picker.
            Action::Edit(Tool::Stamp) => return Handled::No,
            Action::Edit(tool) => match self.carried.clone() {
                Some(carried) => self.use_tool_on(carried, tool, context),
                None => self.use_tool(tool, context),
            },
            _ => return Handled::No,
        }
        Handled::Yes
    }

    /// Who draws with the mouse, or watches, does not mean Space for the cell at the cursor.
    fn is_space_for_playing(&self, context: &Context) -> bool {
        context.status().is_playing || self.has_used_mouse && self.carried.is_none()
    }

    /// Zoomed out, a step is about a dot of text.
    fn move_cursor(&mut self, right: i32, down: i32, context: &mut Context) {
        let cells_in_half_a_column = 0.5 / context.frame().picture.camera.zoom().columns;
        let stride = (cells_in_half_a_column as i128).max(1);
        let grid = context.status().topology;
        self.cursor.step(i128::from(right) * stride, i128::from(down) * stride, grid);
        context.move_camera(Move::Reveal(self.cursor.cell()));
    }

    fn zoom_at_cursor(&self, zoom: fn(Option<(u16, u16)>) -> Move, context: &mut Context) {
        let cursor = self.cursor.cell();
        let projection = context.frame().picture.camera.final_projection();
        let place = projection.characters_of(projection.dots_of(cursor));
        let middle = |first: i64, past: i64| u16::try_from((first + past - 1) / 2).ok();
        let at = middle(place.left, place.right).zip(middle(place.top, place.bottom));
        context.move_camera(zoom(at));
        context.move_camera(Move::Reveal(cursor));
    }

    fn use_tool(&mut self, tool: Tool, context: &mut Context) {
        match (tool, self.selected()) {
            (Tool::Flip, _) => self.flip(self.cursor.cell(), context),
            (Tool::Select, selected) => {
                self.selection = match self.selection {
                    Some(Selection::Growing(_)) => selected.map(Selection::Fixed),
                    _ => Some(Selection::Growing(self.cursor.cell())),
                };
            }
            (Tool::SelectAll, _) => {
                let all = |bounds| Selection::Fixed(Area::around(context.lattice(), bounds));
                self.selection = context.status().bounds.map(all);
            }
            (Tool::NextState, _) => self.change_state(1, context),
            (Tool::PreviousState, _) => self.change_state(-1, context),
            (Tool::Clear, Some(area)) => {
                self.selection = None;
                context.send(Intent::Edit(Edit::Clear(area)));
            }
            (Tool::Lift, Some(area)) => self.lift(area, None, None, context),
            (Tool::Turn(turn), Some(area)) => self.lift(area, None, Some(turn), context),
            _ => context.say("select first: v starts, A takes all"),
        }
    }

    fn use_tool_on(&mut self, carried: Carried, tool: Tool, context: &mut Context) {
        match tool {
            Tool::Place | Tool::Flip => self.place(context),
            Tool::Turn(transform) => self.job = carried::turn(carried, transform, context),
            Tool::StepCarried => self.job = carried::step(carried, context),
            Tool::StepCarriedBack => self.job = carried::step_back(carried, context),
            Tool::Clear => {
                self.carried = None;
                if let Some(lifted) = carried.lifted {
                    context.send(Intent::Edit(Edit::Clear(lifted.area)));
                }
            }
            _ => context.say("enter places these cells first, or esc drops them"),
        }
    }

    pub fn flip(&self, cell: Point, context: &mut Context) {
        context.send(Intent::Edit(Edit::Flip { cell, state: self.state }));
    }

    /// Goes round the states that are not dead.
    fn change_state(&mut self, by: i32, context: &mut Context) {
        let states = i32::from(context.status().rule.states()) - 1;
        if states == 1 {
            context.say("this rule has only one state to draw");
        } else {
            self.state = 1 + (i32::from(self.state) - 1 + by).rem_euclid(states) as u8;
        }
    }

    /// Picks the cells of an area up by `handle`, or else by their middle.
    pub fn lift(
        &mut self,
        area: Area,
        handle: Option<Point>,
        turn: Option<Transform>,
        context: &mut Context,
    ) {
        context.send(Intent::Pause);
        self.job = carried::lift(area, handle, turn, context);
    }

    pub fn place(&mut self, context: &mut Context) {
        let at = self.cursor.cell();
        let grid = context.status().topology;
        let Some(carried) = self.carried.take_if(|carried| lands_on(&carried.cells, at, grid))
        else {
            context.say("that would reach past the edge");
            return;
        };
        if carried.lifted.is_none() {
            context.copied = Some(carried.cells.clone());
        }
        context.send(Intent::Edit(carried.placed_at(at)));
    }

    pub fn update(&mut self, context: &mut Context) {
        match self.job.take() {
            None => {}
            Some(Ok(carried)) => {
                if self.carried.is_none() {
                    self.cursor.jump(carried.home, context.status().topology);
                }
                self.carry(carried);
            }
            Some(Err(problem)) => context.say(format!("{problem:#}")),
        }
        if u16::from(self.state) >= context.status().rule.states() {
            self.state = 1;
        }
        let lifted = self.carried.as_ref().and_then(|carried| carried.lifted);
        let has_moved_on = lifted.is_some_and(|lifted| lifted.moment != context.status().moment);
        if has_moved_on && !context.is_busy() {
            self.carried = None;
            context.say_also("the world moved on, so the lifted cells stayed in it");
        }
        let subject = match &self.carried {
            Some(carried) => Some(Subject::Placing(carried.placed_at(self.cursor.cell()))),
            None => self.selected().map(Subject::Selection),
        };
        self.forecast.update(subject, context);
    }

    pub fn marks(&self) -> EditMarks {
        let carried = self.carried.as_ref();
        EditMarks {
            lattice: self.cursor.lattice,
            cursor: self.cursor.cell(),
            selection: self.selected(),
            carried: carried.map(|carried| carried.cells.clone()),
            lifted_from: carried.and_then(Carried::lifted_from),
        }
    }

    pub fn hints(&self, context: &Context) -> Vec<Hint> {
        let tool = |tool| Hint::of(Action::Edit(tool));
        let tools = |first, second| Hint::of_pair(Action::Edit(first), Action::Edit(second));
        let turns = |first, second| tools(Tool::Turn(first), Tool::Turn(second));
        if self.carried.is_some() {
            vec![
                tools(Tool::StepCarried, Tool::StepCarriedBack),
                turns(Transform::MirrorLeftRight, Transform::MirrorTopBottom),
                turns(Transform::Anticlockwise, Transform::Clockwise),
                tool(Tool::Place),
            ]
        } else if self.selection.is_some() {
            vec![
                Hint::of(Action::Copy),
                tool(Tool::Clear),
                tool(Tool::Lift),
                Hint::of(Action::Help),
            ]
        } else {
            let done = Hint::of(Action::Close).saying("done");
            let space = match (self.is_space_for_playing(context), context.status().is_playing) {
                (false, _) => tool(Tool::Flip),
                (true, false) => tool(Tool::Flip).saying("play"),
                (true, true) => tool(Tool::Flip).saying("pause"),
            };
            vec![tool(Tool::Select), tool(Tool::Stamp), space, done]
        }
    }
}
