//! The length of a step.

/// How far a step goes: 2^`log` generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepSize {
    log: u8,
    /// Under a rule whose tables alternate, a single generation may start on the odd one.
    starts_odd: bool,
}

impl StepSize {
    pub const ONE_FROM_ODD: Self = Self { log: 0, starts_odd: true };

    pub fn power_of_two(log: u32) -> Self {
        Self { log: log as u8, starts_odd: false }
    }

    #[inline(always)]
    pub fn log(self) -> u32 {
        self.log.into()
    }

    pub fn generations(self) -> u64 {
        1 << self.log
    }

    /// A generation of the parity that the step starts on.
    pub fn first_generation(self) -> u64 {
        self.starts_odd.into()
    }

    /// Whether it goes as far ahead as a node of this level can see.
    #[inline(always)]
    pub fn is_full_for(self, level: u32) -> bool {
        self.log() >= level - 2
    }

    /// A number that differs from size to size, and is never 0.
    #[inline(always)]
    pub fn code(self) -> u32 {
        1 + 2 * self.log() + u32::from(self.starts_odd)
    }
}
