//! Apgcodes such as `xq4_153`, the names that Catagolue gives objects, with an optional `/rule`.
//!
//! The code is strips five cells high. A base-32 digit is one column, lowest bit on top; `w` and
//! `x` are two and three empty columns, `y` and a base-36 digit four or more; `z` ends a strip.

use super::canvas::Canvas;
use super::error::{Fault, Parsed};
use super::lines::{self, is_comment, lines};
use super::reading::Reading;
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

pub fn is_apgcode(text: &str) -> bool {
    strips(text).is_some_and(|strips| !strips.is_empty() && !strips.contains(['.', ' ']))
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let line = lines(body).next().unwrap_or(body);
    let (code, rule) = line.split_once('/').map_or((line, None), |(code, rule)| (code, Some(rule)));
    let strips = strips(code).ok_or_else(|| Fault::at(line, "this is not an apgcode"))?;
    reading.rule_text = rule.or(reading.rule_text);
    if reading.about.name().is_none() {
        reading.about.add_name(code);
    }
    let (mut canvas, mut pen) = (Canvas::new(1), Point::ORIGIN);
    let mut digits = strips.char_indices().map(|(at, c)| (&strips[at..], c.to_digit(36)));
    while let Some((at, digit)) = digits.next() {
        match digit.ok_or_else(|| Fault::unexpected(at, "a digit or a letter"))? {
            32 => pen.x += 2,
            33 => pen.x += 3,
            34 => {
                let gap = digits.next().and_then(|(_, digit)| digit);
                pen.x += 4 + i64::from(
                    gap.ok_or_else(|| Fault::unexpected(&at[1..], "a digit or a letter"))?,
                );
            }
            35 => pen = Point::new(0, pen.y + STRIP_HEIGHT),
            column => {
                let cell = |row: u32| canvas.cell(pen.offset(0, row.into()));
                ones(column.into()).try_for_each(cell).map_err(|limit| Fault::at(at, limit))?;
                pen.x += 1;
            }
        }
    }
    let rest = lines::after(body, line);
    if let Some(more) = lines(rest).find(|line| !line.is_empty() && !is_comment(line)) {
        reading.warn(more, "only the first apgcode of the file is read");
    }
    let cells = canvas.finish()?;
    reading.frame = Some(cells.bounds().map_or(Size::new(0, 0), Rect::size));
    Ok(cells)
}
