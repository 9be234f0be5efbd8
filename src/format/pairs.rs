//! Pairs of whole numbers, which stand for cells and positions.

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

/// The numbers of a line that gives a board's size or a count, such as `20` or `10 x 10`.
pub fn size_numbers(line: &str) -> Option<Vec<i64>> {
    /// Rows, columns, generations and a count.
    const MAX_NUMBERS: usize = 4;
    let words = words(line).flat_map(|word| word.split(['x', 'X', '×']));
    let words = words.filter(|word| !word.is_empty()).take(MAX_NUMBERS + 1);
    let numbers: Vec<i64> = words.map(integer).collect::<Option<_>>()?;
    let is_size = (1..=MAX_NUMBERS).contains(&numbers.len())
        && line.starts_with(|c: char| c.is_ascii_digit())
        && numbers.iter().all(|&number| number >= 0);
    is_size.then_some(numbers)
}

/// Watches a list of cells for a pair that may be none: a first that stands alone beyond all the
/// others, as the board's size would, or a last `-1 -1`, which ends the list in some programs.
#[derive(Default)]
pub struct PairDoubt {
    first: Option<Point>,
    last: Option<Point>,
    /// The bounds of all but those two.
    between: Option<Rect>,
    first_has_neighbour: bool,
}

impl PairDoubt {
    const END_MARK: Point = Point::new(-1, -1);

    pub fn add(&mut self, cell: Point) {
        let Some(first) = self.first else {
            self.first = Some(cell);
            return;
        };
        if let Some(previous) = self.last.replace(cell) {
            Rect::at(previous).add_to(&mut self.between);
        }
        self.first_has_neighbour |= cell.x.abs_diff(first.x) <= 1 && cell.y.abs_diff(first.y) <= 1;
    }

    pub fn warning(&self) -> Option<String> {
        let Point { x, y } = self.first?;
        let last = self.last?;
        let between = self.between?;
        if x.min(y).min(between.left).min(between.top) < 0 {
            return None;
        }
        if last == Self::END_MARK {
            return Some(
                "the last pair, '-1 -1', is read as a cell; if it ends the list, delete it".into(),
            );
        }
        let others = between.union(Rect::at(last));
        let holds = |width, height| others.right <= width && others.bottom <= height;
        if self.first_has_neighbour || !(holds(x, y) || holds(y, x)) {
            return None;
        }
        Some(format!("'{x} {y}' is read as a cell; if it is the board's size, put a # before it"))
    }
}
