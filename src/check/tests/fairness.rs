//! No right program is called wrong, and no wrong one right.

use super::*;

const STARS: [&str; 3] = [".", "*", ""];
const WRONG: Program = Program { survival: &[2, 3, 4], ..LIFE };

fn soups(program: Program, seed: u64, count: usize) -> Vec<Rows> {
    program.run(soup(seed, 30, 14), count)
}

fn wrong_board(text: &[u8]) -> Option<usize> {
    let verdict = check_with(text, options()).unwrap_or_else(|error| panic!("{error}"));
    verdict.difference.map(|difference| difference.place.number)
}

/// As a pipe gets the output of a program that calls `clear`: the codes at once, the text later.
fn buffered(text: &str, buffer_bytes: usize) -> Vec<u8> {
    let clear = b"\x1b[H\x1b[2J\x1b[3J".repeat(3);
    text.as_bytes().chunks(buffer_bytes).flat_map(|chunk| [&clear, chunk].concat()).collect()
}

#[test]
fn codes_that_clear_the_screen_may_arrive_anywhere() {
    for symbols in [STARS, ["0", "1", " "], ["⬜", "⬛", ""], [" ", "\x1b[32m█\x1b[0m", ""]] {
        for buffer_bytes in [4096, 4099, 8192] {
            for heading in ["Generation {}\n", "\n", ""] {
                let text = printed(&soups(LIFE, 1, 40), heading, "{}\n", symbols);
                let verdict = check_with(&buffered(&text, buffer_bytes)[..], options()).unwrap();
                assert_eq!(
                    (verdict.boards, verdict.difference.is_none()),
                    (40, true),
                    "{symbols:?} {heading}"
                );
            }
            let text = printed(&soups(WRONG, 1, 40), "Generation {}\n", "{}\n", symbols);
            assert_eq!(wrong_board(&buffered(&text, buffer_bytes)), Some(2));
        }
    }
}

#[test]
fn a_board_that_is_printed_twice_is_passed_over_and_keeps_its_number() {
    let boards = soups(LIFE, 2, 8);
    for twice in [0, 3, 7] {
        let mut boards = boards.clone();
        boards.insert(twice, boards[twice].clone());
        assert_agrees(&printed(&boards, "\n", "{}\n", STARS), 9, GridKind::Bounded);
        assert_agrees(&plain(&boards), 9, GridKind::Bounded);
    }
    let mut boards = [&boards[..1], &boards[..]].concat();
    boards[5][3][3] ^= true;
    assert_eq!(wrong_board(plain(&boards).as_bytes()), Some(6));
}

#[test]
fn a_program_that_stands_still_does_not_pass() {
    let boards = soups(LIFE, 3, 2);
    let never = vec![boards[0].clone(); 5];
    let once = [&boards[..1], &vec![boards[1].clone(); 4]].concat();
    assert_eq!(wrong_board(printed(&never, "\n", "{}\n", STARS).as_bytes()), Some(2));
    assert_eq!(wrong_board(plain(&once).as_bytes()), Some(3));
    assert!(refusal(&printed(&once, "\n", "{}\n", STARS)).contains("from board 3 on"));
}

#[test]
fn headings_say_how_many_generations_lie_between_boards_and_where_a_run_starts() {
    let tenth = |program| soups(program, 4, 41).into_iter().step_by(10).collect::<Vec<_>>();
    for heading in ["Generation {}0\n", "Alive: 12, step: {}0\n", "After {}0 steps:\n"] {
        assert_agrees(&printed(&tenth(TORUS), heading, "{}\n", STARS), 5, GridKind::Torus);
    }
    assert!(
        refusal(&printed(&tenth(WRONG), "Generation {}0\n", "{}\n", STARS)).contains("line 17")
    );
    assert!(
        refusal(&printed(&tenth(LIFE), "\n", "{}\n", STARS)).contains("comes 10 generations after")
    );

    let small = LIFE.run(centred("***", 7), 3);
    assert_agrees(&(plain(&small) + &plain(&soups(TORUS, 5, 4))), 7, GridKind::Torus);
    assert_eq!(wrong_board((plain(&small) + &plain(&soups(WRONG, 5, 4))).as_bytes()), Some(5));
    let below = |boards: &[Rows]| -> String {
        let board = |(number, board): (usize, &Rows)| {
            printed(std::slice::from_ref(board), "", "{}\n", STARS)
                + &format!("Step {}\n", 10 * number)
        };
        boards.iter().enumerate().map(board).collect()
    };
    assert_agrees(&below(&tenth(TORUS)).repeat(2), 10, GridKind::Torus);
}

