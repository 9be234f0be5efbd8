//! The one policy for the signals that ask the program to end.
//!
//! The program notes such a signal, keeps the user's work, and then ends by that signal, which is
//! how a shell knows to leave a loop. A signal that was ignored at the start, as `nohup` arranges,
//! stays ignored.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

#[cfg(unix)]
use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::stop::Stop;

/// A shell reports a program that a signal ended as this plus the signal's number.
const SIGNAL_EXIT_BASE: u8 = 128;

/// The number of SIGHUP, which also stands for a terminal that has gone without a signal.
pub const HANGUP: i32 = 1;

/// Notes the signal that asks the program to end.
#[derive(Default)]
pub struct Signals {
    has_arrived: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
}

impl Signals {
    /// A second signal ends the program at once.
    pub fn listen() -> io::Result<Self> {
        let signals = Self::default();
        for signal in take_over()? {
            // A closing terminal may send its hangup twice, which is no sign of impatience.
            if signal != HANGUP {
                flag::register_conditional_default(signal, Arc::clone(&signals.has_arrived))?;
            }
            flag::register_usize(signal, Arc::clone(&signals.number), signal as usize)?;
            flag::register(signal, Arc::clone(&signals.has_arrived))?;
        }
        Ok(signals)
    }

    /// Due once a signal has arrived.
    pub fn stop(&self) -> Stop<'_> {
        Stop::on(&self.has_arrived)
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived.load(Ordering::SeqCst)
    }

    /// Ends the program by the signal that arrived.
    pub fn end_program(&self) -> ExitCode {
        end_by(self.number.load(Ordering::SeqCst) as i32)
    }
}

/// Returns the signals that ask the program to end, which the caller must then handle. From here
/// on, a write past the limit on a file's size fails like any other, and ends nothing.
#[cfg(unix)]
pub fn take_over() -> io::Result<Vec<i32>> {
    flag::register(SIGXFSZ, Arc::default())?;
    let ending = [SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU];
    Ok(ending.into_iter().filter(|&signal| !is_ignored(signal)).collect())
}

/// Windows raises the first of these for Ctrl-C.
#[cfg(windows)]
fn take_over() -> io::Result<Vec<i32>> {
    Ok(vec![SIGINT, SIGTERM])
}

/// Ends the program as the signal would have. Where that fails, the exit code says the same.
pub fn end_by(signal: i32) -> ExitCode {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    ExitCode::from(SIGNAL_EXIT_BASE + signal as u8)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "a system call")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: an all-zero `sigaction` is valid. Without a new action, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
