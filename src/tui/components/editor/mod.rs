//! The editor: a cursor, a selection, and cells that are carried until they are placed.

mod caption;
mod carried;
mod cursor;
mod editing;
mod forecast;
mod mouse;

use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Mode, Tool};
use crate::tui::message::Message;
use crate::tui::view::{Canvas, Overlay};
use editing::Editing;

#[derive(Default)]
pub struct Editor {
    editing: Option<Editing>,
}

impl Editor {
    /// Tells the other components what they go by.
    fn share(&self, context: &mut Context) {
        context.is_editing = self.editing.is_some();
        context.selection = self.editing.as_ref().and_then(Editing::selected);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Handled {
        match (action, &mut self.editing) {
            (Action::ToggleEdit, None) => {
                self.editing = Some(Editing::new(context));
                context.send(Intent::Pause);
            }
            (Action::Edit(_), None) => context.say("that key acts while editing; e starts"),
            (_, None) => return Handled::No,
            (Action::ToggleEdit, Some(_)) => self.editing = None,
            (Action::Close, Some(editing)) => {
                if !editing.drop_something() {
                    self.editing = None;
                }
            }
            (Action::Edit(Tool::PickUp), Some(editing)) => match &context.copied {
                Some(cells) => editing.pick_up(cells.clone()),
                None => {
                    context.say("nothing to pick up: c copies a selection, and p stamps a pattern");
                }
            },
            (_, Some(editing)) => return editing.act(action, context),
        }
        Handled::Yes
    }
}

impl Component for Editor {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.editing.as_ref().map(Editing::mode)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let handled = match (event, &mut self.editing) {
            (Event::Action(action), _) => self.act(*action, context),
            (Event::Mouse(mouse), Some(editing)) => editing.use_mouse(*mouse, context),
            _ => Handled::No,
        };
        self.share(context);
        handled
    }

    fn notify(&mut self, message: &Message, context: &mut Context) {
        match (message, &mut self.editing) {
            (Message::PatternReplaced, _) => self.editing = None,
            (Message::WentTo(cell), Some(editing)) => {
                editing.cursor.jump(*cell, context.status().topology)
            }
            (Message::PickUp(cells), Some(editing)) => editing.pick_up(cells.clone()),
            _ => {}
        }
        self.share(context);
    }

    fn update(&mut self, context: &mut Context) {
        // A rule of the other lattice has taken the cells to the other view.
        self.editing.take_if(|editing| editing.cursor.lattice != context.lattice());
        if let Some(editing) = &mut self.editing {
            editing.update(context);
        }
        self.share(context);
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        if let Some(editing) = &self.editing {
            overlay.hints = editing.hints(context);
            overlay.editing = Some(editing.marks());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(editing) = &self.editing {
            caption::draw(editing, canvas);
        }
    }
}
