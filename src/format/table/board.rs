//! Tables that are boards, with a row of cells on each line.
//!
//! ```text
//! 3 3      0,1,1      ⬜⬛⬛      +-----+        0 1 2      [ ][X][X]
//! 011      1,1,0      ⬛⬛⬜      |  * *|      0 . O O      [X][X][ ]
//! 110      0,1,0      ⬜⬛⬜      |* *  |      1 O O .      [ ][X][ ]
//! 010                            +-----+      2 . O .
//! ```

use super::blocks::{self, Block, MIN_BOARD_ROWS, Sizes, has};
use super::drawing::{Drawing, check_is_decided, third_symbol, uneven_row};
use super::key_row::{Evidence, KeyRow};
use super::line::Line;
use super::notes::{self, stray_line};
use super::row::Separator;
use super::shape::Shape;
use super::symbol::Symbol;
use super::tiles;
use crate::format::choice::Choice;
use crate::format::entries::{Entries, Surroundings, share_gaps};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, bare, lines};
use crate::format::reading::Reading;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};

/// One board of a text.
struct Board<'b, 'a> {
    text: &'a str,
    shape: &'b Shape,
    blocks: &'b [Block<'a>],
    /// From the first row to the last.
    rows: &'a str,
    around: Surroundings<'a>,
    sizes: Sizes,
}

/// Adds the boards that have the shape of a key row. They lie in `searched`, a part of the text.
pub fn find<'a>(
    entries: &mut Entries<'a>,
    text: &'a str,
    searched: &'a str,
    mut key: KeyRow,
) -> Parsed<'a, ()> {
    let options = entries.options();
    key.shape.has_only_rows = options.lines.is_some();
    let shape = &key.shape;
    let mut cells = Vec::new();
    // A damaged row is a row here, so that its board is refused and not passed over.
    let blocks = blocks::find(searched, options.stop, |line| {
        let is_row = shape.read_row(line, &mut cells);
        is_row.then_some(cells.len()).or_else(|| shape.damage_in(line).map(|_| shape.width))
    })?;
    if blocks.is_empty() || !shape.has_only_rows && !is_board(text, &blocks, shape, key.evidence) {
        return Ok(());
    }
    let boards = if shape.has_only_rows { vec![&blocks[..]] } else { boards(text, &blocks, shape) };
    let spans: Vec<&str> = boards.iter().map(|blocks| blocks::span(text, blocks)).collect();
    let is_recording = boards.len() > 1
        && !has(blocks::gap(text, &blocks[0], &blocks[1]), &[Line::Text, Line::Remark]);
    for ((&blocks, &rows), around) in boards.iter().zip(&spans).zip(share_gaps(text, &spans)) {
        entries.add(|reading| {
            reading.is_home_made = true;
            reading.is_recording = is_recording;
            Board { text, shape, blocks, rows, around, sizes: Sizes::above(around.above) }
                .read(reading)
        })?;
    }
    Ok(())
}

/// Whether rows are more than a stroke or two among prose.
fn is_board(text: &str, blocks: &[Block], shape: &Shape, evidence: Evidence) -> bool {
    let rows = blocks::span(text, blocks);
    let is_alone = !has(lines::before(text, rows), &[Line::Text])
        && !has(lines::after(text, rows), &[Line::Text]);
    match evidence {
        Evidence::LoneInk => is_alone,
        Evidence::Solid => {
            is_alone
                || shape.alphabet.has(Symbol::is_ink)
                    && lines(rows).filter(|row| row.len() > 1).count() > 1
        }
        // `1.1.1` is a version.
        Evidence::LonePattern => !(shape.alphabet.has(Symbol::is_digit) && rows.contains('.')),
        // They may be the sizes of a board of one row.
        Evidence::Numbers => {
            lines(lines::after(text, rows)).all(|line| KeyRow::of(line, "", false, None).is_none())
        }
        Evidence::Drawn | Evidence::Pattern => true,
    }
}

