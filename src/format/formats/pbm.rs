//! Plain PBM pictures: `P1`, the width and the height, and then a digit for each cell, with line
//! breaks anywhere. A `#` starts a comment.

use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, MAX_TITLE_LINES, lines};
use crate::format::numbers::pair;
use crate::format::reading::Reading;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let is_start = |line: &str| line.split_whitespace().next() == Some("P1");
    let Some(body) = lines::from_first_data(text, is_start, |_| false) else { return Ok(()) };
    if header(&mut words(body)).is_none() {
        // Without a size below it, `P1` is the title of a pattern of period 1.
        let mut start = lines::content(body).take(MAX_TITLE_LINES);
        if start.any(|line| pair(line).is_some_and(|size| size.x.max(size.y) > 1)) {
            return Err(Fault::at(body, "the picture's width and height should follow 'P1'"));
        }
        return Ok(());
    }
    entries.add(|reading| {
        notes::read_title(reading, lines::before(text, body), body)?;
        read(reading, body)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace())
}

fn header<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Size> {
    if words.next()? != "P1" {
        return None;
    }
    let width: u32 = words.next()?.parse().ok()?;
    let height: u32 = words.next()?.parse().ok()?;
    (width > 0).then_some(Size::new(width.into(), height.into()))
}

fn read<'a>(reading: &mut Reading<'a>, text: &'a str) -> Parsed<'a, Cells> {
    let mut words = words(text);
    let size = header(&mut words).ok_or_else(|| Fault::of_file("the picture has no size"))?;
    for comment in lines(text).filter_map(|line| Some(line.split_once('#')?.1)) {
        reading.about.add_comment(comment.trim_start());
    }
    let live = if reading.options.live_symbols == Some("0") { '0' } else { '1' };
    let mut sink = reading.sink();
    let mut count: u64 = 0;
    for word in words {
        for (at, digit) in word.char_indices() {
            if !matches!(digit, '0' | '1') {
                return Err(Fault::unexpected(&word[at..], "a cell ('0' or '1')"));
            }
            if digit == live {
                let cell = Point::new((count % size.width) as i64, (count / size.width) as i64);
                sink.cell(cell, word)?;
            }
            count += 1;
        }
    }
    if u128::from(count) != size.area() {
        return Err(Fault::of_file(format!("the picture is {size}, but it has {count} cells")));
    }
    reading.frame = Some(size);
    sink.finish()
}
