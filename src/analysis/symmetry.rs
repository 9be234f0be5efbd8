//! Turns and reflections, and whether some cells are others turned or mirrored.

use super::budget::{Budget, Exhausted};
use super::cell_list::{CellList, difference};
use super::census::grid::{GridStepper, MAX_UNFOLDED_CELLS};
use super::stepper::ListStepper;
use super::tree_size::TreeSize;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::lattice::{Lattice, Transform};
use crate::pattern::Pattern;
use crate::rule::{BLOCKS, Block, Neighbourhood, block_bit};

/// Cells are turned one by one, so more than this are not.
const MAX_TURNED_CELLS: u128 = 4_000_000;
/// Turning a wider pattern on the hex lattice could take it past the coordinate limit.
const MAX_TURNED_SIDE: u64 = 1 << 60;
/// So many cells take about as long to turn as a listed cell takes to step.
const TURNED_CELLS_TO_A_UNIT: usize = 4;

/// A turn or reflection, as where it takes a step along each axis.
#[derive(Clone, Copy)]
pub struct Orientation {
    x_step: Point,
    y_step: Point,
}

impl Orientation {
    /// The orientations in which a pattern behaves the same under a rule.
    pub fn symmetries_of(stepper: &ListStepper, lattice: Lattice) -> Vec<Self> {
        let mut all = Self::all_on(lattice);
        all.retain(|orientation| orientation.is_symmetry_of(stepper));
        all
    }

    fn all_on(lattice: Lattice) -> Vec<Self> {
        let turns = if lattice == Lattice::Hex { 6 } else { 4 };
        let mut all = Vec::new();
        let mut turned = Self { x_step: Point::new(1, 0), y_step: Point::new(0, 1) };
        for _ in 0..turns {
            all.push(turned);
            all.push(turned.then(lattice, Transform::MirrorLeftRight));
            turned = turned.then(lattice, Transform::Clockwise);
        }
        all
    }

    fn then(self, lattice: Lattice, transform: Transform) -> Self {
        Self {
            x_step: lattice.transform(transform, self.x_step),
            y_step: lattice.transform(transform, self.y_step),
        }
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.x_step.x + y * self.y_step.x, x * self.x_step.y + y * self.y_step.y)
    }

    fn is_symmetry_of(self, stepper: &ListStepper) -> bool {
        (0..BLOCKS).all(|block| {
            let image = self.apply_to_block(block, stepper.neighbourhood());
            let tables = [stepper.table(0), stepper.table(1)];
            tables.iter().all(|table| table.lives(block) == table.lives(image))
        })
    }

    fn apply_to_block(self, block: Block, neighbourhood: Neighbourhood) -> Block {
        let mut image = block & block_bit(0, 0);
        for (dx, dy) in neighbourhood.offsets() {
            if block & block_bit(dx, dy) != 0 {
                let to = self.apply(Point::new(dx, dy));
                image |= block_bit(to.x, to.y);
            }
        }
        image
    }
}

/// Whether there are few enough cells, and close enough, for [`is_turned_copy`].
pub fn can_be_turned(cells: &Cells) -> bool {
    let is_narrow = |size: Size| size.width.max(size.height) <= MAX_TURNED_SIDE;
    cells.population() <= MAX_TURNED_CELLS && cells.bounds().map(Rect::size).is_some_and(is_narrow)
}

/// Whether some cells are the live ones of a pattern in any orientation, wherever they lie.
pub fn is_turned_copy(
    cells: &Cells,
    pattern: &Pattern,
    budget: &mut Budget,
) -> Result<bool, Exhausted> {
    let original = pattern.rule.live_cells(&pattern.cells);
    if cells.population() != original.population() {
        return Ok(false);
    }
    // One tree is being built at a time, beside some finished ones that take as much again.
    budget.check_room(2 * TreeSize::of(cells).rebuilding_bytes(cells.planes()))?;
    let original = unfolded(&original, pattern, budget)?;
    let copy = unfolded(cells, pattern, budget)?;
    for orientation in Orientation::all_on(pattern.rule.lattice()) {
        budget.count(original.population() as usize / TURNED_CELLS_TO_A_UNIT)?;
        if at_origin(&original.mapped(|cell| orientation.apply(cell))) == copy {
            return Ok(true);
        }
    }
    Ok(false)
}

/// With their corner at the origin. In a rule that has a census, an object that lies across a seam
/// of the pattern's grid is put together.
fn unfolded(cells: &Cells, pattern: &Pattern, budget: &mut Budget) -> Result<Cells, Exhausted> {
    let stepper = ListStepper::of(&pattern.rule);
    match stepper.map(|stepper| GridStepper::new(stepper, pattern.topology)) {
        Some(grid) if grid.has_seams() && cells.population() <= MAX_UNFOLDED_CELLS as u128 => {
            let whole = grid.unfold(&CellList::of(cells, budget)?);
            Ok(at_origin(&Cells::from_points(whole.cells().iter().copied())))
        }
        _ => Ok(at_origin(cells)),
    }
}

fn at_origin(cells: &Cells) -> Cells {
    let corner = cells.bounds().map_or(Point::ORIGIN, |bounds| bounds.corner());
    let shift = difference(Point::ORIGIN, corner);
    cells.translated(shift.x, shift.y)
}
