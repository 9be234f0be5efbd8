//! The meaning of each escape sequence that a terminal sends.

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::replies::{PixelSize, Reply};
use crate::tui::input::{Input, Key};

pub const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const INTERRUPT: u8 = 0x03;
const STRING_TERMINATOR: &[u8] = b"\x1b\\";
/// The number by which DA1 lists sixel among a terminal's features.
const SIXEL_FEATURE: u16 = 4;
/// The older mouse reports add this to each number, to make it a printable byte.
const MOUSE_OFFSET: u16 = 32;

/// Whatever is read from the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    Input(Input),
    Reply(Reply),
}

impl From<Key> for Received {
    fn from(key: Key) -> Self {
        Self::Input(Input::Key(key))
    }
}

/// What the start of some bytes is.
pub enum Token {
    /// With its length. A sequence may mean nothing here.
    Whole(Option<Received>, usize),
    Unfinished,
    /// Its Esc is a key, or stands for Alt.
    NoSequence,
}

impl Token {
    pub fn key(key: Key, length: usize) -> Self {
        Self::Whole(Some(key.into()), length)
    }
}

/// `bytes` starts with Esc.
pub fn sequence(bytes: &[u8]) -> Token {
    match bytes[1..] {
        [] | [b'O' | b'P' | b'_' | b']'] | [b'[', b'['] | [b'P', b'>'] => Token::Unfinished,
        // The Linux console's function keys.
        [b'[', b'[', b'A', ..] => Token::key(Key::plain(KeyCode::F(1)), 4),
        [b'[', b'[', b'B'..=b'E', ..] => Token::Whole(None, 4),
        // iTerm2's Option-Left and Option-Right.
        [ESCAPE, b'[' | b'O', last @ (b'C' | b'D'), ..] => {
            Token::Whole(named_key(last, &[], KeyModifiers::ALT), 4)
        }
        // A mouse report of a terminal too old for the form with numbers.
        [b'[', b'M', code, column, row, ..] => {
            let numbers =
                [code, column, row].map(|byte| u16::from(byte).saturating_sub(MOUSE_OFFSET));
            Token::Whole(mouse(numbers, false), 6)
        }
        [b'[', b'M', ..] => Token::Unfinished,
        [b'[', ..] => control_sequence(bytes),
        [b'O', last @ b'A'..=b'Z', ..] => Token::Whole(named_key(last, &[], KeyModifiers::NONE), 3),
        // rxvt's arrows with Ctrl.
        [b'O', last @ b'a'..=b'd', ..] => {
            Token::Whole(named_key(last.to_ascii_uppercase(), &[], KeyModifiers::CONTROL), 3)
        }
        [b'_', b'G', ..] | [b']', b'0'..=b'9', ..] | [b'P', b'>', b'|', ..] => string(bytes),
        _ => Token::NoSequence,
    }
}

/// Esc, `[`, numbers and punctuation, and a last character that says what it is.
fn control_sequence(bytes: &[u8]) -> Token {
    let Some(length) = bytes[2..].iter().position(|byte| !(b' '..=b'?').contains(byte)) else {
        return Token::Unfinished;
    };
    let body = String::from_utf8_lossy(&bytes[2..2 + length]);
    let last = bytes[2 + length];
    if !(b'@'..=b'~').contains(&last) || last == b'[' || last == b']' {
        return if body.is_empty() { Token::NoSequence } else { Token::Whole(None, 2 + length) };
    }
    let numbers: Vec<u16> =
        (body.trim_start_matches(['<', '?']).split(';')).map(number_of).collect();
    let reply = |reply| Some(Received::Reply(reply));
    let received = match (body.chars().next(), last, &numbers[..]) {
        (Some('<'), b'M' | b'm', &[code, column, row]) => mouse([code, column, row], last == b'm'),
        (_, b'M', &[code, column, row]) => {
            mouse([code.saturating_sub(MOUSE_OFFSET), column, row], false)
        }
        (Some('?'), b'c', [_, features @ ..]) => {
            reply(Reply::Da1 { has_sixel: features.contains(&SIXEL_FEATURE) })
        }
        (Some('?'), b'S', &[1, 0, colours]) => reply(Reply::SixelColours(colours)),
        (Some('?'), ..) => None,
        (_, b't', &[4, height, width]) => reply(Reply::TextAreaSize(PixelSize { width, height })),
        (_, b't', &[6, height, width]) => reply(Reply::CharacterSize(PixelSize { width, height })),
        (_, b'R', &[_, column]) => reply(Reply::Cpr { column }),
        (Some('0'), b'n', _) => reply(Reply::Dsr),
        (None, b'Z', _) => Some(Key::shift(KeyCode::Tab).into()),
        // rxvt's arrows with Shift.
        (None, b'a'..=b'd', _) => named_key(last.to_ascii_uppercase(), &[], KeyModifiers::SHIFT),
        (_, _, &[_, modifiers]) => named_key(last, &numbers, modifiers_of(modifiers)),
        _ => named_key(last, &numbers, KeyModifiers::NONE),
    };
    Token::Whole(received, 3 + length)
}

