//! Reading the console, on Windows, which has no job control.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event as Console, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::events::Event;
use crate::tui::input::{ENTER, Input, Key, Received, TAB};

pub const BACKGROUND_POLL: Duration = Duration::from_millis(100);
/// A paste comes as keys, closer together than anyone types.
const BURST_WAIT: Duration = Duration::from_millis(5);

pub fn is_in_foreground() -> bool {
    true
}

pub fn stop(_whole_job: bool) {}

pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    let events = events.clone();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        loop {
            let read = read_together().unwrap_or_else(|error| vec![Event::ReadFailed(error)]);
            for event in read {
                let has_failed = matches!(event, Event::ReadFailed(_));
                if events.send(event).is_err() || has_failed {
                    return;
                }
            }
        }
    })?;
    Ok(())
}

/// Characters that come together, and the event that ends them.
fn read_together() -> io::Result<Vec<Event>> {
    let of_input = |input| Event::Read(Received::Input(input));
    let mut text = String::new();
    let mut last = None;
    while last.is_none() && (text.is_empty() || event::poll(BURST_WAIT)?) {
        match event::read()? {
            Console::Key(event) if event.kind != KeyEventKind::Release => match key_of(event) {
                Key { code: KeyCode::Char(character), modifiers: KeyModifiers::NONE } => {
                    text.push(character)
                }
                ENTER => text.push('\r'),
                TAB => text.push('\t'),
                key => last = Some(of_input(Input::Key(key))),
            },
            Console::Mouse(mouse) => last = Some(of_input(Input::Mouse(mouse))),
            Console::Paste(pasted) => last = Some(of_input(Input::Paste(pasted))),
            Console::Resize(..) => last = Some(Event::Resized),
            _ => {}
        }
    }
    Ok(Input::of_text(text).into_iter().map(of_input).chain(last).collect())
}

fn key_of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Key {
    // AltGr, which types `[` on many keyboards, is reported as Ctrl and Alt.
    let is_ctrl =
        modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
    let is_arrow = matches!(code, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
    match code {
        KeyCode::Char(letter) if is_ctrl => Key::ctrl(letter),
        KeyCode::Char(letter) => Key::char(letter),
        _ if is_arrow && modifiers.contains(KeyModifiers::SHIFT) => Key::shift(code),
        _ => Key::plain(code),
    }
}
