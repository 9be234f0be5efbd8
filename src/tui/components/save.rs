//! Saving to a file: the prompt for its name, the question before overwriting, and the writing.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::files::{self, Destination, Encoding, OutputFormat};
use crate::format::Format;
use crate::pattern::Pattern;
use crate::picture::PictureStyle;
use crate::sim::{Intent, PatternId, SavedFile, Snapshot};
use crate::stop::Stop;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Choice, Hint, Mode};
use crate::tui::launch::Launch;
use crate::tui::message::Message;
use crate::tui::naming::suggested_file_name;
use crate::tui::source::Source;
use crate::tui::view::Canvas;
use crate::tui::widgets::{Prompt, PromptText, Response};

const ADVICE: &str = "The ending decides: .rle .mc .cells .lif .png, then .gz";

/// Whether a save may replace a file.
#[derive(Clone, Copy)]
enum Overwrite {
    Agreed,
    NotAsked,
}

/// What a save has done.
struct Saved {
    /// What the format has dropped, if anything.
    losses: Option<String>,
    has_every_cell: bool,
    file: SavedFile,
}

pub struct Save {
    prompt: Prompt,
    /// The name that was typed, while it is asked about or written.
    name: String,
    is_asking_to_overwrite: bool,
    is_selection_only: bool,
    /// Whether the save was chosen at the question on quitting.
    quits_after: bool,
    writing: Job<io::Result<Saved>>,
    pattern: PatternId,
    /// What was last typed to save that pattern.
    saved_as: Option<String>,
    /// The file that was last opened.
    opened: Option<PathBuf>,
}