/// The blocks of each board. Rectangles of one size need no titles, if a dead cell has a symbol.
fn boards<'b, 'a>(text: &'a str, blocks: &'b [Block<'a>], shape: &Shape) -> Vec<&'b [Block<'a>]> {
    let top = lines::before(text, blocks[0].text);
    // In plaintext, which starts with `!`, a blank line is always a row.
    let is_plaintext = lines(top).any(|line| line.starts_with('!'));
    let titles: &[Line] = if is_plaintext { &[Line::Text] } else { &[Line::Text, Line::Remark] };
    let sizes = Sizes::above(top);
    let mut boards = Vec::new();
    for table in blocks::tables(text, blocks, titles) {
        let may_divide = !is_plaintext && !shape.is_drawing() && !is_sized(&sizes, text, table);
        if may_divide && blocks::are_equal_boards(text, table) {
            boards.extend(table.chunks(1));
        } else {
            boards.push(table);
        }
    }
    boards
}

/// Whether some sizes give the height of all these blocks together.
fn is_sized(sizes: &Sizes, text: &str, blocks: &[Block]) -> bool {
    let rows = blocks.iter().map(|block| block.rows).sum();
    let lines = blocks::span(text, blocks).lines().count();
    sizes.has(blocks[0].width) && (sizes.has(rows) || sizes.has(lines))
}

impl<'a> Board<'_, 'a> {
    fn read(&self, reading: &mut Reading<'a>) -> Parsed<'a, Cells> {
        let Surroundings { above, below } = self.around;
        let is_complete = self.sizes.are_those_of(&self.blocks[0]);
        if !self.shape.has_only_rows {
            self.check_sizes(is_complete)?;
            self.check_blank_lines()?;
        }
        notes::read_title(reading, above, self.rows)?;
        if is_complete {
            reading.afterword(below);
        } else {
            notes::read_notes(reading, below, self.rows)?;
        }
        let is_spaced = self.shape.layout.separator == Separator::Space && self.blocks[0].rows > 1;
        if (is_spaced || tiles::is_listing(above)) && tiles::is_staggered(self.rows) {
            if self.shape.alphabet.is_in_doubt {
                check_is_decided(self.shape, self.rows)?;
            }
            return tiles::read(reading, self.rows, self.shape);
        }
        let cells = self.draw(reading)?;
        if let Some(size) = reading.frame {
            self.check_for_walls(&cells, size)?;
        }
        Ok(cells)
    }

    /// Refuses numbers that touch the board and could be a row of it, and sizes that end it early.
    fn check_sizes(&self, is_complete: bool) -> Parsed<'a, ()> {
        let Block { width, rows, .. } = self.blocks[0];
        let could_be_row =
            |line: &&str| Line::of(line) == Line::Sizes && self.shape.could_be_row(line);
        let line_above = lines::before(self.text, self.rows).lines().last();
        let line_below = lines::below(self.text, self.rows).lines().next();
        let are_sizes = self.sizes.has(width) || self.sizes.has(rows);
        let doubt = |line, whole| {
            Fault::at(line, "this could be a size or a count, or a row of the board")
                .or_lines(self.rows)
                .or_lines(whole)
        };
        if let Some(line) = line_above.filter(could_be_row).filter(|_| !are_sizes) {
            return Err(doubt(line, lines::span(self.text, line, self.rows)));
        }
        if let Some(line) = line_below.filter(could_be_row).filter(|_| !is_complete) {
            return Err(doubt(line, lines::span(self.text, self.rows, line)));
        }
        // A square board may have one size, and then the number of generations.
        if let Some(height) = self.sizes.other_than(width)
            && (MIN_BOARD_ROWS..rows).contains(&height)
            && rows != width
        {
            let last = self.rows.lines().nth(height - 1).unwrap_or(self.rows);
            let cause = format!("the sizes above promise {height} rows, but more follow this one");
            return Err(Fault::at(last, cause)
                .or_lines(lines::span(self.text, self.rows, last))
                .or_lines(self.rows));
        }
        Ok(())
    }

    /// Refuses blank lines that could stand within one board, or between two.
    fn check_blank_lines(&self) -> Parsed<'a, ()> {
        let gaps = self.blocks.windows(2).map(|pair| blocks::gap(self.text, &pair[0], &pair[1]));
        let Some(gap) = gaps.into_iter().find(|gap| has(gap, &[Line::Blank, Line::Ruler])) else {
            return Ok(());
        };
        let could_be_two = if self.shape.is_drawing() {
            blocks::are_equal_boards(self.text, self.blocks)
        } else {
            !self.has_empty_rows() && self.blocks.iter().filter(|block| block.rows > 1).count() > 1
        };
        if !could_be_two || is_sized(&self.sizes, self.text, self.blocks) {
            return Ok(());
        }
        let fault = Fault::at(gap, "this line could lie within the board, or end it");
        Err(fault.or_lines(self.rows).or_lines(lines::before(self.rows, gap).trim_end()))
    }

    /// Whether a blank line is a row of dead cells, as it is among blanks and dots. Between all the
    /// rows of a rectangle in dots it is double spacing.
    fn has_empty_rows(&self) -> bool {
        let is_dot = |symbol: Symbol| symbol.is(|c| ".·-_□".contains(c));
        let has_dots = self.shape.alphabet.dead.is_some_and(is_dot)
            && matches!(self.shape.layout.separator, Separator::Nothing | Separator::Space);
        let is_lone_row = |block: &Block| block.rows == 1 && block.width == self.shape.width;
        let is_double_spaced =
            self.blocks.len() >= MIN_BOARD_ROWS && self.blocks.iter().all(is_lone_row);
        self.shape.is_drawing() || has_dots && !is_double_spaced
    }

    fn draw(&self, reading: &mut Reading<'a>) -> Parsed<'a, Cells> {
        let mut drawing = Drawing::new(self.shape, reading);
        let mut widths = Widths::new(self.shape);
        let mut cells = Vec::new();
        let has_empty_rows = self.has_empty_rows();
        for line in self.rows.lines() {
            if !bare(line).is_empty() && self.shape.read_row(line, &mut cells) {
                widths.add(line, &cells);
                drawing.add_row(&cells, line)?;
                continue;
            }
            if let Some(field) = self.shape.damage_in(line) {
                return Err(third_symbol(self.shape, field, field));
            }
            match Line::of(line) {
                Line::Blank if has_empty_rows => drawing.add_row(&[], line)?,
                Line::Blank => {}
                Line::Ruler if !has_empty_rows => {}
                Line::Remark => notes::read_remark(reading, bare(line))?,
                _ => return Err(stray_line(line, self.rows)),
            }
        }
        widths.check(self.rows)?;
        drawing.finish(reading, self.rows)
    }

    /// Refuses a pattern in `#` that has an unbroken ring of `#` around it, as a maze has walls.
    fn check_for_walls(&self, cells: &Cells, size: Size) -> Parsed<'a, ()> {
        /// A smaller ring is more likely a pattern.
        const MIN_SIZE: Size = Size::new(5, 5);
        if self.shape.alphabet.live != Some(Symbol::Character('#')) || !size.holds(MIN_SIZE) {
            return Ok(());
        }
        let inner = Rect::new(Point::ORIGIN, size).grown(-1);
        let inside = cells.within(inner.into()).population();
        let is_ring = cells.population() - inside == size.area() - inner.size().area();
        if is_ring && inside > 0 && inside < inner.size().area() {
            let cause = "the '#' all around could be cells, or a wall that should be deleted";
            return Err(Fault::at(self.rows, cause).or(Choice::Live("#".into())));
        }
        Ok(())
    }
}

