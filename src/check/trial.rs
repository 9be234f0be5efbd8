//! Holds a recording against the rule on one grid.

use anyhow::{Result, ensure};

use super::board::{Board, Seam};
use super::bugs;
use super::cut;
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
/// Headings may skip generations of up to so many cells in all, which take a few seconds.
const MAX_SKIPPED_CELLS: u128 = 1 << 31;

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
    Cut,
}

/// The whole plane, of which the boards show a part. At first it has no other cells.
pub struct HiddenPlane {
    world: World,
    margin: Vec<Point>,
    /// That of the last board.
    generation: u64,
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
        Ok(Self {
            world: World::new(&pattern, engine)?,
            margin: first.margin().collect(),
            generation: 0,
        })
    }

    /// The board that is some generations after the last, with the cells around it.
    fn board_after(&mut self, last: &Board, generations: u64) -> Result<Board> {
        let mut board = last.clone();
        let Some(extent) = board.extent() else { return Ok(board) };
        self.world.advance_to(self.generation + generations, Stop::NEVER)?;
        let area = extent.grown(1);
        let size = area.size();
        let mut window = Window::new(area.corner(), size.width as usize, size.height as usize, 0);
        self.world.paint(&mut window);
        let unprinted = (generations > 0).then(|| last.places()).into_iter().flatten();
        for place in self.margin.iter().copied().chain(unprinted) {
            board.set(place, window.get(place) != 0);
        }
        Ok(board)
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
    /// Whether an update in place explains every board so far.
    pub may_be_in_place: bool,
}

impl Trial {
    pub fn new(grid: GridKind, framing: Framing) -> Self {
        let is_infinite = grid == GridKind::Infinite;
        let evidence = if is_infinite { Evidence::of_empty_space() } else { Evidence::default() };
        Self {
            grid,
            framing,
            difference: None,
            evidence: vec![evidence],
            may_be_in_place: !is_infinite,
        }
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.framing, Framing::Cut)
    }

    /// The number of the first board that does not follow, or more than any if all do.
    pub fn agrees_until(&self) -> usize {
        self.difference.as_ref().map_or(usize::MAX, |difference| difference.place.number)
    }

    /// The generation before a step's second board, with its margin.
    fn generation_before(&mut self, step: Step, rule: &LifeLike) -> Result<Board> {
        let skipped = step.generations - 1;
        let check_work = |board: &Board| {
            let is_affordable =
                u128::from(skipped) * board.size().area().max(1) <= MAX_SKIPPED_CELLS;
            ensure!(
                is_affordable,
                "line {}: the headings skip more generations than can be checked",
                step.place.line
            );
            Ok(())
        };
        check_work(step.before)?;
        match &mut self.framing {
            Framing::Whole(seams) => {
                let next = |board: Board, _| board.stepped(rule.written_table()).with_margin(seams);
                Ok((0..skipped).fold(step.before.with_margin(seams), next))
            }
            Framing::Window(plane) => plane.board_after(step.before, skipped),
            Framing::Cut => (0..skipped).try_fold(step.before.clone(), |board, _| {
                check_work(&board)?;
                Ok(cut::stepped(&board, rule))
            }),
        }
    }

    /// Whether a step's second board is the right one. The step is not added.
    pub fn expects(&mut self, step: Step, rule: &LifeLike) -> Result<bool> {
        // The plane cannot go back, should the step then be passed over.
        if step.generations > 1 && matches!(self.framing, Framing::Window(_)) {
            return Ok(false);
        }
        let before = self.generation_before(step, rule)?;
        Ok(match self.framing {
            Framing::Cut => cut::follows(&before, step.after, rule),
            _ => before.stepped(rule.written_table()) == *step.after,
        })
    }

    pub fn try_in_place(&mut self, step: Step, rule: &LifeLike) {
        if let (true, Framing::Whole(seams)) = (self.may_be_in_place, &self.framing) {
            self.may_be_in_place = bugs::is_in_place(step, seams, rule);
        }
    }

    pub fn add(&mut self, step: Step, rule: &LifeLike) -> Result<()> {
        if self.evidence.is_empty() {
            return Ok(());
        }
        let before = self.generation_before(step, rule)?;
        match &mut self.framing {
            Framing::Whole(_) => {}
            Framing::Window(plane) => plane.generation += step.generations,
            Framing::Cut => {
                let step = Step { before: &before, ..step };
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
