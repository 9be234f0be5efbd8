//! Wrong programs, and what is said of them.

use std::io;

use super::*;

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
    let program = Program { survival: &[2, 3, 4], border: Border::Kept, ..LIFE };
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
