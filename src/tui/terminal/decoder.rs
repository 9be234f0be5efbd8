//! Turns the bytes of a terminal into keys, pastes, mouse reports and answers.
//!
//! crossterm's own reader takes Esc followed by a mouse report for keys, and has no place for
//! the answers about graphics.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use crate::tui::input::{Answer, ESC, Input, Key, MIN_BURST, Received};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const INTERRUPT: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const STRING_END: &[u8] = b"\x1b\\";
/// How answers and mouse reports go on after their Esc, where no typist would.
const TAILS: [&[u8]; 5] = [b"[<", b"[?", b"[0n", b"[6;", b"_G"];

/// How long to wait for more: after an Esc that may be the key, within a longer sequence, and
/// after text that may be the first part of a paste.
const ESCAPE_WAIT: Duration = Duration::from_millis(15);
const SEQUENCE_WAIT: Duration = Duration::from_secs(3);
const BURST_WAIT: Duration = Duration::from_millis(5);
const LONG_BURST_WAIT: Duration = Duration::from_millis(150);
const LONG_BURST_BYTES: usize = 200;

/// What the start of some bytes is.
enum Token {
    /// With its length. A sequence that means nothing here has no reading.
    Whole(Option<Received>, usize),
    Unfinished,
}

/// Keeps what is unfinished from one read to the next.
#[derive(Default)]
pub struct Decoder {
    bytes: Vec<u8>,
    /// Characters that have come since the last sequence or control character.
    text: Vec<u8>,
    /// How much of an unfinished paste has been searched for its end.
    searched: usize,
    ended_with_escape: bool,
}

impl Decoder {
    /// Takes more bytes, and returns what is now whole.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Received> {
        // A slow line can part a sequence from its Esc.
        if std::mem::take(&mut self.ended_with_escape)
            && TAILS.iter().any(|tail| bytes.starts_with(tail))
        {
            self.bytes.push(ESCAPE);
        }
        self.bytes.extend(bytes);
        self.decode(false)
    }

    /// How long more bytes are worth waiting for, before [`Self::flush`]. `None` if none wait.
    pub fn patience(&self) -> Option<Duration> {
        if self.bytes.len() > 2 || self.bytes == b"\x1b_" {
            Some(SEQUENCE_WAIT)
        } else if !self.bytes.is_empty() {
            Some(ESCAPE_WAIT)
        } else if self.text.len() >= LONG_BURST_BYTES {
            Some(LONG_BURST_WAIT)
        } else if self.text.len() >= MIN_BURST || str::from_utf8(&self.text).is_err() {
            Some(BURST_WAIT)
        } else if !self.text.is_empty() {
            Some(Duration::ZERO)
        } else {
            None
        }
    }

    /// Makes what it can of the bytes that are left.
    pub fn flush(&mut self) -> Vec<Received> {
        self.ended_with_escape = self.bytes == [ESCAPE];
        let mut readings = self.decode(true);
        self.end_text(&mut readings);
        readings
    }

    fn decode(&mut self, is_all: bool) -> Vec<Received> {
        let mut readings = Vec::new();
        let mut start = 0;
        while let Some(&byte) = self.bytes.get(start) {
            if !byte.is_ascii_control() || b"\r\n\t".contains(&byte) {
                self.text.push(byte);
                start += 1;
                continue;
            }
            self.end_text(&mut readings);
            let rest = &self.bytes[start..];
            let token = if rest.starts_with(PASTE_START) {
                paste(rest, &mut self.searched, is_all)
            } else if byte == ESCAPE {
                sequence(rest)
            } else {
                key(Key::typing(byte.into()), 1)
            };
            match token {
                Token::Whole(reading, length) => {
                    readings.extend(reading);
                    start += length;
                }
                Token::Unfinished if !is_all => break,
                // The start of an answer or a report must not turn into keys.
                Token::Unfinished if rest.len() > 2 => start = self.bytes.len(),
                Token::Unfinished => {
                    readings.push(Received::Input(Input::Key(ESC)));
                    start += 1;
                }
            }
        }
        self.bytes.drain(..start);
        readings
    }

    fn end_text(&mut self, readings: &mut Vec<Received>) {
        let text = String::from_utf8_lossy(&std::mem::take(&mut self.text)).into_owned();
        readings.extend(Input::of_text(text).into_iter().map(Received::Input));
    }
}

