//! What stands beside the picker's list.

use anyhow::Result;

use super::entry::EntryTarget;
use super::rule_trial::RuleTrial;
use crate::files::Opener;
use crate::pattern::Pattern;
use crate::pattern::placement::{PlacementOptions, place};
use crate::tui::context::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::source::Source;

/// A larger file is read only when it is asked for.
const MAX_PREVIEWED_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub enum Preview {
    #[default]
    Nothing,
    Pattern(Box<Pattern>),
    /// What a rule is like, in words and on a soup.
    Rule(&'static str, Box<RuleTrial>),
    Remark(&'static str),
    Problem(String),
}

impl Preview {
    pub fn problem(error: &anyhow::Error) -> Self {
        Self::Problem(format!("{error:#}"))
    }

    fn of(target: &EntryTarget, opener: &Opener, scope: &Scope<Self>) -> Result<Self> {
        Ok(match target {
            EntryTarget::Folder(_) => Self::Remark("Enter goes into this folder."),
            EntryTarget::Rule { notation, character } => {
                let rule = opener.rule(notation)?.rule;
                let lease = scope.lease();
                match RuleTrial::run(rule, lease.options, scope.stop()) {
                    Ok(Some(trial)) => Self::Rule(character, Box::new(trial)),
                    // The rule itself is sound, whatever has kept the soup from running.
                    Ok(None) | Err(_) => Self::Remark(character),
                }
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
        let preview = Preview::of(&target, &scope.opener(opener), scope);
        Some(preview.unwrap_or_else(|error| Preview::problem(&error)))
    })
}
