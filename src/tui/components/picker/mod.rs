//! Choosing a pattern to open or to stamp, or a rule: from a list, or by a paste.
//!
//! `list.rs` has the entries, `ranking.rs` searches them, `preview.rs` has what stands beside them,
//! and `view.rs` draws it all.

mod entry;
mod list;
mod preview;
mod ranking;
mod rule_trial;
mod view;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{MouseEvent, MouseEventKind};
use tui_input::InputRequest;

use super::editor::check_movable;
use crate::files::{self, Opener};
use crate::library;
use crate::pattern::placement::{PlacementOptions, place};
use crate::rule::{Rule, notice_for};
use crate::sim::Intent;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Mode};
use crate::tui::launch::Launch;
use crate::tui::message::Message;
use crate::tui::paste::pasted_path;
use crate::tui::source::Source;
use crate::tui::view::Canvas;
use crate::tui::widgets::{ListArea, wheel_rows};
use entry::EntryTarget;
use list::{Bookmark, List, Listing, PickerKind};
use preview::Preview;

pub struct Picker {
    /// `None` while it is closed.
    list: Option<List>,
    bookmark: Bookmark,
    opener: Opener,
    rows: ListArea,
    listing: Job<Listing>,
    preview: Job<Preview>,
    /// Reads what was chosen, and gives the message that hands it on.
    fetching: Job<Result<Message>>,
}

fn read_stamp(source: &Source, opener: &Opener, rule: &Rule) -> Result<Message> {
    let stamp = place(source.read(opener)?, PlacementOptions::default())?.pattern;
    check_movable(&stamp.cells)?;
    Ok(Message::PickUp(rule.adopt(&stamp.cells, &stamp.rule).centred()))
}

impl Picker {
    pub fn new(launch: &Launch) -> Self {
        Self {
            list: None,
            bookmark: Bookmark::default(),
            opener: launch.opener.without_pattern_flags(),
            rows: ListArea::default(),
            listing: Job::default(),
            preview: Job::default(),
            fetching: Job::default(),
        }
    }

    fn open(&mut self, kind: PickerKind, context: &mut Context) {
        self.list = Some(List::new(kind, self.bookmark.clone(), self.opener.clone()));
        self.start_preview(context);
    }

    fn close(&mut self) {
        self.preview.cancel();
        if let Some(list) = self.list.take()
            && list.kind != PickerKind::Rule
        {
            self.bookmark = list.bookmark();
        }
    }

    fn start_preview(&mut self, context: &mut Context) {
        self.preview.cancel();
        if let Some(target) = self.list.as_ref().and_then(List::target) {
            self.preview = preview::start(target.clone(), self.opener.clone(), context);
        }
    }

    fn move_by(&mut self, rows: isize, context: &mut Context) {
        if let Some(list) = &mut self.list {
            list.search();
            list.move_by(rows);
        }
        self.start_preview(context);
    }

    fn choose(&mut self, context: &mut Context) {
        let Some(list) = &mut self.list else { return };
        list.search();
        let kind = list.kind;
        match list.target().cloned() {
            None => {}
            Some(EntryTarget::Pattern(source)) => self.fetch(source, kind, context),
            Some(EntryTarget::Folder(folder)) => list.enter(&folder),
            Some(EntryTarget::Rule { notation, .. }) => match self.opener.rule(&notation) {
                Ok(spec) => {
                    self.close();
                    if let Some(notice) = notice_for(&notation, &spec.rule.to_string()) {
                        context.say(notice);
                    }
                    context.send(Intent::ChangeRule(spec));
                }
                Err(problem) => list.preview = Preview::problem(&problem),
            },
        }
    }

    fn fetch(&mut self, source: Source, kind: PickerKind, context: &mut Context) {
        let opener = self.opener.clone();
        let rule = context.status().rule.clone();
        let work = move |scope: &Scope<_>| {
            let opener = scope.opener(opener);
            if kind == PickerKind::PatternToStamp {
                return Some(read_stamp(&source, &opener, &rule));
            }
            let document = source.read(&opener);
            Some(document.map(|document| Message::Opened(source, Box::new(document))))
        };
        self.fetching = context.start(JobKind::Task("opening"), work);
    }