fn key(key: Key, length: usize) -> Token {
    Token::Whole(Some(Received::Input(Input::Key(key))), length)
}

fn paste(bytes: &[u8], searched: &mut usize, is_all: bool) -> Token {
    let from = searched.saturating_sub(PASTE_END.len()).max(PASTE_START.len());
    let (end, length) = match memchr::memmem::find(&bytes[from..], PASTE_END) {
        Some(offset) => (from + offset, from + offset + PASTE_END.len()),
        None if is_all => (bytes.len(), bytes.len()),
        None => {
            *searched = bytes.len();
            return Token::Unfinished;
        }
    };
    *searched = 0;
    let text = String::from_utf8_lossy(&bytes[PASTE_START.len()..end]).into_owned();
    Token::Whole(Some(Received::Input(Input::Paste(text))), length)
}

/// `bytes` starts with Esc. Whatever starts no sequence is the Esc key, and then another.
fn sequence(bytes: &[u8]) -> Token {
    match bytes[1..] {
        [] | [b'O' | b'_' | b']'] | [b'[', b'['] => Token::Unfinished,
        // The Linux console's function keys.
        [b'[', b'[', b'A', ..] => key(Key::plain(KeyCode::F(1)), 4),
        [b'[', b'[', b'B'..=b'E', ..] => Token::Whole(None, 4),
        // A mouse report of a terminal too old for the form with numbers.
        [b'[', b'M', code, column, row, ..] => {
            let numbers = [code, column, row].map(|byte| u32::from(byte.saturating_sub(32)));
            Token::Whole(mouse(numbers, false), 6)
        }
        [b'[', b'M', ..] => Token::Unfinished,
        [b'[', ..] => control_sequence(bytes),
        [b'O', last @ b'A'..=b'Z', ..] => Token::Whole(named_key(last, &[]), 3),
        [b'_', b'G', ..] | [b']', b'0'..=b'9', ..] => string(bytes),
        _ => key(ESC, 1),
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
        return if body.is_empty() { key(ESC, 1) } else { Token::Whole(None, 2 + length) };
    }
    let numbers: Vec<u32> = (body.trim_start_matches(['<', '?']).split(';'))
        .map(|number| number.parse().unwrap_or(0))
        .collect();
    let answer = |answer| Some(Received::Answer(answer));
    let reading = match (body.chars().next(), last, &numbers[..]) {
        (Some('<'), b'M' | b'm', &[code, column, row]) => mouse([code, column, row], last == b'm'),
        (_, b'M', &[code, column, row]) => mouse([code.saturating_sub(32), column, row], false),
        (Some('?'), b'c', [_, features @ ..]) => {
            answer(Answer::Attributes { has_sixel: features.contains(&4) })
        }
        (Some('?'), b'S', &[1, 0, colours]) => answer(Answer::SixelColours(colours)),
        (Some('?'), ..) => None,
        (_, b't', &[6, height, width]) => {
            answer(Answer::CharacterSize { width: width as u16, height: height as u16 })
        }
        (Some('0'), b'n', _) => answer(Answer::CaughtUp),
        _ => named_key(last, &numbers),
    };
    Token::Whole(reading, 3 + length)
}

/// A sequence that runs on until a terminator.
fn string(bytes: &[u8]) -> Token {
    let is_end = |byte: &u8| [ESCAPE, BELL, INTERRUPT].contains(byte);
    let Some(offset) = bytes[1..].iter().position(is_end) else { return Token::Unfinished };
    let (body, rest) = bytes.split_at(1 + offset);
    let length = match rest {
        [ESCAPE] => return Token::Unfinished,
        [BELL, ..] => body.len() + 1,
        _ if rest.starts_with(STRING_END) => body.len() + STRING_END.len(),
        _ => body.len(),
    };
    if body.starts_with(b"\x1b_G") && body.ends_with(b";OK") {
        Token::Whole(Some(Received::Answer(Answer::HasKittyGraphics)), length)
    } else {
        Token::Whole(None, length)
    }
}

