//! The console of Windows, set to speak the escape sequences of any other terminal.

use std::io::{self, Write};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::sync::OnceLock;
use std::sync::mpsc::Sender;
use std::time::Duration;

use windows_sys::Win32::Foundation::{WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_EXTENDED_FLAGS, ENABLE_MOUSE_INPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    ENABLE_WINDOW_INPUT, GetConsoleMode, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW,
    SetConsoleCtrlHandler, SetConsoleMode, WINDOW_BUFFER_SIZE_EVENT,
};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};
use windows_sys::core::BOOL;

use super::replies::{PixelSize, Window};
use super::wakeup::{Arrival, Wakeup};
use crate::signals::HANGUP;

/// Keys, the mouse and replies all come as characters. The last flag turns off the console's own
/// selecting, which would take the mouse.
const RAW_MODE: CONSOLE_MODE = ENABLE_VIRTUAL_TERMINAL_INPUT
    | ENABLE_WINDOW_INPUT
    | ENABLE_MOUSE_INPUT
    | ENABLE_EXTENDED_FLAGS;
const RECORDS_PER_READ: usize = 1024;
/// The first halves of the characters that take two units of UTF-16.
const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;

static ORIGINAL_MODE: OnceLock<CONSOLE_MODE> = OnceLock::new();
/// For the events that the console has no escape sequence for.
static WAKEUPS: OnceLock<Sender<Wakeup>> = OnceLock::new();

/// Windows has no job control.
pub fn is_in_foreground() -> bool {
    true
}

pub fn stop(_whole_job: bool) {}

pub fn window() -> io::Result<Window> {
    Ok(Window { characters: crossterm::terminal::size()?.into(), pixels: PixelSize::default() })
}

pub fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// Writes a line on standard error, unless the console has gone.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "lifescope: {message}");
}

#[expect(unsafe_code, reason = "a system call")]
pub fn enter_raw_mode() -> io::Result<()> {
    // Asking turns them on.
    if !crossterm::ansi_support::supports_ansi() {
        return Err(io::Error::other("this console knows no escape sequences"));
    }
    let console = open_console()?;
    let mut mode = 0;
    // SAFETY: the handle is open, and `mode` outlives the call.
    checked(unsafe { GetConsoleMode(console.as_raw_handle(), &mut mode) })?;
    ORIGINAL_MODE.get_or_init(|| mode);
    set_mode(RAW_MODE)
}

pub fn leave_raw_mode() -> io::Result<()> {
    ORIGINAL_MODE.get().map_or(Ok(()), |&mode| set_mode(mode))
}

#[expect(unsafe_code, reason = "a system call")]
fn set_mode(mode: CONSOLE_MODE) -> io::Result<()> {
    let console = open_console()?;
    // SAFETY: the handle is open.
    checked(unsafe { SetConsoleMode(console.as_raw_handle(), mode) })
}

/// Not standard input, since the pattern may have come down a pipe.
fn open_console() -> io::Result<OwnedHandle> {
    Ok(std::fs::File::options().read(true).write(true).open("CONIN$")?.into())
}

fn checked(has_succeeded: BOOL) -> io::Result<()> {
    if has_succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The nearest things to signals are Ctrl-Break, and the closing of the window.
#[expect(unsafe_code, reason = "a system call")]
pub fn listen_to_signals(wakeups: Sender<Wakeup>) -> io::Result<()> {
    /// Windows ends the process as soon as this returns, or else after five seconds. So it never
    /// returns, and the viewer ends by itself.
    extern "system" fn on_close(_kind: u32) -> BOOL {
        report(Wakeup::Terminate(HANGUP));
        loop {
            std::thread::park();
        }
    }

    WAKEUPS.get_or_init(|| wakeups);
    // SAFETY: the handler is a function, and so lasts as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(on_close), true.into()) })
}

fn report(wakeup: Wakeup) {
    if let Some(wakeups) = WAKEUPS.get() {
        // Nobody listens once the program is ending.
        let _ = wakeups.send(wakeup);
    }
}

pub struct Keyboard {
    console: OwnedHandle,
    /// UTF-16 that has been read and not yet passed on.
    units: Vec<u16>,
}

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        Ok(Self { console: open_console()?, units: Vec::new() })
    }

    pub fn read(&mut self, timeout: Option<Duration>) -> io::Result<Arrival> {
        while self.units.last().is_none_or(|unit| HIGH_SURROGATES.contains(unit)) {
            if !self.is_readable(timeout)? {
                return Ok(Arrival::TimedOut);
            }
            self.read_records()?;
        }
        let text = String::from_utf16_lossy(&std::mem::take(&mut self.units));
        Ok(Arrival::Bytes(text.into_bytes()))
    }

    #[expect(unsafe_code, reason = "a system call")]
    fn is_readable(&self, timeout: Option<Duration>) -> io::Result<bool> {
        let milliseconds = timeout.map_or(INFINITE, |time| time.as_millis() as u32);
        // SAFETY: the handle is open.
        match unsafe { WaitForSingleObject(self.console.as_raw_handle(), milliseconds) } {
            WAIT_OBJECT_0 => Ok(true),
            WAIT_TIMEOUT => Ok(false),
            _ => Err(io::Error::last_os_error()),
        }
    }

    #[expect(unsafe_code, reason = "a system call")]
    fn read_records(&mut self) -> io::Result<()> {
        let mut records = vec![INPUT_RECORD::default(); RECORDS_PER_READ];
        let mut count = 0;
        let console = self.console.as_raw_handle();
        // SAFETY: the handle is open, and there is room for as many records as are asked for.
        checked(unsafe {
            ReadConsoleInputW(console, records.as_mut_ptr(), RECORDS_PER_READ as u32, &mut count)
        })?;
        for record in &records[..count as usize] {
            match u32::from(record.EventType) {
                KEY_EVENT => {
                    // SAFETY: the record's type says that it is a key, and the call gives UTF-16.
                    let (key, unit) =
                        unsafe { (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar) };
                    if key.bKeyDown != 0 && unit != 0 {
                        self.units
                            .extend(std::iter::repeat_n(unit, key.wRepeatCount.max(1).into()));
                    }
                }
                WINDOW_BUFFER_SIZE_EVENT => report(Wakeup::Resized),
                _ => {}
            }
        }
        Ok(())
    }
}
