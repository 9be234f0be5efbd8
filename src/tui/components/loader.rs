//! Pages through the gallery, and opens what is pasted or asked for.

use std::sync::Arc;

use anyhow::Result;

use crate::files;
use crate::library;
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::document::{Direction, Gallery, OpenDocument, Origin, Source};
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, Scope};
use crate::tui::keymap::Action;
use crate::tui::loading::{Fetched, OPENING, deliver, fetch};
use crate::tui::message::{Message, Purpose};
use crate::tui::paste::pasted_path;
use crate::tui::view::Overlay;

#[derive(Default)]
pub struct Loader {
    job: Job<Result<Fetched>>,
}

impl Loader {
    fn turn(&mut self, from: OpenDocument, direction: Direction, context: &mut Context) {
        self.job = context.start(OPENING, move |scope: &Scope<_>| {
            let page = from.turn(direction, scope.cancel_flag());
            Some(page.map(|page| Fetched::Page(Box::new(page), Purpose::Turn)))
        });
    }

    /// While editing, what is pasted is picked up.
    fn paste(&mut self, text: &str, context: &mut Context) {
        let source = match (pasted_path(text), library::find(text.trim())) {
            (Some(path), _) if path.is_file() => Source::File(path),
            (_, Some(bundled)) => Source::Bundled(bundled),
            (Some(folder), None) if files::is_folder(&folder) => {
                return context.post(Message::Browse(folder));
            }
            _ => Source::Text(Arc::new(text.into())),
        };
        let purpose = if context.is_editing { Purpose::Stamp } else { Purpose::Open };
        self.job =
            fetch(Origin { source, options: context.usual_options.clone() }, purpose, context);
    }
}

impl Component for Loader {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let shown = || context.documents.shown().clone();
        match event {
            Event::Action(Action::NextPattern) => self.turn(shown(), Direction::Forward, context),
            Event::Action(Action::PreviousPattern) => self.turn(shown(), Direction::Back, context),
            Event::Action(Action::Tour) => {
                let start = OpenDocument::without_origin(
                    Gallery::highlights(),
                    context.usual_options.clone(),
                );
                self.turn(start, Direction::Forward, context);
                context.send(Intent::Play);
            }
            Event::Paste(text) => self.paste(text, context),
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn notify(&mut self, message: &Message, context: &mut Context) {
        if let Message::Load(origin, purpose) = message {
            self.job = fetch(Origin::clone(origin), *purpose, context);
        }
    }

    fn update(&mut self, context: &mut Context) {
        match self.job.take() {
            None => {}
            Some(Ok(fetched)) => deliver(fetched, context),
            Some(Err(problem)) => {
                context.say(format!("{problem:#}"));
                context.is_touring = false;
            }
        }
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        let shown = context.documents.shown();
        if let (true, Some((number, count @ 2..))) = (shown.is_paging, shown.gallery.place()) {
            overlay.page = Some(format!("{number} of {count}"));
        }
    }
}
