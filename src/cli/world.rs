//! From the arguments that every command shares to a pattern and an engine.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::args::{Grid, WorldArguments};
use super::{usage_error, warn};
use crate::engine::{Choice, Isa};
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::pattern::Document;
use crate::model::rule::RuleSpec;
use crate::model::soup::Soup;
use crate::model::topology::{Join, Topology};
use crate::sim::placement::{Placed, Wishes, classic, place};
use crate::{files, library};

/// Names an instruction set to use in place of the best, for benchmarks.
const ISA_VARIABLE: &str = "LIFESCOPE_SIMD";

impl WorldArguments {
    pub fn choice(&self) -> Result<Choice> {
        let isa = match std::env::var(ISA_VARIABLE).ok().filter(|name| !name.is_empty()) {
            None => Isa::best(),
            Some(name) => {
                Isa::available().into_iter().find(|isa| isa.name() == name).ok_or_else(|| {
                    let names: Vec<_> = Isa::available().into_iter().map(Isa::name).collect();
                    anyhow!(
                        "{ISA_VARIABLE} is '{name}', but this machine has only {}",
                        names.join(", ")
                    )
                })?
            }
        };
        Ok(Choice { kind: self.engine, memory: self.memory, isa })
    }

    /// Opens and places the pattern, and prints its warnings.
    pub fn load(&self, source: Option<&Path>, board_if_it_fits: bool) -> Result<Placed> {
        let spec: Option<RuleSpec> = self.rule.as_deref().map(str::parse).transpose()?;
        let rule = spec.map(|spec| spec.rule);
        if self.hex && rule.is_some_and(|rule| rule.lattice() != Lattice::Hex) {
            usage_error("--hex needs a hex rule, which ends in H, such as B2/S34H");
        }
        let is_hex = self.hex || rule.is_some_and(|rule| rule.lattice() == Lattice::Hex);
        let grid = self.grid(spec.and_then(|spec| spec.grid))?;
        let document = match (source, self.soup) {
            (Some(source), _) => files::open(source, spec)?,
            (None, Some(density)) => self.soup(density, grid, is_hex)?,
            (None, None) if is_hex => library::first_hex(),
            (None, None) => classic(),
        };
        let placed = place(document, Wishes { rule, grid, hex: self.hex, board_if_it_fits });
        let placed = match source {
            Some(source) => placed.with_context(|| files::shown(source))?,
            None => placed?,
        };
        placed.warnings.iter().for_each(|warning| warn(warning));
        Ok(placed)
    }

    fn grid(&self, suffix: Option<Topology>) -> Result<Option<Topology>> {
        let size = self.size.or(suffix.and_then(Topology::finite_size)).unwrap_or(Size::BOARD);
        let flagged = match (self.grid, self.size, suffix) {
            (None, None, _) => return Ok(suffix),
            (Some(Grid::Infinite), Some(_), _) if self.soup.is_none() => {
                usage_error("an infinite grid has no --size, unless it is that of a --soup")
            }
            (Some(Grid::Infinite), ..) => Topology::PLANE,
            (Some(Grid::Torus), ..) => Topology::new(Join::Torus, size)?,
            (None, _, Some(suffix)) if suffix.finite_size() == Some(size) => suffix,
            (Some(Grid::Bounded) | None, ..) => Topology::new(Join::Walls, size)?,
        };
        if suffix.is_some_and(|suffix| suffix != flagged) {
            usage_error("the suffix of --rule names another grid than --grid and --size do");
        }
        Ok(Some(flagged))
    }

    fn soup(&self, density: f64, grid: Option<Topology>, is_hex: bool) -> Result<Document> {
        let soup = Soup { density, seed: self.seed.unwrap_or_else(Soup::fresh_seed) };
        let size = grid.unwrap_or(Topology::PLANE).size_or(self.size.unwrap_or(Size::BOARD));
        let cells = soup.fill(Topology::new(Join::Walls, size)?.extent());
        let grid = (!is_hex).then_some(Topology::BOARD);
        Ok(Document { grid, about: soup.about(), ..Document::of(cells) })
    }
}
