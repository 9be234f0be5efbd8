//! The ways in which people print their boards.

use std::io::Write as _;

use super::*;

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
fn short_rows_are_not_filled_up_past_the_limit() {
    let long_row = ".*".repeat(100_000);
    for gap in ["", "\n"] {
        let text = format!(".*.\n..*\n{long_row}\n{gap}{}", ".*.\n..*.*\n".repeat(12_000));
        assert!(refusal(&text).contains("past the limit of 2^24 cells"));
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
        (with_line(24, "..*?..*"), "line 24, column 4: '?' is a third symbol"),
        (with_line(24, "..*..*"), "line 24: this row is not as wide"),
        (with_line(24, ""), "line 23: board 4 is 7×5, but the one before it is 7×6"),
    ] {
        assert!(refusal(&text).contains(cause), "{}", refusal(&text));
    }
}
