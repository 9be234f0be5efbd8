//! A recording with escape codes that is opened as a pattern file. Each board is an entry.

use super::{RecordedBoard, Recording};
use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::format::reading::Reading;
use crate::format::table::check_is_decided;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::rule::Rule;

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let has_code = |line: &str| line.contains("\x1b[") || line.contains("\x1bc");
    if memchr::memchr(0x1b, text.as_bytes()).is_none() || !lines::content(text).any(has_code) {
        return Ok(());
    }
    let options = entries.options();
    let mut recording = Recording::new(text.as_bytes(), options.live_symbols, options.is_hex)
        .map_err(Fault::of_file)?;
    while let Some(board) = recording.next_board().map_err(Fault::of_file)? {
        entries.add(|reading| read(reading, &recording, &board))?;
    }
    Ok(())
}

fn read<'a>(
    reading: &mut Reading<'a>,
    recording: &Recording,
    board: &RecordedBoard,
) -> Parsed<'a, Cells> {
    if let Some(line) = board.uneven_line {
        return Err(Fault::of_file(format!("line {line}: this row is not as wide as the others")));
    }
    if recording.style.shape.alphabet.is_in_doubt {
        check_is_decided(&recording.style.shape, reading.text)?;
    }
    reading.is_recording = true;
    reading.implied_rule = recording.is_staggered().then(|| Rule::default_for(Lattice::Hex).into());
    let mut sink = reading.sink();
    for (y, row) in (0..).zip(&board.rows) {
        sink.row(Point::new(row.start, y), row.cells.iter().copied()).map_err(Fault::of_file)?;
    }
    sink.finish()
}
