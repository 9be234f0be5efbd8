//! Reading and writing the terminal, signals and job control, on Unix.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::OnceLock;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::terminal;
use ratatui::layout::Size;
use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::termios::{QueueSelector, tcflush};
use signal_hook::consts::{SIGCONT, SIGINT, SIGTSTP, SIGWINCH};

use super::replies::{PixelSize, Window};
use super::wakeup::{Arrival, Wakeup};

/// How often a thread that has to wait for the terminal looks whether it still should.
const POLL: Duration = Duration::from_millis(100);
/// After a signal that asks for an end, the terminal has this long to take what is written.
const LAST_WRITE_TIME: Duration = Duration::from_secs(1);
const READ_BYTES: usize = 1 << 16;

/// When the first such signal came.
static SIGNALLED_AT: OnceLock<Instant> = OnceLock::new();

/// Whether the terminal is this process's to read and to set. Trying from the background would
/// stop the process, and then it could not even end.
pub fn is_in_foreground() -> bool {
    match rustix::termios::tcgetpgrp(io::stdout()) {
        Ok(foreground) => foreground == rustix::process::getpgrp(),
        Err(_) => true,
    }
}

/// Not `terminal::size`, which runs a program to guess where there is none.
pub fn window() -> io::Result<Window> {
    let size = terminal::window_size()?;
    let pixels = PixelSize { width: size.width, height: size.height };
    Ok(Window { characters: Size::new(size.columns, size.rows), pixels })
}

pub fn enter_raw_mode() -> io::Result<()> {
    // The shell may have set modes of its own while the process was stopped.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()
}

pub fn leave_raw_mode() -> io::Result<()> {
    if is_in_foreground() { terminal::disable_raw_mode() } else { Ok(()) }
}

pub fn send(bytes: &[u8]) -> io::Result<()> {
    write_all(io::stdout().lock().as_fd(), bytes)
}

/// Writes a line on standard error, unless the terminal has gone.
pub fn say(message: &str) {
    let _ = write_all(io::stderr().as_fd(), format!("lifescope: {message}\n").as_bytes());
}

/// A terminal that has stopped reading must not keep the program from ending. So after a signal
/// this gives up, and discards what the terminal has not read.
fn write_all(terminal: BorrowedFd, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match write_without_waiting(terminal, bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::AGAIN | Errno::INTR) => {
                if SIGNALLED_AT.get().is_some_and(|at| at.elapsed() > LAST_WRITE_TIME) {
                    tcflush(terminal, QueueSelector::OFlush)?;
                    return Err(io::ErrorKind::TimedOut.into());
                }
                wait(terminal, Direction::Write, Some(POLL))?;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// The shell shares the flag, so it is set for no longer than the call.
fn write_without_waiting(terminal: BorrowedFd, bytes: &[u8]) -> Result<usize, Errno> {
    let flags = fcntl_getfl(terminal)?;
    fcntl_setfl(terminal, flags | OFlags::NONBLOCK)?;
    let written = rustix::io::write(terminal, bytes);
    fcntl_setfl(terminal, flags)?;
    written
}

pub struct Keyboard(OwnedFd);

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        // The pattern may have come down a pipe.
        if io::stdin().is_terminal() {
            Ok(Self(io::stdin().as_fd().try_clone_to_owned()?))
        } else {
            Ok(Self(File::open("/dev/tty")?.into()))
        }
    }

    pub fn read(&mut self, timeout: Option<Duration>) -> io::Result<Arrival> {
        loop {
            if !wait(self.0.as_fd(), Direction::Read, timeout)? {
                return Ok(Arrival::TimedOut);
            }
            if !is_in_foreground() {
                thread::sleep(POLL);
                continue;
            }
            let mut bytes = [0; READ_BYTES];
            match rustix::io::read(&self.0, &mut bytes) {
                Ok(0) | Err(Errno::IO) => return Ok(Arrival::Closed),
                Ok(count) => return Ok(Arrival::Bytes(bytes[..count].to_vec())),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

/// Returns whether the terminal is ready. By `select`, since on macOS `poll` does not work on one.
#[expect(unsafe_code, reason = "a terminal call")]
fn wait(terminal: BorrowedFd, direction: Direction, timeout: Option<Duration>) -> io::Result<bool> {
    let number = terminal.as_raw_fd();
    let timeout = timeout.and_then(|time| Timespec::try_from(time).ok());
    let ready = rustix::io::retry_on_intr(|| {
        let mut watched = vec![FdSetElement::default(); fd_set_num_elements(1, number + 1)];
        fd_set_insert(&mut watched, number);
        let (readers, writers) = match direction {
            Direction::Read => (Some(&mut watched[..]), None),
            Direction::Write => (None, Some(&mut watched[..])),
        };
        // SAFETY: the one descriptor in the set is open, since it is borrowed for the whole call.
        unsafe { select(number + 1, readers, writers, None, timeout.as_ref()) }
    })?;
    Ok(ready > 0)
}

pub fn listen_to_signals(wakeups: Sender<Wakeup>) -> io::Result<()> {
    let mut wanted = crate::signals::take_over()?;
    wanted.extend([SIGCONT, SIGTSTP, SIGWINCH]);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            let wakeup = match signal {
                SIGCONT => Wakeup::Continued,
                SIGTSTP => Wakeup::Suspend,
                SIGWINCH => Wakeup::Resized,
                _ => {
                    SIGNALLED_AT.get_or_init(Instant::now);
                    Wakeup::Terminate(signal)
                }
            };
            // Nobody listens while the end waits for a save, which the user may give up on.
            if wakeups.send(wakeup).is_err() && signal == SIGINT {
                crate::signals::end_by(signal);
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
