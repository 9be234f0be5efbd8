//! From bytes to text: decompression, encodings, line endings and invisible characters.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use flate2::bufread::GzDecoder;

use super::error::ReadError;
use crate::model::limits;
use crate::stop::{Cancelled, Stop};

/// How a zip archive starts.
pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
pub const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];
/// A file gzipped twice is a common accident of downloading; more often than that is not.
const MAX_GZIP_LAYERS: usize = 2;
/// How much of a file's start tells whether it is binary.
const SAMPLE: usize = 4096;

/// Text whose lines end in `\n` and whose spaces are plain.
pub fn text(input: impl Read, stop: Stop) -> Result<String, ReadError> {
    let mut bytes = read_capped(stop.guard(input), Vec::new()).map_err(ReadError::new)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP_SIGNATURE) {
            bytes = gunzip(&bytes, stop)?;
        }
    }
    tidy(characters(bytes)?, stop).map_err(ReadError::new)
}

/// The encoding of text that has no byte-order mark.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    /// The detector is slow, and ASCII tells it nothing.
    const TELLING_BYTES: usize = 1 << 16;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + TELLING_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Appends the input to `bytes`, which may not grow past the limit.
pub fn read_capped(input: impl Read, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut input = input.take((limits::TEXT_BYTES - bytes.len()) as u64);
    input.read_to_end(&mut bytes)?;
    let is_full = input.limit() == 0;
    if is_full && input.into_inner().read(&mut [0])? > 0 {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            "its contents are past the limit of 256 MiB",
        ));
    }
    Ok(bytes)
}

/// Joins the members of a gzip file. Zeros may follow them, as tapes and downloads add.
fn gunzip(mut compressed: &[u8], stop: Stop) -> Result<Vec<u8>, ReadError> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::FileTooLarge => ReadError::new(error),
        _ => ReadError::new(format!("the gzip data is cut short or damaged ({error})")),
    };
    let mut bytes = Vec::new();
    while compressed.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        bytes = read_capped(stop.guard(GzDecoder::new(&mut compressed)), bytes).map_err(explain)?;
    }
    Ok(bytes)
}

fn characters(bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        return Err(ReadError::new(
            "this is a zip archive inside another archive; unpack it first",
        ));
    }
    let mut text = match encoding_of(&bytes).decode(&bytes).0 {
        Cow::Owned(text) => text,
        // The bytes are UTF-8 as they stand, and need not be copied.
        Cow::Borrowed(_) => String::from_utf8(bytes).map_err(ReadError::new)?,
    };
    // Padding and DOS end-of-file marks trail some old files.
    let length = text.trim_end_matches(['\0', '\x1a']).len();
    if looks_binary(if length == 0 { &text } else { &text[..length] }) {
        return Err(ReadError::new(
            "this is a binary file, not a pattern; if it is text, save it as UTF-8",
        ));
    }
    text.truncate(length);
    Ok(text)
}

/// A comment may hold a stray control character; in random bytes, one in ten is such.
fn looks_binary(text: &str) -> bool {
    let start = || text.chars().take(SAMPLE);
    let is_stray = |c: &char| c.is_ascii_control() && !"\t\n\r\x0c\x1b\x07".contains(*c);
    start().filter(is_stray).count() > 4 + start().count() / 32
}

/// Makes line endings and spaces plain, and drops what is invisible.
pub fn tidy(text: String, stop: Stop) -> Result<String, Cancelled> {
    if text.is_ascii() && memchr::memchr2(b'\r', b'\x0c', text.as_bytes()).is_none() {
        return Ok(text);
    }
    let mut tidied = String::with_capacity(text.len());
    let mut returns = 0;
    for c in text.chars() {
        stop.check()?;
        if c == '\r' {
            returns += 1;
            continue;
        }
        // Any number of returns before a line feed is one line ending.
        if returns > 0 && c != '\n' {
            tidied.extend(std::iter::repeat_n('\n', returns));
        }
        returns = 0;
        match c {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            // Variation selectors follow some emoji, and take no room of their own.
            '\u{fe0e}' | '\u{fe0f}' => {}
            '\n' | '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            '\u{2212}' => tidied.push('-'),
            // Word processors turn three dead cells into an ellipsis.
            '\u{2026}' => tidied.push_str("..."),
            _ if c.is_whitespace() && c != '\t' => tidied.push(' '),
            _ => tidied.push(c),
        }
    }
    Ok(tidied)
}