fn named_key(last: u8, numbers: &[u32]) -> Option<Received> {
    let code = match (last, numbers.first()) {
        (b'A' | b'a', _) => KeyCode::Up,
        (b'B' | b'b', _) => KeyCode::Down,
        (b'C' | b'c', _) => KeyCode::Right,
        (b'D' | b'd', _) => KeyCode::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => KeyCode::End,
        (b'P', _) | (b'~', Some(11)) => KeyCode::F(1),
        (b'M', None) => KeyCode::Enter,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(5)) => KeyCode::PageUp,
        (b'~', Some(6)) => KeyCode::PageDown,
        _ => return None,
    };
    let is_arrow = matches!(code, KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right);
    // The second number is 1 plus the modifiers, of which Shift is 1. rxvt uses lower case.
    let has_shift = numbers.get(1).is_some_and(|modifiers| modifiers % 2 == 0);
    let is_shifted = is_arrow && (has_shift || last.is_ascii_lowercase());
    let key = if is_shifted { Key::shift(code) } else { Key::plain(code) };
    Some(Received::Input(Input::Key(key)))
}

/// In the code, the low two bits are the button, 32 is for motion and 64 for the wheel.
fn mouse([code, column, row]: [u32; 3], is_release: bool) -> Option<Received> {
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
    let from_zero = |at: u32| u16::try_from(at.saturating_sub(1)).unwrap_or(u16::MAX);
    let modifiers = KeyModifiers::NONE;
    let event = MouseEvent { kind, column: from_zero(column), row: from_zero(row), modifiers };
    Some(Received::Input(Input::Mouse(event)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(key: Key) -> Received {
        Received::Input(Input::Key(key))
    }

    fn decoded(reads: &[&[u8]]) -> Vec<Received> {
        let mut decoder = Decoder::default();
        let mut readings: Vec<_> = reads.iter().flat_map(|bytes| decoder.feed(bytes)).collect();
        readings.extend(decoder.flush());
        readings
    }

    #[test]
    fn a_stream_reads_the_same_wherever_it_is_cut() {
        let stream = "\x1b\x1b[<35;40;10M\x1bn\x1b[1;2C\x1b_Gi=31;OK\x1b\\\x1b[?62;4;22c\
                      \x1b[200~é\x1b[A\x1b[201~\x15é.rle\r\x1b[6;17;9t\x1b[6~\x1b]11;rgb:0/0/0\x07\x1b[0n\x1b";
        let moved = MouseEvent {
            kind: MouseEventKind::Moved,
            column: 39,
            row: 9,
            modifiers: KeyModifiers::NONE,
        };
        let wanted = [
            pressed(ESC),
            Received::Input(Input::Mouse(moved)),
            pressed(ESC),
            pressed(Key::char('n')),
            pressed(Key::shift(KeyCode::Right)),
            Received::Answer(Answer::HasKittyGraphics),
            Received::Answer(Answer::Attributes { has_sixel: true }),
            Received::Input(Input::Paste("é\x1b[A".into())),
            pressed(Key::ctrl('u')),
            Received::Input(Input::Burst("é.rle\r".into())),
            Received::Answer(Answer::CharacterSize { width: 9, height: 17 }),
            pressed(Key::plain(KeyCode::PageDown)),
            Received::Answer(Answer::CaughtUp),
            pressed(ESC),
        ];
        for cut in 0..stream.len() {
            let (first, second) = stream.as_bytes().split_at(cut);
            assert_eq!(decoded(&[first, second]), wanted, "cut at {cut}");
        }
    }

    #[test]
    fn an_answer_that_is_late_behind_its_escape_or_cut_short_is_no_keys() {
        let mut decoder = Decoder::default();
        decoder.feed(b"\x1b");
        assert_eq!(decoder.flush(), [pressed(ESC)]);
        let late = decoder.feed(b"[?62;22c");
        assert_eq!(late, [Received::Answer(Answer::Attributes { has_sixel: false })]);
        assert_eq!(decoded(&[b"\x1b_Gi=31;EINVAL"]), []);
        assert_eq!(decoded(&[b"\x1b[<35;4\x03"]), [pressed(Key::ctrl('c'))]);
        assert_eq!(decoded(&[b"\x1b["]), [pressed(ESC), pressed(Key::char('['))]);
    }
}
