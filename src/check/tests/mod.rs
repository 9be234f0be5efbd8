//! Small Life programs, right and wrong, and the ways in which people print their boards.

mod bugs;
mod fairness;
mod styles;

use oorandom::Rand32;

use super::*;
use crate::rule::{LifeLike, RuleSpec};

type Rows = Vec<Vec<bool>>;

/// What a program does with its border.
#[derive(Clone, Copy, PartialEq)]
enum Border {
    Walls,
    Wraps,
    Kept,
    Cleared,
    /// It is that of the board before the last, as when two arrays take turns.
    Swapped,
}

#[derive(Clone, Copy)]
struct Program {
    birth: &'static [usize],
    survival: &'static [usize],
    border: Border,
    is_in_place: bool,
    /// The offsets of a cell's neighbours in an even row, and in an odd one.
    neighbours: [&'static [(i64, i64)]; 2],
}

const MOORE: &[(i64, i64)] =
    &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const SHIFTED_LEFT: &[(i64, i64)] = &[(-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];
const SHIFTED_RIGHT: &[(i64, i64)] = &[(0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];
const LIFE: Program = Program {
    birth: &[3],
    survival: &[2, 3],
    border: Border::Walls,
    is_in_place: false,
    neighbours: [MOORE; 2],
};
const TORUS: Program = Program { border: Border::Wraps, ..LIFE };
const HEX: Program =
    Program { birth: &[2], survival: &[1, 2], neighbours: [SHIFTED_LEFT, SHIFTED_RIGHT], ..LIFE };

impl Program {
    fn step(self, board: &Rows, earlier: Option<&Rows>) -> Rows {
        let (width, height) = (board[0].len() as i64, board.len() as i64);
        let mut next = board.clone();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let source = if self.is_in_place { &next } else { board };
            let is_alive = |x: i64, y: i64| {
                let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                (is_inside || self.border == Border::Wraps)
                    && source[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
            };
            let around = self.neighbours[y as usize % 2].iter();
            let count = around.filter(|(dx, dy)| is_alive(x + dx, y + dy)).count();
            let is_on_border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            next[y as usize][x as usize] = match self.border {
                Border::Kept if is_on_border => is_alive(x, y),
                Border::Cleared if is_on_border => false,
                Border::Swapped if is_on_border => {
                    earlier.is_some_and(|earlier| earlier[y as usize][x as usize])
                }
                _ if is_alive(x, y) => self.survival.contains(&count),
                _ => self.birth.contains(&count),
            };
        }
        next
    }

    fn run(self, first: Rows, count: usize) -> Vec<Rows> {
        let mut boards = vec![first];
        while boards.len() < count {
            let mut latest = boards.iter().rev();
            boards.push(self.step(latest.next().unwrap(), latest.next()));
        }
        boards
    }
}

fn soup(seed: u64, width: usize, height: usize) -> Rows {
    let mut random = Rand32::new(seed);
    (0..height).map(|_| (0..width).map(|_| random.rand_float() < 0.4).collect()).collect()
}

/// A small pattern in the middle of a square board.
fn centred(picture: &str, side: usize) -> Rows {
    let mut rows = vec![vec![false; side]; side];
    for (y, row) in picture.split(' ').enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            rows[side / 2 + y - 1][side / 2 + x - 1] = symbol == '*';
        }
    }
    rows
}

fn cropped(rows: &Rows) -> Rows {
    let has_cells = |row: &Vec<bool>| row.contains(&true);
    let Some(top) = rows.iter().position(has_cells) else { return Vec::new() };
    let bottom = rows.iter().rposition(has_cells).unwrap();
    let left = rows.iter().filter_map(|row| row.iter().position(|&cell| cell)).min().unwrap();
    let right = rows.iter().filter_map(|row| row.iter().rposition(|&cell| cell)).max().unwrap();
    rows[top..=bottom].iter().map(|row| row[left..=right].to_vec()).collect()
}

/// `{}` is the number in `heading`, and the cells in `row`.
fn printed(boards: &[Rows], heading: &str, row: &str, [dead, alive, gap]: [&str; 3]) -> String {
    let mut text = String::new();
    for (number, board) in boards.iter().enumerate() {
        text += &heading.replace("{}", &number.to_string());
        for (y, cells) in board.iter().enumerate() {
            let cells: Vec<_> = cells.iter().map(|&cell| if cell { alive } else { dead }).collect();
            let row =
                row.replace("{y}", &(y + 1).to_string()).replace("{shift}", &" ".repeat(y % 2));
            text += &row.replace("{}", &cells.join(gap));
        }
    }
    text
}

fn plain(boards: &[Rows]) -> String {
    printed(boards, "Generation {}\n", "{}\n", [".", "*", ""])
}

fn rule(text: &str) -> LifeLike {
    *text.parse::<RuleSpec>().unwrap().rule.life_like().unwrap()
}

fn options() -> CheckOptions<'static> {
    CheckOptions { rule: None, grid: None, live_symbols: None }
}

fn check_with(input: impl Read, options: CheckOptions) -> Result<Verdict, Box<Unjudged>> {
    check(input, options, |_| ControlFlow::Continue(()))
}

#[track_caller]
fn verdict(text: &str) -> Verdict {
    check_with(text.as_bytes(), options()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn refusal(text: &str) -> String {
    check_with(text.as_bytes(), options()).err().expect(text).to_string()
}

#[track_caller]
fn assert_agrees(text: &str, boards: usize, grid: GridKind) {
    let verdict = verdict(text);
    let found = (verdict.difference.map(|wrong| wrong.place), verdict.boards, verdict.grid);
    assert_eq!(found, (None, boards, grid), "{text}");
    assert_eq!(verdict.warnings, [""; 0], "{text}");
}
