//! How long each step is.
//!
//! Steps start short and double, so that a run has whole generations to show on its way. A step
//! meets the results of earlier ones only if all start a multiple of their length apart. So they
//! are *aligned*, and to the generation that was first asked for: a run to there then takes its
//! odd remainder at the start, as part of the doubling, and needs no short steps at its end.

use super::step_size::StepSize;

/// The first step is 2^this generations.
const FIRST_LOG: u32 = 6;
/// A step takes the same time for each node above the level that it is full for, however short it
/// is. So the first is longer, up to 2^this, where a level has at least `WIDE_LEVEL` nodes.
/// The race's `gemini` takes a quarter longer without that.
const MAX_FIRST_LOG: u32 = 10;
const WIDE_LEVEL: usize = 4096;
/// After so many steps of one size, the next is longer even if it is not aligned.
const MAX_STEPS_OF_ONE_SIZE: u32 = 3;

pub struct Schedule {
    /// Whether the rule has one table for even generations and another for odd ones.
    alternates: bool,
    aligned_to: Option<u64>,
    /// The next step is at most 2^this generations.
    log: u32,
    steps_of_this_size: u32,
    /// Whether the step in hand had to be shortened.
    is_shortened: bool,
}

impl Schedule {
    pub fn new(alternates: bool) -> Self {
        Self {
            alternates,
            aligned_to: None,
            log: FIRST_LOG,
            steps_of_this_size: 0,
            is_shortened: false,
        }
    }

    /// For other cells, which have so many distinct nodes at each level.
    pub fn restart(&mut self, widths: &[usize]) {
        let is_full_for_a_wide_level = |log: &u32| widths[*log as usize + 2] >= WIDE_LEVEL;
        let log = (FIRST_LOG..=MAX_FIRST_LOG).rfind(is_full_for_a_wide_level);
        self.set_log(log.unwrap_or(FIRST_LOG));
    }

    fn set_log(&mut self, log: u32) {
        self.log = log;
        self.steps_of_this_size = 0;
    }

    /// The step to take from one generation towards a later one.
    pub fn next(&mut self, generation: u64, target: u64) -> StepSize {
        // Under alternating tables, all steps but single ones start on even generations.
        let last_start = if self.alternates { target - target % 2 } else { target };
        let aligned_to = *self.aligned_to.get_or_insert(last_start);
        if self.alternates && generation % 2 == 1 {
            return StepSize::ONE_FROM_ODD;
        }
        let left = target - generation;
        let mut log = left.ilog2().min(self.log);
        if left > 1 << self.log && generation < aligned_to {
            log = log.min((aligned_to - generation).trailing_zeros());
        }
        StepSize::power_of_two(log)
    }

    /// A step has been taken, and has ended on this generation.
    pub fn finish(&mut self, size: StepSize, generation: u64) {
        if size.log() == self.log && !self.is_shortened {
            self.steps_of_this_size += 1;
            let distance = generation.abs_diff(self.aligned_to.unwrap_or(0));
            let is_aligned = distance.trailing_zeros() > self.log;
            if is_aligned || self.steps_of_this_size > MAX_STEPS_OF_ONE_SIZE {
                self.set_log(self.log + 1);
            }
        }
        self.is_shortened = false;
    }

    /// Tries half of a step next. Returns false if it is a single generation already.
    pub fn shorten(&mut self, size: StepSize) -> bool {
        let Some(log) = size.log().checked_sub(1) else { return false };
        self.set_log(log);
        self.is_shortened = true;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(schedule: &mut Schedule, mut generation: u64, target: u64) -> Vec<u64> {
        let mut lengths = Vec::new();
        while generation < target {
            let size = schedule.next(generation, target);
            generation += size.generations();
            schedule.finish(size, generation);
            lengths.push(size.generations());
        }
        lengths
    }

    #[test]
    fn steps_double_and_take_the_remainder_first() {
        assert_eq!(steps(&mut Schedule::new(false), 0, 1024), [64, 64, 128, 256, 512]);
        assert_eq!(steps(&mut Schedule::new(false), 55, 1024), [1, 8, 64, 128, 256, 512]);
    }

    #[test]
    fn under_alternating_tables_long_steps_start_on_even_generations() {
        assert_eq!(steps(&mut Schedule::new(true), 1, 201), [1, 2, 4, 64, 128, 1]);
    }

    #[test]
    fn equal_advances_soon_take_one_step_each() {
        let mut schedule = Schedule::new(false);
        schedule.next(0, 1_000_003);
        for start in (0..4096).step_by(1024) {
            steps(&mut schedule, start, start + 1024);
        }
        assert_eq!(steps(&mut schedule, 4096, 5120), [1024]);
    }
}
