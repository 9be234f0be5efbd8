//! What stands beside the picker's list.

use anyhow::Result;

use super::list::EntryTarget;
use crate::files::Opener;
use crate::pattern::Pattern;
use crate::pattern::placement::{PlacementOptions, place};
use crate::tui::app::Context;
use crate::tui::jobs::{Job, JobKind};
use crate::tui::source::Source;

/// A larger file is read only when it is asked for.
const MAX_PREVIEWED_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub enum Preview {
    #[default]
    Nothing,
    Pattern(Box<Pattern>),
    Remark(&'static str),
    Problem(String),
}

impl Preview {
    pub fn problem(error: &anyhow::Error) -> Self {
        Self::Problem(format!("{error:#}"))
    }

    fn of(target: &EntryTarget, opener: &Opener) -> Result<Self> {
        Ok(match target {
            EntryTarget::Folder(_) => Self::Remark("Enter goes into this folder."),
            EntryTarget::Rule { notation, character } => {
                opener.rule(notation)?;
                Self::Remark(character)
            }
            EntryTarget::Pattern(Source::File(path))
                if path.metadata().is_ok_and(|file| file.len() > MAX_PREVIEWED_BYTES) =>
            {
                Self::Remark("Too large to preview; Enter opens it.")
            }
            EntryTarget::Pattern(source) => {
                let placed = place(source.read(opener)?, PlacementOptions::default())?;
                Self::Pattern(Box::new(placed.pattern))
            }
        })
    }
}

pub fn start(target: EntryTarget, opener: Opener, context: &mut Context) -> Job<Preview> {
    context.start(JobKind::Background, move |scope| {
        let preview = Preview::of(&target, &scope.opener(opener));
        Some(preview.unwrap_or_else(|error| Preview::problem(&error)))
    })
}
