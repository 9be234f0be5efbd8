//! Pages through the gallery, and opens what is pasted.

use std::sync::Arc;

use crate::files;
use crate::library;
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::document::{Bookmark, Direction, Gallery, OpenDocument, Origin, Source};
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Tool};
use crate::tui::loading::{fetch, turn};
use crate::tui::message::Purpose;
use crate::tui::paste::pasted_path;

pub struct Loader;

/// While editing, what is pasted is picked up.
fn paste(text: &str, context: &mut Context) {
    let source = match (pasted_path(text), library::find(text.trim())) {
        (Some(path), _) if path.is_file() => Source::File(path),
        (_, Some(bundled)) => Source::Bundled(bundled),
        (Some(folder), None) if files::is_folder(&folder) => {
            context.bookmark = Bookmark::in_folder(&folder);
            let picker = if context.is_editing { Action::Edit(Tool::Stamp) } else { Action::Open };
            return context.then(picker);
        }
        _ => Source::Text(Arc::new(text.into())),
    };
    let purpose = if context.is_editing { Purpose::Stamp } else { Purpose::Open };
    context.task =
        fetch(Origin { source, options: context.usual_options.clone() }, purpose, context);
}

impl Component for Loader {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let shown = || context.documents.shown().clone();
        match event {
            Event::Action(Action::NextPattern) => turn(shown(), Direction::Forward, context),
            Event::Action(Action::PreviousPattern) => turn(shown(), Direction::Back, context),
            Event::Action(Action::Tour) => {
                let start = OpenDocument::without_origin(
                    Gallery::highlights(),
                    context.usual_options.clone(),
                );
                turn(start, Direction::Forward, context);
                context.send(Intent::Play);
            }
            Event::Paste(text) => paste(text, context),
            _ => return Handled::No,
        }
        Handled::Yes
    }
}
