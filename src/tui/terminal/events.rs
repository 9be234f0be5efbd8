//! All that can wake the interface, gathered into one channel so that it can sleep on that.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::decoder::Decoder;
use super::replies::Reply;
use super::system::{self, Keyboard};
use crate::sim::Report;
use crate::tui::input::Input;

/// The number of SIGHUP, which also stands for a terminal that has gone without a signal.
pub(super) const HANGUP: i32 = 1;

/// Something that has happened on another thread.
pub enum Event {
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

/// Starts the threads that turn signals and the terminal's bytes into events.
pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    system::listen_to_signals(events.clone())?;
    let keyboard = Keyboard::open()?;
    let events = events.clone();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        let last = read_until_closed(keyboard, &events);
        // Nobody listens once the program is ending.
        let _ = events.send(last);
    })?;
    Ok(())
}

/// Returns the event that tells why it has ended.
fn read_until_closed(mut keyboard: Keyboard, events: &Sender<Event>) -> Event {
    let mut decoder = Decoder::default();
    loop {
        let received = match keyboard.read(decoder.patience()) {
            Ok(Arrival::Bytes(bytes)) => decoder.feed(&bytes),
            Ok(Arrival::TimedOut) => decoder.flush(),
            #[cfg(unix)]
            Ok(Arrival::Closed) => return Event::Terminate(HANGUP),
            Err(error) => return Event::ReadFailed(error),
        };
        for item in received {
            let _ = events.send(item.into());
        }
    }
}
