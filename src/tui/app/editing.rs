//! Editing with the keys.

use ratatui::layout::Position;

use super::App;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Transform;
use crate::model::limits;
use crate::model::number::grouped;
use crate::sim::edit::{Edit, lands_on};
use crate::sim::{Command, Snapshot};
use crate::tui::editor::{Editor, Float, Selection};
use crate::tui::jobs::Lane;
use crate::tui::keymap::Tool;
use crate::tui::lens::Move;
use crate::tui::picker::Purpose;

/// Refuses cells that would take too long to move and turn one by one.
pub(super) fn movable(cells: Cells) -> Result<Cells, String> {
    let is_few = cells.population() <= limits::MOVED_CELLS.into() && cells.is_movable();
    is_few.then_some(cells).ok_or(format!(
        "that is past the limit of {} cells for moving",
        grouped(limits::MOVED_CELLS)
    ))
}

impl App {
    pub(super) fn toggle_editing(&mut self) {
        if self.editor.take().is_none() {
            self.editor = Some(Editor::at(
                self.camera.lattice,
                self.camera.middle_cell(),
                self.status.topology,
            ));
            self.worker.send(Command::Pause);
        }
    }

    pub(super) fn selected(&self) -> Option<Area> {
        self.editor.as_ref()?.selected()
    }

    /// Zoomed out, a step is a dot.
    pub(super) fn move_cursor(&mut self, right: i32, down: i32) {
        let Some(editor) = &mut self.editor else { return };
        let cells = |steps: i32| i128::from(steps) << self.camera.zoom.shift;
        editor.step(cells(right), cells(down), self.status.topology);
        let cursor = editor.cursor();
        self.look(Move::Reveal(cursor));
    }

    pub(super) fn zoom_at_cursor(&mut self, zoom: fn(Option<Position>) -> Move) {
        let cursor = self.editor.as_ref().map(Editor::cursor);
        self.look(zoom(cursor.and_then(|cursor| self.projection().position_of(cursor))));
        cursor.into_iter().for_each(|cursor| self.look(Move::Reveal(cursor)));
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        let Some(editor) = &mut self.editor else {
            return self.say("that key acts while editing; e starts");
        };
        let (cursor, selected) = (editor.cursor(), editor.selected());
        match (tool, editor.float.is_some(), selected) {
            (Tool::Flip | Tool::Place | Tool::Lift, true, _) => self.place(),
            (Tool::Turn(transform), true, _) => self.turn(transform),
            (Tool::Clear, true, _) => {
                let from = editor.float.take().and_then(|float| float.from);
                from.into_iter().for_each(|area| self.edit(Edit::Clear(area)));
            }
            (Tool::Select | Tool::SelectAll, true, _) => {
                self.say("enter places these cells first, or esc drops them")
            }
            (Tool::Stamp, ..) => self.pick(Purpose::Stamp),
            (Tool::Flip, ..) => self.edit(Edit::Flip(cursor)),
            (Tool::Place, ..) => self.worker.send(Command::TogglePlay),
            (Tool::Select, ..) => editor.toggle_selection(),
            (Tool::SelectAll, ..) => self.up_to_date().select_all(),
            (Tool::Clear, _, Some(area)) => {
                editor.selection = None;
                self.edit(Edit::Clear(area));
            }
            (Tool::Lift, _, Some(area)) => self.lift(area, None, None),
            (Tool::Turn(transform), _, Some(area)) => self.lift(area, None, Some(transform)),
            (Tool::Clear | Tool::Lift | Tool::Turn(_), _, None) => {
                self.say("select first: v starts, A takes all")
            }
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.worker.send(Command::Edit(edit));
        self.last_edit = self.worker.sent();
    }

    fn select_all(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.selection = self
                .status
                .bounds
                .map(|bounds| Selection::Fixed(Area::around(editor.lattice, bounds)));
        }
    }

    /// Picks the cells of an area up by `handle`, or else by their middle.
    pub(super) fn lift(&mut self, area: Area, handle: Option<Point>, then: Option<Transform>) {
        self.worker.send(Command::Pause);
        let work = move |Snapshot { pattern, .. }, _: &_| {
            let cells = movable(pattern.cells.within(area))?;
            let middle = cells.bounds().ok_or("the selection holds no cells")?.centre();
            let handle = handle.unwrap_or(middle);
            Ok((Float { cells: cells.translated(-handle.x, -handle.y), from: Some(area) }, handle))
        };
        self.start_on_world(Lane::Task, "lifting", work, move |app, lifted| match lifted {
            Ok((float, handle)) => {
                app.editor.iter_mut().for_each(|editor| editor.jump(handle, app.status.topology));
                app.hold(float);
                then.into_iter().for_each(|transform| app.turn(transform));
            }
            Err(problem) => app.complain(problem),
        });
    }

    pub(super) fn hold(&mut self, float: Float) {
        if let Some(editor) = &mut self.editor {
            (editor.float, editor.selection) = (Some(float), None);
        }
    }

    fn turn(&mut self, transform: Transform) {
        let Some(Editor { lattice, float: Some(float), .. }) = &self.editor else { return };
        let (lattice, Float { cells, from }) = (*lattice, float.clone());
        // Sixty degrees can double a coordinate.
        if cells
            .bounds()
            .map(|bounds| bounds.size())
            .is_some_and(|size| size.width.max(size.height) >> 60 > 0)
        {
            return self.say("that would reach past the coordinate limit of 2^62");
        }
        let work = move |_: &_| Float {
            cells: cells.mapped(|cell| lattice.transform(transform, cell)),
            from,
        };
        self.start(Lane::Task, "turning", work, Self::hold);
    }

    pub(super) fn place(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        let at = editor.cursor();
        match editor.float.take_if(|float| lands_on(&float.cells, at, self.status.topology)) {
            Some(Float { cells, from }) => {
                self.jobs.abandon(Lane::Task);
                self.edit(Edit::Stamp { cells, at, from });
            }
            None => self.say("that would reach past the edge"),
        }
    }
}
