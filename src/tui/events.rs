//! All that can wake the interface, gathered into one channel so that it can sleep on that.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crate::sim::Report;

pub enum Event {
    Input(crossterm::event::Event),
    Report(Report),
    JobDone,
    /// The process was stopped, and goes on.
    #[cfg(unix)]
    Continued,
    /// A signal that asks it to end.
    #[cfg(unix)]
    Signal(i32),
    InputFailed(io::Error),
}

/// crossterm reads the terminal itself, even where standard input is a pipe.
pub fn listen_to_terminal(events: Sender<Event>) {
    thread::spawn(move || {
        loop {
            let event = crossterm::event::read().map_or_else(Event::InputFailed, Event::Input);
            if matches!(event, Event::InputFailed(_)) | events.send(event).is_err() {
                return;
            }
        }
    });
}

#[cfg(unix)]
pub fn listen_to_signals(events: Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let hang_ups = events.clone();
    thread::spawn(move || {
        let event =
            |signal| if signal == SIGCONT { Event::Continued } else { Event::Signal(signal) };
        signals.forever().try_for_each(|signal| events.send(event(signal)))
    });
    // A terminal can go away without a SIGHUP, and crossterm then reads its end for ever.
    thread::spawn(move || {
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        watched[0].revents().contains(PollFlags::HUP).then(|| hang_ups.send(Event::Signal(SIGHUP)))
    });
    Ok(())
}
