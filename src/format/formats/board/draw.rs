//! Reads one board, and accounts for the lines around it.

use super::blocks::{self, Block};
use super::layout::is_ruler;
use super::listing;
use super::spelling::Spelling;
use super::symbols::Symbol;
use super::vote::is_size;
use crate::format::error::{Fault, Parsed};
use crate::format::formats::plaintext;
use crate::format::lines::{self, bare, is_comment, lines, raw_lines};
use crate::format::numbers::size_numbers;
use crate::format::options::{Axes, from_axial};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::text::excerpt;

/// Rows, columns, generations and a seed. More numbers than that are no size.
const MAX_SIZE_NUMBERS: usize = 4;

/// A board within a text.
pub struct Board<'b, 'a> {
    pub text: &'a str,
    pub above: &'a str,
    /// From the first row to the last.
    pub body: &'a str,
    pub below: &'a str,
    pub blocks: &'b [Block<'a>],
    pub is_listing: bool,
}

/// Whether a line says nothing that the rows do not: a size, a border or the numbers of the columns.
pub fn is_field(line: &str) -> bool {
    size_numbers(line).is_some() || is_border(line) || is_ruler(line)
}

/// Whether a line is such as `+-----+`.
pub fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| "+-=_|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(is_stroke)
}

/// The refusal of a row that has an unknown symbol at the start of `rest`.
pub fn third_symbol<'a>(spelling: &mut Spelling, rest: &str, at: &'a str) -> Fault<'a> {
    let symbol = excerpt(&spelling.first_field(rest));
    Fault::at(
        at,
        format!("'{symbol}' is a third symbol on a board of two; name the live ones with --live"),
    )
}

