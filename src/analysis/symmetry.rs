//! Turns and reflections.

use super::stepper::ListStepper;
use crate::model::geometry::Point;
use crate::model::lattice::{Lattice, Transform};
use crate::rule::{BLOCKS, Block, Neighbourhood, block_bit};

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
