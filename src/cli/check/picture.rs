//! Pictures of boards: a wrong one between the one before it and the right one, or the first.

use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};

use crate::check::{Board, Difference, FirstBoard};
use crate::model::geometry::Point;
use crate::model::lattice::Lattice;

/// With the text around it, the picture fits a tall terminal.
const MAX_ROWS: i64 = 30;
/// Room for a title, even where a terminal is very narrow.
const MIN_PANEL_COLUMNS: usize = 13;
/// For a row's number, and the space after it.
const LABEL_COLUMNS: usize = 5;
const GAP: &str = "   ";
const MARKED: Style = AnsiColor::Red.on_default().bold();

/// One of some boards that have one shape, and are drawn side by side.
struct Panel<'a> {
    board: &'a Board,
    /// The cells in which it differs from this one are marked.
    other: &'a Board,
}

/// As much of some panels as fits on the page.
struct Picture {
    rows: String,
    panel_columns: usize,
    is_whole: bool,
}

/// At most `count` of some numbers, as near to having `middle` in the middle as they can be.
fn around(middle: i64, count: i64, all: RangeInclusive<i64>) -> RangeInclusive<i64> {
    let first = (middle - count / 2).min(all.end() + 1 - count).max(*all.start());
    first..=(first + count - 1).min(*all.end())
}

/// Of a large board, it shows the part where the live cells start.
pub fn first_board(first: &FirstBoard, page_columns: usize) -> String {
    let FirstBoard { board, line, lattice } = first;
    let first_alive = board.places().find(|&cell| board.is_alive(cell)).unwrap_or(Point::ORIGIN);
    let rows = draw(&[Panel { board, other: board }], *lattice, first_alive, 0, page_columns).rows;
    format!("\nFrom line {line}, this was read as the first board, of {}:\n\n{rows}", board.size())
}

/// A large board is shown only around its first wrong cell.
pub fn side_by_side(difference: &Difference, lattice: Lattice, page_columns: usize) -> String {
    let Difference { before, printed, right, place, corner, .. } = difference;
    let panels = [
        Panel { board: before, other: before },
        Panel { board: printed, other: right },
        Panel { board: right, other: printed },
    ];
    let first_wrong = difference.cells.first().map_or(Point::ORIGIN, |cell| cell.place);
    let Picture { rows, panel_columns, is_whole } =
        draw(&panels, lattice, first_wrong, corner.y, page_columns);
    let first_title = match difference.generations {
        1 => format!("board {}", place.number - 1),
        _ => "a step before".into(),
    };
    let titles = [first_title, format!("board {}", place.number), "should be".into()];
    let titles = titles.map(|title| format!("{title:panel_columns$}")).join(GAP);
    let mut text = format!("{:LABEL_COLUMNS$}{}\n{rows}\n", "", titles.trim_end());
    text += &format!(
        "Where they differ, {MARKED}@{MARKED:#} is alive and {MARKED}_{MARKED:#} is dead."
    );
    if !is_whole {
        text += " This is only a part of the board.";
    }
    text + "\n"
}

/// Draws the part around `middle`. The boards' rows are numbered from `top`.
fn draw(
    panels: &[Panel],
    lattice: Lattice,
    middle: Point,
    top: i64,
    page_columns: usize,
) -> Picture {
    let shape = panels[0].board;
    // A hex tile takes two columns of the page, and a square cell one.
    let scale = if lattice == Lattice::Hex { 1 } else { 2 };
    let column_of = |cell: Point| lattice.column(cell) as i64 / scale;
    let all_rows = 0..=shape.spans().len() as i64 - 1;
    let rows = around(middle.y, MAX_ROWS, all_rows.clone());
    let shown_columns = || shape.places().filter(|cell| rows.contains(&cell.y)).map(column_of);
    let all_columns = shown_columns().min().unwrap_or(0)..=shown_columns().max().unwrap_or(0);
    let gaps = (panels.len() - 1) * GAP.len();
    let room = page_columns.saturating_sub(LABEL_COLUMNS + gaps) / panels.len();
    let room = room.max(MIN_PANEL_COLUMNS) as i64;
    let columns = around(column_of(middle), room, all_columns.clone());
    let panel_columns = columns.clone().count().max(MIN_PANEL_COLUMNS);

    let mut text = String::new();
    for y in rows.clone() {
        let row_of = |panel: &Panel| -> String {
            let symbol_at = |column: i64| {
                let cell = lattice.cell_at((column * scale).into(), y.into());
                let is_shown = column_of(cell) == column && columns.contains(&column);
                if is_shown && shape.contains(cell) { symbol(panel, cell) } else { " ".into() }
            };
            (*columns.start()..).take(panel_columns).map(symbol_at).collect()
        };
        let row = panels.iter().map(row_of).collect::<Vec<_>>().join(GAP);
        text += &format!("{:4} {}\n", y + top, row.trim_end());
    }
    Picture { rows: text, panel_columns, is_whole: rows == all_rows && columns == all_columns }
}

fn symbol(panel: &Panel, cell: Point) -> String {
    match (panel.board.is_alive(cell), panel.other.is_alive(cell)) {
        (false, false) => ".".into(),
        (true, true) => "*".into(),
        (false, true) => format!("{MARKED}_{MARKED:#}"),
        (true, false) => format!("{MARKED}@{MARKED:#}"),
    }
}
