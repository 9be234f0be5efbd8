//! What the worker leaves for the interface to take.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::protocol::{Frame, Report};
use super::unsaved::UnsavedWork;

/// What the two threads share.
#[derive(Default)]
pub struct Mailbox {
    pub interrupt: AtomicBool,
    pub frame: Mutex<Option<Frame>>,
}

/// The frame is replaced whole, so a panic cannot leave it half written.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The worker's end.
pub struct Outbox {
    pub mailbox: Arc<Mailbox>,
    pub report: Box<dyn Fn(Report) + Send>,
    pub keep: Box<dyn Fn(UnsavedWork) + Send>,
}

impl Outbox {
    pub fn show(&self, frame: Frame) {
        let unseen = locked(&self.mailbox.frame).replace(frame);
        if unseen.is_none() {
            (self.report)(Report::Frame);
        }
    }

    pub fn say(&self, text: String) {
        (self.report)(Report::Notice(text));
    }

    pub fn share_unsaved(&self, work: UnsavedWork) {
        (self.keep)(work);
    }
}
