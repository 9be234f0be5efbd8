//! Holds a recording against the rule on one grid.

use anyhow::Result;

use super::board::{Board, Seam};
use super::cut::{self, CutBoards};
use super::difference::{Difference, Step};
use super::evidence::Evidence;
use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa, World};
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::pattern::{About, Pattern};
use crate::rule::{Family, LifeLike};
use crate::stop::Stop;

/// The most memory for the cells that have left a window on the plane.
const HIDDEN_PLANE_BYTES: usize = 1 << 30;

/// What lies beyond a board's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    Bounded,
    Torus,
    Infinite,
}

impl GridKind {
    /// In the order in which they are tried.
    pub const ALL: [Self; 3] = [Self::Bounded, Self::Torus, Self::Infinite];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bounded => "bounded",
            Self::Torus => "torus",
            Self::Infinite => "infinite",
        }
    }
}

/// How the printed boards lie on a grid.
pub enum Framing {
    /// Each is the whole grid, whose edges are joined at these seams, or not at all.
    Whole(Vec<Seam>),
    /// Each shows the same part of the plane.
    Window(Box<HiddenPlane>),
    /// Each is cut to its cells, wherever on the plane they lie.
    Cut(CutBoards),
}

/// The whole plane, of which the boards show a part. At first it has no other cells.
pub struct HiddenPlane {
    world: World,
    margin: Vec<Point>,
}

impl HiddenPlane {
    pub fn new(first: &Board, rule: LifeLike) -> Result<Self> {
        let engine = EngineOptions {
            kind: EngineKind::Tiles,
            memory: HIDDEN_PLANE_BYTES,
            isa: Isa::best(),
            clock: Clock::System,
        };
        let pattern = Pattern {
            cells: Cells::from_points(first.places().filter(|&place| first.is_alive(place))),
            rule: Family::LifeLike(rule).into(),
            topology: Topology::PLANE,
            generation: 0,
            about: About::default(),
        };
        Ok(Self { world: World::new(&pattern, engine)?, margin: first.margin().collect() })
    }

    /// Gives a board the cells around it, and then goes on by a generation.
    fn fill_margin(&mut self, board: &mut Board) -> Result<()> {
        let Some(extent) = board.extent() else { return Ok(()) };
        let area = extent.grown(1);
        let size = area.size();
        let mut window = Window::new(area.corner(), size.width as usize, size.height as usize, 0);
        self.world.paint(&mut window);
        for &place in &self.margin {
            board.set(place, window.get(place) != 0);
        }
        Ok(self.world.advance_to(self.world.generation() + 1, Stop::NEVER)?)
    }
}

/// How a recording has fared on one grid.
pub struct Trial {
    pub grid: GridKind,
    pub framing: Framing,
    /// The first board that does not follow.
    pub difference: Option<Difference>,
    /// Each way of reading the boards so far that some rule explains. Only cut boards can be read
    /// in several ways.
    pub evidence: Vec<Evidence>,
}

impl Trial {
    pub fn new(grid: GridKind, framing: Framing) -> Self {
        let is_infinite = grid == GridKind::Infinite;
        let evidence = if is_infinite { Evidence::of_empty_space() } else { Evidence::default() };
        Self { grid, framing, difference: None, evidence: vec![evidence] }
    }

    /// The number of the first board that does not follow, or more than any if all do.
    pub fn agrees_until(&self) -> usize {
        self.difference.as_ref().map_or(usize::MAX, |difference| difference.place.number)
    }

    /// Whether the boards could be framed in this way, whatever their cells do.
    pub fn is_plausible(&self) -> bool {
        !matches!(&self.framing, Framing::Cut(boards) if !boards.are_cut)
    }

    pub fn add(&mut self, step: Step, rule: &LifeLike) -> Result<()> {
        if let Framing::Cut(boards) = &mut self.framing {
            boards.add(step);
        }
        if self.evidence.is_empty() {
            return Ok(());
        }
        let mut before = step.before.clone();
        match &mut self.framing {
            Framing::Whole(seams) => before.fill_margin(seams),
            Framing::Window(plane) => plane.fill_margin(&mut before)?,
            Framing::Cut(_) => {
                let follows = cut::add_evidence(&mut self.evidence, step, rule);
                if !follows && self.difference.is_none() {
                    self.difference = Some(cut::difference(step, rule));
                }
                return Ok(());
            }
        }
        self.evidence[0].add(&before, step.after, before.spans());
        if self.evidence[0].agrees_with(rule.written_table()) {
            return Ok(());
        }
        if self.difference.is_none() {
            let printed = step.after.clone();
            self.difference = Some(Difference::new(step, before, printed, Point::ORIGIN, rule));
        }
        // The hidden cells follow the asked rule, and so say nothing of another.
        let is_window = matches!(self.framing, Framing::Window(_));
        self.evidence.retain(|evidence| !is_window && evidence.fitting_rule(rule).is_some());
        Ok(())
    }
}
