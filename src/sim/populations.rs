//! The population through a whole run, for the graph.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::replay::reach;
use super::timeline::Timeline;
use crate::engine::{EngineOptions, World};
use crate::stop::Stop;

/// Generations share a bucket if their numbers begin with the same so many binary digits. So
/// the start of a run keeps its detail, however long the run is.
const SIGNIFICANT_BITS: u32 = 11;
/// A replay counts every generation for this long, and then samples the rest.
const EXACT_TIME: Duration = Duration::from_millis(1200);
const SAMPLES: u64 = 600;
/// Early on the samples are closer, for a graph on a log scale: so many to a generation's number.
const EARLY_SAMPLES: u64 = 20;
/// A replay hands over what it has this often.
const BETWEEN_DELIVERIES: Duration = Duration::from_millis(150);

/// The least and greatest population seen in some generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extremes {
    pub least: u128,
    pub greatest: u128,
}

impl Extremes {
    pub fn merged(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }
}

/// Generations that were counted, in buckets. Those that were not have no entry.
#[derive(Clone, Debug)]
pub struct Populations {
    first_generation: u64,
    /// By the generations from the first to the start of each bucket.
    buckets: BTreeMap<u64, Extremes>,
}

fn bucket_of(offset: u64) -> u64 {
    let dropped_bits = (u64::BITS - offset.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    offset >> dropped_bits << dropped_bits
}

impl Populations {
    pub fn new(first_generation: u64) -> Self {
        Self { first_generation, buckets: BTreeMap::new() }
    }

    pub fn add(&mut self, generation: u64, population: u128) {
        let bucket = bucket_of(generation.saturating_sub(self.first_generation));
        self.merge(bucket, Extremes { least: population, greatest: population });
    }

    pub fn add_all(&mut self, other: &Self) {
        for (&bucket, &extremes) in &other.buckets {
            self.merge(bucket, extremes);
        }
    }

    fn merge(&mut self, bucket: u64, extremes: Extremes) {
        let known = self.buckets.entry(bucket).or_insert(extremes);
        *known = known.merged(extremes);
    }

    /// `offsets` count from the first generation. `None` where nothing was counted.
    pub fn within(&self, offsets: RangeInclusive<u64>) -> Option<Extremes> {
        let buckets = self.buckets.range(bucket_of(*offsets.start())..=*offsets.end());
        buckets.map(|(_, &extremes)| extremes).reduce(Extremes::merged)
    }

    /// Runs some generations of a timeline again, and delivers their populations as it goes. It
    /// ends early if it is stopped, or the pattern outgrows its memory.
    pub fn replay(
        timeline: &Timeline,
        generations: RangeInclusive<u64>,
        options: EngineOptions,
        stop: Stop,
        mut deliver: impl FnMut(Self),
    ) {
        let clock = options.clock;
        let started = clock.now();
        let (mut generation, last) = generations.into_inner();
        let Ok(mut world) = World::new(timeline.replay_start(generation), options) else { return };
        let first = timeline.first_generation();
        let mut counted = Self::new(first);
        let mut last_delivery = started;
        loop {
            if reach(&mut world, timeline, generation, options, stop).is_none() {
                break;
            }
            counted.add(generation, world.population());
            if generation >= last {
                break;
            }
            let now = clock.now();
            if now - last_delivery > BETWEEN_DELIVERIES {
                deliver(std::mem::replace(&mut counted, Self::new(first)));
                last_delivery = now;
            }
            // An odd stride sees both phases of a blinker.
            let stride = if now - started < EXACT_TIME {
                1
            } else {
                (last / SAMPLES).min(generation / EARLY_SAMPLES) | 1
            };
            generation = (generation + stride).min(last);
        }
        deliver(counted);
    }
}
