//! From what a program writes to a terminal to its lines, and the moments when it starts afresh.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use anstyle_parse::{Params, Parser, Perform};
use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use hashbrown::HashSet;

use super::ink::Ink;
use crate::format::decode::{self, GZIP_SIGNATURE};
use crate::format::table::WALLS;
use crate::stop::Stop;

/// Holds a row of many thousand cells, each in its own colour.
pub const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;
/// The parser keeps no more of one escape code.
const MAX_PARAMETERS: usize = 32;
const ESCAPE: u8 = 0x1b;
const FORM_FEED: u8 = 0x0c;
/// What a space stands for when it has a background: black, and then each other colour in the
/// order of its appearance. On a board, the first is dead unless it is rare.
const SHADES: [char; 4] = ['░', '█', '▓', '▒'];
/// The SGR parameters that make the background black.
const BLACKS: [&[u16]; 4] = [&[40], &[48, 5, 0], &[48, 5, 16], &[48, 2, 0, 0, 0]];

/// A line of text without its escape codes.
#[derive(Clone)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// Whether the input has ended within it.
    pub is_unfinished: bool,
    /// Of each character but the spaces, once a colour has been set and while the screen keeps them.
    pub inks: Vec<Ink>,
}

/// A character that is no space.
pub struct Mark {
    pub symbol: char,
    pub ink: Ink,
}

impl Line {
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let symbols = self.text.chars().filter(|c| !c.is_ascii_whitespace());
        let inks = self.inks.iter().copied().chain(std::iter::repeat(Ink::default()));
        symbols.zip(inks).map(|(symbol, ink)| Mark { symbol, ink })
    }
}

/// What a program has printed.
#[derive(Clone)]
pub enum Printed {
    Line(Line),
    /// It has cleared the screen, or moved up to draw over it.
    Clear,
}

impl Printed {
    pub fn bytes(&self) -> usize {
        if let Self::Line(line) = self { line.text.len() } else { 0 }
    }
}

pub fn lines_of(sample: &[Printed]) -> impl Iterator<Item = &Line> + Clone {
    sample.iter().filter_map(|printed| match printed {
        Printed::Line(line) => Some(line),
        Printed::Clear => None,
    })
}

/// Reads a program's output as it comes.
pub struct Screen<'a> {
    input: Box<dyn BufRead + 'a>,
    parser: Parser,
    printer: Printer,
    chunk: Vec<u8>,
    /// The escape code that has begun.
    code: Vec<u8>,
    /// The start of one that the codes of `clear` have cut off from its end.
    cut_code: Vec<u8>,
}

impl<'a> Screen<'a> {
    /// The input may be gzipped, and in UTF-16 with a byte-order mark, as PowerShell saves it.
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        let mut buffered = BufReader::with_capacity(BUFFER_BYTES, input);
        let bytes: Box<dyn Read> = if buffered.fill_buf()?.starts_with(GZIP_SIGNATURE) {
            Box::new(MultiGzDecoder::new(buffered))
        } else {
            Box::new(buffered)
        };
        // Other encodings wait for whole lines, since a code may arrive within a character.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
        Ok(Self {
            input: Box::new(BufReader::with_capacity(BUFFER_BYTES, text)),
            parser: Parser::default(),
            printer: Printer::default(),
            chunk: Vec::new(),
            code: Vec::new(),
            cut_code: Vec::new(),
        })
    }

    /// Spares the time of noting each character's colour, once it is known not to matter.
    pub fn ignore_inks(&mut self) {
        self.printer.ignores_inks = true;
    }

    pub fn read(&mut self) -> Result<Option<Printed>> {
        while self.printer.printed.is_empty() {
            self.chunk.clear();
            let mut input = self.input.by_ref().take(BUFFER_BYTES as u64);
            if input.read_until(b'\n', &mut self.chunk)? == 0 {
                self.printer.end_input();
                break;
            }
            self.print_chunk();
            if self.printer.line.len() > MAX_LINE_BYTES {
                bail!("line {} is past the limit of 1 MiB", self.printer.line_ends + 1);
            }
        }
        Ok(self.printer.printed.pop_front())
    }

    /// Text goes past the parser, which is slow, and knows no encoding but UTF-8.
    fn print_chunk(&mut self) {
        let mut rest = &self.chunk[..];
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            if byte != ESCAPE && !self.printer.is_in_code && !self.cut_code.is_empty() {
                self.printer.is_in_code = true;
                for byte in self.cut_code.drain(..) {
                    self.parser.advance(&mut self.printer, byte);
                }
            }
            if byte >= b' ' && !self.printer.is_in_code {
                length = rest.iter().position(|&byte| byte < b' ').unwrap_or(rest.len());
                self.printer.put_text(&rest[..length]);
            } else if byte.is_ascii() {
                if byte == ESCAPE {
                    if self.printer.is_in_code
                        && matches!(self.code[..], [ESCAPE] | [ESCAPE, b'[', ..])
                    {
                        self.cut_code.clone_from(&self.code);
                    }
                    self.code.clear();
                    self.printer.is_in_code = true;
                }
                if self.code.len() < MAX_PARAMETERS {
                    self.code.push(byte);
                }
                self.parser.advance(&mut self.printer, byte);
            }
            rest = &rest[length..];
        }
    }
}

