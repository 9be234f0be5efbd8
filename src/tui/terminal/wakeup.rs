//! All that can wake the interface, which comes down one channel so that it can sleep on that.

use std::io;

use super::replies::Reply;
use crate::sim::Report;
use crate::tui::input::Input;

/// Something that has happened on another thread.
pub enum Wakeup {
    Input(Input),
    Reply(Reply),
    ReadFailed(io::Error),
    Report(Report),
    /// A background job has something to deliver.
    Job,
    Resized,
    /// A signal asks the process to stop for a while.
    #[cfg(unix)]
    Suspend,
    /// The process was stopped, and goes on.
    #[cfg(unix)]
    Continued,
    /// The signal of this number asks it to end.
    Terminate(i32),
}

/// What one read of the keyboard gave.
pub(super) enum Arrival {
    Bytes(Vec<u8>),
    TimedOut,
    #[cfg(unix)]
    Closed,
}
