//! `lifescope` without a command: the viewer.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};

use super::messages::usage_error;
use super::values::{one_of, parse_positive, themes};
use super::world::{GridSize, WorldArguments, told_of};
use crate::check::GridKind;
use crate::engine::World;
use crate::files::{self, Opener};
use crate::format::WantedEntry;
use crate::model::cells::Cells;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::number::NumberError;
use crate::pattern::Document;
use crate::pattern::placement::{PlacementOptions, place};
use crate::render::Colouring;
use crate::sim::{Boards, Preference, Speed};
use crate::theme::{THEMES, Theme};
use crate::tui::{
    self, Bookmark, Direction, Doubt, Drawing, Gallery, Launch, LoadOptions, OpenDocument, Origin,
    Page, Preferences, Soups, Source, TourPlan,
};

const USUAL_SHOW_SECONDS: &str = "20";
const SHOW_SECONDS: std::ops::RangeInclusive<f64> = 0.1..=1e6;
/// Standard input that has not ended by now is worth a word.
const INPUT_PATIENCE: Duration = Duration::from_millis(300);

/// The arguments of the viewer.
#[derive(Args)]
pub struct ViewArguments {
    /// Files, folders, zips, bundled patterns' names or apgcodes; - is standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    pub pattern: Vec<PathBuf>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Steps a second, from 0.5 up, or max [default: 10; 5 on hex tiles; more for a huge pattern]
    #[arg(long, value_name = "PER_SECOND|max")]
    pub speed: Option<Speed>,
    /// Generations in a step [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pub step: Option<u64>,
    /// Tour the patterns, the best of the library, or fresh soups, for up to so long each
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = USUAL_SHOW_SECONDS)]
    pub show: Option<String>,
    /// What draws the cells: pixels where they work well, any text, or one kind [default: auto]
    #[arg(long, value_name = "SET", value_parser = one_of(Drawing::NAMED))]
    pub glyphs: Option<Drawing>,
    /// The colours [default: aurora]
    #[arg(long, value_name = "NAME", value_parser = themes())]
    pub theme: Option<&'static Theme>,
    /// Show each cell's count of live neighbours, and its fate
    #[arg(long)]
    pub explain: bool,
    /// Show the cells alone, without the frame
    #[arg(long)]
    pub bare: bool,
    /// Let cells leave fading trails
    #[arg(long)]
    pub trails: bool,
    #[command(flatten)]
    pub world: WorldArguments,
}

pub fn run(mut arguments: ViewArguments) -> Result<ExitCode> {
    let tour_time = arguments.take_tour_time()?;
    let is_piped = arguments.pattern.iter().any(|source| source.as_os_str() == "-");
    let has_terminal = io::stdout().is_terminal();
    // A bad file is worth hearing of first, but an open pipe is not worth waiting for.
    if is_piped && !has_terminal {
        bail!(tui::NO_TERMINAL);
    }
    if is_piped && arguments.pattern.len() > 1 {
        usage_error("standard input can be read only once, so - has to be the only pattern");
    }
    let opener = arguments.world.opener_beside(arguments.pattern.first().map(PathBuf::as_path))?;
    let preferences = Preferences::load();
    let drawing = arguments.glyphs.or(preferences.drawing).unwrap_or(Drawing::Auto);
    let fills_window = arguments.world.size == Some(GridSize::Fit);
    let boards = arguments.choose_boards(&opener, drawing)?;
    let waiting = (is_piped && !io::stdin().is_terminal()).then(|| say_if_waiting(&opener));
    let placement = arguments.world.placement_for(&opener)?;
    let flags =
        LoadOptions { opener, placement: PlacementOptions { grid: None, ..placement.clone() } };
    let may_ask = has_terminal && tour_time.is_none();
    let (page, doubt) = arguments.open(&flags, tour_time.is_some(), may_ask)?;
    drop(waiting);
    let Page { mut open, document, mut notices } = page;
    // `--entry` is for the first pattern alone.
    open.gallery_options.opener.entry = WantedEntry::Unnamed;
    let is_playing = !arguments.paused && (tour_time.is_some() || !document.is_recording);
    let chosen_grid = placement.grid;
    let placed = match boards {
        Some(boards) => boards.place(document, placement),
        None => place(document, placement),
    };
    let source = open.origin.as_ref().and_then(|origin| origin.source.path());
    let placed = told_of(placed, source)?;
    if !has_terminal {
        bail!(tui::NO_TERMINAL);
    }
    let world = &arguments.world;
    let engine = world.engine_options()?;
    if engine.for_viewer(&placed.pattern).kind != engine.kind && engine.kind != Default::default() {
        // The engine that was asked for says why it cannot run this.
        World::new(&placed.pattern, engine)?;
    }
    // It lasts as long as the built-in themes do: until the program ends.
    let own_theme = preferences.own_theme().map(|theme| &*Box::leak(Box::new(theme)));
    let has_trails = arguments.trails || preferences.has_trails;
    notices.extend(preferences.problems);
    let soup_size = placed.pattern.topology.size_or(world.given_size().unwrap_or(Size::BOARD));
    let tour = tour_time.map(|time| TourPlan {
        time,
        chooses_speed: arguments.speed.is_none(),
        soups: world
            .soup
            .map(|density| Soups { density, size: (!fills_window).then_some(soup_size) }),
    });
    tui::run(Launch {
        placed,
        is_first_screen: arguments.pattern.is_empty() && world.soup.is_none() && tour.is_none(),
        open,
        doubt,
        chosen_grid,
        bookmark: match arguments.pattern.iter().find(|argument| files::is_folder(argument)) {
            Some(folder) => Bookmark { is_deep: true, ..Bookmark::in_folder(folder) },
            None => Bookmark::default(),
        },
        engine,
        is_playing,
        speed: Preference::of(arguments.speed, preferences.speed.unwrap_or(Speed::USUAL)),
        step: Preference::of(arguments.step, 1),
        drawing,
        theme: arguments.theme.or(own_theme).or(preferences.theme).unwrap_or(&THEMES[0]),
        own_theme,
        colouring: if has_trails { Colouring::AgeAndTrails } else { Colouring::Age },
        is_bare: arguments.bare,
        is_explaining: arguments.explain,
        tour,
        notices,
    })
}

