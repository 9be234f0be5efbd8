//! What stands beside the picker's list.

use anyhow::Result;

use super::entry::EntryTarget;
use super::rule_trial::RuleTrial;
use crate::pattern::Pattern;
use crate::tui::context::Context;
use crate::tui::document::{LoadOptions, Origin, Source};
use crate::tui::jobs::{Job, JobKind, Scope};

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

    fn of(target: &EntryTarget, options: LoadOptions, scope: &Scope<Self>) -> Result<Self> {
        Ok(match target {
            EntryTarget::Folder(_) => Self::Remark("Enter goes into this folder."),
            EntryTarget::Rule { notation, character } => {
                let rule = options.opener.rule(notation)?.rule;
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
                let origin = Origin { source: source.clone(), options };
                Self::Pattern(Box::new(origin.pattern(scope.cancel_flag())?))
            }
        })
    }
}

pub fn start(target: EntryTarget, context: &mut Context) -> Job<Preview> {
    let options = context.usual_options.clone();
    context.start(JobKind::Background, move |scope| {
        let preview = Preview::of(&target, options, scope);
        Some(preview.unwrap_or_else(|error| Preview::problem(&error)))
    })
}
