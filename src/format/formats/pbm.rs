//! Plain PBM pictures: `P1`, the width and the height, and then a digit for each cell, with line
//! breaks anywhere. A `#` starts a comment.

use crate::format::error::{Fault, Parsed};
use crate::format::lines::lines;
use crate::format::reading::Reading;
use crate::format::syntax::Syntax;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};

pub const SYNTAX: Syntax = Syntax {
    is_whole_text: |text, _| header(&mut words(text)).is_some(),
    ..Syntax::new("PBM", read)
};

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
