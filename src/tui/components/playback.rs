//! The keys that are simply an intent for the worker: time, undo, the edges and the other view.

use crate::model::cells::Cells;
use crate::pattern::About;
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::Action;

pub struct Playback;

impl Component for Playback {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let Event::Action(action) = event else { return Handled::No };
        let intent = match action {
            Action::TogglePlay => Intent::TogglePlay,
            Action::Step => Intent::Step,
            Action::StepBack => Intent::StepBack,
            Action::Faster => Intent::Faster,
            Action::Slower => Intent::Slower,
            Action::Rewind => Intent::GoTo(0),
            Action::Restart => Intent::Restart,
            Action::Undo => Intent::Undo,
            Action::Redo => Intent::Redo,
            Action::Edges => Intent::NextEdges,
            Action::SwitchView => Intent::SwitchView,
            Action::New => {
                context.then(Action::ToggleEdit);
                Intent::StartWith(Cells::empty(), About::named("Untitled"), None)
            }
            _ => return Handled::No,
        };
        context.send(intent);
        Handled::Yes
    }
}
