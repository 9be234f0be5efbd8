//! `lifescope` without a command: the viewer.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};

use super::messages::usage_error;
use super::values::{one_of, parse_positive, themes};
use super::world::{GridSize, WorldArguments};
use crate::check::GridKind;
use crate::engine::World;
use crate::files::{self, Opener};
use crate::format::WantedEntry;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::number::NumberError;
use crate::pattern::EntryPlace;
use crate::pattern::placement::{Placed, place};
use crate::render::Colouring;
use crate::sim::{Boards, Preference, Speed};
use crate::theme::{THEMES, Theme};
use crate::tui::{self, Drawing, Gallery, Launch, Preferences, Source, TourPlan};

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
    /// Steps a second, from 0.5 up, or max [default: 10, and more for a huge pattern]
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

/// The first pattern, and those that go with it.
struct FirstPattern {
    placed: Placed,
    gallery: Gallery,
    notices: Vec<String>,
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
    // The other entries are pages here, and need no warning.
    arguments.world.entry.get_or_insert(1);
    let opener = arguments.world.opener_beside(arguments.pattern.first().map(PathBuf::as_path))?;
    let preferences = Preferences::load();
    let drawing = arguments.glyphs.or(preferences.drawing).unwrap_or(Drawing::Auto);
    let boards = arguments.choose_boards(&opener, drawing)?;
    let waiting = (is_piped && !io::stdin().is_terminal()).then(|| say_if_waiting(&opener));
    let FirstPattern { placed, gallery, mut notices } =
        arguments.open(&opener, boards, tour_time.is_some())?;
    drop(waiting);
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
        soup: world.soup.map(|density| (density, soup_size)),
    });
    let is_gallery = arguments.has_many_patterns() || tour.is_some() && world.soup.is_none();
    tui::run(Launch {
        is_paging: is_gallery || placed.entry.count > 1,
        placed,
        is_first_screen: arguments.pattern.is_empty() && world.soup.is_none() && tour.is_none(),
        gallery,
        placement: world.placement_for(&opener)?,
        // `--entry` is for the first pattern alone.
        opener: Opener { entry: WantedEntry::Unnamed, ..opener },
        engine,
        is_playing: !arguments.paused,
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

    fn has_many_patterns(&self) -> bool {
        self.pattern.len() > 1 || self.pattern.iter().any(|source| files::is_folder(source))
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

    fn open(&self, opener: &Opener, boards: Option<Boards>, is_tour: bool) -> Result<FirstPattern> {
        let place = |document, options| match boards {
            Some(boards) => boards.place(document, options),
            None => place(document, options),
        };
        let gallery = if self.has_many_patterns() {
            Gallery::of_arguments(&self.pattern)?
        } else if is_tour && self.pattern.is_empty() && self.world.soup.is_none() {
            Gallery::highlights()
        } else {
            let source = self.pattern.first().map(PathBuf::as_path);
            let placed = self.world.load_with(source, opener, place)?;
            let gallery = gallery_of(source, placed.entry, is_tour);
            return Ok(FirstPattern { placed, gallery, notices: Vec::new() });
        };
        let page = gallery.turn(true, opener, || false)?;
        let notices = page.notices();
        Ok(FirstPattern {
            placed: place(page.document, self.world.placement_for(opener)?)?,
            gallery: page.gallery,
            notices,
        })
    }
}

fn gallery_of(source: Option<&Path>, entry: EntryPlace, is_tour: bool) -> Gallery {
    let Some(source) = source else { return Gallery::library() };
    let source = Source::Argument(source.into());
    let gallery = if is_tour {
        Gallery::Listed { sources: vec![source.clone()], shown: Some(0) }
    } else {
        Gallery::around(&source)
    };
    gallery.with_entries(&source, entry)
}
