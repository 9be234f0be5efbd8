//! Reading the terminal, signals and job control, on Unix.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::event::{
    FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select,
};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGTSTP, SIGWINCH};

use super::decoder::Decoder;
use super::events::Event;

/// How often a process in the background looks whether it has the terminal again.
pub const BACKGROUND_POLL: Duration = Duration::from_millis(100);

/// Whether the terminal is this process's to read and to set. Trying from the background would
/// stop the process, and then it could not even end.
pub fn is_in_foreground() -> bool {
    match rustix::termios::tcgetpgrp(io::stdout()) {
        Ok(foreground) => foreground == rustix::process::getpgrp(),
        Err(_) => true,
    }
}

pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    listen_to_signals(events.clone())?;
    // The pattern may have come down a pipe.
    let keyboard: OwnedFd = if io::stdin().is_terminal() {
        io::stdin().as_fd().try_clone_to_owned()?
    } else {
        File::open("/dev/tty")?.into()
    };
    let events = events.clone();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        let last = match read_until_closed(&keyboard, &events) {
            // A terminal can go away without a signal.
            Ok(()) | Err(Errno::IO) => Event::Terminate(SIGHUP),
            Err(error) => Event::ReadFailed(error.into()),
        };
        // Nobody listens once the program is ending.
        let _ = events.send(last);
    })?;
    Ok(())
}

fn read_until_closed(keyboard: &OwnedFd, events: &Sender<Event>) -> Result<(), Errno> {
    let mut decoder = Decoder::default();
    let mut bytes = vec![0; 1 << 16];
    loop {
        let readings = match is_readable(keyboard, decoder.patience()) {
            Ok(false) => decoder.flush(),
            Ok(true) if !is_in_foreground() => {
                thread::sleep(BACKGROUND_POLL);
                continue;
            }
            Ok(true) => match rustix::io::read(keyboard, &mut bytes[..]) {
                Ok(0) => return Ok(()),
                Ok(count) => decoder.feed(&bytes[..count]),
                Err(Errno::INTR | Errno::AGAIN) => continue,
                Err(error) => return Err(error),
            },
            Err(Errno::INTR) => continue,
            Err(error) => return Err(error),
        };
        for reading in readings {
            if events.send(Event::Read(reading)).is_err() {
                return Ok(());
            }
        }
    }
}

/// By `select`, since on macOS `poll` does not work on a terminal.
#[expect(unsafe_code, reason = "a terminal call")]
fn is_readable(keyboard: &OwnedFd, timeout: Option<Duration>) -> Result<bool, Errno> {
    let number = std::os::fd::AsRawFd::as_raw_fd(keyboard);
    let mut watched = vec![FdSetElement::default(); fd_set_num_elements(1, number + 1)];
    fd_set_insert(&mut watched, number);
    let timeout = timeout.and_then(|time| Timespec::try_from(time).ok());
    // SAFETY: the one descriptor in the set is open, since it is borrowed for the whole call.
    unsafe { select(number + 1, Some(&mut watched), None, None, timeout.as_ref()) }?;
    Ok(FdSetIter::new(&watched).next().is_some())
}

fn listen_to_signals(events: Sender<Event>) -> io::Result<()> {
    let mut wanted = crate::signals::take_over()?;
    wanted.extend([SIGCONT, SIGTSTP, SIGWINCH]);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            let event = match signal {
                SIGCONT => Event::Continued,
                SIGTSTP => Event::Suspend,
                SIGWINCH => Event::Resized,
                _ => Event::Terminate(signal),
            };
            if events.send(event).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}

/// Stops this process, or all of its job as Ctrl-Z does outside raw mode, and returns when it
/// goes on. The signal's default action is used, and not SIGSTOP, because the system skips that
/// where there is no shell to wake the process again.
#[expect(unsafe_code, reason = "a terminal call")]
pub fn stop(whole_job: bool) {
    // SAFETY: an all-zero `sigaction` is valid, and asks for the default action. The handler that
    // was in place is put back as it was.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let mut handler: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGTSTP, &default, &mut handler);
        if whole_job {
            libc::kill(0, SIGTSTP);
        } else {
            libc::raise(SIGTSTP);
        }
        libc::sigaction(SIGTSTP, &handler, std::ptr::null_mut());
    }
}
