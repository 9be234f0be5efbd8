//! The command line: the arguments, and one file to a command.

mod args;
mod check;
mod info;
mod list;
mod manual;
mod messages;
mod output;
mod progress;
mod report;
mod run;
mod values;
mod view;
mod world;

use std::process::ExitCode;

use anyhow::Result;

use args::{Arguments, Command};

pub fn run() -> Result<ExitCode> {
    let arguments: Arguments = messages::parse_or_exit();
    match arguments.command {
        None => return view::run(arguments.view),
        Some(Command::Run(arguments)) => return run::run(&arguments),
        Some(Command::Info(arguments)) => return info::run(&arguments),
        Some(Command::Check(arguments)) => return check::run(&arguments),
        Some(Command::List { json }) => list::run(json)?,
        Some(Command::Completions { shell }) => manual::completions(shell)?,
        Some(Command::Man) => manual::man()?,
    }
    Ok(ExitCode::SUCCESS)
}
