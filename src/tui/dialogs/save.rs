//! Saving to a file: the prompt for its name, the question before overwriting, and the writing.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::files::{self, KnownFile};
use crate::format::Loss;
use crate::picture::PictureStyle;
use crate::sim::{Intent, SavedFile};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Answer, Hint, Mode};
use crate::tui::naming::suggested_file_name;
use crate::tui::saving::{Order, Saved, Saving};
use crate::tui::view::{Canvas, Overlay};
use crate::tui::widgets::{Prompt, PromptText, Response};

const ADVICE: &str = "The ending decides: .rle .mc .cells .lif .png .gif";

enum Stage {
    Naming(Prompt),
    Writing {
        name: String,
        job: Job<Saving>,
        share: Option<f64>,
    },
    /// A file of that name exists.
    Confirming {
        name: String,
    },
}

pub struct Save {
    stage: Stage,
    is_selection_only: bool,
    /// Whether the save was chosen at the question on quitting.
    quits_after: bool,
}

fn failure(name: &str, error: &io::Error) -> anyhow::Error {
    anyhow!(files::write_failure(&files::shown(&files::expanded(name)), error))
}

/// The prompt again, with a name that would do if the format was at fault.
fn refusal(name: &str, error: &io::Error) -> Stage {
    let is_lossy = error.get_ref().is_some_and(|cause| cause.is::<Loss>());
    let as_rle = Path::new(name.trim_end_matches(".gz")).with_extension("rle");
    let mut prompt =
        Prompt::new(Action::Save, &if is_lossy { as_rle.to_string_lossy() } else { name.into() });
    prompt.refuse(&failure(name, error));
    Stage::Naming(prompt)
}

impl Save {
    pub fn new(opened_by: Action, context: &Context) -> Self {
        let status = context.status();
        let name = suggested_file_name(&status.about, status.population);
        let suggestion = format!("{}.{}", name.stem, name.ending());
        let text = context.documents.shown().saved_as.as_ref().unwrap_or(&suggestion);
        let stage = Stage::Naming(Prompt::new(Action::Save, text));
        Self { stage, is_selection_only: false, quits_after: opened_by == Action::SaveAndQuit }
    }

    fn write(&mut self, name: String, may_overwrite: bool, context: &mut Context) {
        let order = Order {
            path: files::expanded(&name),
            may_overwrite,
            part: context.selection.filter(|_| self.is_selection_only),
            style: PictureStyle { theme: context.presentation.appearance.theme, cell_size: None },
        };
        let work = move |snapshot, scope: &Scope<_>| {
            Some(Saving::Ended(order.carry_out(&snapshot, scope)))
        };
        self.stage =
            Stage::Writing { name, job: context.start_on_world(JobKind::Save, work), share: None };
    }

    fn report(&self, name: &str, Saved { file, edit, warning }: Saved, context: &mut Context) {
        match warning {
            Some(warning) => context.say(format!("saved {name}, but {warning}")),
            None => context.say(format!("saved {name}")),
        }
        let is_same = |own: &KnownFile| own.canonical_path == file.canonical_path;
        let was_opened = context.documents.shown().file.as_ref().is_some_and(is_same);
        let replaces = was_opened.then_some(context.status().timeline.id);
        context.documents.note_save(&file, edit.map(|_| name));
        context.send(Intent::MarkSaved(SavedFile { path: file.canonical_path, edit, replaces }));
        if self.quits_after && edit.is_some() {
            context.then(Action::Quit);
        }
        context.close();
    }
}

impl Component for Save {
    fn mode(&self, _: &Context) -> Option<Mode> {
        match self.stage {
            Stage::Naming(_) => Some(Mode::SavePrompt),
            Stage::Writing { .. } => None,
            Stage::Confirming { .. } => Some(Mode::Question),
        }
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match &mut self.stage {
            Stage::Naming(_) if event.is(Action::ToggleSelectionOnly) => {
                self.is_selection_only = !self.is_selection_only && context.selection.is_some();
            }
            Stage::Naming(prompt) => match prompt.handle(event, context) {
                Response::Answer(name) => self.write(name, false, context),
                Response::Other(handled) => return handled,
            },
            Stage::Writing { .. } => return Handled::No,
            Stage::Confirming { name } => match event {
                Event::Action(Action::Choose(Answer::Yes)) => {
                    let name = name.clone();
                    self.write(name, true, context);
                }
                Event::Action(Action::Choose(Answer::No)) => {
                    self.stage = Stage::Naming(Prompt::new(Action::Save, name))
                }
                Event::Action(Action::Close) => context.close(),
                _ => {}
            },
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        let Stage::Writing { name, job, share } = &mut self.stage else { return };
        let name = name.clone();
        let outcome = loop {
            match job.take() {
                Some(Saving::Progress(done)) => *share = Some(done),
                Some(Saving::Ended(outcome)) => break outcome,
                None if job.is_running() => return,
                None => return context.close(),
            }
        };
        match outcome {
            Ok(saved) => self.report(&name, saved, context),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.stage = Stage::Confirming { name }
            }
            Err(error) => self.stage = refusal(&name, &error),
        }
    }

    fn annotate(&self, _: &Context, overlay: &mut Overlay) {
        if let Stage::Writing { share, .. } = self.stage {
            overlay.share_done = share;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &self.stage {
            Stage::Naming(prompt) => {
                let toggle = Hint::of(Action::ToggleSelectionOnly);
                let (title, toggle) = if self.is_selection_only {
                    ("Save the selection as", Some(toggle.saying("all the cells")))
                } else {
                    ("Save as", canvas.context.selection.map(|_| toggle))
                };
                prompt.draw(
                    canvas,
                    &PromptText { title, verb: "save", advice: ADVICE.into() },
                    toggle,
                );
            }
            Stage::Writing { .. } => {}
            Stage::Confirming { name } => {
                let hints = [
                    Hint::of(Action::Choose(Answer::Yes)).saying("overwrite"),
                    Hint::of(Action::Choose(Answer::No)).saying("rename"),
                ];
                canvas.draw_question("Overwrite?", &format!("{name} already exists."), &hints);
            }
        }
    }

    fn finish(&mut self, context: &mut Context) -> Result<()> {
        let Stage::Writing { name, job, .. } = &mut self.stage else { return Ok(()) };
        let name = name.clone();
        if let Some(Saving::Ended(saved)) = job.wait() {
            self.report(&name, saved.map_err(|error| failure(&name, &error))?, context);
        }
        Ok(())
    }
}
