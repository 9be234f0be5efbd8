//! Random soups that a seed repeats, in every release.

use std::hash::{BuildHasher, RandomState};

use oorandom::Rand32;

use super::About;
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::{Point, Rect};
use crate::model::number::NumberError;

/// Random cells, of which a share are alive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// From 0 to 1.
    pub density: f64,
    pub seed: u64,
}

impl Soup {
    /// A seed short enough to read off the screen and type again.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000
    }

    /// Reads `0.35` or `35%`.
    pub fn parse_density(text: &str) -> Result<f64, NumberError> {
        let density = match text.trim().strip_suffix('%') {
            Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
            None => text.trim().parse(),
        };
        match density {
            Ok(density @ 0.0..=1.0) => Ok(density),
            _ => Err(NumberError::malformed(text, "a density", "0.35 or 35%")),
        }
    }

    pub fn fill(self, rect: Rect) -> Cells {
        self.fill_unless(rect, || false).unwrap_or_else(Cells::empty)
    }

    /// Draws one random number for each cell, in reading order. Released seeds depend on that.
    pub fn fill_unless(self, rect: Rect, is_cancelled: impl Fn() -> bool) -> Option<Cells> {
        let threshold = (self.density * 2_f64.powi(32)) as u64;
        let mut random = Rand32::new(self.seed);
        let mut builder = Builder::new(1);
        for y in rect.top..=rect.bottom {
            for x in (rect.left..=rect.right).step_by(64) {
                if is_cancelled() {
                    return None;
                }
                let mut bits = 0;
                for bit in 0..=(rect.right - x).min(63) {
                    let is_alive = u64::from(random.rand_u32()) < threshold;
                    bits |= u64::from(is_alive) << bit;
                }
                builder.add_span(Point::new(x, y), &[bits]);
            }
        }
        Some(builder.finish())
    }

    pub fn about(self) -> About {
        let percent = (self.density * 1e8).round() / 1e6;
        About::named(&format!("Soup {percent}%, seed {}", self.seed))
    }
}
