//! Shows the patterns that have been read, and pages through their gallery.

mod watch;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::files::Opener;
use crate::model::number::grouped;
use crate::pattern::placement::PlacementOptions;
use crate::pattern::{Document, EntryPlace};
use crate::sim::{Intent, Opening};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::gallery::{Gallery, Page};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Hint};
use crate::tui::launch::Launch;
use crate::tui::message::Message;
use crate::tui::source::Source;
use crate::tui::view::Overlay;
use watch::{Origin, Watch};

pub struct Pages {
    gallery: Gallery,
    /// Whether the gallery is in use, so that the place in it is worth showing.
    is_paging: bool,
    /// These two have the rule and lattice of the command line, for the patterns that it names.
    opener: Opener,
    placement: PlacementOptions,
    turning: Job<Result<Page>>,
    watch: Watch,
}

fn mention_entries(entry: EntryPlace, context: &mut Context) {
    if entry.count > 1 {
        let next = Hint::of(Action::NextPattern).keys;
        context.say_also(format!(
            "{} patterns here; {next} shows the next",
            grouped(entry.count as u64)
        ));
    }
}

impl Pages {
    pub fn new(launch: &Launch, context: &mut Context) -> Self {
        mention_entries(launch.placed.entry, context);
        let mut pages = Self {
            gallery: launch.gallery.clone(),
            is_paging: launch.is_paging,
            opener: launch.opener.clone(),
            placement: launch.placement.clone(),
            turning: Job::default(),
            watch: Watch::default(),
        };
        if let Some(source) = pages.gallery.present_source() {
            let id = Arc::new(OnceLock::from(context.status().timeline.id));
            pages.watch.add(pages.origin_of(source), id);
        }
        pages
    }

    fn origin_of(&self, source: Source) -> Origin {
        Origin { source, opener: self.opener.clone(), placement: self.placement.clone() }
    }

    fn turn(&mut self, is_forward: bool, context: &mut Context) {
        let gallery = self.gallery.clone();
        let opener = self.opener.clone();
        let work = move |scope: &Scope<_>| {
            Some(gallery.turn(is_forward, &scope.opener(opener), || scope.is_cancelled()))
        };
        self.turning = context.start(JobKind::Task("opening"), work);
    }

    fn show(&mut self, source: Option<Source>, document: Document, context: &mut Context) {
        let id = Arc::default();
        if let Some(source) = source {
            self.watch.add(self.origin_of(source), Arc::clone(&id));
        }
        let options = self.placement.clone();
        context.send(Intent::Open(Box::new(Opening { document, options, is_reload: false, id })));
    }

    /// A file that has changed may have more entries or fewer.
    fn recount_entries(&mut self, source: &Source, entry: EntryPlace) {
        if let Some(shown) =
            self.gallery.present_source().filter(|shown| shown.file() == source.file())
        {
            self.gallery = self.gallery.clone().with_entries(&shown, entry);
            self.is_paging |= entry.count > 1;
        }
    }
}

impl Component for Pages {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            Event::Action(Action::NextPattern) => self.turn(true, context),
            Event::Action(Action::PreviousPattern) => self.turn(false, context),
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn notify(&mut self, message: &Message, context: &mut Context) {
        match message {
            Message::Opened(source, document) => {
                if !matches!(source, Source::Text(_)) {
                    self.gallery = Gallery::around(source);
                }
                self.gallery = self.gallery.clone().with_entries(source, document.entry);
                self.is_paging = document.entry.count > 1;
                mention_entries(document.entry, context);
                self.opener = self.opener.without_pattern_flags();
                self.placement = PlacementOptions::default();
                self.show(Some(source.clone()), Document::clone(document), context);
            }
            Message::Saved(path) => self.watch.note_save(path),
            Message::StartedAfresh => self.is_paging = false,
            _ => {}
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let Some((source, entry)) = self.watch.update(context) {
            self.recount_entries(&source, entry);
        }
        match self.turning.take() {
            None => {}
            Some(Ok(page)) => {
                for notice in page.notices() {
                    context.say_also(notice);
                }
                self.gallery = page.gallery;
                self.is_paging = true;
                context.post(Message::PageTurned(self.gallery.shown().cloned()));
                self.show(self.gallery.present_source(), page.document, context);
            }
            Some(Err(problem)) => {
                context.say(format!("{problem:#}"));
                context.post(Message::PageTurned(None));
            }
        }
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        self.watch.idle_time(now)
    }

    fn annotate(&self, _: &Context, overlay: &mut Overlay) {
        if let (true, Some((number, count @ 2..))) = (self.is_paging, self.gallery.place()) {
            overlay.page = Some(format!("{number} of {count}"));
        }
    }
}
