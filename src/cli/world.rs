//! From the arguments that every command shares to a pattern and an engine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::messages::{usage_error, warn};
use super::values::{grids, one_of, parse_positive};
use crate::check::GridKind;
use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa};
use crate::files::Opener;
use crate::format::{Axes, LineRange, WantedEntry};
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::number::parse_bytes;
use crate::model::topology::{Join, Topology};
use crate::pattern::Document;
use crate::pattern::placement::{Misfit, Placed, PlacementOptions, classic, place};
use crate::pattern::soup::Soup;
use crate::{files, library};

/// Names an instruction set to use in place of the best, for benchmarks.
const ISA_VARIABLE: &str = "LIFESCOPE_SIMD";
/// Less than this holds not even the classic board and its history.
const MIN_MEMORY: usize = 1 << 20;

/// The options that say what runs, on which grid and on which engine.
#[derive(Args)]
#[command(next_help_heading = "World")]
pub struct WorldArguments {
    /// B36/S23, B2/S34H, 345/2/4, HighLife, LifeHistory, WireWorld, Bosco, the name of a .rule file...; a suffix such as :T78,22 sets the grid
    #[arg(long)]
    pub rule: Option<String>,
    /// Also look for .rule files here
    #[arg(long, value_name = "FOLDER")]
    pub rules: Option<PathBuf>,
    /// The characters that are live cells on a home-made board, such as X
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pub live: Option<String>,
    /// The lines that hold the cells of a home-made pattern, such as 2-9 or 2-
    #[arg(long, value_name = "FIRST-LAST", allow_hyphen_values = true)]
    pub lines: Option<LineRange>,
    /// Which pattern of a text that holds several, from 1
    #[arg(long, value_name = "N", requires = "pattern", value_parser = parse_entry)]
    pub entry: Option<usize>,
    /// What the pairs in a list of hex tiles mean; implies --hex
    #[arg(long, value_parser = one_of(Axes::NAMED))]
    pub axes: Option<Axes>,
    /// What lies beyond the edges
    #[arg(long, value_parser = grids())]
    pub grid: Option<GridKind>,
    /// The size of the grid, which is then bounded unless --grid says otherwise; fit fills the viewer's window [default: 78x22]
    #[arg(long, value_name = "COLUMNSxROWS|fit", value_parser = parse_size)]
    pub size: Option<GridSize>,
    /// Use the hex lattice, under B2/S12H unless a hex rule is named
    #[arg(long)]
    pub hex: bool,
    /// Start from random cells that fill --size: 0.35 or 35%
    #[arg(long, value_name = "DENSITY", conflicts_with = "pattern", value_parser = Soup::parse_density)]
    pub soup: Option<f64>,
    /// Repeat a soup [default: a new seed, which is shown]
    #[arg(long, value_name = "N", requires = "soup")]
    pub seed: Option<u64>,
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto", value_parser = one_of(EngineKind::ALL.map(|kind| (kind.name(), kind))))]
    pub engine: EngineKind,
    /// The most memory for engines and history together
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_memory)]
    pub memory: usize,
}

/// What `--size` asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridSize {
    Cells(Size),
    /// As many cells as the window holds. The viewer replaces this before it loads anything.
    Fit,
}

fn parse_size(text: &str) -> Result<GridSize> {
    if text.eq_ignore_ascii_case("fit") {
        return Ok(GridSize::Fit);
    }
    Ok(GridSize::Cells(text.parse()?))
}

fn parse_entry(text: &str) -> Result<usize> {
    Ok(parse_positive(text)?.try_into()?)
}

fn parse_memory(text: &str) -> Result<usize> {
    let bytes = parse_bytes(text)?;
    if bytes < MIN_MEMORY {
        bail!("the least is 1M");
    }
    Ok(bytes)
}

/// The best instruction set, unless the environment names another.
fn chosen_isa() -> Result<Isa> {
    let name = std::env::var(ISA_VARIABLE).unwrap_or_default();
    if name.is_empty() {
        return Ok(Isa::best());
    }
    if let Some(isa) = Isa::available().into_iter().find(|isa| isa.name() == name) {
        return Ok(isa);
    }
    let names: Vec<_> = Isa::available().into_iter().map(Isa::name).collect();
    bail!("{ISA_VARIABLE} is '{name}', but this machine has only {}", names.join(", "))
}

/// Prints the warnings of a pattern that has been placed, or names the source that does not fit.
pub fn told_of(placed: Result<Placed, Misfit>, source: Option<&Path>) -> Result<Placed> {
    let placed = match source {
        Some(source) => placed.with_context(|| files::shown(source))?,
        None => placed?,
    };
    for warning in &placed.warnings {
        warn(&warning.to_string());
    }
    Ok(placed)
}

