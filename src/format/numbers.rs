//! Whole numbers, which stand for cells, positions and sizes.

use super::error::{Fault, Parsed};
use super::sink::SinkError;
use crate::model::geometry::{Point, Rect};

/// Floating point holds every whole number below this.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// The words of a line of numbers, without the quotes that a spreadsheet may add.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// A whole number, which may be written as `3.0` or `3.0e+00`. One that has too many digits
/// becomes the largest, and so is past every limit.
pub fn integer(word: &str) -> Option<i64> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(word.parse().unwrap_or(i64::MAX));
    }
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && number.abs() < MAX_EXACT && !word.ends_with('.'))
        .then_some(number as i64)
}

/// `None` unless the text is two whole numbers.
pub fn pair(text: &str) -> Option<Point> {
    let mut words = words(text);
    let point = Point::new(integer(words.next()?)?, integer(words.next()?)?);
    words.next().is_none().then_some(point)
}

/// Blames `text` for a point that is past the limit.
pub fn within_limit(point: Point, text: &str) -> Parsed<'_, Point> {
    if !Rect::WORLD.contains(point) {
        return Err(Fault::at(text, SinkError::Coordinate));
    }
    Ok(point)
}
