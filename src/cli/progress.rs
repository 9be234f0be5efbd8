//! Drives a world through a run, and shows a bar on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::clock::Clock;
use crate::engine::{Halt, World};
use crate::stop::Stop;

/// A run shorter than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// Why a run ended before its last generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyEnd {
    Interrupted,
    Halted(Halt),
}

/// One run to a last generation, and its progress bar.
pub struct Progress<'a> {
    stop: Stop<'a>,
    started: Instant,
    last_generation: u64,
    may_show: bool,
    /// It clears itself when it is dropped.
    bar: Option<ProgressBar>,
}

impl<'a> Progress<'a> {
    /// `prints_as_it_goes` keeps the bar from mixing with results on the same screen.
    pub fn new(last_generation: u64, prints_as_it_goes: bool, stop: Stop<'a>) -> Self {
        let shares_the_screen = prints_as_it_goes && io::stdout().is_terminal();
        let may_show = io::stderr().is_terminal() && !shares_the_screen;
        Self { stop, started: Instant::now(), last_generation, may_show, bar: None }
    }

    /// Visits the present, every `stride`-th generation after it, and the last.
    pub fn walk(
        mut self,
        world: &mut World,
        stride: u64,
        mut visit: impl FnMut(&mut World) -> io::Result<()>,
    ) -> io::Result<Option<EarlyEnd>> {
        visit(world)?;
        while world.generation() < self.last_generation {
            let next = world.generation().saturating_add(stride).min(self.last_generation);
            if let Err(early_end) = self.advance_to(world, next) {
                return Ok(Some(early_end));
            }
            visit(world)?;
        }
        Ok(None)
    }

    fn advance_to(&mut self, world: &mut World, generation: u64) -> Result<(), EarlyEnd> {
        while world.generation() < generation {
            if self.stop.is_due() {
                return Err(EarlyEnd::Interrupted);
            }
            let mut stop = self.stop;
            if self.may_show {
                stop = stop.or_after(BETWEEN_UPDATES, Clock::System);
            }
            world.advance_to(generation, stop).map_err(EarlyEnd::Halted)?;
            if self.may_show && self.started.elapsed() > QUIET_START {
                let bar = self.bar.get_or_insert_with(|| new_bar(self.last_generation));
                bar.set_position(world.generation());
            }
        }
        Ok(())
    }
}

fn new_bar(last_generation: u64) -> ProgressBar {
    let template = "{elapsed:>4} {wide_bar} generation {human_pos} of {human_len}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(last_generation).with_style(style)
}
