//! `lifescope` without a command: the viewer.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::args::ViewArguments;
use crate::engine::StartError;
use crate::tui::{self, Launch};

pub fn run(arguments: ViewArguments) -> Result<ExitCode> {
    let is_piped = arguments.pattern.as_deref().is_some_and(|source| source.as_os_str() == "-");
    // A bad file is worth hearing of first, but an open pipe is not worth waiting for.
    let has_terminal = io::stdout().is_terminal();
    let load = || arguments.world.load(arguments.pattern.as_deref(), true);
    let Some(placed) = (has_terminal || !is_piped).then(load).transpose()?.filter(|_| has_terminal)
    else {
        bail!(tui::NO_TERMINAL);
    };
    let choice = arguments.world.choice()?;
    if !choice.kind.runs_on(placed.pattern.topology) {
        bail!(StartError::WrongGrid(choice.kind, placed.pattern.topology.name()));
    }
    let ViewArguments { paused, speed, glyphs, theme, .. } = arguments;
    tui::run(Launch { placed, choice, is_playing: !paused, speed, glyphs, theme })
}
