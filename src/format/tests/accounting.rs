//! No line is lost without a word.

use super::*;

const UNRELATED_LINES: [&str; 22] = [
    "Thanks for looking.",
    "hello",
    "p",
    "t 5",
    "42",
    "1",
    "import os",
    "x = 5",
    "TODO: tidy (later)",
    "name,age",
    "# a note",
    "// a note",
    "! a note",
    "#REF!",
    "---------",
    "=====",
    "########",
    "1.0.0b",
    "2024-01-31",
    "Generation 7",
    "https://example.org/life",
    "print(board[0])",
];

/// Whether a warning has the number of a line, alone or in a run of lines.
fn names_line(warning: &str, line: usize) -> bool {
    let number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let numbers: Vec<usize> = warning.split("line ").skip(1).filter_map(number).collect();
    numbers.iter().any(|&first| first <= line) && numbers.iter().any(|&last| last >= line)
}

#[test]
fn an_unrelated_line_changes_no_cell_unless_a_warning_names_it_or_the_file_is_refused() {
    let mut misread = Vec::new();
    for sample in GLIDER_IN_EVERY_FORMAT.iter().chain(HOME_MADE_GLIDERS) {
        let lines: Vec<&str> = sample.lines().collect();
        for (unrelated, index) in UNRELATED_LINES
            .iter()
            .flat_map(|line| (0..=lines.len()).map(move |index| (line, index)))
        {
            let text = [&lines[..index], &[*unrelated], &lines[index..]].concat().join("\n");
            let Ok(read) = read(text.as_bytes(), ReadOptions::default()) else { continue };
            let is_same = read.cells.centred() == drawn(GLIDER).centred();
            if !is_same && !read.warnings.iter().any(|warning| names_line(warning, index + 1)) {
                misread.push(format!("{text:?}: {:?}", read.warnings));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn commands_and_notes_below_a_board_are_named_and_are_no_cells() {
    for (text, line) in [
        ("3 3\n0 1 0\n0 0 1\n1 1 1\np\nt\nt\nt\nt 10\nq", 5),
        ("3 3\n0 1 0\n0 0 1\n1 1 1\n1 1\n0 2", 5),
        ("3 3\n010\n001\n111\n100", 5),
        ("010\n001\n111\n1\n0\n1\n1", 4),
        ("010\n001\n111\n10", 4),
        ("010\n001\n111\n2 2", 4),
        ("5\n1 0\n2 1\n0 2\n1 2\n2 2\n100", 7),
        (".X.\n..X\nXXX\nx", 4),
        ("-X-\n--X\nXXX\n\nA ship.\nIt moves.\nIts period is four.\nThe end.", 5),
        ("1 0\n2 1\n0 2\n1 2\n2 2\nrun\nprint\nstep\nquit", 6),
    ] {
        assert_shape(text, GLIDER);
        let warnings = document(text).warnings;
        assert!(warnings.iter().any(|warning| names_line(warning, line)), "{text}: {warnings:?}");
    }
}

#[test]
fn samples_that_are_cut_and_spliced_load_or_are_refused() {
    let marks =
        ["\n", "\n\n", "```\n", "[code]", "[/code]", "#Life 1.05\n", "x = 1, y = 1\n", SWAP_RULE];
    let samples =
        [&GLIDER_IN_EVERY_FORMAT, HOME_MADE_GLIDERS, &UNRELATED_LINES, &marks, &marks].concat();
    let mut random = oorandom::Rand32::new(1);
    let mut below = |count: usize| random.rand_range(0..count as u32) as usize;
    for _ in 0..500 {
        let mut text = Vec::new();
        for _ in 0..2 + below(4) {
            let sample = samples[below(samples.len())].as_bytes();
            let piece = match below(4) {
                0 => &sample[below(sample.len())..],
                1 => &sample[..below(sample.len())],
                _ => sample,
            };
            let at = if below(2) == 0 { text.len() } else { below(text.len() + 1) };
            text.splice(at..at, piece.iter().copied());
        }
        crate::fuzzing::check_pattern(&text[..], None);
    }
}
