//! Shows that the endless batches of a gun or a puffer never collide, by following only a few.

use std::sync::Arc;

use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::census::body::{Body, axes};
use crate::analysis::census::collisions::find_collision;
use crate::analysis::motion::{Motion, lcm};
use crate::analysis::stepper::ListStepper;
use crate::model::geometry::Point;

/// Batches farther apart than this are not shown to leave each other alone.
const MAX_BATCHES: f64 = 1000.0;
/// A body, its index, and an encounter with it.
const BODY_BYTES: usize = 80;

/// All that there will ever be, if nothing collides.
pub struct GrowthModel {
    pub engine: Body,
    pub leftovers: Vec<Body>,
    /// The first batch, but for its start, which is a period on.
    pub batch: Vec<Body>,
    pub motion: Motion,
}

impl GrowthModel {
    fn batch(&self, number: i64) -> impl Iterator<Item = Body> {
        let Point { x, y } = self.motion.displacement;
        self.batch.iter().map(move |body| Body {
            trajectory: Arc::clone(&body.trajectory),
            origin: body.origin.offset(x * number, y * number),
            start: (number + 1) * self.motion.period as i64,
        })
    }

    /// Follows the first batches, until one has the same surroundings as all that come after it.
    pub fn is_free_of_collisions(
        &self,
        stepper: &ListStepper,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let first: Vec<_> = self.batch(0).collect();
        let mut close_batches = 0.0_f64;
        // Leftovers that keep pace with the engine meet each batch in one of their own phases.
        let mut joint_period = 1;
        for (index, earlier) in first.iter().chain(&self.leftovers).enumerate() {
            budget.spend(first.len())?;
            let is_leftover = index >= first.len();
            if is_leftover && earlier.trajectory.velocity == self.engine.trajectory.velocity {
                joint_period =
                    lcm(joint_period, earlier.trajectory.orbit.period()).ok_or(Exhausted::Work)?;
                continue;
            }
            for later in &first {
                close_batches = close_batches.max(self.last_batch_to_come_close(earlier, later));
            }
        }
        if close_batches + joint_period as f64 > MAX_BATCHES {
            return Ok(false);
        }
        let followed = close_batches as i64 + joint_period as i64 + 1;
        let batches = followed as usize + close_batches as usize + 1;
        budget.check_room((self.leftovers.len() + batches * first.len()) * BODY_BYTES)?;
        let mut bodies = vec![self.engine.clone()];
        bodies.extend(self.leftovers.iter().cloned());
        bodies.extend((0..followed).flat_map(|number| self.batch(number)));
        let subjects = 1..bodies.len();
        bodies.extend(
            (followed..=followed + close_batches as i64).flat_map(|number| self.batch(number)),
        );
        let everything: Vec<_> = (0..bodies.len()).collect();
        for subject in subjects {
            if find_collision(stepper, &bodies, subject, &everything, budget)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The number of the last batch whose copy of `later` can come close to `earlier`. It is
    /// infinite if there is no last, and negative if there is none.
    fn last_batch_to_come_close(&self, earlier: &Body, later: &Body) -> f64 {
        let period = self.motion.period as f64;
        let mut limits = vec![Inequality { age: -1.0, batch: 0.0, at_most: 0.0 }];
        for axis in 0..2 {
            // At the time (batch + 1) × period + age, the copy has shifted relative to `earlier`
            // by `closing` for each generation, and by its later start and place.
            let closing = later.trajectory.velocity[axis] - earlier.trajectory.velocity[axis];
            let batch =
                axes(self.motion.displacement)[axis] - earlier.trajectory.velocity[axis] * period;
            let shifts = later.close_shifts(earlier, axis);
            let at_birth = closing * period;
            limits.push(Inequality { age: closing, batch, at_most: shifts.end() - at_birth });
            limits.push(Inequality {
                age: -closing,
                batch: -batch,
                at_most: at_birth - shifts.start(),
            });
        }
        greatest_batch(&limits)
    }
}

/// `age` times a body's age, plus `batch` times the number of its batch, is `at_most` this.
#[derive(Clone, Copy)]
struct Inequality {
    age: f64,
    batch: f64,
    at_most: f64,
}

/// The greatest batch number from 0 that satisfies the inequalities at some age, or -1. Age is
/// removed by adding up each two inequalities that bound it from opposite sides (Fourier-Motzkin).
fn greatest_batch(limits: &[Inequality]) -> f64 {
    /// A coefficient this small is a zero that rounding has disturbed.
    const ZERO: f64 = 1e-9;
    let mut ageless: Vec<_> = limits.iter().copied().filter(|limit| limit.age == 0.0).collect();
    for upper in limits.iter().filter(|limit| limit.age > 0.0) {
        for lower in limits.iter().filter(|limit| limit.age < 0.0) {
            let batch = upper.batch / upper.age - lower.batch / lower.age;
            let at_most = upper.at_most / upper.age - lower.at_most / lower.age;
            ageless.push(Inequality { age: 0.0, batch, at_most });
        }
    }
    let mut least = 0.0_f64;
    let mut greatest = f64::INFINITY;
    for Inequality { batch, at_most, .. } in ageless {
        if batch > ZERO {
            greatest = greatest.min(at_most / batch);
        } else if batch < -ZERO {
            least = least.max(at_most / batch);
        } else if at_most < 0.0 {
            return -1.0;
        }
    }
    if least > greatest { -1.0 } else { greatest }
}
