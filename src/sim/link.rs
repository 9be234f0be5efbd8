//! The way between the interface and the worker.
//!
//! Messages go down a channel and raise an interrupt. Frames come back through one slot that is
//! overwritten, so there is no queue to lag and no lock on an engine. Paused, the worker's thread
//! blocks.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

use super::outbox::{Outbox, Shared, locked};
use super::protocol::{Frame, Intent, Message, Report, Snapshot, Start};
use super::unsaved::UnsavedWork;
use super::worker::Worker;
use crate::engine::StartError;
use crate::render::Move;
use crate::stop::Stop;

/// A worker with its messages, which has yet to be given a thread.
pub struct Runner {
    worker: Worker,
    messages: Receiver<Message>,
    shared: Arc<Shared>,
}

impl Runner {
    /// The thread ends when the link is dropped.
    pub fn spawn(mut self) -> io::Result<()> {
        std::thread::Builder::new().name("worker".into()).spawn(move || {
            loop {
                let first = match self.worker.idle_time() {
                    Some(time) => self.messages.recv_timeout(time),
                    None => self.messages.recv().map_err(RecvTimeoutError::from),
                };
                match first {
                    Ok(message) => self.worker.receive(message),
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
        for message in self.messages.try_iter() {
            self.worker.receive(message);
        }
        self.worker.idle_time().is_some()
    }

    pub fn turn(&mut self) {
        self.shared.interrupt.store(false, Ordering::SeqCst);
        for message in self.messages.try_iter() {
            self.worker.receive(message);
        }
        self.worker.turn(Stop::on(&self.shared.interrupt));
    }
}

/// The interface's end.
pub struct Link {
    messages: Sender<Message>,
    shared: Arc<Shared>,
    sent: u64,
    /// How many of the messages sent the last frame taken shows.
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
        let shared = Arc::new(Shared::default());
        let outbox =
            Outbox { shared: Arc::clone(&shared), report: Box::new(report), keep: Box::new(keep) };
        let worker = Worker::new(start, outbox)?;
        let frame = worker.frame().clone();
        let (sender, messages) = mpsc::channel();
        let runner = Runner { worker, messages, shared: Arc::clone(&shared) };
        Ok((Self { messages: sender, shared, sent: 0, finished: 0 }, runner, frame))
    }

    pub fn send(&mut self, intent: Intent) {
        self.post(Message::Intent(intent));
    }

    /// Does not wait for the seek that is under way.
    pub fn move_camera_now(&mut self, by: Move) {
        self.post(Message::MoveCameraNow(by));
    }

    /// Gives up the seek that is under way, and the intents that wait behind it.
    pub fn cancel(&mut self) {
        self.post(Message::Cancel);
    }

    fn post(&mut self, message: Message) {
        self.sent += 1;
        // The worker ends before its link only by a panic, which ends the program.
        let _ = self.messages.send(message);
        self.shared.interrupt.store(true, Ordering::SeqCst);
    }

    /// Whether the last frame taken shows the whole effect of all that has been sent.
    pub fn is_idle(&self) -> bool {
        self.finished == self.sent
    }

    /// The world as it is once the intents sent so far have been applied.
    pub fn snapshot(&mut self) -> Receiver<Snapshot> {
        let (reply, snapshot) = mpsc::channel();
        self.send(Intent::Snapshot(reply));
        snapshot
    }

    pub fn take_frame(&mut self) -> Option<Frame> {
        let frame = locked(&self.shared.frame).take()?;
        self.finished = frame.finished;
        Some(frame)
    }
}
