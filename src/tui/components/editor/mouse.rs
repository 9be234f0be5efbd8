//! Drawing, selecting and carrying with the mouse. The wheel and the middle button are left to the
//! camera.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::editing::{Drag, Editing, Selection};
use crate::model::geometry::Point;
use crate::sim::{Edit, Intent};
use crate::tui::context::Context;
use crate::tui::event::Handled;

/// A stroke longer than any screen means that the view has moved under the pointer.
const MAX_STROKE: u64 = 4096;
/// The pointer is a character wide, so in cells narrower than this it selects, and does not draw.
const MIN_DRAWN_COLUMNS: f64 = 0.5;

/// The cells after `from`, up to `to`, so that a quick stroke has no gaps.
fn line(from: Point, to: Point) -> Vec<Point> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    if steps > MAX_STROKE {
        return vec![to];
    }
    let along = |from: i64, to: i64, step: u64| {
        from + ((to - from) as f64 * step as f64 / steps as f64).round() as i64
    };
    (1..=steps)
        .map(|step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step)))
        .collect()
}

impl Editing {
    pub fn use_mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Handled {
        use MouseButton::{Left, Right};
        let is_on_picture = context.presentation.panes().is_on_picture(mouse);
        let cell = context.cell_under(mouse);
        match mouse.kind {
            MouseEventKind::Moved if is_on_picture && self.pointer != Some(cell) => {
                self.hover(cell, context);
            }
            MouseEventKind::Down(button @ (Left | Right)) if is_on_picture => {
                self.drag = self.press(button, cell, context);
            }
            MouseEventKind::Drag(Left | Right) => self.drag_to(cell, context),
            MouseEventKind::Up(_) if self.drag.is_some() => self.release(context),
            _ => return Handled::No,
        }
        Handled::Yes
    }

    /// Carried cells follow the pointer.
    fn hover(&mut self, cell: Point, context: &Context) {
        self.pointer = Some(cell);
        if self.carried.is_some() {
            self.point_at(cell, context);
        }
    }

    fn point_at(&mut self, cell: Point, context: &Context) {
        self.cursor.jump(cell, context.status().topology);
        self.pointer = Some(cell);
    }

    fn press(&mut self, button: MouseButton, cell: Point, context: &mut Context) -> Option<Drag> {
        let selected = self.selected();
        self.point_at(cell, context);
        let picture = &context.frame().picture;
        let can_draw =
            picture.camera.zoom().columns >= MIN_DRAWN_COLUMNS && picture.projection.shift == 0;
        let is_on_grid = context.status().topology.extent().contains(cell);
        match (button, selected) {
            (MouseButton::Left, _) if self.carried.is_some() => Some(Drag::Carry),
            (MouseButton::Left, Some(area)) if area.contains(cell) => {
                self.lift(area, Some(cell), None, context);
                Some(Drag::Carry)
            }
            // A click beside a selection drops it, and draws nothing.
            (MouseButton::Left, Some(_)) => {
                self.selection = None;
                None
            }
            (MouseButton::Left, None) if can_draw && !is_on_grid => None,
            (MouseButton::Left, None) if can_draw => {
                self.flip(cell, context);
                self.has_used_mouse = true;
                Some(Drag::Draw(cell))
            }
            _ => {
                self.carried = None;
                self.selection = Some(Selection::Growing(self.cursor.cell()));
                Some(Drag::Select)
            }
        }
    }

    fn drag_to(&mut self, cell: Point, context: &mut Context) {
        let Some(drag) = self.drag else { return };
        self.point_at(cell, context);
        if let Drag::Draw(from) = drag
            && from != cell
        {
            self.drag = Some(Drag::Draw(cell));
            context.send(Intent::Edit(Edit::Stroke(line(from, cell))));
        }
    }

    fn release(&mut self, context: &mut Context) {
        match self.drag.take() {
            Some(Drag::Carry) if self.carried.is_some() => {
                self.place(context);
                self.has_used_mouse = true;
            }
            Some(Drag::Select) => self.selection = self.selected().map(Selection::Fixed),
            _ => {}
        }
    }
}