impl WorldArguments {
    /// The size that `--size` gives, if it is given.
    pub fn given_size(&self) -> Option<Size> {
        match self.size? {
            GridSize::Cells(size) => Some(size),
            GridSize::Fit => usage_error(
                "--size fit is for the viewer, which has a window to fill; give a size such as 78x22",
            ),
        }
    }

    /// Whether a flag asks for the hex lattice. A rule can too.
    pub fn is_hex(&self) -> bool {
        self.hex || self.axes.is_some()
    }

    pub fn engine_options(&self) -> Result<EngineOptions> {
        let isa = chosen_isa()?;
        Ok(EngineOptions { kind: self.engine, memory: self.memory, isa, clock: Clock::System })
    }

    /// What reads the patterns of this command. The file of `--rule` may lie beside `pattern`.
    pub fn opener_beside(&self, pattern: Option<&Path>) -> Result<Opener> {
        if let Some(folder) = &self.rules
            && !folder.is_dir()
        {
            bail!("{}: --rules needs a folder, and this is none", files::shown(folder));
        }
        let mut opener = Opener {
            rules_folder: self.rules.clone(),
            live_symbols: self.live.clone(),
            lines: self.lines,
            entry: self.entry.map_or(WantedEntry::Unnamed, WantedEntry::Number),
            has_grid: self.grid.is_some() || self.size.is_some(),
            is_hex: self.is_hex(),
            axes: self.axes,
            ..Opener::default()
        };
        if let Some(text) = &self.rule {
            let spec = match pattern.map(|pattern| opener.rule_beside(text, pattern)) {
                None => opener.rule(text)?,
                Some(Ok(spec)) => spec,
                Some(Err(error)) => opener.rule(text).map_err(|_| error)?,
            };
            opener.is_hex |= spec.rule.lattice() == Lattice::Hex;
            opener.has_grid |= spec.grid.is_some();
            opener.fallback_rule = Some(spec);
        }
        Ok(opener)
    }

    /// The grid and lattice that the user has chosen, with the rule that the opener has found.
    pub fn placement_for(&self, opener: &Opener) -> Result<PlacementOptions> {
        let spec = opener.fallback_rule.clone();
        let grid = self.grid(spec.as_ref().and_then(|spec| spec.grid))?;
        let rule = spec.map(|spec| spec.rule);
        if self.is_hex() && rule.as_ref().is_some_and(|rule| rule.lattice() != Lattice::Hex) {
            usage_error("--hex and --axes need a hex rule, which ends in H, such as B2/S34H");
        }
        Ok(PlacementOptions { rule, grid, hex: self.is_hex() })
    }

    /// Opens and places the pattern, and prints its warnings.
    pub fn load(&self, source: Option<&Path>) -> Result<Placed> {
        let opener = self.opener_beside(source)?;
        let options = self.placement_for(&opener)?;
        let document = match source {
            Some(source) => opener.open(source)?,
            None => self.without_file(&opener)?,
        };
        told_of(place(document, options), source)
    }

    /// The soup, or else the first pattern of the lattice.
    pub fn without_file(&self, opener: &Opener) -> Result<Document> {
        match self.soup {
            Some(density) => self.soup(density, self.placement_for(opener)?.grid, opener.is_hex),
            None if opener.is_hex => Ok(library::first_hex()),
            None => Ok(classic()),
        }
    }

    fn grid(&self, suffix: Option<Topology>) -> Result<Option<Topology>> {
        let given_size = self.given_size();
        let size = given_size.or(suffix.and_then(Topology::finite_size)).unwrap_or(Size::BOARD);
        let flagged = match (self.grid, given_size, suffix) {
            (None, None, _) => return Ok(suffix),
            (Some(GridKind::Infinite), Some(_), _) if self.soup.is_none() => {
                usage_error("an infinite grid has no --size, unless it is that of a --soup")
            }
            (Some(GridKind::Infinite), ..) => Topology::PLANE,
            (Some(GridKind::Torus), ..) => Topology::new(Join::Torus, size)?,
            (None, _, Some(suffix)) if suffix.finite_size() == Some(size) => suffix,
            (Some(GridKind::Bounded) | None, ..) => Topology::new(Join::Walls, size)?,
        };
        if suffix.is_some_and(|suffix| suffix != flagged) {
            usage_error("the suffix of --rule names another grid than --grid and --size do");
        }
        Ok(Some(flagged))
    }

    fn soup(&self, density: f64, grid: Option<Topology>, is_hex: bool) -> Result<Document> {
        let soup = Soup { density, seed: self.seed.unwrap_or_else(Soup::fresh_seed) };
        let size =
            grid.unwrap_or(Topology::PLANE).size_or(self.given_size().unwrap_or(Size::BOARD));
        let cells = soup.fill(Topology::new(Join::Walls, size)?.extent());
        let grid = (!is_hex).then_some(Topology::BOARD);
        Ok(Document { grid, about: soup.about(), ..Document::of(cells) })
    }
}
