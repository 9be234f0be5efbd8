//! Cells that follow the cursor, and the jobs that lift, turn and step them.

use anyhow::{Context as _, Result, ensure};

use crate::analysis::{Behaviour, Catalogue, SearchLimit, outcome};
use crate::engine::World;
use crate::model::area::Area;
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::Point;
use crate::model::lattice::{Lattice, Transform};
use crate::model::topology::Topology;
use crate::pattern::{About, Pattern};
use crate::sim::{Edit, Moment, Snapshot};
use crate::tui::context::Context;
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::loading::check_movable;

/// Sixty degrees can double a coordinate, so wider cells than this are not turned.
const MAX_TURNED_SIDE: u64 = 1 << 60;
/// Carried cells step back past their start if they repeat within this many generations.
const MAX_CARRIED_PERIOD: u64 = 2000;

type CarryScope = Scope<Result<Carried>>;

/// Cells that follow the cursor, which is their origin.
#[derive(Clone)]
pub struct Carried {
    pub cells: Cells,
    /// Where the cursor was when they were picked up.
    pub home: Point,
    pub lifted: Option<Lifted>,
    /// The generations by which they have been stepped alone.
    pub steps: i64,
    /// What they were before each step forward.
    earlier: Vec<Cells>,
}

/// Where carried cells came from. They stay there until they are placed, so once the world has
/// moved on, the area no longer holds them.
#[derive(Clone, Copy)]
pub struct Lifted {
    pub area: Area,
    pub moment: Moment,
}

impl Carried {
    pub fn new(cells: Cells, home: Point, lifted: Option<Lifted>) -> Self {
        Self { cells, home, lifted, steps: 0, earlier: Vec::new() }
    }

    pub fn lifted_from(&self) -> Option<Area> {
        self.lifted.map(|lifted| lifted.area)
    }

    pub fn placed_at(&self, at: Point) -> Edit {
        Edit::Stamp { cells: self.cells.clone(), at, from: self.lifted_from() }
    }

    /// The cells by themselves, on the plane.
    fn alone(&self, context: &Context) -> Pattern {
        let rule = context.status().rule.clone();
        Pattern {
            cells: self.cells.limited_to(rule.states()),
            rule,
            topology: Topology::PLANE,
            // Even and odd generations differ under some rules.
            generation: context.generation().wrapping_add_signed(self.steps) % 2,
            about: About::default(),
        }
    }

    fn turned(self, lattice: Lattice, transform: Transform, scope: &CarryScope) -> Result<Self> {
        let size = self.cells.bounds().map(|bounds| bounds.size());
        let side = size.map_or(0, |size| size.width.max(size.height));
        ensure!(side < MAX_TURNED_SIDE, "that would reach past the coordinate limit of 2^62");
        check_movable(&self.cells)?;
        let mut turned = Builder::new(self.cells.planes());
        self.cells.for_each_cell(|cell, state| {
            if !scope.is_cancelled() {
                turned.set(lattice.transform(transform, cell), state);
            }
        });
        Ok(Self { cells: turned.finish(), earlier: Vec::new(), ..self })
    }
}

/// Refuses cells that would take too long to move and turn one by one.
pub fn lift(
    area: Area,
    handle: Option<Point>,
    turn: Option<Transform>,
    context: &mut Context,
) -> Job<Result<Carried>> {
    let work = move |snapshot: Snapshot, scope: &CarryScope| {
        let cells = snapshot.pattern.cells.within(area);
        check_movable(&cells)?;
        let middle = cells.bounds().context("the selection holds no cells")?.centre();
        let handle = handle.unwrap_or(middle);
        let lifted = Lifted { area, moment: snapshot.moment };
        let carried = Carried::new(cells.translated(-handle.x, -handle.y), handle, Some(lifted));
        match turn {
            Some(transform) => carried.turned(area.lattice, transform, scope),
            None => Ok(carried),
        }
    };
    context.start_on_world(JobKind::Task("lifting"), move |world, scope| Some(work(world, scope)))
}

pub fn turn(carried: Carried, transform: Transform, context: &mut Context) -> Job<Result<Carried>> {
    let lattice = context.lattice();
    let work = move |scope: &CarryScope| Some(carried.turned(lattice, transform, scope));
    context.start(JobKind::Task("turning"), work)
}

pub fn step(mut carried: Carried, context: &mut Context) -> Job<Result<Carried>> {
    let pattern = carried.alone(context);
    let work = move |scope: &CarryScope| {
        let next = advanced(&pattern, 1, scope)?;
        carried.earlier.push(std::mem::replace(&mut carried.cells, next));
        carried.steps += 1;
        Ok(carried)
    };
    context.start(JobKind::Task("stepping"), move |scope| Some(work(scope)))
}

pub fn step_back(mut carried: Carried, context: &mut Context) -> Job<Result<Carried>> {
    let pattern = carried.alone(context);
    let work = move |scope: &CarryScope| {
        carried.cells = match carried.earlier.pop() {
            Some(earlier) => earlier,
            None => predecessor(&pattern, scope)?,
        };
        carried.steps -= 1;
        Ok(carried)
    };
    context.start(JobKind::Task("stepping back"), move |scope| Some(work(scope)))
}

fn advanced(pattern: &Pattern, generations: u64, scope: &CarryScope) -> Result<Cells> {
    let lease = scope.lease();
    let mut world = World::new(pattern, lease.options)?;
    world.advance_to(pattern.generation + generations, scope.stop())?;
    Ok(world.pattern().cells)
}

/// What repeating cells were a generation earlier: a period less one ahead, and moved back.
fn predecessor(pattern: &Pattern, scope: &CarryScope) -> Result<Cells> {
    let limit = SearchLimit::of_generations(MAX_CARRIED_PERIOD);
    let lease = scope.lease();
    let outcome = outcome(pattern, lease.options, limit, &mut Catalogue::default(), scope.stop())?;
    drop(lease);
    let motion = match outcome.behaviour {
        Behaviour::Repeats(cycle) if cycle.settles_at == pattern.generation => Some(cycle.motion),
        _ => None,
    };
    let motion = motion.context("these cells do not repeat, so they go no further back")?;
    let cells = advanced(pattern, motion.period - 1, scope)?;
    Ok(cells.translated(-motion.displacement.x, -motion.displacement.y))
}