/// Follows text and escape codes as far as they concern lines.
#[derive(Default)]
struct Printer {
    printed: VecDeque<Printed>,
    /// A space with a background is the index of its shade, as no control character gets here.
    line: Vec<u8>,
    /// Where in that line the screen was cleared.
    cleared_at: Option<usize>,
    /// The numbers of characters that lines have had.
    lengths: HashSet<usize>,
    /// That of the first line that is not ASCII.
    encoding: Option<&'static Encoding>,
    line_ends: usize,
    /// Whether an escape code has begun and not ended.
    is_in_code: bool,
    /// Carriage returns that no line feed has followed yet.
    returns: usize,
    /// The screen's row that the cursor is on, from 0.
    row: usize,
    /// An index into [`SHADES`].
    background: Option<u8>,
    /// The parameters that have set each background but black.
    colours: Vec<Vec<u16>>,
    ink: Ink,
    /// Those of the line so far.
    inks: Vec<Ink>,
    has_inks: bool,
    ignores_inks: bool,
}

impl Printer {
    fn put_text(&mut self, text: &[u8]) {
        // Returns alone end lines too, but one after a line feed only goes back to the margin.
        let returns = std::mem::take(&mut self.returns);
        if !self.line.is_empty() {
            for _ in 0..returns {
                self.line_ends += 1;
                self.end_line(self.line_ends, false);
            }
        }
        if self.has_inks && !self.ignores_inks {
            self.inks.resize(self.inks.len() + marks_in(text), self.ink);
        }
        match self.background {
            None => self.line.extend_from_slice(text),
            Some(shade) => {
                self.line.extend(text.iter().map(|&b| if b == b' ' { shade } else { b }))
            }
        }
    }

    /// A pipe holds back a program's text and not the codes of `clear`, which so arrive anywhere.
    /// The text on both sides of them is one line if it is then as long as an earlier one, or if
    /// too little follows them to be a line.
    fn end_line(&mut self, number: usize, is_unfinished: bool) {
        const MIN_LINE_BYTES: usize = 3;
        if let Some(cut) = self.cleared_at.take() {
            let is_one_line = self.line.len() - cut < MIN_LINE_BYTES
                || self.lengths.contains(&characters_in(&self.line));
            if !is_one_line {
                self.give_line(cut, number, false);
                self.printed.push_back(Printed::Clear);
            }
        }
        self.give_line(self.line.len(), number, is_unfinished);
        self.row += 1;
    }

    /// Passes on the first bytes of the line so far.
    fn give_line(&mut self, length: usize, number: usize, is_unfinished: bool) {
        let bytes = &self.line[..length];
        let is_ascii = bytes.is_ascii();
        self.lengths.insert(if is_ascii { length } else { characters_in(bytes) });
        if self.encoding.is_none() && !is_ascii {
            self.encoding = Some(decode::encoding_of(bytes));
        }
        let text = self.encoding.unwrap_or(UTF_8).decode_without_bom_handling(bytes).0.into_owned();
        let text = with_shades(decode::tidy(text, Stop::NEVER).unwrap_or_default());
        let marks = if self.inks.is_empty() { 0 } else { marks_in(bytes).min(self.inks.len()) };
        let inks = self.inks.drain(..marks).collect();
        self.line.drain(..length);
        self.printed.push_back(Printed::Line(Line { number, text, is_unfinished, inks }));
    }

    /// Ends a line that the cursor leaves without a line feed.
    fn leave_line(&mut self) {
        if !self.line.is_empty() {
            self.end_line(self.line_ends + 1, false);
        }
    }