/// Fails once it is stopped, which leaves the file as it was.
struct Stoppable<'a> {
    out: &'a mut dyn Write,
    stop: Stop<'a>,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_raised() {
            return Err(io::Error::other("it was cancelled"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Returns a warning of what the format dropped, if anything.
fn write(
    path: &Path,
    overwrite: Overwrite,
    pattern: &Pattern,
    style: PictureStyle,
    stop: Stop,
) -> io::Result<Option<String>> {
    let destination = match overwrite {
        Overwrite::Agreed => Destination::of(path)?,
        Overwrite::NotAsked => Destination::of(path)?.keeping_existing(),
    };
    // A pipe could block for ever, and the terminal is in use.
    if matches!(destination, Destination::Stdout | Destination::Stream(_)) {
        return Err(io::Error::other("it is not a regular file"));
    }
    destination.write(|out| Encoding::of(path).write(pattern, style, &mut Stoppable { out, stop }))
}

fn keeps_every_cell(path: &Path, pattern: &Pattern) -> bool {
    match Encoding::of(path).format {
        OutputFormat::Text(Format::Rle | Format::Macrocell) => true,
        OutputFormat::Text(_) => pattern.rule.states() == 2,
        OutputFormat::Png | OutputFormat::Gif => false,
    }
}

fn file_of(source: &Source) -> Option<PathBuf> {
    source.file().map(Path::to_owned)
}

impl Save {
    pub fn new(launch: &Launch, context: &Context) -> Self {
        Self {
            prompt: Prompt::default(),
            name: String::new(),
            is_asking_to_overwrite: false,
            is_selection_only: false,
            quits_after: false,
            writing: Job::default(),
            pattern: context.status().timeline.id,
            saved_as: None,
            opened: launch.gallery.present_source().as_ref().and_then(file_of),
        }
    }

    fn failure(&self, error: &io::Error) -> anyhow::Error {
        anyhow!(files::write_failure(&files::shown(&files::expanded(&self.name)), error))
    }

    fn ask_for_name(&mut self, quits_after: bool, context: &Context) {
        let status = context.status();
        let name = suggested_file_name(&status.about, status.population);
        let suggestion = format!("{}.{}", name.stem, name.ending());
        self.prompt.open(self.saved_as.as_ref().unwrap_or(&suggestion));
        self.is_selection_only = false;
        self.quits_after = quits_after;
    }

    fn save_unless_it_exists(&mut self, context: &mut Context) {
        let path = files::expanded(&self.name);
        if let Err(error) = Destination::of(&path) {
            self.prompt.refuse(&self.name, &self.failure(&error));
        } else if path.is_file() {
            self.is_asking_to_overwrite = true;
        } else {
            self.save(Overwrite::NotAsked, context);
        }
    }

    fn answer_question(&mut self, event: &Event, context: &mut Context) -> Handled {
        self.is_asking_to_overwrite = false;
        match event {
            Event::Action(Action::Choose(Choice::Yes)) => self.save(Overwrite::Agreed, context),
            Event::Action(Action::Choose(Choice::No)) => self.prompt.open(&self.name),
            Event::Action(Action::Close) => {}
            Event::Paste(_) => return Handled::No,
            Event::Action(_) | Event::Mouse(_) => self.is_asking_to_overwrite = true,
        }
        Handled::Yes
    }

    fn save(&mut self, overwrite: Overwrite, context: &mut Context) {
        let path = files::expanded(&self.name);
        let style = PictureStyle { theme: context.presentation.appearance.theme, cell_size: None };
        let part = context.selection.filter(|_| self.is_selection_only);
        let (shown, opened) = (self.pattern, self.opened.clone());
        let work = move |snapshot: Snapshot, scope: &Scope<_>| {
            let pattern = snapshot.part(part);
            let has_every_cell = part.is_none() && keeps_every_cell(&path, &pattern);
            let edit = has_every_cell.then_some(snapshot.edit);
            let written = write(&path, overwrite, &pattern, style, scope.stop());
            let path = path.canonicalize().unwrap_or(path);
            let was_opened =
                opened.and_then(|file| file.canonicalize().ok()).as_ref() == Some(&path);
            let file = SavedFile { path, edit, replaces: was_opened.then_some(shown) };
            Some(written.map(|losses| Saved { losses, has_every_cell, file }))
        };
        self.writing = context.start_on_world(JobKind::Save, work);
    }

    fn report(&mut self, saved: Saved, context: &mut Context) {
        match saved.losses {
            Some(losses) => context.say(format!("saved {}, but {losses}", self.name)),
            None => context.say(format!("saved {}", self.name)),
        }
        context.post(Message::Saved(saved.file.path.clone()));
        context.send(Intent::MarkSaved(saved.file));
        if !saved.has_every_cell {
            return;
        }
        self.saved_as = Some(self.name.clone());
        if self.quits_after {
            context.then(Action::Quit);
        }
    }
}

impl Component for Save {
    fn mode(&self, _: &Context) -> Option<Mode> {
        if self.is_asking_to_overwrite {
            return Some(Mode::Question);
        }
        self.prompt.is_open().then_some(Mode::SavePrompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if self.is_asking_to_overwrite {
            return self.answer_question(event, context);
        }
        match (self.prompt.handle(event), event) {
            (Response::Answer(name), _) => {
                self.name = name;
                self.save_unless_it_exists(context);
            }
            (_, Event::Action(Action::Save)) => self.ask_for_name(false, context),
            (_, Event::Action(Action::SaveAndQuit)) => self.ask_for_name(true, context),
            (_, Event::Action(Action::ToggleSelectionOnly)) => {
                self.is_selection_only = !self.is_selection_only && context.selection.is_some();
            }
            (Response::Other(handled), _) => return handled,
        }
        Handled::Yes
    }

    fn notify(&mut self, message: &Message, _: &mut Context) {
        match message {
            Message::Opened(source, _) | Message::PageTurned(Some(source)) => {
                self.opened = file_of(source);
            }
            Message::StartedAfresh => self.opened = None,
            _ => {}
        }
    }

    fn update(&mut self, context: &mut Context) {
        if self.pattern != context.status().timeline.id {
            self.pattern = context.status().timeline.id;
            self.saved_as = None;
        }
        match self.writing.take() {
            None => {}
            Some(Ok(saved)) => self.report(saved, context),
            // It has appeared while the save was under way.
            Some(Err(error)) if error.kind() == ErrorKind::AlreadyExists => {
                self.is_asking_to_overwrite = true;
            }
            Some(Err(error)) => self.prompt.refuse(&self.name, &self.failure(&error)),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        if self.is_asking_to_overwrite {
            let hints = [
                Hint::of(Action::Choose(Choice::Yes)).saying("overwrite"),
                Hint::of(Action::Choose(Choice::No)).saying("rename"),
            ];
            canvas.draw_question("Overwrite?", &format!("{} already exists.", self.name), &hints);
        }
        let toggle = Hint::of(Action::ToggleSelectionOnly);
        let (title, toggle) = if self.is_selection_only {
            ("Save the selection as", Some(toggle.saying("all the cells")))
        } else {
            ("Save as", canvas.context.selection.map(|_| toggle))
        };
        self.prompt.draw(canvas, &PromptText { title, verb: "save", advice: ADVICE }, toggle);
    }

    fn finish(&mut self, context: &mut Context) -> Result<()> {
        if let Some(saved) = self.writing.wait() {
            self.report(saved.map_err(|error| self.failure(&error))?, context);
        }
        Ok(())
    }
}
