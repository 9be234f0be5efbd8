//! What can be typed.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

use super::check::{self, CheckArguments};
use super::values::{PATTERN_HELP, one_of, parse_frame_rate, parse_positive, parse_view, themes};
use super::view::ViewArguments;
use super::world::WorldArguments;
use crate::files::OutputFormat;
use crate::model::geometry::Rect;
use crate::model::number::parse_count;
use crate::picture::Animation;
use crate::theme::{THEMES, Theme};

const EXAMPLES: &str = "\
Examples:
  lifescope                          the R-pentomino on the classic board; ? lists the keys
  lifescope gosper-gun --grid torus  a bundled pattern
  lifescope --hex                    the hex view
  lifescope --soup 35% --size 512x512 --speed max
  lifescope run acorn --steps 1e9    without a screen
  lifescope info xq4_153             what is this pattern?
  ./my-life | lifescope check -      is my own program right?";

const RUN_EXAMPLES: &str = "\
Examples:
  lifescope run acorn --steps 1e9
  lifescope run --steps 999 --print listing
  lifescope run --soup 35% --size 512x512 --steps 1e4 --print census
  lifescope run r-pentomino --steps 1103 --output ash.rle
  lifescope run gosper-gun --grid torus --steps 120 --output gun.gif";

/// A Game of Life viewer for the terminal
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub view: ViewArguments,
}

/// What to do in place of opening the viewer.
#[derive(Subcommand)]
pub enum Command {
    /// Run a pattern without a screen, and print or save the result
    #[command(after_help = RUN_EXAMPLES)]
    Run(RunArguments),
    /// Say what patterns are, and what becomes of them
    Info(InfoArguments),
    /// Check the boards that your own Life program prints, and find its bug
    #[command(after_help = check::EXAMPLES)]
    Check(CheckArguments),
    /// List the bundled patterns
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

/// The arguments of `lifescope run`.
#[derive(Args)]
pub struct RunArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Generations to run: 1000, 1,000, 1e9 or 2^30
    #[arg(short = 'n', long, value_name = "N", default_value = "0", value_parser = parse_count)]
    pub steps: u64,
    /// What to print [default: summary]
    #[arg(long, value_name = "WHAT")]
    pub print: Option<Print>,
    /// Save the last generation, or a GIF of the run; - is standard output
    #[arg(short, long, value_name = "FILE|-", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// The format of --output [default: by its ending, or rle; a further .gz compresses]
    #[arg(long, requires = "output", value_parser = one_of(OutputFormat::NAMED))]
    pub format: Option<OutputFormat>,
    #[command(flatten)]
    pub world: WorldArguments,
    #[command(flatten)]
    pub picture: PictureArguments,
}

/// What `run` prints.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Print {
    /// Generation, population, bounds, rule and engine
    Summary,
    /// The same, as JSON
    Json,
    /// Each generation and its population
    Populations,
    /// Each generation as rows of stars and dots
    Listing,
    /// The objects of the last generation: count, apgcode and name
    Census,
}

/// How `run` draws a PNG or a GIF.
#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArguments {
    /// The colours
    #[arg(long, value_name = "NAME", default_value = THEMES[0].name, value_parser = themes())]
    pub theme: &'static Theme,
    /// Pixels across a cell [default: up to 16, or 12 in a GIF, to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=512))]
    pub cell_size: Option<u32>,
    /// The cells to show, from the top left one [default: the action, without escaping ships]
    #[arg(long, value_name = "X,Y,COLUMNSxROWS", allow_hyphen_values = true, value_parser = parse_view)]
    pub view: Option<Rect>,
    /// A GIF's frames a second, up to 50
    #[arg(long, value_name = "RATE", default_value_t = Animation::USUAL_FRAME_RATE, value_parser = parse_frame_rate)]
    pub fps: f64,
    /// Generations from one frame of a GIF to the next [default: 1, or enough for 500 frames]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pub frame_step: Option<u64>,
}

/// The arguments of `lifescope info`.
#[derive(Args)]
pub struct InfoArguments {
    #[arg(
        id = "pattern",
        value_name = "PATTERN",
        help = PATTERN_HELP,
        value_hint = ValueHint::FilePath,
        required_unless_present = "soup"
    )]
    pub patterns: Vec<PathBuf>,
    /// Print JSON, a line for each pattern
    #[arg(long)]
    pub json: bool,
    /// Search through this many generations, however long that takes
    /// [default: 1,000,000 or a fixed amount of work, whichever ends first]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub search: Option<u64>,
    #[command(flatten)]
    pub world: WorldArguments,
}
