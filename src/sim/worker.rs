//! The viewer's handle on the thread that owns its two worlds.
//!
//! Commands go down a channel and raise an interrupt. Frames come back through one slot that is
//! overwritten, so there is no queue to lag and no lock on an engine. Paused, the thread blocks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::pilot::Pilot;
use super::protocol::{Command, Frame, Lens, Report, Snapshot, Start};
use super::slot::Slot;

/// Dropping it ends the thread, without waiting for it.
pub struct Worker<L: Lens> {
    commands: Sender<Command<L>>,
    interrupt: Arc<AtomicBool>,
    frames: Arc<Slot<Frame<L>>>,
    sent: u64,
}

impl<L: Lens> Worker<L> {
    /// Returns the first frame too.
    pub fn spawn(
        start: Start,
        lens: L,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<(Self, Frame<L>), String> {
        let (frames, interrupt) = (Arc::new(Slot::empty()), Arc::new(AtomicBool::new(false)));
        let mut pilot = Pilot::new(start, lens, Arc::clone(&frames), Box::new(report))?;
        let first = pilot.frame();
        let (commands, inbox) = mpsc::channel();
        let raised = Arc::clone(&interrupt);
        std::thread::spawn(move || pilot.serve(&inbox, &raised));
        Ok((Self { commands, interrupt, frames, sent: 0 }, first))
    }

    pub fn send(&mut self, command: Command<L>) {
        self.sent += 1;
        // The thread ends before this handle only by a panic, which ends the program.
        let _ = self.commands.send(command);
        self.interrupt.store(true, Ordering::Relaxed);
    }

    /// How many commands have been sent.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// The world as it is once the commands sent so far have acted.
    pub fn snapshot(&mut self) -> Receiver<Snapshot> {
        let (reply, snapshot) = mpsc::channel();
        self.send(Command::Snapshot(reply));
        snapshot
    }

    /// The newest frame, after waiting up to `patience` for one that reflects every command.
    pub fn take_frame(&self, patience: Duration) -> Option<Frame<L>> {
        self.frames.take(patience, |frame| frame.commands == self.sent)
    }
}