    /// A line goes into the query. Anything else is opened, or while editing picked up.
    fn paste(&mut self, text: &str, context: &mut Context) {
        let line = text.trim();
        let path = pasted_path(text);
        let is_query = !line.contains(['\n', '\r']) && !line.ends_with('!');
        if let (Some(list), true) = (&mut self.list, is_query) {
            list.query.insert(&path.as_deref().map_or(line.into(), Path::to_string_lossy));
            return;
        }
        self.close();
        let is_editing = context.is_editing;
        let kind = if is_editing { PickerKind::PatternToStamp } else { PickerKind::PatternToOpen };
        match (path, library::find(line)) {
            (Some(path), _) if path.is_file() => self.fetch(Source::File(path), kind, context),
            (_, Some(bundled)) => self.fetch(Source::Bundled(bundled), kind, context),
            (Some(folder), None) if files::is_folder(&folder) => {
                self.bookmark = Bookmark { folder, is_browsing: true, selected: None };
                self.open(kind, context);
            }
            _ => self.fetch(Source::Text(text.into()), kind, context),
        }
    }

    fn use_mouse(&mut self, mouse: MouseEvent, selected: usize, context: &mut Context) {
        if let Some(rows) = wheel_rows(mouse) {
            self.move_by(rows.signum(), context);
        } else if let (MouseEventKind::Down(_), Some(index)) =
            (mouse.kind, self.rows.entry_at(mouse))
        {
            if index == selected {
                self.choose(context);
            } else {
                self.move_by(index as isize - selected as isize, context);
            }
        }
    }

    /// A success closes the list. A failure leaves it open, and the world as it was.
    fn take_fetched(&mut self, context: &mut Context) {
        match (self.fetching.take(), &mut self.list) {
            (None, _) => {}
            (Some(Ok(message)), _) => {
                self.close();
                context.post(message);
            }
            (Some(Err(problem)), Some(list)) => {
                self.preview.cancel();
                list.preview = Preview::problem(&problem);
            }
            (Some(Err(problem)), None) => context.say(format!("{problem:#}")),
        }
    }
}

impl Component for Picker {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.list.as_ref().map(|_| Mode::List)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match (event, &mut self.list) {
            (Event::Paste(text), _) => self.paste(text, context),
            (Event::Action(Action::Open), None) => self.open(PickerKind::PatternToOpen, context),
            (Event::Action(Action::Rule), None) => self.open(PickerKind::Rule, context),
            (_, None) => return Handled::No,
            (Event::Mouse(mouse), Some(list)) => {
                let selected = list.selected;
                self.use_mouse(*mouse, selected, context);
            }
            (Event::Action(action), Some(list)) => match *action {
                Action::Close => self.close(),
                Action::Submit => self.choose(context),
                Action::Scroll(rows) => self.move_by(rows, context),
                Action::Complete => list.complete(),
                Action::Text(InputRequest::DeletePrevChar) if list.can_go_up() => list.go_up(),
                Action::Text(request) => list.query.edit(request),
                _ => {}
            },
        }
        Handled::Yes
    }

    fn notify(&mut self, message: &Message, context: &mut Context) {
        match message {
            Message::ChooseStamp => self.open(PickerKind::PatternToStamp, context),
            // The list shows where the files are, so the notice is short, and hides no cell.
            Message::Recovered(last) => {
                context.say_also("edits were recovered; o opens them");
                self.bookmark = Bookmark::at_file(last);
            }
            _ => {}
        }
    }

    fn update(&mut self, context: &mut Context) {
        self.take_fetched(context);
        let Some(list) = &mut self.list else { return };
        if let Some(preview) = self.preview.take() {
            list.preview = preview;
        }
        if let Preview::Rule(_, trial) = &mut list.preview
            && trial.tick(context.clock().now())
        {
            context.redraw();
        }
        let mut has_changed = false;
        if let Some(listing) = self.listing.take() {
            list.take_listing(listing);
            has_changed = true;
        }
        // Later keys wait for a folder, since what they choose depends on it.
        if let Some(folder) = list.folder_to_read() {
            let work =
                move |scope: &Scope<_>| Some(Listing::read(folder, &|| scope.is_cancelled()));
            self.listing = context.start(JobKind::Task("reading the folder"), work);
        }
        if !context.has_waiting_input {
            has_changed |= list.search();
        }
        if has_changed {
            self.start_preview(context);
        }
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        match &self.list.as_ref()?.preview {
            Preview::Rule(_, trial) => trial.idle_time(now),
            _ => None,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(list) = &self.list {
            self.rows = view::draw(canvas, list);
        }
    }
}
