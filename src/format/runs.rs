//! Run-length coded rows, as RLE and MCell files have them.

use super::error::{Fault, Parsed};
use super::sink::CellSink;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::limits;
use crate::rule::Rule;
use crate::stop::Stop;

/// States from 25 up are written as a prefix and a letter.
pub const LETTERS: u8 = 24;

/// How letters stand for states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `b` is dead and any other letter alive, in either case.
    TwoState,
    /// `A` to `X`, after a prefix from `p` to `y`.
    Golly,
    /// `A` to `X`, after a prefix from `a` to `j`.
    MCell,
}

/// What a byte means. [`Runs::short_runs`] relies on the order of the first three.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunSymbol {
    Digit,
    Dead,
    Alive,
    /// A letter for a state, counting `A` as 1.
    Letter,
    Prefix,
    EndOfRow,
    End,
    Space,
    Unknown,
}

impl Dialect {
    fn symbol(self, byte: u8) -> RunSymbol {
        match (self, byte) {
            (_, b'0'..=b'9') => RunSymbol::Digit,
            (_, b'$') => RunSymbol::EndOfRow,
            (_, b'!') => RunSymbol::End,
            (_, b' ' | b'\t') => RunSymbol::Space,
            (Self::MCell, b'a'..=b'j') | (Self::Golly, b'p'..=b'y') => RunSymbol::Prefix,
            (_, b'.' | b'b') | (Self::TwoState, b'B') => RunSymbol::Dead,
            (_, b'o' | b'*') | (Self::TwoState, b'a'..=b'z' | b'A'..=b'Z') => RunSymbol::Alive,
            (_, b'A'..=b'X') => RunSymbol::Letter,
            _ => RunSymbol::Unknown,
        }
    }
}

/// Turns runs into cells, a line at a time.
pub struct Runs<'f> {
    dialect: Dialect,
    symbols: [RunSymbol; 256],
    rule: Rule,
    sink: CellSink<'f>,
    corner: Point,
    /// From the corner.
    x: i128,
    y: i128,
    width: i128,
    /// A count or a prefix may be cut off from its letter by the end of a line.
    count: u64,
    prefix: u8,
    /// Whether the last line has ended in dead cells.
    ends_dead: bool,
}

impl<'f> Runs<'f> {
    pub fn new(dialect: Dialect, rule: Rule, corner: Point, stop: Stop<'f>) -> Self {
        Self {
            dialect,
            symbols: std::array::from_fn(|byte| dialect.symbol(byte as u8)),
            sink: CellSink::new(rule.planes(), stop),
            rule,
            corner,
            x: 0,
            y: 0,
            width: 0,
            count: 0,
            prefix: 0,
            ends_dead: false,
        }
    }

