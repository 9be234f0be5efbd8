//! `lifescope check`.

mod picture;
mod report;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::messages::{say, usage_error, warn};
use super::values::grids;
use crate::check::{self, CheckOptions, GridKind};
use crate::files::{self, Opener};
use crate::model::lattice::Lattice;
use crate::model::topology::{Join, Topology};
use crate::rule::{LifeLike, RuleSpec};
use crate::signals::Signals;

/// The exit code when a board does not follow.
const DIFFERS: u8 = 3;
/// Off a terminal, three boards of 40 columns fit side by side.
const PAGE_COLUMNS: usize = 132;

pub const EXAMPLES: &str = "\
Examples:
  ./my-life | lifescope check -
  lifescope check output.txt --rule B36/S23 --grid torus";

/// The arguments of `lifescope check`.
#[derive(Args)]
pub struct CheckArguments {
    /// A file of successive boards, as a program printed them; - is standard input
    #[arg(value_name = "RECORDING|-", value_hint = ValueHint::FilePath)]
    recording: PathBuf,
    /// The rule that the boards should follow [default: B3/S23, or B2/S12H for hex tiles]
    #[arg(long)]
    rule: Option<String>,
    /// What should lie beyond the edges [default: whichever agrees]
    #[arg(long, value_parser = grids())]
    grid: Option<GridKind>,
    /// The boards are hex tiles, even if their rows are not offset
    #[arg(long)]
    hex: bool,
    /// The characters that are live cells, such as X
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    live: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &CheckArguments) -> Result<ExitCode> {
    let options = arguments.options()?;
    let (origin, input) = arguments.open()?;
    // Many programs never end. Ctrl-C ends them, and the verdict on their boards is still wanted.
    let signals = Signals::listen()?;
    let progress = new_progress();
    let on_board = |boards| {
        progress.set_position(boards as u64);
        if signals.has_arrived() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let verdict = check::check(input, options, on_board);
    drop(progress);
    if verdict.is_err() && signals.has_arrived() {
        return Ok(signals.end_program());
    }
    let verdict = match verdict {
        Ok(verdict) => verdict,
        Err(unjudged) => {
            say(&format!("{origin}: {unjudged}"));
            if let Some(first) = &unjudged.first_board {
                // With standard error gone, the exit code is all that is left to say it.
                let _ =
                    io::stderr().write_all(picture::first_board(first, page_columns()).as_bytes());
            }
            return Ok(ExitCode::FAILURE);
        }
    };
    for warning in &verdict.warnings {
        warn(&format!("{origin}: {warning}"));
    }
    let report = if arguments.json {
        format!("{}\n", report::json(&verdict))
    } else {
        report::text(&verdict, page_columns())
    };
    // The exit code is the verdict, even if nobody reads the report to its end.
    match anstream::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    if signals.has_arrived() {
        return Ok(signals.end_program());
    }
    Ok(if verdict.difference.is_some() { ExitCode::from(DIFFERS) } else { ExitCode::SUCCESS })
}

impl CheckArguments {
    fn options(&self) -> Result<CheckOptions<'_>> {
        let spec = self.rule.as_deref().map(|text| Opener::default().rule(text)).transpose()?;
        let rule = match &spec {
            Some(spec) => Some(two_state_rule(spec)?),
            None => self.hex.then(|| LifeLike::default_for(Lattice::Hex)),
        };
        if self.hex && rule.is_some_and(|rule| rule.lattice() != Lattice::Hex) {
            usage_error("--hex needs a hex rule, which ends in H, such as B2/S34H");
        }
        let suffix = spec.and_then(|spec| spec.grid).map(kind_of).transpose()?;
        if self.grid.zip(suffix).is_some_and(|(flagged, suffix)| flagged != suffix) {
            usage_error("the suffix of --rule names another grid than --grid does");
        }
        let live_symbols = self.live.as_deref();
        Ok(CheckOptions { rule, grid: self.grid.or(suffix), live_symbols })
    }

    /// The input, and its name in messages.
    fn open(&self) -> Result<(String, Box<dyn Read>)> {
        if self.recording.as_os_str() == "-" {
            if io::stdin().is_terminal() {
                say("paste the boards, then press Ctrl-D on a line of its own");
            }
            return Ok(("standard input".into(), Box::new(io::stdin())));
        }
        let origin = files::shown(&self.recording);
        if self.recording.is_dir() {
            bail!("{origin}: this is a folder, not a recording");
        }
        match File::open(&self.recording) {
            Ok(file) => Ok((origin, Box::new(file))),
            Err(error) => bail!("{origin}: {}", files::cause(&error)),
        }
    }
}

fn two_state_rule(spec: &RuleSpec) -> Result<LifeLike> {
    let rule = spec.rule.live_rule();
    rule.life_like().filter(|rule| rule.states() == 2).copied().ok_or_else(|| {
        anyhow!("check needs a rule of two states and the nearest neighbours, which {rule} is not")
    })
}

fn kind_of(grid: Topology) -> Result<GridKind> {
    match (grid.join(), grid.finite_size()) {
        _ if grid.is_plane() => Ok(GridKind::Infinite),
        (Join::Walls, Some(_)) => Ok(GridKind::Bounded),
        (Join::Torus, Some(_)) => Ok(GridKind::Torus),
        _ => bail!("check knows bounded, torus and infinite grids, but not '{grid}'"),
    }
}

/// A line on standard error, if that is a terminal.
fn new_progress() -> ProgressBar {
    let template = "{human_pos} boards so far; Ctrl-C gives the verdict on them";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

fn page_columns() -> usize {
    match crossterm::terminal::size() {
        Ok((columns, _)) if io::stdout().is_terminal() && columns > 0 => columns.into(),
        _ => PAGE_COLUMNS,
    }
}
