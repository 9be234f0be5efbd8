//! The threads that wait for the keyboard and for signals.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::decoder::Decoder;
use super::sequences::Received;
use super::system::{self, Keyboard};
use super::wakeup::{Arrival, Wakeup};
#[cfg(unix)]
use crate::signals::HANGUP;

/// Starts the threads that turn signals and the terminal's bytes into wakeups.
pub fn listen(wakeups: &Sender<Wakeup>) -> io::Result<()> {
    system::listen_to_signals(wakeups.clone())?;
    let keyboard = Keyboard::open()?;
    let wakeups = wakeups.clone();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        let last = read_until_closed(keyboard, &wakeups);
        // Nobody listens once the program is ending.
        let _ = wakeups.send(last);
    })?;
    Ok(())
}

/// Returns why it has ended.
fn read_until_closed(mut keyboard: Keyboard, wakeups: &Sender<Wakeup>) -> Wakeup {
    let mut decoder = Decoder::default();
    loop {
        let received = match keyboard.read(decoder.patience()) {
            Ok(Arrival::Bytes(bytes)) => decoder.feed(&bytes),
            Ok(Arrival::TimedOut) => decoder.flush(),
            #[cfg(unix)]
            Ok(Arrival::Closed) => return Wakeup::Terminate(HANGUP),
            Err(error) => return Wakeup::ReadFailed(error),
        };
        for item in received {
            let _ = wakeups.send(match item {
                Received::Input(input) => Wakeup::Input(input),
                Received::Reply(reply) => Wakeup::Reply(reply),
            });
        }
    }
}