    /// Reads a line. If it ends the pattern, returns what follows the `!`.
    pub fn line<'a>(&mut self, mut line: &'a str) -> Parsed<'a, Option<&'a str>> {
        let last_symbol = line.bytes().last().map(|byte| self.symbols[usize::from(byte)]);
        self.ends_dead = last_symbol == Some(RunSymbol::Dead);
        loop {
            if self.prefix == 0 {
                line = self.short_runs(line)?;
            }
            let Some(&byte) = line.as_bytes().first() else { return Ok(None) };
            match self.symbols[usize::from(byte)] {
                RunSymbol::Space => {}
                RunSymbol::Letter => {
                    let prefix = u16::from(std::mem::take(&mut self.prefix));
                    self.run(prefix * u16::from(LETTERS) + u16::from(byte - b'A' + 1), line)?;
                }
                _ if self.prefix != 0 => {
                    return Err(Fault::unexpected(line, "a letter from A to X"));
                }
                RunSymbol::Digit => {
                    self.count = self.count.saturating_mul(10).saturating_add((byte - b'0').into());
                    if self.count / 2 > limits::COORDINATE as u64 {
                        return Err(Fault::at(line, "the count is too large: the limit is 2^63"));
                    }
                }
                RunSymbol::Dead => self.run(0, line)?,
                RunSymbol::Alive => self.run(1, line)?,
                RunSymbol::Prefix if self.dialect == Dialect::MCell => {
                    self.prefix = byte - b'a' + 1
                }
                RunSymbol::Prefix => self.prefix = byte - b'p' + 1,
                RunSymbol::EndOfRow => {
                    self.width = self.width.max(self.x);
                    self.x = 0;
                    self.y += i128::from(self.take_count());
                }
                RunSymbol::End => return Ok(Some(&line[1..])),
                RunSymbol::Unknown => {
                    return Err(Fault::unexpected(line, "a count, a cell, '$' or '!'"));
                }
            }
            line = &line[1..];
        }
    }

    /// Reads dead and live runs for as long as they fit in one word, and returns the rest.
    /// Soups are nearly all such, in an order that defeats branch prediction, hence no branches.
    fn short_runs<'a>(&mut self, line: &'a str) -> Parsed<'a, &'a str> {
        let mut count = self.count;
        let mut filled = 0;
        let mut cells = 0;
        let mut taken = 0;
        for &byte in line.as_bytes() {
            let symbol = self.symbols[usize::from(byte)];
            let run = count.max(1) * u64::from(symbol != RunSymbol::Digit);
            if symbol as u8 > RunSymbol::Alive as u8 || count > 63 || filled + run > 63 {
                break;
            }
            cells |= (((1 << run) - 1) * u64::from(symbol == RunSymbol::Alive)) << filled;
            count = (count * 10 + u64::from(byte & 15)) * u64::from(symbol == RunSymbol::Digit);
            filled += run;
            taken += 1;
        }
        let (x, y) = self.pen();
        self.sink.word(x, y, cells, 1).map_err(|limit| Fault::at(line, limit))?;
        self.count = count;
        self.x += i128::from(filled);
        Ok(&line[taken..])
    }

    fn pen(&self) -> (i128, i128) {
        (self.x + i128::from(self.corner.x), self.y + i128::from(self.corner.y))
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn run<'a>(&mut self, state: u16, at: &'a str) -> Parsed<'a, ()> {
        // MCell's two-state rules use the states for age.
        let is_aged = self.dialect == Dialect::MCell && self.rule.states() == 2;
        let state = state_in(&self.rule, if is_aged { state.min(1) } else { state }, at)?;
        let (x, y) = self.pen();
        let length = self.take_count();
        self.x += i128::from(length);
        if state == 0 {
            return Ok(());
        }
        self.sink.run(x, y, length, state).map_err(|limit| Fault::at(at, limit))
    }

    /// Whether the text has stopped between a count or prefix and its letter.
    pub fn is_mid_run(&self) -> bool {
        self.count > 0 || self.prefix > 0
    }

    pub fn has_two_states(&self) -> bool {
        self.dialect == Dialect::TwoState
    }

    /// Whether the runs have come to the end of a box. Dead cells at the end of a row are either
    /// left out or all there, so runs that stop among them have been cut.
    pub fn reaches(&self, size: Size) -> bool {
        let stops_among_dead = self.ends_dead && self.x > 0 && self.x < size.width.into();
        self.extent().holds(size) && !stops_among_dead
    }

    /// The box that the runs so far have covered, dead ones included.
    pub fn extent(&self) -> Size {
        let side = |cells: i128| cells.min(limits::COORDINATE.into()) as u64;
        Size::new(side(self.width.max(self.x)), side(self.y + i128::from(self.x > 0)))
    }

    pub fn finish<'a>(self) -> Parsed<'a, Cells> {
        self.sink.finish()
    }
}

/// The state that a file's number stands for under its rule.
pub fn state_in<'a>(rule: &Rule, state: u16, at: &'a str) -> Parsed<'a, u8> {
    let states = rule.states();
    if state < states {
        return Ok(state as u8);
    }
    // Some programs have more marks than History's, but their odd states are alive too.
    if rule.has_marks() {
        return Ok((state % 2) as u8);
    }
    let last = states - 1;
    let cause = format!(
        "a cell has state {state}, but the rule {rule} has only states 0 to {last}; name the \
         right rule in the file"
    );
    Err(Fault::at(at, cause))
}

pub fn is_common_symbol(c: char) -> bool {
    c.is_ascii_digit() || "boBO.A$!".contains(c)
}

pub fn before_end(line: &str) -> &str {
    line.split('!').next().unwrap_or_default()
}

/// Whether a line is runs with the end of a row or of the pattern, and so nothing else.
pub fn is_plainly_runs(line: &str) -> bool {
    let runs = before_end(line);
    let has_rows =
        runs.contains('$') && runs.chars().all(|c| c.is_ascii_alphanumeric() || ".$*".contains(c));
    let has_only_common_symbols = || runs.chars().all(|c| is_common_symbol(c) || c == ' ');
    runs.contains(|c: char| c.is_ascii_alphabetic())
        && (has_rows || line.contains(['$', '!']) && has_only_common_symbols())
}