impl<'a> Board<'_, 'a> {
    pub fn read(&self, reading: &mut Reading<'a>, spelling: &mut Spelling) -> Parsed<'a, Cells> {
        self.check_for_damaged_rows(spelling)?;
        let sizes = self.read_heading(reading)?;
        if let Some(doubt) = &spelling.doubt {
            reading.warn(self.body, doubt);
        }
        let rows = self.rows(spelling, &sizes);
        let has_tiles = match self.blocks {
            [_] if self.is_listing => true,
            _ => spelling.is_spaced() && self.blocks[0].rows > 1,
        };
        let cells = if has_tiles && listing::is_staggered(rows) {
            listing::draw_hex(reading, rows, |c| spelling.live.contains(&Symbol::Character(c)))?
        } else {
            self.draw(reading, spelling, rows)?
        };
        check_for_walls(&cells, spelling, reading.frame, rows)?;
        for line in lines(lines::after(self.body, rows)).filter(|line| !line.is_empty()) {
            reading.unread(line);
        }
        for line in lines(self.below).filter(|line| !is_border(line)) {
            reading.other_lines(line)?;
        }
        Ok(cells)
    }

    /// Refuses a line next to the rows that is one of them but for a symbol.
    fn check_for_damaged_rows(&self, spelling: &mut Spelling) -> Parsed<'a, ()> {
        for block in self.blocks {
            let before = lines::before(self.text, block.text);
            let above = before.strip_suffix('\n').and_then(|lines| lines.rsplit('\n').next());
            let below = raw_lines(lines::below(self.text, block.text)).next();
            for line in above.into_iter().chain(below) {
                let text = bare(line);
                let is_remark = text.starts_with('!') || text.starts_with("# ");
                let is_heading = is_size(text) || is_ruler(text) || is_border(text);
                if let Some(rest) =
                    spelling.damage_in(line, block.width).filter(|_| !is_remark && !is_heading)
                {
                    return Err(third_symbol(spelling, rest, rest));
                }
            }
        }
        Ok(())
    }

    /// Returns the numbers that stand above the board.
    fn read_heading(&self, reading: &mut Reading<'a>) -> Parsed<'a, Vec<i64>> {
        let mut sizes = Vec::new();
        for line in lines(self.above).filter(|line| !is_border(line) && !is_ruler(line)) {
            match size_numbers(line) {
                Some(numbers) if sizes.len() + numbers.len() <= MAX_SIZE_NUMBERS => {
                    sizes.extend(numbers)
                }
                _ => reading.other_lines(line)?,
            }
        }
        Ok(sizes)
    }

    /// The lines that hold the board. It ends at the height that its size gives, and a table of
    /// digits or fields ends at a blank line, unless it is double-spaced.
    fn rows(&self, spelling: &Spelling, sizes: &[i64]) -> &'a str {
        let first = self.blocks[0];
        if first.rows == 1 {
            return self.body;
        }
        let first_width = first.width as i64;
        let height = match *sizes {
            [height, width, ..] | [width, height, ..] if width == first_width && height > 1 => {
                Some(height as usize)
            }
            _ => None,
        };
        if let Some(last) = height.and_then(|height| raw_lines(first.text).nth(height - 1)) {
            return lines::span(self.text, first.text, last);
        }
        let ends_at_blank = !has_blank_rows(spelling) && lines(self.body).any(str::is_empty);
        if ends_at_blank { first.text } else { self.body }
    }

    fn draw(
        &self,
        reading: &mut Reading<'a>,
        spelling: &mut Spelling,
        rows: &'a str,
    ) -> Parsed<'a, Cells> {
        let mut sink = reading.sink();
        let mut size = Size::new(0, 0);
        let mut cells = Vec::new();
        let is_padded = blocks::is_padded(self.blocks);
        let mut has_warned = false;
        for line in raw_lines(rows) {
            let last_width = cells.len();
            if !spelling.read_row(line, &mut cells) {
                if is_comment(bare(line)) {
                    reading.comment(bare(line))?;
                } else if has_blank_rows(spelling) {
                    size.height += 1;
                }
                cells.clear();
                continue;
            }
            let lacks_delimiter = spelling.is_delimited() && cells.len().min(last_width) == 1;
            let is_uneven = last_width > 0 && cells.len() != last_width;
            if is_uneven && (is_padded || lacks_delimiter) && !has_warned {
                let above = reading.line_of(line) - 1;
                let width = cells.len();
                reading.warn(
                    line,
                    &format!("this row is {width} wide, but line {above} is {last_width}"),
                );
                has_warned = true;
            }
            let length = sink.row(Point::new(0, size.height as i64), cells.iter().copied());
            size.width = size.width.max(length.map_err(|error| Fault::at(line, error))?);
            size.height += 1;
        }
        let cells = sink.finish()?;
        if reading.axes.take_if(|axes| *axes == Axes::Axial).is_some() {
            return Ok(cells.mapped(from_axial));
        }
        reading.frame = Some(size);
        Ok(cells)
    }
}

/// Whether an empty line is a row of dead cells, as it is in a drawing.
fn has_blank_rows(spelling: &Spelling) -> bool {
    let has_dots = spelling.alphabet.symbols().any(|symbol| symbol.is(plaintext::is_dead));
    let has_blank_cells = !spelling.has_dead_symbol() && !spelling.is_spaced();
    !spelling.is_delimited() && (has_dots || has_blank_cells)
}

/// Refuses a pattern in `#` that has an unbroken ring of `#` around it, as a maze has walls.
fn check_for_walls<'a>(
    cells: &Cells,
    spelling: &Spelling,
    frame: Option<Size>,
    rows: &'a str,
) -> Parsed<'a, ()> {
    /// A smaller ring is more likely a pattern.
    const MIN_SIDE: u64 = 5;
    let Some(size) = frame.filter(|size| size.holds(Size::new(MIN_SIDE, MIN_SIDE))) else {
        return Ok(());
    };
    if spelling.is_named || spelling.live != [Symbol::Character('#')] {
        return Ok(());
    }
    let inner = Rect::new(Point::ORIGIN, size).grown(-1);
    let inside = cells.within(inner.into()).population();
    let is_ring = cells.population() - inside == size.area() - inner.size().area();
    if is_ring && inside > 0 && inside < inner.size().area() {
        let cause =
            "the '#' all around could be a wall; delete it, or add --live '#' if it is cells";
        return Err(Fault::at(rows, cause));
    }
    Ok(())
}
