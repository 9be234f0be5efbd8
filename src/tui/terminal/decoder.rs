//! Turns the bytes of a terminal into keys, pastes, mouse reports and replies.
//!
//! crossterm's own reader takes Esc followed by a mouse report for keys, and has no place for
//! the replies about graphics.

use std::time::Duration;

use crossterm::event::KeyModifiers;

use super::sequences::{ESCAPE, Received, Token, sequence};
use crate::tui::input::{BACKSPACE, ESC, Input, Key, MIN_BURST};

const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How replies and mouse reports start, as no typist would.
const REPORT_STARTS: [&[u8]; 8] =
    [b"\x1b[<", b"\x1b[?", b"\x1b[0n", b"\x1b[1;", b"\x1b[4;", b"\x1b[6;", b"\x1b_G", b"\x1bP>|"];
/// With Alt, these edit a line in a shell.
const EDITING_KEYS: [Key; 4] = [Key::char('b'), Key::char('d'), Key::char('f'), BACKSPACE];

/// How long to wait for more: after an Esc that may be the key, within a longer sequence, and
/// after text that may be the first part of a paste.
const ESCAPE_WAIT: Duration = Duration::from_millis(15);
const SEQUENCE_WAIT: Duration = Duration::from_secs(3);
const BURST_WAIT: Duration = Duration::from_millis(5);
const LONG_BURST_WAIT: Duration = Duration::from_millis(150);
const LONG_BURST_BYTES: usize = 200;

/// Keeps what is unfinished from one read to the next.
#[derive(Default)]
pub struct Decoder {
    bytes: Vec<u8>,
    /// Characters that have come since the last sequence or control character.
    text: Vec<u8>,
    /// How much of an unfinished paste has been searched for its end.
    searched: usize,
    /// The one or two bytes from an Esc on that the last flush took for a key.
    flushed_start: Vec<u8>,
}

impl Decoder {
    /// Takes more bytes, and returns what is now whole.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Received> {
        // A slow line can part a reply from its start.
        let mut rejoined = std::mem::take(&mut self.flushed_start);
        rejoined.extend(bytes);
        let is_report = REPORT_STARTS.iter().any(|start| rejoined.starts_with(start));
        self.bytes.extend(if is_report { &rejoined } else { bytes });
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
        if self.bytes.len() <= 2 {
            self.flushed_start.clone_from(&self.bytes);
        }
        let mut received = self.decode(true);
        received.extend(take_text(&mut self.text));
        received
    }

    /// With `is_all`, no more bytes will come.
    fn decode(&mut self, is_all: bool) -> Vec<Received> {
        let mut received = Vec::new();
        let mut start = 0;
        while let Some(&byte) = self.bytes.get(start) {
            if is_text(byte) {
                self.text.push(byte);
                start += 1;
                continue;
            }
            let follows_text = !self.text.is_empty();
            received.extend(take_text(&mut self.text));
            let rest = &self.bytes[start..];
            let token = if rest.starts_with(PASTE_START) {
                paste(rest, &mut self.searched, is_all)
            } else if byte == ESCAPE {
                sequence(rest)
            } else {
                Token::key(Key::typing(byte.into()), 1)
            };
            let (item, length) = match token {
                Token::Whole(item, length) => (item, length),
                Token::Unfinished if !is_all => break,
                // The start of a reply or a report must not turn into keys.
                Token::Unfinished if rest.len() > 2 => (None, rest.len()),
                Token::Unfinished | Token::NoSequence => {
                    let (key, length) = escape_or_alt(rest, follows_text);
                    (Some(key.into()), length)
                }
            };
            received.extend(item);
            start += length;
        }
        self.bytes.drain(..start);
        received
    }
}

fn is_text(byte: u8) -> bool {
    !byte.is_ascii_control() || b"\r\n\t".contains(&byte)
}

fn take_text(text: &mut Vec<u8>) -> impl Iterator<Item = Received> + use<> {
    let text = String::from_utf8_lossy(&std::mem::take(text)).into_owned();
    Input::of_text(text).into_iter().map(Received::Input)
}

