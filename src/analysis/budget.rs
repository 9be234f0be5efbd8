//! Bounds a search by the work that it does and the memory that it takes. Both are counted from
//! the cells, never measured, so that an answer does not depend on the machine.

use crate::engine::{Halt, StartError};
use crate::stop::Stop;

/// The work between two checks of the stop, which may have to read a clock.
const BETWEEN_CHECKS: usize = 8192;
/// More work than any search can do.
pub const UNLIMITED: u64 = u64::MAX;

/// What a search may still use. One unit of work is about one listed cell stepped once.
pub struct Budget<'a> {
    work_left: u64,
    work_done: u64,
    bytes_left: usize,
    since_last_check: usize,
    stop: Stop<'a>,
}

/// Why a search cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Work,
    Memory,
    Stopped,
}

impl<'a> Budget<'a> {
    pub fn new(work: u64, bytes: usize, stop: Stop<'a>) -> Self {
        Self { work_left: work, work_done: 0, bytes_left: bytes, since_last_check: 0, stop }
    }

    /// For a task that is small by its nature.
    pub fn unlimited() -> Self {
        Self::new(UNLIMITED, usize::MAX, Stop::NEVER)
    }

    pub fn stop(&self) -> Stop<'a> {
        self.stop
    }

    pub fn work_left(&self) -> u64 {
        self.work_left
    }

    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes_left
    }

    /// Allows no more than so much work from now on.
    pub fn limit_work(&mut self, work: u64) {
        self.work_left = self.work_left.min(work);
    }

    /// Runs a task with work of its own, however little is left here. What it does then counts as
    /// spent, and the memory that it has held is free again.
    pub fn run_task<T>(&mut self, work: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut own = Self { work_left: work, work_done: 0, ..*self };
        let result = task(&mut own);
        self.work_left = self.work_left.saturating_sub(own.work_done);
        self.work_done = self.work_done.saturating_add(own.work_done);
        self.since_last_check = own.since_last_check;
        result
    }

    /// Pays for work that is about to be done. If it cannot, nothing is spent.
    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.work_left = self.work_left.checked_sub(work as u64).ok_or(Exhausted::Work)?;
        self.count(work)
    }

    /// Counts work that is worth finishing whatever is left. It is paid for when the present task
    /// ends, so this fails only on the stop.
    pub fn count(&mut self, work: usize) -> Result<(), Exhausted> {
        self.work_done = self.work_done.saturating_add(work as u64);
        self.poll(work)
    }

    /// Checks the stop now and then, during work that has been counted already.
    #[inline]
    pub fn poll(&mut self, work: usize) -> Result<(), Exhausted> {
        self.since_last_check = self.since_last_check.saturating_add(work);
        if self.since_last_check >= BETWEEN_CHECKS {
            if self.stop.is_due() {
                return Err(Exhausted::Stopped);
            }
            self.since_last_check = 0;
        }
        Ok(())
    }

    /// Takes memory until the present task ends.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Exhausted::Memory)?;
        Ok(())
    }

    /// For memory that is freed before any more is taken.
    pub fn check_room(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes <= self.bytes_left { Ok(()) } else { Err(Exhausted::Memory) }
    }
}

impl From<Halt> for Exhausted {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Memory => Self::Memory,
            Halt::Coordinates | Halt::Generations => Self::Work,
        }
    }
}

/// Once one world has started under a rule and on a grid, another can lack only memory.
impl From<StartError> for Exhausted {
    fn from(_: StartError) -> Self {
        Self::Memory
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_spends_its_work_and_returns_its_memory() {
        let mut budget = Budget::new(100, 1000, Stop::NEVER);
        budget.hold(400).unwrap();
        budget.run_task(50, |task| {
            assert_eq!(task.spend(30), Ok(()));
            assert_eq!(task.spend(30), Err(Exhausted::Work));
            assert_eq!(task.hold(600), Ok(()));
            assert_eq!(task.hold(1), Err(Exhausted::Memory));
        });
        assert_eq!([budget.work_done(), budget.work_left()], [30, 70]);
        assert_eq!(budget.bytes_left(), 600);
    }
}
