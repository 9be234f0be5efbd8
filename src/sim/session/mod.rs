//! The two views' worlds, with their pasts: rewinding, editing, loading, undo and redo.

mod running;

use std::sync::Arc;

use super::board::Boards;
use super::edit::{Edit, EditError, in_setting, next_edges};
use super::history::{History, State, Step};
use super::protocol::{Moment, Snapshot};
use super::timeline::{PatternId, Revision, Timeline, Work};
use super::unsaved::{SavedFile, SavedFiles, UnsavedWork};
use crate::engine::{EngineOptions, Halt, StartError, World};
use crate::memory_plan::{MemoryPlan, ViewerMemory};
use crate::model::cells::Cells;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::pattern::placement::{Misfit, Placed, PlacementOptions, place};
use crate::pattern::{About, Document, Pattern};
use crate::rule::RuleSpec;
use running::{Running, engine_options};

/// Why the session did not do what it was asked. It is then as it was, but after a halt.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("this is the first generation")]
    FirstGeneration,
    #[error("nothing to undo")]
    NothingToUndo,
    #[error("nothing to redo")]
    NothingToRedo,
}

/// The view that is not shown, which needs no engine.
struct HiddenView {
    history: History,
    present: Pattern,
}

/// Only the view that is shown has a world. Each view keeps to its own lattice.
pub struct Session {
    pub world: World,
    history: History,
    hidden: HiddenView,
    options: EngineOptions,
    memory: ViewerMemory,
    /// The grid that the user has asked for, which patterns opened later get too.
    chosen_grid: Option<Topology>,
    /// The size to which the cells made the board grow, when it last got its edges.
    grown_size: Option<Size>,
    /// The state that the present stroke draws, and the revision that it last made.
    pen: u8,
    stroke: Option<Revision>,
    running: Running,
    saved: SavedFiles,
    /// The edits that have been thrown away since the unsaved work was last taken.
    dropped: Vec<Work>,
}

impl Session {
    pub fn new(
        shown: Placed,
        hidden: Pattern,
        chosen_grid: Option<Topology>,
        options: EngineOptions,
    ) -> Result<Self, StartError> {
        Ok(Self {
            world: World::new(&shown.pattern, engine_options(options, &shown.pattern))?,
            history: History::new(Timeline::new(PatternId::fresh(), shown.pattern, shown.warnings)),
            hidden: HiddenView {
                history: History::new(Timeline::new(
                    PatternId::fresh(),
                    hidden.clone(),
                    Vec::new(),
                )),
                present: hidden,
            },
            options,
            memory: MemoryPlan::of(options.memory).viewer,
            chosen_grid,
            grown_size: None,
            pen: 1,
            stroke: None,
            running: Running::new(),
            saved: SavedFiles::default(),
            dropped: Vec::new(),
        })
    }

    pub fn lattice(&self) -> Lattice {
        self.world.rule().lattice()
    }

    pub fn timeline(&self) -> &Arc<Timeline> {
        &self.history.timeline
    }

