//! The command line: the arguments, and one file to a command.

mod args;
mod info;
mod list;
mod manual;
mod progress;
mod report;
mod run;
mod view;
mod world;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use args::{Arguments, Command};

pub fn run() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    match arguments.command {
        None => view::run(arguments.view),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments).map(|()| ExitCode::SUCCESS),
        Some(Command::List { json }) => list::run(json).map(|()| ExitCode::SUCCESS),
        Some(Command::Completions { shell }) => {
            manual::completions(shell).map(|()| ExitCode::SUCCESS)
        }
        Some(Command::Man) => manual::man().map(|()| ExitCode::SUCCESS),
    }
}

/// Exits as clap does for arguments that contradict each other.
fn usage_error(message: &str) -> ! {
    Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

fn warn(warning: &str) {
    // A warning that cannot be written is no reason to stop.
    let _ = writeln!(io::stderr(), "lifescope: warning: {warning}");
}