#[test]
fn either_symbol_may_be_alive_unless_the_user_says_which() {
    let boards = soups(LIFE, 6, 6);
    for symbols in [["o", "x", ""], ["x", "o", ""], ["#", " ", ""], [" ", "0", ""], ["1", "0", " "]]
    {
        assert_eq!(
            wrong_board(printed(&boards, "Step {}\n", "{}\n", symbols).as_bytes()),
            None,
            "{symbols:?}"
        );
    }
    for symbols in [["o", "x", ""], ["x", "o", ""]] {
        let verdict = verdict(&printed(&soups(WRONG, 6, 6), "\n", "{}\n", symbols));
        assert_eq!(verdict.explanation.unwrap().bug, Bug::OtherRule(rule("B3/S234")));
    }
    let named = CheckOptions { live_symbols: Some("o"), ..options() };
    let text = printed(&boards, "\n", "{}\n", ["o", "x", ""]);
    assert!(!check_with(text.as_bytes(), named).is_ok_and(|it| it.difference.is_none()));
    let fills_up = [centred("***", 9), vec![vec![true; 9]; 9], vec![vec![true; 9]; 9]];
    assert_eq!(wrong_board(plain(&fills_up).as_bytes()), Some(2));
}

#[test]
fn banners_and_prompts_are_no_boards() {
    let boards = soups(LIFE, 7, 6);
    for symbols in [[".", "#", ""], [" ", "#", ""]] {
        let text = printed(&boards, "\n", "{}\n", symbols);
        let banner = "#    ### #### ####\n#     #  #    #\n#### ### #    ####\n";
        assert_eq!(verdict(&format!("{banner}{text}")).boards, 6);
        assert_agrees(&format!("Size? {}", &text[1..]), 6, GridKind::Bounded);
        assert_agrees(
            &printed(&boards, "Press Enter to go on: ", "{}\n", symbols),
            6,
            GridKind::Bounded,
        );
        assert_agrees(&printed(&boards, "*-*-*-*-*\n", "{}\n", symbols), 6, GridKind::Bounded);
    }
}

#[test]
fn what_may_be_misread_has_no_verdict_and_shows_its_first_board() {
    let unrelated = [soups(LIFE, 8, 3), soups(LIFE, 9, 3)].concat();
    let empty = vec![vec![vec![false; 9]; 9]; 4];
    for (text, cause) in [
        (printed(&unrelated, "\n", "{}\n", STARS), "line 47: board 4 is as unlike"),
        (plain(&empty), "empty boards prove nothing"),
        (printed(&soups(WRONG, 8, 4), "", "{}\n", STARS), "a blank line or a heading"),
    ] {
        let unjudged = check_with(text.as_bytes(), options()).err().unwrap();
        assert!(unjudged.to_string().contains(cause), "{unjudged}");
        assert!(unjudged.first_board.is_some());
    }
}

#[test]
fn the_first_live_cell_of_a_large_board_may_come_late() {
    let mut board = vec![vec![false; 1500]; 3000];
    for row in &mut board[2997..2999] {
        row[1..3].fill(true);
    }
    let boards = [board.clone(), board];
    assert_agrees(&printed(&boards, "Step {}\n", "{}\n", [" ", "#", ""]), 2, GridKind::Bounded);
}