    pub fn moment(&self) -> Moment {
        Moment { revision: self.timeline().revision, generation: self.world.generation() }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            moment: self.moment(),
            pattern: self.world.pattern(),
            timeline: Arc::clone(self.timeline()),
            is_grid_asked_for: self.chosen_grid.is_some()
                || self.world.topology() != Topology::BOARD,
        }
    }

    /// A view that has edits which are in no file: the one shown, if it has.
    pub fn unsaved_view(&self) -> Option<Lattice> {
        if self.saved.unsaved_of(&self.history.timeline).is_some() {
            Some(self.lattice())
        } else if self.saved.unsaved_of(&self.hidden.history.timeline).is_some() {
            Some(self.lattice().other())
        } else {
            None
        }
    }

    /// Whether a change has thrown edits away since the unsaved work was last taken.
    pub fn has_dropped_edits(&self) -> bool {
        !self.dropped.is_empty()
    }

    pub fn take_unsaved_work(&mut self) -> UnsavedWork {
        let mut dropped = std::mem::take(&mut self.dropped);
        dropped.retain(|work| !self.saved.hold(work));
        let current =
            [&self.history, &self.hidden.history].map(|it| self.saved.unsaved_of(&it.timeline));
        UnsavedWork { current: current.into_iter().flatten().collect(), dropped }
    }

    pub fn mark_saved(&mut self, file: SavedFile) {
        self.saved.add(file);
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        let before = self.state();
        let is_same_stroke =
            matches!(edit, Edit::Stroke(_)) && self.stroke == Some(before.timeline.revision);
        let after = edit.apply(&before.present, &mut self.pen)?;
        let changes = before.present.cells.changes(&after.cells);
        if changes.is_empty() {
            return Ok(());
        }
        let timeline = before.timeline.edited(&before.present.cells, after.clone(), changes);
        let timeline = timeline.thinned_to(self.memory.anchors);
        self.stroke = Some(timeline.revision);
        if is_same_stroke {
            self.show(&after)?;
            self.history.replace(timeline, after.generation);
            return Ok(());
        }
        self.change_present(before, timeline, &after)
    }

    pub fn next_edges(&mut self) -> Result<(), Refusal> {
        let before = self.state();
        let grid = next_edges(&before.present, self.board())?;
        let after = in_setting(&before.present, &before.present.rule, grid)?;
        let timeline = before.timeline.in_new_setting(after.clone());
        self.change_present(before, timeline, &after)?;
        self.chosen_grid = Some(grid);
        self.grown_size = grid.finite_size().filter(|&size| size != self.board());
        Ok(())
    }

    /// The size that a grid gets with its walls, if the cells fit.
    fn board(&self) -> Size {
        let own_size = self.timeline().loaded().topology.finite_size();
        own_size.unwrap_or(Boards::USUAL.size_for(self.lattice()))
    }

    /// For a world that has gone back to before these edges were chosen. Cells that do not fit
    /// them keep their own.
    pub fn keep_edges(&mut self, grid: Topology) -> Result<(), Refusal> {
        if self.world.topology() != grid
            && let Ok(present) = in_setting(&self.world.pattern(), self.world.rule(), grid)
        {
            self.show(&present)?;
            self.history
                .replace(self.timeline().with_edges_from(present.clone()), present.generation);
        }
        Ok(())
    }

    /// A rule of the other lattice takes a copy of the cells to the other view.
    pub fn change_rule(&mut self, spec: &RuleSpec) -> Result<(), Refusal> {
        let before = self.state();
        let grid = spec.grid.unwrap_or(before.present.topology);
        let after = in_setting(&before.present, &spec.rule, grid)?;
        if spec.rule.lattice() != self.lattice() {
            self.load(PatternId::fresh(), Pattern { generation: 0, ..after }.into())?;
        } else if after != before.present {
            let timeline = before.timeline.in_new_setting(after.clone());
            self.change_present(before, timeline, &after)?;
        }
        self.chosen_grid = spec.grid.or(self.chosen_grid);
        Ok(())
    }

    /// A change in the past drops the edits that came after it.
    fn change_present(
        &mut self,
        before: State,
        timeline: Timeline,
        after: &Pattern,
    ) -> Result<(), Refusal> {
        let last_work = before.timeline.last_work();
        let dropped = last_work.filter(|work| work.generation > after.generation);
        self.change(before, timeline, after, dropped)
    }

    /// A pattern that names no grid gets the chosen one, where it fits.
    pub fn open(
        &mut self,
        id: PatternId,
        document: Document,
        options: PlacementOptions,
    ) -> Result<(), Refusal> {
        if document.grid.or(options.grid).is_none() && self.chosen_grid.is_some() {
            let on_chosen = PlacementOptions { grid: self.chosen_grid, ..options.clone() };
            if let Ok(placed) = Boards::USUAL.place(document.clone(), on_chosen) {
                return self.load(id, placed);
            }
        }
        self.load(id, place(document, options)?)
    }

    /// A new pattern under the present rule, and the present grid unless one is given.
    pub fn start_with(
        &mut self,
        cells: &Cells,
        about: About,
        grid: Option<Topology>,
    ) -> Result<(), Refusal> {
        let rule = self.world.rule().clone();
        let cells = cells.limited_to(rule.states());
        let topology = grid.unwrap_or(self.world.topology());
        let pattern = Pattern { cells, rule, topology, generation: 0, about };
        self.load(PatternId::fresh(), in_setting(&pattern, &pattern.rule, pattern.topology)?.into())
    }

    /// Into the view of the pattern's lattice, which it shows.
    fn load(&mut self, id: PatternId, placed: Placed) -> Result<(), Refusal> {
        let changes_view = placed.pattern.rule.lattice() != self.lattice();
        if changes_view {
            self.switch_view()?;
        }
        let before = self.state();
        let dropped = before.timeline.last_work();
        let timeline = Timeline::new(id, placed.pattern.clone(), placed.warnings);
        let outcome = self.change(before, timeline, &placed.pattern, dropped);
        if outcome.is_err() && changes_view {
            self.switch_view()?;
        }
        outcome
    }

    /// Back to the beginning, under the present rule, and the present edges if the cells fit. A
    /// board that has grown gets its own size again.
    pub fn restart(&mut self) -> Result<(), Refusal> {
        let old = Arc::clone(self.timeline());
        let (beginning, edit) = old.beginning();
        let rule = self.world.rule();
        let grid = self.world.topology();
        let has_grown = self.grown_size.is_some() && self.grown_size == grid.finite_size();
        let board = Topology::new(grid.join(), self.board()).ok().filter(|_| has_grown);
        let start = in_setting(beginning, rule, board.unwrap_or(grid))
            .or_else(|_| in_setting(beginning, rule, grid))
            .or_else(|_| in_setting(beginning, rule, beginning.topology))?;
        let timeline = old.restarted(start.clone(), edit);
        match old.last_work().filter(|work| Some(work.edit) != edit) {
            Some(dropped) => self.change(self.state(), timeline, &start, Some(dropped)),
            // Nothing is lost, so there is nothing to undo.
            None => {
                self.show(&start)?;
                self.history.replace(timeline, 0);
                Ok(())
            }
        }
    }

    /// Shows a pattern of a new timeline, as a step of undo.
    fn change(
        &mut self,
        before: State,
        timeline: Timeline,
        present: &Pattern,
        dropped: Option<Work>,
    ) -> Result<(), Refusal> {
        self.show(present)?;
        self.dropped.extend(dropped.clone());
        let has_a_past = present.generation > timeline.first_generation();
        self.history.remember(Step::to(before, &timeline, dropped), self.memory.undo);
        self.history.replace(timeline, if has_a_past { present.generation } else { 0 });
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let step = self.history.undo.back().ok_or(Refusal::NothingToUndo)?;
        let way_back = self.take_step(step.clone())?;
        self.history.undo.pop_back();
        self.history.redo.push(way_back);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        let step = self.history.redo.last().ok_or(Refusal::NothingToRedo)?;
        let way_back = self.take_step(step.clone())?;
        self.dropped.extend(way_back.dropped.clone());
        self.history.redo.pop();
        self.history.undo.push_back(way_back);
        Ok(())
    }

    /// Returns the step that leads back.
    fn take_step(&mut self, Step { state, dropped, .. }: Step) -> Result<Step, Refusal> {
        let way_back = Step::to(self.state(), &state.timeline, dropped);
        self.show(&state.present)?;
        self.chosen_grid = state.chosen_grid;
        self.history.timeline = state.timeline;
        self.history.waypoints.forget_from(0);
        Ok(way_back)
    }

    pub fn switch_view(&mut self) -> Result<(), Refusal> {
        let leaving = self.world.pattern();
        self.show(&self.hidden.present.clone())?;
        self.hidden.present = leaving;
        std::mem::swap(&mut self.history, &mut self.hidden.history);
        Ok(())
    }

    fn state(&self) -> State {
        State {
            timeline: Arc::clone(self.timeline()),
            present: self.world.pattern(),
            chosen_grid: self.chosen_grid,
        }
    }
}