/// Says why the screen stays blank, if standard input has not ended soon. It stays silent once
/// what it returns is dropped.
fn say_if_waiting(opener: &Opener) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    let input = Arc::clone(&opener.standard_input);
    std::thread::spawn(move || {
        if receiver.recv_timeout(INPUT_PATIENCE) == Err(RecvTimeoutError::Timeout)
            && input.get().is_none()
        {
            eprintln!("waiting for standard input to end; Ctrl-C gives up");
        }
    });
    sender
}

impl ViewArguments {
    /// In `--show FOLDER`, the word after the flag is a pattern, and not a time.
    fn take_tour_time(&mut self) -> Result<Option<Duration>> {
        let Some(mut word) = self.show.take() else { return Ok(None) };
        if word.parse::<f64>().is_err() {
            self.pattern.insert(0, word.into());
            word = USUAL_SHOW_SECONDS.into();
        }
        match word.parse() {
            Ok(seconds) if SHOW_SECONDS.contains(&seconds) => {
                Ok(Some(Duration::from_secs_f64(seconds)))
            }
            _ => bail!(NumberError::malformed(&word, "a time for --show", "seconds, from 0.1 up")),
        }
    }

    /// The boards that stand in for a size which is left to the viewer. The size becomes that of
    /// the lattice of the flags, and a file of the other lattice gets its own when it is placed.
    fn choose_boards(&mut self, opener: &Opener, drawing: Drawing) -> Result<Option<Boards>> {
        let world = &mut self.world;
        let has_suffix = opener.fallback_rule.as_ref().is_some_and(|spec| spec.grid.is_some());
        let boards = match (world.size, world.grid) {
            (Some(GridSize::Fit), _) => tui::boards_of_window(drawing, self.bare)?,
            (None, Some(GridKind::Bounded | GridKind::Torus)) if !has_suffix => Boards::USUAL,
            _ => return Ok(None),
        };
        let lattice = if opener.is_hex { Lattice::Hex } else { Lattice::Square };
        world.size = Some(GridSize::Cells(boards.size_for(lattice)));
        Ok(Some(boards))
    }

    /// The first pattern. While its reading is in doubt, an empty one stands in for it.
    fn open(
        &self,
        flags: &LoadOptions,
        is_tour: bool,
        may_ask: bool,
    ) -> Result<(Page, Option<Doubt>)> {
        let never_cancelled = &Arc::default();
        let before = |gallery| OpenDocument::without_origin(gallery, flags.clone());
        let alone = |open, document| Page { open, document, notices: Vec::new() };
        let gallery = match &self.pattern[..] {
            [] if is_tour && self.world.soup.is_none() => Gallery::highlights(),
            [] => {
                return Ok((
                    alone(before(Gallery::library()), self.world.without_file(&flags.opener)?),
                    None,
                ));
            }
            [argument] if !is_tour && !files::is_folder(argument) => {
                let origin =
                    Origin { source: Source::Argument(argument.clone()), options: flags.clone() };
                let open = before(Gallery::around(&origin.source));
                let error = match origin.load(never_cancelled) {
                    Ok(loaded) => return Ok((open.page_of(loaded), None)),
                    Err(error) => error,
                };
                let doubt =
                    Doubt::of(&origin, &error, never_cancelled).filter(|_| may_ask).ok_or(error)?;
                return Ok((alone(open, Document::of(Cells::empty())), Some(doubt)));
            }
            arguments => Gallery::of_arguments(arguments)?,
        };
        Ok((before(gallery).turn(Direction::Forward, never_cancelled)?, None))
    }
}
