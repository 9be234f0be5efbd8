//! Small Life programs, right and wrong, and the ways in which people print their boards.

use std::io::{self, Write as _};

use oorandom::Rand32;

use super::*;
use crate::rule::RuleSpec;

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

fn check_with(input: impl Read, options: CheckOptions) -> Result<Verdict> {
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

#[test]
fn boards_are_read_however_they_are_printed() {
    let border = format!("+{}+\n", "-".repeat(12));
    let ruled = format!("| {{}} |\n+{}\n", "---+".repeat(12));
    let stars = [".", "*", ""];
    for (heading, row, symbols) in [
        ("Generation {}\n", "{}\n", stars),
        ("\nStep {}: 12 alive\n\n", "{}\r\n", stars),
        ("\r", "{}\r", stars),
        ("\x0c", "{}\n\r", stars),
        ("{}\n", "{}\n", ["0", "1", ""]),
        ("\n", "{} \n", ["0", "1", " "]),
        ("\n", "{}\n", ["False", "True", "\t"]),
        ("\n", "{}\n", ["0", "1", ","]),
        ("------------------------------\n", "{}\n", ["-", "O", ""]),
        ("---- {} ----\n", "{}\n", ["_", "X", " "]),
        ("=====\n", "{y}: {}\n", [".", "#", " "]),
        ("\n", "{}\n", ["⬜", "⬛", ""]),
        ("\n", "{}\n", [" ", "#", ""]),
        ("\n", "{}\n", [" ", "*", " "]),
        ("\n", "{}\n", ["   ", " O ", ""]),
        ("\n", "{}\n", ["  ", "██", ""]),
        ("\n", "{}\n", ["..", "[]", ""]),
        ("\n", "{}\n", ["[ ]", "[X]", ""]),
        ("\n", "[{}]\n", ["0", "1", ", "]),
        ("\n", "[{}]\n", ["'.'", "'#'", ", "]),
        (&border, "|{}|\n", [" ", "o", ""]),
        ("##############\n\n##############\n", "#{}#\n", [" ", "#", ""]),
        ("Day {}\n", &ruled, [" ", "X", " | "]),
        ("\n\n", "{}\n\n", stars),
        ("\x1b[2J\x1b[H", "{}\n", [".", "\x1b[1;32m#\x1b[0m", ""]),
        ("\x1b[H", "{}\x1b[K\n", stars),
        ("\x1b]0;Lïfe\x07\x1b[?25l\x1b[H", "{}\n", ["░", "█", ""]),
        ("\x1bc", "{}\n", stars),
        ("\x1b[8A", "{}\n", stars),
        ("", "\x1b[{y};1H{}", stars),
        ("\x1b[H", "{}\n", ["  ", "\x1b[7m  \x1b[27m", ""]),
        ("\x1b[H", "{}\x1b[0m\n", ["\x1b[40m  ", "\x1b[48;5;46m  ", ""]),
        ("\x1b[H", "\x1b[44m{}\x1b[m\n", [".", "*", " "]),
        ("Step {}\n", "{}\n", ["\x1b[90m■\x1b[0m", "\x1b[32m■\x1b[0m", " "]),
        ("\x1b[H", "{}\n", ["\x1b[38;2;9;9;9m██", "\x1b[38;2;9;99;9m██", ""]),
        ("Generation #{}\n", "|{}|\n", ["#", "\x1b[1m#\x1b[22m", ""]),
        ("\n", "{}\n", ["\x1b[40m.", "\x1b[47m.", ""]),
    ] {
        for seed in 0..3 {
            let boards = TORUS.run(soup(seed, 12, 8), 15);
            assert_agrees(&printed(&boards, heading, row, symbols), 15, GridKind::Torus);
        }
    }
}

#[test]
fn colours_that_only_show_ages_are_ignored() {
    for picture in ["** **", "***", ".**. *..* *..* .**.", ".*. ..* ***"] {
        let text =
            printed(&LIFE.run(centred(picture, 16), 8), "Step {}\n", "{}\n", ["  ", "██", ""]);
        let coloured = |(index, line)| format!("\x1b[{}m{line}\n", 31 + index % 5);
        let text: String = text.lines().enumerate().map(coloured).collect();
        assert_agrees(&text, 8, GridKind::Bounded);
    }
}

#[test]
fn rows_that_are_packed_into_half_blocks_or_braille_are_refused() {
    for board in [" ▀▄ \n ▀▀▀\n\n", "⠠⠵⠀\n⠀⠀⠀\n\n"] {
        let refusal = refusal(&board.repeat(3));
        assert!(refusal.contains("line 1: half blocks and braille"), "{refusal}");
    }
    let boards = plain(&LIFE.run(soup(1, 9, 7), 6));
    assert_agrees(&format!("█ █ █▀▀ █▀▀\n█▄▄ █▀▄ ██▄\n\n{boards}"), 6, GridKind::Bounded);
}

#[test]
fn whole_boards_in_brackets_are_read() {
    let boards = LIFE.run(soup(1, 9, 7), 6);
    for (between_rows, gap) in
        [("], [", ", "), ("]\n [", " "), ("]\n [", "\n  "), ("\n ],\n [\n", ",\n")]
    {
        let one = |board| printed(&[board], "", "{}|", ["0", "1", gap]);
        let list = |board| format!("[[{}]]\n", one(board).trim_end_matches('|'));
        let text: String = boards.iter().cloned().map(list).collect();
        assert_agrees(&text.replace('|', between_rows), 6, GridKind::Bounded);
    }
}

#[test]
fn a_whole_board_may_follow_other_text_on_its_line() {
    let boards = LIFE.run(soup(1, 9, 7), 6);
    for around in [r#"{"generation": 1, "board": {}}"#, "Board: {}", "array({})"] {
        let line = |board: &Rows| around.replace("{}", &format!("{board:?}")) + "\n";
        assert_agrees(&boards.iter().map(line).collect::<String>(), 6, GridKind::Bounded);
    }
}

#[test]
fn rows_may_leave_out_their_last_dead_cells() {
    let boards = TORUS.run(soup(2, 12, 8), 30);
    for dead in [" ", "."] {
        let text = printed(&boards, "Generation {}\n", "{}\n", [dead, "O", ""]);
        let trimmed = |line: &str| match line.trim_end_matches(dead) {
            "" => format!("{}\n", dead.trim()),
            row => format!("{row}\n"),
        };
        assert_agrees(&text.lines().map(trimmed).collect::<String>(), 30, GridKind::Torus);
    }
}

#[test]
fn a_recording_may_be_in_utf16_latin1_or_gzip() {
    let text = printed(&LIFE.run(soup(1, 9, 7), 6), "\n", "{}\r\n", ["·", "*", ""]);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    for bytes in [utf16, latin1, format!("\u{feff}{text}").into(), gzip.finish().unwrap()] {
        let verdict = check_with(&bytes[..], options()).unwrap();
        assert_eq!((verdict.boards, verdict.difference.is_none()), (6, true));
    }
}

#[test]
fn hex_tiles_are_known_by_their_offset_rows() {
    for (border, grid) in [(Border::Walls, GridKind::Bounded), (Border::Wraps, GridKind::Torus)] {
        let boards = Program { border, ..HEX }.run(soup(3, 11, 8), 12);
        let text = printed(&boards, "\n", "{shift}{}\n", [".", "*", " "]);
        assert_agrees(&text, 12, grid);
        assert_eq!(verdict(&text).rule, rule("B2/S12H"));
        let on_hex = CheckOptions { rule: Some(rule("B2/S12H")), ..options() };
        let without_dots = check_with(text.replace('.', " ").as_bytes(), on_hex).unwrap();
        assert_eq!((without_dots.grid, without_dots.difference.is_none()), (grid, true));
        let on_squares = CheckOptions { rule: Some(rule("Life")), ..options() };
        assert!(check_with(text.as_bytes(), on_squares).is_err());
    }
}

#[test]
fn the_plane_is_seen_through_a_window_or_cut_to_its_cells() {
    let boards = LIFE.run(centred(".** **. .*.", 60), 50);
    let window = |rows: &Rows| rows[26..35].iter().map(|row| row[26..35].to_vec()).collect();
    assert_agrees(&plain(&boards.iter().map(window).collect::<Vec<_>>()), 50, GridKind::Infinite);
    for picture in [".** **. .*.", ".*. ..* ***", "***", "*.. .*. ..*"] {
        let boards: Vec<_> = LIFE.run(centred(picture, 60), 40).iter().map(cropped).collect();
        assert_agrees(&(plain(&boards) + "Generation 40\n"), 40, GridKind::Infinite);
    }
}

#[test]
fn a_pattern_that_jumps_on_its_board_is_wrong() {
    let mut boards = LIFE.run(centred("***", 9), 6);
    for board in &mut boards[3..] {
        board.rotate_left(1);
    }
    assert_eq!(verdict(&plain(&boards)).difference.unwrap().place.number, 4);
}

#[test]
fn one_wrong_cell_is_found_and_has_no_explanation() {
    for seed in 0..20 {
        let mut random = Rand32::new(seed);
        let [number, y, x] = [11, 14, 20].map(|count| random.rand_range(0..count) as usize);
        let mut boards = [LIFE, TORUS][seed as usize % 2].run(soup(seed, 20, 14), 14);
        let should_live = boards[number + 2][y][x];
        boards[number + 2][y][x] = !should_live;
        let verdict = verdict(&plain(&boards));
        let Difference { place, cells, is_all_at_edges, .. } = verdict.difference.unwrap();
        assert_eq!((place.number, place.line), (number + 3, 15 * (number + 2) + 2));
        let found: Vec<_> = cells.iter().map(|it| (it.row, it.column, it.should_live)).collect();
        assert_eq!(found, [(y as i64, x as i64, should_live)]);
        assert_eq!(cells[0].was_alive, boards[number + 1][y][x]);
        assert_eq!(is_all_at_edges, [0, 13].contains(&y) || [0, 19].contains(&x));
        assert_eq!(verdict.explanation, None);
    }
}

#[test]
fn a_missing_cell_of_a_cut_board_may_lie_outside_it() {
    let mut boards = LIFE.run(centred(".** **. .*.", 20), 3);
    // The second generation ends in one cell on the left.
    boards[2][10][8] = false;
    let difference = verdict(&plain(&boards.iter().map(cropped).collect::<Vec<_>>())).difference;
    let [cell] = difference.unwrap().cells[..] else { panic!("not one cell") };
    assert_eq!((cell.row, cell.column, cell.neighbours, cell.should_live), (2, -1, 3, true));
}

#[test]
fn the_usual_bugs_are_named() {
    let diamond: &[(i64, i64)] = &[(0, -1), (-1, 0), (1, 0), (0, 1)];
    for (program, bug) in [
        (Program { survival: &[1, 2], ..LIFE }, Bug::CountsItself(rule("B3/S12"))),
        (Program { survival: &[2, 3, 4], ..TORUS }, Bug::OtherRule(rule("B3/S234"))),
        (Program { birth: &[2, 3], ..LIFE }, Bug::OtherRule(rule("B23/S23"))),
        (Program { neighbours: [diamond; 2], ..LIFE }, Bug::OtherRule(rule("B3/S23V"))),
        (Program { is_in_place: true, ..LIFE }, Bug::InPlace),
        (Program { is_in_place: true, ..TORUS }, Bug::InPlace),
        (Program { border: Border::Kept, ..LIFE }, Bug::FrozenBorder),
        (Program { border: Border::Cleared, ..LIFE }, Bug::FrozenBorder),
        (Program { border: Border::Swapped, ..LIFE }, Bug::FrozenBorder),
    ] {
        for seed in 0..4 {
            let verdict = verdict(&plain(&program.run(soup(seed, 24, 16), 9)));
            let explanation = verdict.explanation.unwrap_or_else(|| panic!("{bug:?}"));
            assert_eq!((explanation.bug, verdict.boards), (bug, 9));
            assert_eq!(
                explanation.grid == GridKind::Torus,
                program.border == Border::Wraps,
                "{bug:?}"
            );
        }
    }
    let on_walls = CheckOptions { grid: Some(GridKind::Bounded), ..options() };
    let wrapped = check_with(plain(&TORUS.run(soup(1, 24, 16), 9)).as_bytes(), on_walls).unwrap();
    let wanted = Explanation { bug: Bug::OtherGrid, grid: GridKind::Torus };
    assert_eq!((wrapped.grid, wrapped.explanation), (GridKind::Bounded, Some(wanted)));
}

#[test]
fn two_bugs_together_have_no_explanation() {
    let program = Program { survival: &[1, 2], is_in_place: true, ..LIFE };
    assert_eq!(verdict(&plain(&program.run(soup(1, 24, 16), 9))).explanation, None);
}

#[test]
fn a_count_that_never_occurs_follows_the_asked_rule() {
    // No live cell of these boards has three neighbours.
    let boards = Program { survival: &[1, 2], ..LIFE }.run(centred("***", 9), 2);
    assert_eq!(
        verdict(&plain(&boards)).explanation.unwrap().bug,
        Bug::CountsItself(rule("B3/S123"))
    );
}

#[test]
fn another_rule_is_found_in_cut_boards() {
    let boards = Program { birth: &[3, 4], ..LIFE }.run(centred(".** **. .*.", 50), 15);
    let verdict = verdict(&plain(&boards.iter().map(cropped).collect::<Vec<_>>()));
    assert_eq!(verdict.explanation.unwrap().bug, Bug::OtherRule(rule("B34/S23")));
}

/// Gives some text again and again.
struct Endless<'a>(std::iter::Cycle<std::str::Bytes<'a>>);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn an_endless_program_is_read_for_100_boards_after_the_first_wrong_one() {
    let never_changes = printed(&[centred("***", 9)], "\n", "{}\n", [".", "*", ""]);
    let verdict = check_with(Endless(never_changes.bytes().cycle()), options()).unwrap();
    assert_eq!(verdict.boards, 102);
    assert_eq!(verdict.explanation.unwrap().bug, Bug::OtherRule(rule("B/S123")));
    for (text, cause) in [("Some words.\n", "no boards"), (".*\n", "limit"), (".*", "limit")] {
        let error = check_with(Endless(text.bytes().cycle()), options()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_last_board_that_is_cut_short_is_left_out_wherever_it_is_cut() {
    let soup = LIFE.run(soup(1, 7, 6), 4);
    let blinker = LIFE.run(centred("***", 6), 4);
    let cut: Vec<_> = LIFE.run(centred(".** **. .*.", 20), 7).iter().map(cropped).collect();
    for (boards, grid) in
        [(soup, GridKind::Bounded), (blinker, GridKind::Bounded), (cut, GridKind::Infinite)]
    {
        for symbols in [[".", "*", ""], ["0", "1", " "]] {
            let text = printed(&boards, "\n", "{}\n", symbols);
            let start = text.rfind("\n\n").unwrap() + 2;
            // The last cell of a cut board may be dead, and then nothing is missing.
            let end = text.rfind(symbols[1]).unwrap();
            for length in start + 3..=end {
                let verdict = verdict(&text[..length]);
                let found = (verdict.boards, verdict.grid, verdict.difference.is_none());
                assert_eq!(found, (boards.len() - 1, grid, true), "{}", &text[..length]);
                assert!(verdict.warnings[0].contains("cut short"));
            }
        }
    }
}

#[test]
fn what_is_no_recording_is_refused_with_its_place() {
    let boards = LIFE.run(soup(1, 7, 6), 9);
    let text = plain(&boards);
    let with_line = |number: usize, line: &str| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[number - 1] = line;
        lines.join("\n").replace("\n\n", "\n")
    };
    for (text, cause) in [
        (String::new(), "empty"),
        ("Traceback (most recent call last):\n".into(), "no boards"),
        (plain(&boards[..1]), "only one whole board"),
        (plain(&boards[..2])[..100].into(), "only one whole board"),
        (printed(&boards, "", "{}\n", [".", "*", ""]), "a blank line or a heading"),
        (with_line(24, "..*?..*"), "line 24, column 4: '?' is a third symbol"),
        (with_line(24, "..*..*"), "line 24: this row is not as wide"),
        (with_line(24, ""), "line 23: board 4 is 7×5, but the one before it is 7×6"),
    ] {
        assert!(refusal(&text).contains(cause), "{}", refusal(&text));
    }
}

#[test]
fn headings_that_skip_generations_get_a_warning() {
    let boards: Vec<_> = LIFE.run(soup(1, 7, 6), 21).into_iter().step_by(10).collect();
    let verdict = verdict(&printed(&boards, "Generation {}0\n", "{}\n", [".", "*", ""]));
    assert!(verdict.warnings[0].starts_with("line 9: the headings jump from 0 to 10"));
}
