//! Apgcodes such as `xq4_153`, the names that Catagolue gives objects, with an optional `/rule`.
//! The address of an object's page holds one too.
//!
//! The code is strips five cells high. A base-32 digit is one column, lowest bit on top; `w` and
//! `x` are two and three empty columns, `y` and a base-36 digit four or more; `z` ends a strip.

use crate::format::entries::{Entries, share_gaps};
use crate::format::error::{Fault, Parsed};
use crate::format::lines;
use crate::format::reading::Reading;
use crate::format::sink::CellSink;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size, ones};
use crate::model::text::strip_prefix_ignoring_case;

const STRIP_HEIGHT: i64 = 5;

/// What follows `xs4_`, `xp2_` or `xq4_`.
fn strips(text: &str) -> Option<&str> {
    let rest = ["xs", "xp", "xq"].iter().find_map(|kind| strip_prefix_ignoring_case(text, kind))?;
    let (number, strips) = rest.split_once('_')?;
    number.parse::<u64>().is_ok().then_some(strips)
}

/// The code and rule of an address such as `https://catagolue.hatsya.com/object/xs4_33/b3s23`.
/// Other text is returned as it is.
fn without_address(text: &str) -> &str {
    match text.split_once("/object/") {
        Some((site, object)) if site.contains("catagolue") && !site.contains(' ') => {
            object.split(['?', '#']).next().unwrap_or(object).trim_end_matches('/')
        }
        _ => text,
    }
}

pub fn is_apgcode(text: &str) -> bool {
    strips(without_address(text))
        .is_some_and(|strips| !strips.is_empty() && !strips.contains(['.', ' ']))
}

/// Each line that is an apgcode is an entry.
pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    // Beside a picture, an apgcode is its title.
    if lines::from_first_data(text, is_apgcode, |_| false).is_none()
        || lines::content(text).any(notes::could_be_cells)
    {
        return Ok(());
    }
    let codes: Vec<&str> = lines::content(text).filter(|line| is_apgcode(line)).collect();
    for (code, around) in codes.iter().zip(share_gaps(text, &codes)) {
        entries.add(|reading| {
            notes::read_title(reading, around.above, code)?;
            notes::read_notes(reading, around.below, code)?;
            read(reading, code)
        })?;
    }
    Ok(())
}

fn read<'a>(reading: &mut Reading<'a>, line: &'a str) -> Parsed<'a, Cells> {
    let mut code = without_address(line);
    if let Some((before, rule)) = code.split_once('/') {
        code = before;
        reading.rule_text = Some(rule);
    }
    let strips = strips(code).ok_or_else(|| Fault::at(line, "this is not an apgcode"))?;
    if reading.about.name().is_none() {
        reading.about.add_name(code);
    }
    let cells = draw(strips, reading.sink())?;
    reading.frame = Some(cells.bounds().map_or(Size::new(0, 0), Rect::size));
    Ok(cells)
}

fn draw<'a>(mut strips: &'a str, mut sink: CellSink) -> Parsed<'a, Cells> {
    let mut pen = Point::ORIGIN;
    while !strips.is_empty() {
        let at = strips;
        match take_digit(&mut strips)? {
            32 => pen.x += 2,
            33 => pen.x += 3,
            34 => pen.x += 4 + i64::from(take_digit(&mut strips)?),
            35 => pen = Point::new(0, pen.y + STRIP_HEIGHT),
            column => {
                for row in ones(column.into()) {
                    sink.cell(pen.offset(0, row.into()), at)?;
                }
                pen.x += 1;
            }
        }
    }
    sink.finish()
}

/// Takes a base-36 digit off the front of the text.
fn take_digit<'a>(text: &mut &'a str) -> Parsed<'a, u32> {
    let Some(digit) = text.chars().next().and_then(|c| c.to_digit(36)) else {
        return Err(Fault::unexpected(text, "a digit or a letter"));
    };
    *text = &text[1..];
    Ok(digit)
}
