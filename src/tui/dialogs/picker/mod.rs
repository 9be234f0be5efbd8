//! Choosing from a list: a pattern to open or to stamp, or a rule.

mod entry;
mod list;
mod preview;
mod ranking;
mod rule_trial;
mod search;
mod view;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{MouseEvent, MouseEventKind};
use tui_input::InputRequest;

use super::change_rule;
use crate::files;
use crate::tui::component::Component;
use crate::tui::context::{Callback, Context};
use crate::tui::document::{Origin, Source};
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Answer, Hint, Mode};
use crate::tui::loading::fetch;
use crate::tui::message::Purpose;
use crate::tui::paste::pasted_path;
use crate::tui::recovery;
use crate::tui::view::Canvas;
use crate::tui::widgets::{ListArea, wheel_rows};
use entry::EntryTarget;
pub use list::PickerKind;
use list::{List, Listing};
use preview::Preview;

pub struct Picker {
    list: List,
    rows: ListArea,
    listing: Job<Listing>,
    preview: Job<Preview>,
    fetching: Job<Result<Callback>>,
    /// Whether the user is being asked about deleting the selected file.
    is_confirming: bool,
}

impl Picker {
    pub fn new(kind: PickerKind, context: &mut Context) -> Self {
        let list = List::new(kind, context.bookmark.clone(), context.usual_options.opener.clone());
        let mut picker = Self {
            list,
            rows: ListArea::default(),
            listing: Job::default(),
            preview: Job::default(),
            fetching: Job::default(),
            is_confirming: false,
        };
        picker.start_preview(context);
        picker
    }

    fn close(&self, context: &mut Context) {
        if self.list.kind != PickerKind::Rule {
            context.bookmark = self.list.bookmark();
        }
        context.close();
    }

    fn start_preview(&mut self, context: &mut Context) {
        self.preview.cancel();
        if let Some(target) = self.list.target() {
            self.preview = preview::start(target.clone(), context);
        }
    }

    fn move_by(&mut self, rows: isize, context: &mut Context) {
        self.list.search();
        self.list.move_by(rows);
        self.start_preview(context);
    }

    fn choose(&mut self, context: &mut Context) {
        self.list.search();
        match self.list.target().cloned() {
            None => {}
            Some(EntryTarget::Pattern(source)) => {
                let is_stamp = self.list.kind == PickerKind::PatternToStamp;
                let purpose = if is_stamp { Purpose::Stamp } else { Purpose::Open };
                self.fetching = fetch(
                    Origin { source, options: context.usual_options.clone() },
                    purpose,
                    context,
                );
            }
            Some(EntryTarget::Folder(folder)) => self.list.enter(&folder),
            Some(EntryTarget::Rule { notation, .. }) => self.use_rule(&notation, context),
        }
    }

    fn use_rule(&mut self, notation: &str, context: &mut Context) {
        let spec = match context.usual_options.opener.rule(notation) {
            Ok(spec) => spec,
            Err(problem) => return self.show_problem(&problem),
        };
        self.close(context);
        change_rule::start(spec, context);
    }

    fn show_problem(&mut self, problem: &anyhow::Error) {
        self.preview.cancel();
        self.list.preview = Preview::problem(problem);
    }

    /// A line goes into the query. Anything else is left to be opened.
    fn paste(&mut self, text: &str, context: &mut Context) -> Handled {
        let line = text.trim();
        if line.contains(['\n', '\r']) || line.ends_with('!') {
            self.close(context);
            return Handled::No;
        }
        self.list
            .query
            .insert(&pasted_path(text).as_deref().map_or(line.into(), Path::to_string_lossy));
        Handled::Yes
    }

    fn use_mouse(&mut self, mouse: MouseEvent, context: &mut Context) {
        if let Some(rows) = wheel_rows(mouse) {
            self.move_by(rows.signum(), context);
        } else if let (MouseEventKind::Down(_), Some(index)) =
            (mouse.kind, self.rows.entry_at(mouse))
        {
            if index == self.list.selected {
                self.choose(context);
            } else {
                self.move_by(index as isize - self.list.selected as isize, context);
            }
        }
    }

    fn selected_recovery_file(&self) -> Option<&Path> {
        match self.list.target()? {
            EntryTarget::Pattern(Source::File(path)) if recovery::is_recovery_file(path) => {
                Some(path)
            }
            _ => None,
        }
    }

    fn answer_question(&mut self, event: &Event) {
        match (event, self.selected_recovery_file()) {
            (Event::Action(Action::Choose(Answer::Yes)), Some(path)) => {
                match recovery::delete(path) {
                    Ok(()) => self.list.refresh(),
                    Err(error) => {
                        self.list.preview =
                            Preview::Problem(format!("it stays: {}", files::cause(&error)))
                    }
                }
            }
            (Event::Action(Action::Choose(Answer::No) | Action::Close), _) => {}
            _ => return,
        }
        self.is_confirming = false;
    }
}

impl Component for Picker {
    fn mode(&self, _: &Context) -> Option<Mode> {
        Some(if self.is_confirming { Mode::Question } else { Mode::List })
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match event {
            _ if self.is_confirming => self.answer_question(event),
            Event::Paste(text) => return self.paste(text, context),
            Event::Mouse(mouse) => self.use_mouse(*mouse, context),
            Event::Action(action) => match *action {
                Action::Close => self.close(context),
                Action::Submit => self.choose(context),
                Action::Scroll(rows) => self.move_by(rows, context),
                Action::Complete => self.list.complete(),
                Action::Delete => {
                    self.move_by(0, context);
                    self.is_confirming = self.selected_recovery_file().is_some();
                }
                Action::Text(InputRequest::DeletePrevChar) if self.list.can_go_up() => {
                    self.list.go_up()
                }
                Action::Text(request) => self.list.query.edit(request),
                _ => {}
            },
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        // A failure leaves the list open, and the world as it was.
        match self.fetching.take() {
            None => {}
            Some(Ok(callback)) => {
                self.close(context);
                return callback(context);
            }
            Some(Err(problem)) => self.show_problem(&problem),
        }
        if let Some(preview) = self.preview.take() {
            self.list.preview = preview;
        }
        if let Preview::Rule(_, trial) = &mut self.list.preview
            && trial.tick(context.clock().now())
        {
            context.redraw();
        }
        let mut has_changed = false;
        if let Some(listing) = self.listing.take() {
            self.list.take_listing(listing);
            has_changed = true;
        }
        // Later keys wait for a folder, since what they choose depends on it.
        if let Some(folder) = self.list.folder_to_read() {
            let is_deep = self.list.deep_folder.as_ref() == Some(&folder);
            let work = move |scope: &Scope<_>| {
                Some(Listing::read(folder, is_deep, &|| scope.is_cancelled()))
            };
            self.listing = context.start(JobKind::Task("reading the folder"), work);
        }
        if !context.has_waiting_input {
            has_changed |= self.list.search();
        }
        if has_changed {
            self.start_preview(context);
        }
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        match &self.list.preview {
            Preview::Rule(_, trial) => trial.idle_time(now),
            _ => None,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.rows = view::draw(canvas, &self.list, self.selected_recovery_file().is_some());
        if self.is_confirming {
            let hints = [
                Hint::of(Action::Choose(Answer::Yes)).saying("delete"),
                Hint::of(Action::Choose(Answer::No)).saying("keep"),
            ];
            canvas.draw_question("Delete?", "These edits may be in no other file.", &hints);
        }
    }
}
