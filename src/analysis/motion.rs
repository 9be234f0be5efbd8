//! A period and a displacement, and the words for them.

use crate::model::geometry::Point;
use crate::model::lattice::{HEX_STEPS, Lattice};

/// How something that repeats moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    /// In each period, in stored coordinates.
    pub displacement: Point,
    pub lattice: Lattice,
}

/// So many steps in one of a lattice's directions.
#[derive(Clone, Copy)]
struct Leg {
    steps: u64,
    direction: &'static str,
}

/// In the order of [`HEX_STEPS`].
const HEX_DIRECTIONS: [&str; 6] =
    ["east", "southeast", "southwest", "west", "northwest", "northeast"];

impl Motion {
    pub fn kind(self) -> &'static str {
        if self.is_still_life() {
            "still life"
        } else if self.is_oscillator() {
            "oscillator"
        } else {
            "spaceship"
        }
    }

    pub fn is_still_life(self) -> bool {
        !self.moves() && self.period == 1
    }

    pub fn is_oscillator(self) -> bool {
        !self.moves() && self.period > 1
    }

    pub fn moves(self) -> bool {
        self.displacement != Point::ORIGIN
    }

    /// The motion of two things together, if they keep pace and the period is not past counting.
    pub fn joined(self, other: Self) -> Option<Self> {
        let period = lcm(self.period, other.period)?;
        let displacement = self.displacement_in(period)?;
        if other.displacement_in(period)? != displacement {
            return None;
        }
        Some(Self { period, displacement, ..self })
    }

    /// For a multiple of the period.
    fn displacement_in(self, generations: u64) -> Option<Point> {
        let periods = i64::try_from(generations / self.period).ok()?;
        let Point { x, y } = self.displacement;
        Some(Point::new(x.checked_mul(periods)?, y.checked_mul(periods)?))
    }

    /// Reduced: `c/4`, `2c/5` or `(2,1)c/6`. `None` for a pattern that stays put.
    pub fn speed(self) -> Option<String> {
        if !self.moves() {
            return None;
        }
        let [long, short] = self.legs().map(|leg| leg.steps);
        let divisor = gcd(gcd(long, short), self.period);
        let is_straight = short == 0 || short == long && self.lattice == Lattice::Square;
        let cells = match long / divisor {
            long if !is_straight => format!("({long},{})", short / divisor),
            1 => String::new(),
            long => long.to_string(),
        };
        match self.period / divisor {
            1 => Some(format!("{cells}c")),
            generations => Some(format!("{cells}c/{generations}")),
        }
    }

    /// `west`, `southeast`, or `between east and southeast`.
    pub fn direction(self) -> Option<String> {
        if !self.moves() {
            return None;
        }
        let [long, short] = self.legs();
        if short.steps == 0 {
            return Some(long.direction.to_owned());
        }
        if self.lattice == Lattice::Hex {
            return Some(format!("between {} and {}", long.direction, short.direction));
        }
        let [across, down] = self.square_legs();
        let diagonal = format!("{}{}", down.direction, across.direction);
        if short.steps == long.steps {
            return Some(diagonal);
        }
        Some(format!("between {} and {diagonal}", long.direction))
    }

    /// The displacement as steps in two directions, the longer first.
    fn legs(self) -> [Leg; 2] {
        let mut legs = match self.lattice {
            Lattice::Square => self.square_legs(),
            Lattice::Hex => self.hex_legs(),
        };
        legs.sort_by_key(|leg| std::cmp::Reverse(leg.steps));
        legs
    }

    fn square_legs(self) -> [Leg; 2] {
        let Point { x, y } = self.displacement;
        [
            Leg { steps: x.unsigned_abs(), direction: if x < 0 { "west" } else { "east" } },
            Leg { steps: y.unsigned_abs(), direction: if y < 0 { "north" } else { "south" } },
        ]
    }

    /// The two neighbouring hex steps that the displacement lies between.
    fn hex_legs(self) -> [Leg; 2] {
        let Point { x, y } = self.displacement;
        for first in 0..6 {
            let second = (first + 1) % 6;
            let (_, a) = HEX_STEPS[first];
            let (_, b) = HEX_STEPS[second];
            let along_first = x * b.y - y * b.x;
            let along_second = y * a.x - x * a.y;
            if along_first >= 0 && along_second >= 0 {
                return [
                    Leg { steps: along_first as u64, direction: HEX_DIRECTIONS[first] },
                    Leg { steps: along_second as u64, direction: HEX_DIRECTIONS[second] },
                ];
            }
        }
        unreachable!("six sectors cover the plane")
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, unless it overflows.
pub fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_reduced_and_directions_follow_the_lattice() {
        let cases = [
            (Lattice::Square, 1, 1, 4, "c/4", "southeast"),
            (Lattice::Square, -2, 0, 4, "c/2", "west"),
            (Lattice::Square, 0, -2, 5, "2c/5", "north"),
            (Lattice::Square, 3, 0, 3, "c", "east"),
            (Lattice::Square, -1, -2, 6, "(2,1)c/6", "between north and northwest"),
            (Lattice::Hex, 0, -2, 10, "c/5", "northeast"),
            (Lattice::Hex, 2, 1, 4, "(1,1)c/4", "between east and southeast"),
        ];
        for (lattice, x, y, period, speed, direction) in cases {
            let motion = Motion { period, displacement: Point::new(x, y), lattice };
            assert_eq!(motion.speed().unwrap(), speed);
            assert_eq!(motion.direction().unwrap(), direction);
        }
    }
}
