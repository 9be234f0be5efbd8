//! The mouse: panning, zooming, drawing, selecting and picking.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, viewport};
use crate::model::geometry::Point;
use crate::sim::edit::Edit;
use crate::tui::dialog::Dialog;
use crate::tui::editor::Selection;
use crate::tui::lens::Move;

/// The rows that a notch of the wheel scrolls a text by.
const WHEEL_ROWS: isize = 3;
/// The characters that a sideways notch pans by.
const WHEEL_COLUMNS: i32 = 4;

/// What a button that is held down is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// From where the pointer last was.
    Pan(Position),
    Draw(Point),
    Select,
    Carry,
}

/// The cells after `from`, up to `to`, so that a quick stroke has no gaps.
fn line(from: Point, to: Point) -> Vec<Point> {
    /// Longer than any screen: the view must have moved under the pointer.
    const LONGEST: u64 = 4096;
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if steps > LONGEST {
        return vec![to];
    }
    let along = |from: i64, to: i64, step: u64| {
        from + ((to - from) as f64 * step as f64 / steps as f64).round() as i64
    };
    (1..=steps)
        .map(|step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step)))
        .collect()
}

impl App {
    pub(super) fn mouse(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let is_carrying = self.editor.as_ref().is_some_and(|editor| editor.float.is_some());
        // Terminals report every movement, and most change nothing.
        if kind == MouseEventKind::Moved && (!is_carrying || self.dialog.is_some()) {
            return;
        }
        self.has_changed = true;
        if self.dialog.is_some() {
            return self.mouse_in_dialog(kind, Position::new(column, row));
        }
        let view = viewport(self.size);
        let within =
            |at: u16, first: u16, size: u16| at.saturating_sub(first).min(size.saturating_sub(1));
        let at =
            Position::new(within(column, view.x, view.width), within(row, view.y, view.height));
        match kind {
            MouseEventKind::ScrollUp => self.look(Move::ZoomIn(Some(at))),
            MouseEventKind::ScrollDown => self.look(Move::ZoomOut(Some(at))),
            MouseEventKind::ScrollLeft => self.look(Move::Pan(-WHEEL_COLUMNS, 0)),
            MouseEventKind::ScrollRight => self.look(Move::Pan(WHEEL_COLUMNS, 0)),
            MouseEventKind::Down(button) if view.contains(Position::new(column, row)) => {
                self.notice = None;
                self.drag = self.up_to_date().press(button, at);
            }
            MouseEventKind::Down(_) => self.drag = None,
            MouseEventKind::Drag(_) => self.drag_to(at),
            MouseEventKind::Up(_) => self.release(is_carrying),
            MouseEventKind::Moved => _ = self.point_at(at),
        }
    }

    fn mouse_in_dialog(&mut self, kind: MouseEventKind, at: Position) {
        let clicked = self.layout.list.filter(|(list, _)| list.contains(at));
        let clicked = clicked.map(|(list, first)| first + usize::from(at.y - list.y));
        let rows = if self.layout.list.is_some() { 1 } else { WHEEL_ROWS };
        match (kind, &self.dialog, clicked) {
            (MouseEventKind::ScrollUp, ..) => self.scroll_by(-rows),
            (MouseEventKind::ScrollDown, ..) => self.scroll_by(rows),
            (MouseEventKind::Down(_), Some(Dialog::Picker(picker)), Some(index))
                if index == picker.selected =>
            {
                self.choose()
            }
            (MouseEventKind::Down(_), Some(Dialog::Picker(picker)), Some(index)) => {
                self.scroll_by(index as isize - picker.selected as isize);
            }
            (
                MouseEventKind::Down(_),
                Some(Dialog::Help | Dialog::Info(_) | Dialog::Problem(_)),
                _,
            ) => self.close(),
            _ => {}
        }
    }

    /// Moves the cursor, if there is one, to the cell under the pointer, and returns that cell.
    fn point_at(&mut self, at: Position) -> Point {
        let cell = self.projection().cell_at(at.x.into(), at.y.into());
        self.editor.iter_mut().for_each(|editor| editor.jump(cell, self.status.topology));
        cell
    }

    fn press(&mut self, button: MouseButton, at: Position) -> Option<Drag> {
        if self.editor.is_none() || button == MouseButton::Middle {
            return Some(Drag::Pan(at));
        }
        let selected = self.selected();
        let cell = self.point_at(at);
        let editor = self.editor.as_mut()?;
        match (button, selected) {
            (MouseButton::Left, _) if editor.float.is_some() => Some(Drag::Carry),
            (MouseButton::Left, Some(area)) if area.contains(cell) => {
                self.lift(area, Some(cell), None);
                Some(Drag::Carry)
            }
            // A click beside a selection drops it, and draws nothing.
            (MouseButton::Left, Some(_)) => editor.selection.take().and(None),
            (MouseButton::Left, None) if self.camera.zoom.shift == 0 => {
                self.edit(Edit::Flip(cell));
                self.status.topology.extent().contains(cell).then_some(Drag::Draw(cell))
            }
            _ => {
                (editor.float, editor.selection) =
                    (None, Some(Selection::Growing(editor.cursor())));
                Some(Drag::Select)
            }
        }
    }

    fn drag_to(&mut self, at: Position) {
        match self.drag {
            Some(Drag::Pan(from)) => {
                self.drag = Some(Drag::Pan(at));
                self.look(Move::Pan(
                    i32::from(from.x) - i32::from(at.x),
                    i32::from(from.y) - i32::from(at.y),
                ));
            }
            Some(Drag::Draw(from)) if self.editor.is_some() => {
                let to = self.point_at(at);
                self.drag = Some(Drag::Draw(to));
                self.edit(Edit::Drag(line(from, to)));
            }
            Some(Drag::Select | Drag::Carry) => _ = self.point_at(at),
            Some(Drag::Draw(_)) | None => {}
        }
    }

    fn release(&mut self, is_carrying: bool) {
        match (self.drag.take(), &mut self.editor) {
            (Some(Drag::Carry), _) if is_carrying => self.place(),
            (Some(Drag::Select), Some(editor)) => {
                editor.selection = editor.selected().map(Selection::Fixed)
            }
            _ => {}
        }
    }
}