/// The key that `bytes` start with, and its length. A terminal sends Alt-X as Esc and X, but so
/// does a quick typist. The two are Alt where they come alone, and otherwise only where a shell
/// would take them so.
fn escape_or_alt(bytes: &[u8], follows_text: bool) -> (Key, usize) {
    let after_escape = bytes[1..bytes.len().min(1 + size_of::<char>())].utf8_chunks().next();
    let Some(character) = after_escape.and_then(|chunk| chunk.valid().chars().next()) else {
        return (ESC, 1);
    };
    let key = Key::typing(character);
    let length = 1 + character.len_utf8();
    let is_alone = !follows_text && !bytes.get(length).copied().is_some_and(is_text);
    if EDITING_KEYS.contains(&key) || is_alone && !character.is_control() {
        (key.with(KeyModifiers::ALT), length)
    } else {
        (ESC, 1)
    }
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

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};

    use super::*;
    use crate::tui::terminal::{PixelSize, Reply};

    fn decoded(reads: &[&[u8]]) -> Vec<Received> {
        let mut decoder = Decoder::default();
        let mut received: Vec<_> = reads.iter().flat_map(|bytes| decoder.feed(bytes)).collect();
        received.extend(decoder.flush());
        received
    }

    fn alt(character: char) -> Key {
        Key::typing(character).with(KeyModifiers::ALT)
    }

    #[test]
    fn a_stream_reads_the_same_wherever_it_is_cut() {
        let stream = "\x1b\x1b[<35;40;10M\x1bn\x1b[1;2C\x1b_Gi=31;OK\x1b\\\x1b[?62;4;22c\
                      \x1b[200~é\x1b[A\x1b[201~\x15é.rle\r\x1b[6;17;9t\x1b[6~\x1bP>|tmux 3.6\x1b\\\
                      \x1b]11;rgb:0/0/0\x07\x1b[1;3R\x1b[0n\x1b";
        let moved = MouseEvent {
            kind: MouseEventKind::Moved,
            column: 39,
            row: 9,
            modifiers: KeyModifiers::NONE,
        };
        let wanted = [
            ESC.into(),
            Received::Input(Input::Mouse(moved)),
            alt('n').into(),
            Key::shift(KeyCode::Right).into(),
            Received::Reply(Reply::KittyGraphics),
            Received::Reply(Reply::Da1 { has_sixel: true }),
            Received::Input(Input::Paste("é\x1b[A".into())),
            Key::ctrl('u').into(),
            Received::Input(Input::Burst("é.rle\r".into())),
            Received::Reply(Reply::CharacterSize(PixelSize { width: 9, height: 17 })),
            Key::plain(KeyCode::PageDown).into(),
            Received::Reply(Reply::Xtversion("tmux 3.6".into())),
            Received::Reply(Reply::Cpr { column: 3 }),
            Received::Reply(Reply::Dsr),
            ESC.into(),
        ];
        for cut in 0..stream.len() {
            let (first, second) = stream.as_bytes().split_at(cut);
            assert_eq!(decoded(&[first, second]), wanted, "cut at {cut}");
        }
    }

    #[test]
    fn a_reply_that_is_late_behind_its_start_or_cut_short_types_nothing() {
        for reply in ["\x1b[?62;22c", "\x1bP>|tmux 3.6\x1b\\", "\x1b[1;2R", "\x1b[4;480;720t"] {
            for cut in [1, 2] {
                let (start, rest) = reply.as_bytes().split_at(cut);
                let mut decoder = Decoder::default();
                decoder.feed(start);
                assert_eq!(decoder.flush().len(), 1);
                assert_eq!(decoder.feed(rest), decoded(&[reply.as_bytes()]), "{reply:?}");
            }
        }
        assert_eq!(decoded(&[b"\x1b_Gi=31;EINVAL"]), []);
        assert_eq!(decoded(&[b"\x1bP>|Zellij("]), []);
        assert_eq!(decoded(&[b"\x1b[<35;4\x03"]), [Key::ctrl('c').into()]);
    }

    #[test]
    fn keys_have_their_modifiers_and_esc_among_typing_is_a_key() {
        let left = Key::plain(KeyCode::Left);
        let cases: [(&str, &[Key]); 14] = [
            ("\x1b\x1b[D", &[left.with(KeyModifiers::ALT)]),
            ("\x1bb\x1bx", &[alt('b'), alt('x')]),
            ("\x1bé", &[alt('é')]),
            ("\x1b[", &[alt('[')]),
            ("\x1b\x7f", &[alt('\x7f')]),
            ("a\x1bbc", &[Key::char('a'), alt('b'), Key::char('c')]),
            ("?\x1bn", &[Key::char('?'), ESC, Key::char('n')]),
            ("\x1bnn", &[ESC, Key::char('n'), Key::char('n')]),
            ("\x1b\x03", &[ESC, Key::ctrl('c')]),
            ("\x1b[1;3D", &[left.with(KeyModifiers::ALT)]),
            ("\x1b[1;6D", &[left.with(KeyModifiers::CONTROL | KeyModifiers::SHIFT)]),
            ("\x1b[d\x1bOd", &[left.with(KeyModifiers::SHIFT), left.with(KeyModifiers::CONTROL)]),
            ("\x1b[3;5~", &[Key::plain(KeyCode::Delete).with(KeyModifiers::CONTROL)]),
            ("\x1b[Z", &[Key::shift(KeyCode::Tab)]),
        ];
        for (bytes, keys) in cases {
            let wanted: Vec<Received> = keys.iter().map(|&key| key.into()).collect();
            assert_eq!(decoded(&[bytes.as_bytes()]), wanted, "{bytes:?}");
        }
    }
}
