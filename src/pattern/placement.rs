//! Decides a pattern's rule, grid and position, from its file and the user's options.
//!
//! The user's choice comes first, and then the file's. Without either, a pattern runs under Life
//! on the infinite plane.

use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::lattice::Lattice;
use crate::model::number::counted;
use crate::model::topology::Topology;
use crate::pattern::{About, Document, Pattern, Warning};
use crate::rule::Rule;

/// What the user has asked for, in place of what a file says.
#[derive(Clone, Debug, Default)]
pub struct PlacementOptions {
    pub rule: Option<Rule>,
    pub grid: Option<Topology>,
    /// Run a pattern that names no hex rule under the default one.
    pub hex: bool,
}

impl PlacementOptions {
    pub fn rule_for(&self, document: &Document) -> Rule {
        match (&self.rule, &document.rule) {
            (Some(chosen), _) => chosen.clone(),
            (None, Some(own)) if !self.hex || own.lattice() == Lattice::Hex => own.clone(),
            _ if self.hex => Rule::default_for(Lattice::Hex),
            _ => Rule::life(),
        }
    }
}

/// A pattern that is ready to run, and what its user should be told of it.
#[derive(Clone, Debug)]
pub struct Placed {
    pub pattern: Pattern,
    pub warnings: Vec<Warning>,
}

impl From<Pattern> for Placed {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, warnings: Vec::new() }
    }
}

/// A pattern that is larger than the grid that the user has chosen.
#[derive(Debug, thiserror::Error)]
#[error("the pattern does not fit the {grid} grid: it needs --size {w}x{h}, or --grid infinite",
    grid = .grid.describe(), w = .needed.width, h = .needed.height)]
pub struct Misfit {
    grid: Topology,
    needed: Size,
}

/// The R-pentomino on the bounded board.
pub fn classic() -> Document {
    let corner = Size::BOARD.centred_corner();
    let cells = [(38, 9), (39, 9), (37, 10), (38, 10), (38, 11)].map(|(x, y)| corner.offset(x, y));
    Document {
        grid: Some(Topology::BOARD),
        about: About::named("R-pentomino"),
        ..Document::of(Cells::from_points(cells))
    }
}

pub fn place(document: Document, options: PlacementOptions) -> Result<Placed, Misfit> {
    let rule = options.rule_for(&document);
    let Document { mut cells, frame, generation, mut about, origin, .. } = document;
    let mut warnings = Vec::new();
    for text in document.warnings {
        warnings.push(Warning { origin: origin.clone(), text });
    }

    let former = document.rule.as_ref().unwrap_or(&rule);
    let before = if rule.has_marks() { cells.clone() } else { former.live_cells(&cells) };
    cells = rule.adopt(&cells, former);
    if before.planes() > 1 {
        let why = format!("in states that the rule {rule} does not have");
        warnings.extend(loss(&before, &cells, &why));
    }

    let is_chosen = options.grid.is_some();
    let topology = options.grid.or(document.grid).unwrap_or(Topology::PLANE);
    if let Some(frame) = frame {
        let corner = frame_corner(frame, &cells, topology, is_chosen);
        cells = cells.translated(corner.x, corner.y);
        about.translate(corner);
    }
    if is_chosen {
        let moved = fitted(&cells, topology)?;
        about.translate(displacement(&cells, &moved));
        cells = moved;
    } else if !lies_on(&cells, topology) {
        let kept = cells.within(topology.extent().into());
        let why = format!("outside the file's own grid ({})", topology.describe());
        warnings.extend(loss(&cells, &kept, &why));
        cells = kept;
    }
    Ok(Placed { pattern: Pattern { cells, rule, topology, generation, about }, warnings })
}

/// Where the corner of a file's frame goes. `is_chosen` says that the grid is the user's.
pub fn frame_corner(frame: Size, cells: &Cells, grid: Topology, is_chosen: bool) -> Point {
    if grid.is_plane() {
        Point::ORIGIN
    } else if frame.area() > 0 && grid.size_or(frame).holds(frame) {
        frame.centred_corner()
    } else if is_chosen {
        cells.bounds().map_or(Point::ORIGIN, |bounds| bounds.size().centred_corner())
    } else {
        // As in Golly, a header that is zero or too large stands for the file's whole grid.
        grid.size_or(Size::new(0, 0)).centred_corner()
    }
}

/// How far cells have been moved.
fn displacement(before: &Cells, after: &Cells) -> Point {
    match (before.bounds(), after.bounds()) {
        (Some(from), Some(to)) => Point::new(to.left - from.left, to.top - from.top),
        _ => Point::ORIGIN,
    }
}

/// A warning, if some cells were not kept.
fn loss(all: &Cells, kept: &Cells, why: &str) -> Option<Warning> {
    let dropped = all.population() - kept.population();
    (dropped > 0).then(|| format!("dropped {} {why}", counted(dropped, "cell")).into())
}

pub fn lies_on(cells: &Cells, topology: Topology) -> bool {
    topology.is_plane() || cells.bounds().is_none_or(|bounds| topology.extent().encloses(bounds))
}

/// The cells where they are if that is on the grid, and otherwise centred.
pub fn fitted(cells: &Cells, grid: Topology) -> Result<Cells, Misfit> {
    let Some(bounds) = cells.bounds() else { return Ok(cells.clone()) };
    if lies_on(cells, grid) {
        return Ok(cells.clone());
    }
    let needed = bounds.size();
    if !grid.extent().size().holds(needed) || !cells.is_movable() {
        return Err(Misfit { grid, needed });
    }
    Ok(cells.centred())
}