/// A number that is left out is 0, and one that is too large is the largest.
fn number_of(digits: &str) -> u16 {
    digits.parse::<u64>().unwrap_or(0).try_into().unwrap_or(u16::MAX)
}

/// A sequence that runs on until a terminator.
fn string(bytes: &[u8]) -> Token {
    let is_end = |byte: &u8| [ESCAPE, BELL, INTERRUPT].contains(byte);
    let Some(offset) = bytes[1..].iter().position(is_end) else { return Token::Unfinished };
    let (body, rest) = bytes.split_at(1 + offset);
    let length = match rest {
        [ESCAPE] => return Token::Unfinished,
        [BELL, ..] => body.len() + 1,
        _ if rest.starts_with(STRING_TERMINATOR) => body.len() + STRING_TERMINATOR.len(),
        _ => body.len(),
    };
    let reply = if let Some(version) = body.strip_prefix(b"\x1bP>|") {
        Some(Reply::Xtversion(String::from_utf8_lossy(version).into_owned()))
    } else if body.starts_with(b"\x1b_G") && body.ends_with(b";OK") {
        Some(Reply::KittyGraphics)
    } else {
        None
    };
    Token::Whole(reply.map(Received::Reply), length)
}

fn named_key(last: u8, numbers: &[u16], modifiers: KeyModifiers) -> Option<Received> {
    let code = match (last, numbers.first()) {
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => KeyCode::End,
        (b'P', _) | (b'~', Some(11)) => KeyCode::F(1),
        (b'M', None) => KeyCode::Enter,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(5)) => KeyCode::PageUp,
        (b'~', Some(6)) => KeyCode::PageDown,
        _ => return None,
    };
    Some(Key::plain(code).with(modifiers).into())
}

/// The number is 1 more than a bit each for Shift, Alt, Ctrl and Meta, which counts as Alt.
fn modifiers_of(number: u16) -> KeyModifiers {
    let bits = number.saturating_sub(1);
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & 0b0001 != 0);
    modifiers.set(KeyModifiers::ALT, bits & 0b1010 != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & 0b0100 != 0);
    modifiers
}

/// In the code, the low two bits are the button, 32 is for motion and 64 for the wheel.
fn mouse([code, column, row]: [u16; 3], is_release: bool) -> Option<Received> {
    let button = match code & 3 {
        0 => Some(MouseButton::Left),
        1 => Some(MouseButton::Middle),
        2 => Some(MouseButton::Right),
        _ => None,
    };
    let kind = match (code & !0b1_1111, button) {
        (0, Some(button)) if is_release => MouseEventKind::Up(button),
        (0, Some(button)) => MouseEventKind::Down(button),
        (0, None) => MouseEventKind::Up(MouseButton::Left),
        (32, Some(button)) => MouseEventKind::Drag(button),
        (32, None) => MouseEventKind::Moved,
        (64, Some(MouseButton::Left)) => MouseEventKind::ScrollUp,
        (64, Some(MouseButton::Middle)) => MouseEventKind::ScrollDown,
        (64, Some(MouseButton::Right)) => MouseEventKind::ScrollLeft,
        (64, None) => MouseEventKind::ScrollRight,
        _ => return None,
    };
    let from_zero = |at: u16| at.saturating_sub(1);
    let modifiers = KeyModifiers::NONE;
    let event = MouseEvent { kind, column: from_zero(column), row: from_zero(row), modifiers };
    Some(Received::Input(Input::Mouse(event)))
}
