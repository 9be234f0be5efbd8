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

/// One of the three boards.
struct Panel<'a> {
    title: String,
    board: &'a Board,
    marks_wrong_cells: bool,
}

/// At most `count` of some numbers, as near to having `middle` in the middle as they can be.
fn around(middle: i64, count: i64, all: RangeInclusive<i64>) -> RangeInclusive<i64> {
    let first = (middle - count / 2).min(all.end() + 1 - count).max(*all.start());
    first..=(first + count - 1).min(*all.end())
}

/// Of a large board, it shows the part where the live cells start.
pub fn first_board(first: &FirstBoard, page_columns: usize) -> String {
    let FirstBoard { board, line, lattice } = first;
    let scale = if *lattice == Lattice::Hex { 1 } else { 2 };
    let column_of = |cell: Point| lattice.column(cell) as i64 / scale;
    let first_alive = board.places().find(|&cell| board.is_alive(cell)).unwrap_or(Point::ORIGIN);
    let rows = around(first_alive.y, MAX_ROWS, 0..=board.spans().len() as i64 - 1);
    let shown = || board.places().filter(|cell| rows.contains(&cell.y));
    let all_columns =
        shown().map(column_of).min().unwrap_or(0)..=shown().map(column_of).max().unwrap_or(0);
    let room = page_columns.saturating_sub(LABEL_COLUMNS).max(MIN_PANEL_COLUMNS);
    let columns = around(column_of(first_alive), room as i64, all_columns);
    let mut text =
        format!("\nFrom line {line}, this was read as the first board, of {}:\n\n", board.size());
    for y in rows.clone() {
        let symbol_at = |column: i64| match lattice.cell_at((column * scale).into(), y.into()) {
            cell if column_of(cell) != column || !board.contains(cell) => ' ',
            cell if board.is_alive(cell) => '*',
            _ => '.',
        };
        text +=
            &format!("{y:4} {}\n", columns.clone().map(symbol_at).collect::<String>().trim_end());
    }
    text
}

/// A large board is shown only around its first wrong cell.
pub fn side_by_side(difference: &Difference, lattice: Lattice, page_columns: usize) -> String {
    let Difference { before, printed, right, place, .. } = difference;
    let panels = [
        Panel {
            title: match difference.generations {
                1 => format!("board {}", place.number - 1),
                _ => "a step before".into(),
            },
            board: before,
            marks_wrong_cells: false,
        },
        Panel { title: format!("board {}", place.number), board: printed, marks_wrong_cells: true },
        Panel { title: "should be".into(), board: right, marks_wrong_cells: true },
    ];
    // A hex tile takes two columns of the page, and a square cell one.
    let scale = if lattice == Lattice::Hex { 1 } else { 2 };
    let column_of = |cell: Point| lattice.column(cell) as i64 / scale;
    let first_wrong = difference.cells.first().map_or(Point::ORIGIN, |cell| cell.place);
    let all_rows = 0..=printed.spans().len() as i64 - 1;
    let rows = around(first_wrong.y, MAX_ROWS, all_rows.clone());
    let shown_columns = || printed.places().filter(|cell| rows.contains(&cell.y)).map(column_of);
    let all_columns = shown_columns().min().unwrap_or(0)..=shown_columns().max().unwrap_or(0);
    let room = page_columns.saturating_sub(LABEL_COLUMNS + 2 * GAP.len()) / panels.len();
    let room = room.max(MIN_PANEL_COLUMNS) as i64;
    let columns = around(column_of(first_wrong), room, all_columns.clone());
    let width = columns.clone().count().max(MIN_PANEL_COLUMNS);

    let titles = panels.each_ref().map(|panel| format!("{:width$}", panel.title));
    let mut lines = vec![" ".repeat(LABEL_COLUMNS) + &titles.join(GAP)];
    for y in rows.clone() {
        let row_of = |panel: &Panel| -> String {
            let symbol_at = |column: i64| {
                let cell = lattice.cell_at((column * scale).into(), y.into());
                let is_shown = column_of(cell) == column && columns.contains(&column);
                if is_shown && printed.contains(cell) {
                    symbol(difference, panel, cell)
                } else {
                    " ".into()
                }
            };
            (*columns.start()..).take(width).map(symbol_at).collect()
        };
        let label = y + difference.corner.y;
        lines.push(format!("{label:4} ") + &panels.each_ref().map(row_of).join(GAP));
    }
    let mut legend = format!(
        "\nWhere they differ, {MARKED}@{MARKED:#} is alive and {MARKED}_{MARKED:#} is dead."
    );
    if rows != all_rows || columns != all_columns {
        legend += " This is only a part of the board.";
    }
    lines.push(legend);
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn symbol(difference: &Difference, panel: &Panel, cell: Point) -> String {
    let is_wrong = difference.printed.is_alive(cell) != difference.right.is_alive(cell);
    match (is_wrong && panel.marks_wrong_cells, panel.board.is_alive(cell)) {
        (false, false) => ".".into(),
        (false, true) => "*".into(),
        (true, false) => format!("{MARKED}_{MARKED:#}"),
        (true, true) => format!("{MARKED}@{MARKED:#}"),
    }
}
