//! The way between the interface and the worker.
//!
//! Commands go down a channel and raise an interrupt. Frames come back through one slot that is
//! overwritten, so there is no queue to lag and no lock on an engine. Paused, the worker's thread
//! blocks.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

use super::outbox::{Mailbox, Outbox, locked};
use super::protocol::{Command, Frame, Intent, Report, Start};
use super::unsaved::UnsavedWork;
use super::worker::Worker;
use crate::engine::StartError;
use crate::stop::Stop;

/// A worker with its commands, which has yet to be given a thread.
pub struct Runner {
    worker: Worker,
    commands: Receiver<Command>,
    mailbox: Arc<Mailbox>,
}

impl Runner {
    /// The thread ends when the link is dropped.
    pub fn spawn(mut self) -> io::Result<()> {
        std::thread::Builder::new().name("worker".into()).spawn(move || {
            loop {
                let first = match self.worker.idle_time() {
                    Some(time) => self.commands.recv_timeout(time),
                    None => self.commands.recv().map_err(RecvTimeoutError::from),
                };
                match first {
                    Ok(command) => self.worker.receive(command),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                self.turn();
            }
        })?;
        Ok(())
    }

    /// Whether a turn, now or later, would do anything.
    #[cfg(test)]
    pub fn has_work(&mut self) -> bool {
        for command in self.commands.try_iter() {
            self.worker.receive(command);
        }
        self.worker.idle_time().is_some()
    }

    pub fn turn(&mut self) {
        self.mailbox.interrupt.store(false, Ordering::SeqCst);
        for command in self.commands.try_iter() {
            self.worker.receive(command);
        }
        self.worker.turn(Stop::on(&self.mailbox.interrupt));
    }
}

/// The interface's end.
pub struct Link {
    commands: Sender<Command>,
    mailbox: Arc<Mailbox>,
    sent: u64,
    /// How many of the commands sent the last frame taken shows.
    finished: u64,
}

impl Link {
    /// Returns the first frame too. `keep` is told the unsaved work after every change, and before
    /// the frame that shows the change.
    pub fn new(
        start: Start,
        report: impl Fn(Report) + Send + 'static,
        keep: impl Fn(UnsavedWork) + Send + 'static,
    ) -> Result<(Self, Runner, Frame), StartError> {
        let mailbox = Arc::new(Mailbox::default());
        let outbox = Outbox {
            mailbox: Arc::clone(&mailbox),
            report: Box::new(report),
            keep: Box::new(keep),
        };
        let worker = Worker::new(start, outbox)?;
        let frame = worker.frame().clone();
        let (sender, commands) = mpsc::channel();
        let runner = Runner { worker, commands, mailbox: Arc::clone(&mailbox) };
        Ok((Self { commands: sender, mailbox, sent: 0, finished: 0 }, runner, frame))
    }

    pub fn send(&mut self, intent: Intent) {
        self.post(Command::Intent(intent));
    }

    /// Gives up the seek that is under way, and the intents that wait behind it.
    pub fn cancel(&mut self) {
        self.post(Command::Cancel);
    }

    fn post(&mut self, command: Command) {
        self.sent += 1;
        // The worker ends before its link only by a panic, which ends the program.
        let _ = self.commands.send(command);
        self.mailbox.interrupt.store(true, Ordering::SeqCst);
    }

    /// Whether the last frame taken shows the whole effect of all that has been sent.
    pub fn is_idle(&self) -> bool {
        self.finished == self.sent
    }

    pub fn take_frame(&mut self) -> Option<Frame> {
        let frame = locked(&self.mailbox.frame).take()?;
        self.finished = frame.finished;
        Some(frame)
    }
}