    fn end_input(&mut self) {
        if !self.line.is_empty() {
            self.end_line(self.line_ends + 1, self.returns == 0);
        }
    }

    fn clear(&mut self) {
        if let Some(cut) = self.cleared_at.filter(|&cut| cut < self.line.len()) {
            self.give_line(cut, self.line_ends + 1, false);
            self.printed.push_back(Printed::Clear);
        }
        self.cleared_at = Some(self.line.len()).filter(|&length| length > 0);
        if self.cleared_at.is_none() && !matches!(self.printed.back(), Some(Printed::Clear)) {
            self.printed.push_back(Printed::Clear);
        }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        if row < self.row || (row, column) == (0, 0) {
            self.clear();
        } else if row > self.row {
            self.leave_line();
        }
        self.row = row;
    }

    /// Follows SGR, the code that sets colours.
    fn set_style(&mut self, mut codes: &[u16]) {
        while !codes.is_empty() {
            let length = match codes {
                [38 | 48, 5, _, ..] => 3,
                [38 | 48, 2, _, _, _, ..] => 5,
                _ => 1,
            };
            let code;
            (code, codes) = codes.split_at(length);
            if !std::mem::replace(&mut self.has_inks, true) {
                self.inks.resize(marks_in(&self.line), Ink::default());
            }
            self.ink.apply(code);
            match code[0] {
                0 | 27 | 49 => self.background = None,
                7 | 40..=48 | 100..=107 => self.background = Some(self.shade_of(code)),
                _ => {}
            }
        }
    }

    fn shade_of(&mut self, colour: &[u16]) -> u8 {
        if BLACKS.contains(&colour) {
            return 0;
        }
        let known = self.colours.iter().position(|known| known == colour);
        if known.is_none() && self.colours.len() + 1 < SHADES.len() {
            self.colours.push(colour.to_vec());
        }
        known.map_or(self.colours.len(), |index| index + 1) as u8
    }
}

/// How many characters some UTF-8 has.
fn characters_in(text: &[u8]) -> usize {
    let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    text.iter().map(|&byte| u32::from(!is_continuation(byte))).sum::<u32>() as usize
}

/// How many of them are no space.
fn marks_in(text: &[u8]) -> usize {
    characters_in(text) - text.iter().filter(|&&byte| byte <= b' ').count()
}

/// Coloured spaces are cells only on a line that draws its cells with nothing else.
fn with_shades(text: String) -> String {
    let shade = |c: char| SHADES.get(c as usize).copied();
    if text.bytes().fold(true, |is_plain, byte| is_plain & (usize::from(byte) >= SHADES.len())) {
        return text;
    }
    let is_painted = text
        .chars()
        .all(|c| shade(c).is_some() || c == ' ' || WALLS.iter().any(|wall| wall.contains(&c)));
    let shown = |c| shade(c).map_or(c, |shade| if is_painted { shade } else { ' ' });
    text.chars().map(shown).collect()
}

impl Perform for Printer {
    fn print(&mut self, character: char) {
        self.is_in_code = false;
        self.put_text(&[character as u8]);
    }

    fn osc_dispatch(&mut self, _: &[&[u8]], is_ended_by_bell: bool) {
        self.is_in_code = !is_ended_by_bell;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => {
                self.returns = 0;
                self.line_ends += 1;
                self.end_line(self.line_ends, false);
            }
            // Two are enough to make a blank line.
            b'\r' => self.returns = (self.returns + 1).min(2),
            b'\t' => self.put_text(&[byte]),
            FORM_FEED => self.clear(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        self.is_in_code = false;
        let mut numbers = [0; MAX_PARAMETERS];
        for (slot, &number) in numbers.iter_mut().zip(params.iter().flatten()) {
            *slot = number;
        }
        let place = |index: usize| usize::from(numbers[index]).saturating_sub(1);
        match action {
            b'm' => self.set_style(&numbers[..params.len().min(MAX_PARAMETERS)]),
            b'H' | b'f' => self.move_to(place(0), place(1)),
            b'B' | b'E' => self.leave_line(),
            // Erase the screen, move up, or go back to a saved place.
            b'J' | b'A' | b'F' | b'u' => self.clear(),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, action: u8) {
        self.is_in_code = false;
        // Reset the terminal, or go back to a saved place.
        if intermediates.is_empty() && matches!(action, b'c' | b'8') {
            self.clear();
        }
    }
}
