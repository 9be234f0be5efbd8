//! Keeps the edits that are in no file in *recovery files*, so that no way of ending loses them.
//!
//! The worker enters each change of the unsaved work in a `Ledger`. A `Writer`, on a thread of its
//! own, makes the files match the ledger. Neither waits for the interface. `folder` knows which
//! files belong to a viewer that is running, and offers the others once.

mod folder;
mod ledger;
#[cfg(test)]
mod tests;
mod writer;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::model::lattice::Lattice;
use crate::sim::UnsavedWork;
pub use folder::{delete, is_recovery_file, offer};
use ledger::{Ledger, locked};
use writer::Writer;

/// Edits that come within this time of the first are written together.
const GATHERING_TIME: Duration = Duration::from_millis(400);
/// A write that has failed is tried again this often, and a file that has gone is missed.
const RETRY_TIME: Duration = Duration::from_secs(2);

/// What the writer's thread is told.
enum Order {
    /// The ledger has changed.
    WriteSoon,
    /// Replies once it has written.
    WriteNow(Sender<()>),
    /// Writes, replies with what the user should be told, and ends.
    Finish(Sender<Vec<String>>),
}

/// A handle on the ledger and the writer, for any thread.
#[derive(Clone)]
pub struct Recovery {
    ledger: Arc<Mutex<Ledger>>,
    orders: Sender<Order>,
    writer_thread: ThreadId,
}

impl Recovery {
    /// `warn` is told when writing begins to fail.
    pub fn start(
        folder: Option<PathBuf>,
        warn: impl Fn(String) + Send + 'static,
    ) -> io::Result<Self> {
        let ledger = Arc::<Mutex<Ledger>>::default();
        let writer = Writer::new(folder, Arc::clone(&ledger));
        let (orders, receiver) = mpsc::channel();
        let builder = thread::Builder::new().name("recovery".into());
        let thread = builder.spawn(move || serve(writer, &receiver, warn))?;
        Ok(Self { ledger, orders, writer_thread: thread.thread().id() })
    }

    /// Returns at once.
    pub fn note(&self, work: UnsavedWork) {
        if locked(&self.ledger).update(work) {
            // The writer has gone only once the program is ending.
            let _ = self.orders.send(Order::WriteSoon);
        }
    }

    /// The user has chosen to lose the edits of a view.
    pub fn give_up(&self, view: Lattice) {
        locked(&self.ledger).give_up(view);
    }

    /// Waits for the pending write.
    pub fn flush(&self) {
        self.wait_for(Order::WriteNow);
    }

    /// Waits for the pending write, and returns a line for each piece of work: where it is kept, or
    /// why it is not.
    pub fn finish(&self) -> Vec<String> {
        self.wait_for(Order::Finish).unwrap_or_default()
    }

    fn wait_for<T>(&self, order: fn(Sender<T>) -> Order) -> Option<T> {
        // A panic of the writer comes here too, and must not wait for itself.
        if thread::current().id() == self.writer_thread {
            return None;
        }
        let (reply, replies) = mpsc::channel();
        self.orders.send(order(reply)).ok()?;
        replies.recv().ok()
    }
}

fn serve(mut writer: Writer, orders: &Receiver<Order>, warn: impl Fn(String)) {
    let mut due: Option<Instant> = None;
    let mut is_failing = false;
    loop {
        let order = match due {
            Some(due) => orders.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => orders.recv().map_err(RecvTimeoutError::from),
        };
        // Whoever gave an order waits for its reply, so sending that cannot fail.
        match order {
            Ok(Order::WriteSoon) => {
                let soon = Instant::now() + GATHERING_TIME;
                due = Some(due.map_or(soon, |due| due.min(soon)));
            }
            Ok(Order::WriteNow(reply)) => {
                // A failure is told by the last write.
                let _ = writer.write();
                let _ = reply.send(());
            }
            Ok(Order::Finish(reply)) => {
                let _ = reply.send(writer.finish());
                return;
            }
            Err(RecvTimeoutError::Timeout) => {
                let failure = writer.write().err();
                if let (Some(error), false) = (&failure, is_failing) {
                    warn(writer::failure_message(error));
                }
                is_failing = failure.is_some();
                due = (is_failing || writer.has_files()).then(|| Instant::now() + RETRY_TIME);
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
