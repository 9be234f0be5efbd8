//! Takes the terminal over, and gives it back however the program ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::Command;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};

use super::{kitty, system};

/// Rust's own exit code for a panic.
const PANICKED: i32 = 101;
/// Ends an image that has been cut short.
const STRING_TERMINATOR: &[u8] = b"\x1b\\";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// Whether the terminal may hold images of the kitty protocol, which outlive the screen.
pub static HAS_KITTY_IMAGES: AtomicBool = AtomicBool::new(false);

pub fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

pub fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    system::enter_raw_mode()?;
    let codes = [
        code_of(EnterAlternateScreen),
        code_of(Hide),
        code_of(EnableMouseCapture),
        code_of(EnableBracketedPaste),
    ];
    system::send(&codes.concat())
}

/// Failures are ignored: they mean that the terminal has gone, and nothing is left to restore.
pub fn give_back() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let has_images = HAS_KITTY_IMAGES.swap(false, Ordering::SeqCst);
    let codes = [
        STRING_TERMINATOR,
        if has_images { kitty::DELETE_ALL } else { &[] },
        &code_of(DisableBracketedPaste),
        &code_of(EndSynchronizedUpdate),
        &code_of(DisableMouseCapture),
        &code_of(ResetColor),
        // Sixels are wiped only by clearing.
        &code_of(Clear(ClearType::All)),
        // GNU screen and mosh have no alternate screen, so the prompt appears at the cursor.
        &code_of(MoveTo(0, 0)),
        &code_of(LeaveAlternateScreen),
        &code_of(Show),
    ]
    .concat();
    if system::send(&codes).is_err() {
        // A write that is given up makes room for another.
        let _ = system::send(&codes);
    }
    let _ = system::leave_raw_mode();
}

/// Makes a panic on any thread give the terminal back, call `last_act`, and end the program.
pub fn end_on_panic(last_act: impl Fn() + Send + Sync + 'static) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Held to the end, so that no other thread draws over the report.
        let _screen = io::stdout().lock();
        give_back();
        report(panic);
        last_act();
        // The other threads could only wait for the one that has gone.
        std::process::exit(PANICKED);
    }));
}

/// Always as an escape sequence, where crossterm might call the console of Windows instead.
pub fn code_of(command: impl Command) -> Vec<u8> {
    let mut code = String::new();
    // Writing to a string cannot fail.
    let _ = command.write_ansi(&mut code);
    code.into_bytes()
}