/// Watches for rows that may not line up.
struct Widths<'s, 'a> {
    shape: &'s Shape,
    /// The last row's width, and what stands before its cells.
    last: Option<(usize, &'a str)>,
    first_uneven: Option<Fault<'a>>,
    first_shifted: Option<&'a str>,
    /// Whether a row with live cells spells out its last dead ones, so that all rows should.
    is_padded: bool,
}

impl<'s, 'a> Widths<'s, 'a> {
    fn new(shape: &'s Shape) -> Self {
        Self { shape, last: None, first_uneven: None, first_shifted: None, is_padded: false }
    }

    fn add(&mut self, line: &'a str, cells: &[bool]) {
        let mut margin = lines::before(line, bare(line));
        if self.shape.is_drawing() {
            // Its spaces are cells, but a tab has no certain width.
            margin = margin.trim_end_matches(' ');
        }
        if let Some((width, last_margin)) = self.last.replace((cells.len(), margin)) {
            if width != cells.len() && self.first_uneven.is_none() {
                self.first_uneven = Some(uneven_row(line, cells.len(), width));
            }
            if margin != last_margin {
                self.first_shifted.get_or_insert(line);
            }
        }
        self.is_padded |= cells.last() == Some(&false) && cells.contains(&true);
    }

    fn check(self, rows: &'a str) -> Parsed<'a, ()> {
        let shape = self.shape;
        if let Some(line) = self
            .first_shifted
            .filter(|_| shape.is_drawing() || self.first_uneven.is_some() && shape.is_tight())
        {
            return Err(Fault::at(line, "this row is not indented as the one above it is"));
        }
        // Published plaintext pads some rows and not others.
        let is_plaintext = !shape.alphabet.has(|symbol| !symbol.is(|c| ".O*".contains(c)));
        let is_ragged =
            shape.may_be_ragged() && (shape.is_drawing() || is_plaintext || !self.is_padded);
        match self.first_uneven {
            Some(fault) if !shape.is_tight() => Err(fault),
            Some(fault) if !is_ragged && !shape.has_only_rows => Err(fault.or_lines(rows)),
            _ => Ok(()),
        }
    }
}
