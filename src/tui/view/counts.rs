//! Each cell's count of neighbours and its fate, written into the cell.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::canvas::Canvas;
use super::marks::on_screen;
use super::overlay::Inspected;
use crate::engine::{Explanation, Fate, Outlook};
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;
use crate::render::{
    Bitmap, DotRect, Projection, Raster, Shade, Shades, draw_symbol, outline_cell,
};
use crate::rule::{Family, Rule};

/// The line round the cell that is being explained takes this share of its width, or two pixels.
const RING_SHARE: i64 = 10;
/// From this many columns across, a square cell of text starts with a gap.
const GAPPED_COLUMNS: i64 = 4;

/// The sign for a cell that is about to change.
pub fn sign_of(fate: Fate) -> Option<char> {
    match fate {
        Fate::Born => Some('+'),
        Fate::Dies => Some('×'),
        Fate::Changes => Some('~'),
        Fate::Survives | Fate::StaysDead | Fate::Fades => None,
    }
}

fn digit_of(outlook: Outlook, explanation: &Explanation) -> Option<char> {
    explanation.counts?;
    char::from_digit(outlook.neighbours?, 10)
}

/// Colours the cells by their fates. The states of a table say more, and keep their own colours.
pub fn add_to_shades(shades: &mut Shades, explanation: &Explanation, rule: &Rule) {
    if matches!(rule.live_rule().family(), Family::Table(_)) {
        return;
    }
    for (cell, outlook) in explanation.notable_cells() {
        let shade = match outlook.fate {
            Fate::Born => Shade::UNBORN,
            Fate::Survives => Shade::SURVIVING,
            Fate::Dies => Shade::DOOMED,
            _ => Shade::EMPTY,
        };
        shades.change_cell(cell, |_| shade);
    }
}

pub fn draw_in_pixels(
    bitmap: &mut Bitmap,
    projection: &Projection,
    shades: &Shades,
    explanation: &Explanation,
    inspected: Option<&Inspected>,
) {
    if let Some(Inspected { cell, neighbours }) = inspected {
        let ring = (projection.block_width as i64 / RING_SHARE).max(2);
        for &neighbour in neighbours {
            outline_cell(bitmap, projection, neighbour, ring / 2, Shade::NEIGHBOUR);
        }
        outline_cell(bitmap, projection, *cell, ring, Shade::CARRIED);
    }
    for (cell, outlook) in explanation.notable_cells() {
        let Some(symbol) = digit_of(outlook, explanation).or(sign_of(outlook.fate)) else {
            continue;
        };
        let ink = match outlook.fate {
            _ if shades.of_cell(cell).has_cells() => Shade::EMPTY,
            Fate::Born => Shade::UNBORN_DIGIT,
            _ => Shade::DIGIT,
        };
        draw_symbol(bitmap, symbol, projection.dots_of(cell), ink);
    }
}

/// The characters of a cell's digit and of the sign after it. Either may be empty.
fn places_of(cell: Point, projection: &Projection, area: Rect) -> [Rect; 2] {
    let dots = projection.dots_of(cell);
    let whole = projection.characters_of(dots);
    let (left, top) = if matches!(projection.raster, Raster::Letters | Raster::Hexagons) {
        (whole.left, whole.top)
    } else {
        let starts_with_gap =
            projection.lattice == Lattice::Square && whole.width() >= GAPPED_COLUMNS;
        // On the row of the dot that marks an empty cell.
        let middle =
            (dots.top + dots.bottom - i64::from(projection.lattice == Lattice::Hex)).div_euclid(2);
        let middle_row = middle.div_euclid(projection.raster.dots().1 as i64);
        (whole.left + (whole.width() - 1 + i64::from(starts_with_gap)) / 2, middle_row)
    };
    [left, left + 1].map(|left| {
        let right = (left + 1).min(whole.right);
        on_screen(DotRect { left, top, right, bottom: top + 1 }, area)
    })
}

pub fn draw_in_text(
    canvas: &mut Canvas,
    projection: &Projection,
    shades: &Shades,
    explanation: &Explanation,
    area: Rect,
) {
    let styles = canvas.styles();
    let inks = &canvas.context.presentation.inks;
    // The second column of a tile is the gap that makes a honeycomb of them.
    let has_gaps = matches!(projection.raster, Raster::Letters | Raster::Hexagons);
    // Between close digits, signs read as a sum. They are worth that only without colour.
    let columns = projection.block_width / projection.raster.dots().0 as f64;
    let has_signs = !styles.has_colour || columns >= GAPPED_COLUMNS as f64;
    for (cell, outlook) in explanation.notable_cells() {
        let shade = shades.of_cell(cell);
        let style = match (shade, inks.of(shade)) {
            (Shade::SURVIVING, _) => styles.survives,
            (Shade::DOOMED, _) => styles.dies,
            (_, Some(ink)) if shade.has_cells() => styles.plain.fg(ink.colour).reversed(),
            _ if outlook.fate == Fate::Born => styles.born,
            _ => styles.faint,
        };
        let sign_style = if has_gaps { style.not_reversed().not_crossed_out() } else { style };
        let [first, second] = places_of(cell, projection, area);
        match digit_of(outlook, explanation) {
            Some(digit) => {
                write(canvas, Some(digit), style, first);
                write(canvas, sign_of(outlook.fate).filter(|_| has_signs), sign_style, second);
            }
            None => write(canvas, sign_of(outlook.fate), style, first),
        }
    }
}

fn write(canvas: &mut Canvas, symbol: Option<char>, style: Style, place: Rect) {
    if let (Some(symbol), false) = (symbol, place.is_empty()) {
        let base = canvas.styles().base;
        let character = &mut canvas.buffer[place.as_position()];
        character.reset();
        character.set_char(symbol).set_style(base).set_style(style);
    }
}

/// Tints the neighbours of the cell that is being explained, and gives it the cursor's colour.
pub fn mark_in_text(
    canvas: &mut Canvas,
    projection: &Projection,
    inspected: &Inspected,
    area: Rect,
) {
    let styles = canvas.styles();
    let is_tile = matches!(projection.raster, Raster::Hexagons | Raster::Slices);
    let shades = &canvas.context.frame().picture.shades;
    for &neighbour in &inspected.neighbours {
        let [digit, _] = places_of(neighbour, projection, area);
        let whole = on_screen(projection.characters_of(projection.dots_of(neighbour)), area);
        let marked = if is_tile { digit } else { whole };
        let is_alive = shades.of_cell(neighbour).has_cells();
        if is_alive {
            canvas.buffer.set_style(marked, styles.plain.bold());
        }
        if is_alive || styles.selection.is_none() {
            canvas.buffer.set_style(digit, Modifier::UNDERLINED | Modifier::ITALIC);
        } else {
            canvas.buffer.set_style(marked, styles.on_selection);
        }
    }
    let [digit, _] = places_of(inspected.cell, projection, area);
    canvas.buffer.set_style(digit, styles.accent.bold().reversed().not_crossed_out());
}
