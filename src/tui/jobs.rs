//! Work that may be slow, done beside the interface so that keys are still answered.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::events::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// What the user asked for and waits on. Esc, or the next such job, gives it up.
    Task,
    /// Fills in the open panel, and ends with it.
    Glance,
    /// Never given up, even on quitting.
    Save,
}

/// What to do with a job's result, back in the interface.
pub type Finish<State> = Box<dyn FnOnce(&mut State) + Send>;

struct Job<State> {
    lane: Lane,
    label: &'static str,
    result: Receiver<Finish<State>>,
    is_abandoned: Arc<AtomicBool>,
}

impl<State> Drop for Job<State> {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }
}

pub struct Jobs<State> {
    running: Vec<Job<State>>,
    events: Sender<Event>,
}

impl<State: 'static> Jobs<State> {
    pub fn new(events: Sender<Event>) -> Self {
        Self { running: Vec::new(), events }
    }

    /// `work` is given a flag that rises when its result is no longer wanted.
    pub fn start(
        &mut self,
        lane: Lane,
        label: &'static str,
        work: impl FnOnce(&AtomicBool) -> Finish<State> + Send + 'static,
    ) {
        if lane != Lane::Save {
            self.abandon(lane);
        }
        let (reply, result) = mpsc::channel();
        let (is_abandoned, events) = (Arc::new(AtomicBool::new(false)), self.events.clone());
        self.running.push(Job { lane, label, result, is_abandoned: Arc::clone(&is_abandoned) });
        std::thread::spawn(move || {
            reply.send(work(&is_abandoned)).is_ok() && events.send(Event::JobDone).is_ok()
        });
    }

    /// Returns whether there was one.
    pub fn abandon(&mut self, lane: Lane) -> bool {
        self.running.extract_if(.., |job| job.lane == lane).count() > 0
    }

    /// The result of a lane's oldest job, if it comes in time.
    pub fn take(&mut self, lane: Lane, patience: Duration) -> Option<Finish<State>> {
        let index = self.running.iter().position(|job| job.lane == lane)?;
        let finish = self.running[index].result.recv_timeout(patience).ok()?;
        self.running.remove(index);
        Some(finish)
    }

    /// What is going on in a lane, if anything.
    pub fn label(&self, lane: Lane) -> Option<&'static str> {
        self.running.iter().find(|job| job.lane == lane).map(|job| job.label)
    }
}
