//! Writes RLE, with Golly's line for position and generation. A rule file follows the cells.

use std::io::{self, Write};

use crate::format::about::{AboutTags, write_about};
use crate::format::runs::LETTERS;
use crate::model::cells::{span_occupied, span_state};
use crate::model::geometry::{Point, Rect, Size, ones};
use crate::pattern::Pattern;

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let bounds = pattern.cells.bounds();
    let corner = bounds.map_or(Point::ORIGIN, Rect::corner);
    let Size { width, height } = bounds.map_or(Size::new(0, 0), Rect::size);
    write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    if pattern.generation > 0 {
        write!(out, " Gen={}", pattern.generation)?;
    }
    writeln!(out)?;
    write_about(pattern, &AboutTags::HASHES, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule_string())?;

    let mut writer = RunWriter {
        out,
        is_multistate: pattern.rule.states() > 2,
        left: corner.x,
        pen: corner,
        line: Vec::new(),
        state: 0,
        length: 0,
    };
    let mut result = Ok(());
    pattern.cells.tree().for_each_span_in_reading_order(&mut |start, planes| {
        if result.is_ok() {
            result = writer.span(start, planes);
        }
    });
    result?;
    writer.finish()?;
    if let Some(rule_file) = pattern.rule.file_text() {
        write!(out, "\n{rule_file}")?;
    }
    Ok(())
}

/// Joins cells into runs, and runs into lines.
struct RunWriter<'a> {
    out: &'a mut dyn Write,
    is_multistate: bool,
    /// The column at which rows start.
    left: i64,
    /// The cell after the last one so far.
    pen: Point,
    line: Vec<u8>,
    /// The run that is still growing.
    state: u8,
    length: u64,
}

impl RunWriter<'_> {
    fn span(&mut self, start: Point, planes: &[u64]) -> io::Result<()> {
        for bit in ones(span_occupied(planes)) {
            let cell = start.offset(bit.into(), 0);
            if cell.y > self.pen.y {
                self.end_rows(cell.y.abs_diff(self.pen.y))?;
                self.pen.x = self.left;
            }
            self.cells(0, cell.x.abs_diff(self.pen.x))?;
            self.cells(span_state(planes, bit), 1)?;
            self.pen = cell.offset(1, 0);
        }
        Ok(())
    }

    fn cells(&mut self, state: u8, length: u64) -> io::Result<()> {
        if state != self.state && length > 0 {
            self.end_run()?;
            self.state = state;
        }
        self.length += length;
        Ok(())
    }

    fn end_run(&mut self) -> io::Result<()> {
        let length = std::mem::take(&mut self.length);
        let letter = |state: u8| b'A' + (state - 1) % LETTERS;
        match (self.state, self.is_multistate) {
            _ if length == 0 => Ok(()),
            (0, false) => self.put(length, b"b"),
            (_, false) => self.put(length, b"o"),
            (0, true) => self.put(length, b"."),
            (state @ ..=LETTERS, true) => self.put(length, &[letter(state)]),
            (state, true) => self.put(length, &[b'o' + (state - 1) / LETTERS, letter(state)]),
        }
    }

    fn end_rows(&mut self, rows: u64) -> io::Result<()> {
        self.end_run()?;
        self.put(rows, b"$")
    }

    fn put(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            ..10 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend_from_slice(symbol);
        if self.line.len() > LINE_LENGTH {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.end_run()?;
        self.put(1, b"!")?;
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}
