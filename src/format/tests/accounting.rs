//! A text is read rightly, or not at all.

use super::*;

const UNRELATED_LINES: [&str; 26] = [
    "Thanks for looking.",
    "hello",
    "p",
    "t 5",
    "42",
    "4",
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
    "Conway's [best] ship",
    "100",
    "12 12",
];

/// Whether a line is something of a sample's own, in which case it may change the cells.
fn belongs_to(line: &str, sample: &str) -> bool {
    match line {
        "Generation 7" => sample.starts_with("Generation"),
        "12 12" => {
            sample.contains("2 2")
                || sample.contains("2,2")
                || sample.contains("#Life")
                || sample.contains("(2, 2)")
        }
        "100" => sample.contains("001"),
        "4" => sample.contains("@!") || sample.contains("2.O"),
        _ => false,
    }
}

#[test]
fn with_an_unrelated_line_anywhere_a_sample_gives_the_same_cells_and_rule_or_is_refused() {
    let mut misread = Vec::new();
    for sample in GLIDER_IN_EVERY_FORMAT.iter().chain(HOME_MADE_GLIDERS) {
        let rule = document(sample).rule.unwrap_or_else(Rule::life);
        let lines: Vec<&str> = sample.lines().collect();
        for unrelated in UNRELATED_LINES.into_iter().filter(|line| !belongs_to(line, sample)) {
            for index in 0..=lines.len() {
                let text = [&lines[..index], &[unrelated], &lines[index..]].concat().join("\n");
                let Ok(read) = read(text.as_bytes(), ReadOptions::default()) else { continue };
                let has_same_rule = read.rule.unwrap_or_else(Rule::life) == rule;
                if !has_same_rule || read.cells.centred() != drawn(GLIDER).centred() {
                    misread.push(format!("{text:?}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn titles_sizes_commands_and_notes_are_no_cells_and_need_no_warning() {
    for text in [
        "3 3\n0 1 0\n0 0 1\n1 1 1\np\nt\nt\nt\nt 10\nq",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2\n100",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1",
        "-X-\n--X\nXXX\n\nA ship.\nIt moves.\nIts period is four.\nThe end.",
        "1 0\n2 1\n0 2\n1 2\n2 2\nrun\nprint\nstep\nquit",
        "A report,,\n0,1,0\n0,0,1\n1,1,1\n,,",
        "20\n1 0\n2 1\n0 2\n1 2\n2 2",
        "10\n10\n50\n1 0\n2 1\n0 2\n1 2\n2 2",
        "My glider\n------\n.O\n..O\nOOO",
        "noon\n #\n  #\n###",
        "20\n50 50\n.X.\n..X\nXXX",
        "Rules: a cell with two neighbours survives\n.X.\n..X\nXXX",
        "x,y,note\n1,0,nose\n2,1,\"a, b\"\n0,2,c\n1,2,d\n2,2,e",
        "xq4_153\n.O.\n..O\nOOO",
    ] {
        assert_shape(text, GLIDER);
        assert_eq!(document(text).warnings, [""; 0], "{text}");
    }
}

/// The options that a choice stands for.
fn read_as(text: &str, choice: &Choice) -> Result<Document, ReadError> {
    let mut options = ReadOptions::default();
    let rule;
    match choice {
        Choice::Live(symbols) => options.live_symbols = Some(symbols),
        Choice::Lines(lines) => options.lines = Some(*lines),
        Choice::Axes(axes) => options.axes = Some(*axes),
        Choice::Grid(_) => options.has_grid = true,
        Choice::Rule(name) => {
            rule = name.parse().unwrap();
            options.fallback_rule = Some(&rule);
        }
    }
    read(text.as_bytes(), options)
}

#[test]
fn a_doubt_names_its_line_and_each_flag_gives_its_reading() {
    let pairs = "1 0\n2 1\n0 2\n1 2\n2 2";
    for (text, line, readings) in [
        ("oxo\noox\nxxx", 1, "--live 'x' 5, --live 'o' 4"),
        ("oo\nxx\nxx\nxx", 1, "--live 'x' 6, --live 'o' 2"),
        ("⬛⬜⬛\n⬛⬛⬛\n⬛⬛⬛", 1, "--live '⬛' 8, --live '⬜' 1"),
        (".X.\n..*\nXXX", 2, "--live 'X*' 5, --live 'X' 4"),
        ("Generation    1\n.*.\n*o.\n..*", 3, "--live '*o' 4, --live '*' 3"),
        (&format!("3 3\n{pairs}"), 1, "--lines 2- 5, --lines 1- 6"),
        (&format!("{pairs}\n-1 -1"), 6, "--lines 1-5 5, --lines 1- 6"),
        (&format!("12\n12\n{pairs}\n0 0"), 8, "--lines 3-7 5, --lines 3- 6"),
        (
            &format!("9,9\n{pairs}\n0 0"),
            1,
            "--lines 2-6 5, --lines 2- 6, --lines 1-6 6, --lines 1- 7",
        ),
        ("100\n0110\n1001\n0110", 1, "--lines 2- 6, --lines 1- 7"),
        ("010\n001\n111\n10", 4, "--lines 1-3 5, --lines 1- 6"),
        ("3 3\n010\n001\n111\n100", 4, "--lines 2-4 5, --lines 2- 6"),
        (".X.\nhello there\n..X\nXXX", 2, "--lines 1-1 1, --lines 3- 4"),
        ("01\n01\n\n010\n011", 3, "--lines 1- 5, --lines 1-2 2"),
        (" # \n  #\n###\n\n # \n  #\n###", 4, "--lines 1- 10, --lines 1-3 5"),
        (".X..\n..X\nXXX.", 2, "--lines 1- 5"),
        ("x,y\n,0\n2,1\n0,2", 2, "--lines 3- 2"),
        ("x;y\n7;\n2;1\n0;2", 2, "--lines 3- 2"),
        ("x\ty\n\t7\n2\t1\n0\t2", 2, "--lines 3- 2"),
        ("x y\n7\n2 1\n0 2", 2, "--lines 3- 2"),
        (",0\n2,1\n0,2", 1, "--lines 2- 2"),
        ("1,1\n1,1", 1, "--live '1' 4, --lines 1- 1"),
        ("!Rule: B3/S239\n.O", 1, "--rule B3/S23 1"),
        (r#"{"birth": [3, 6], "cells": [[0, 1, 0]]}"#, 1, "--rule B3/S23 1"),
        ("#RULE B36:S23\n0 1", 1, "--rule B36/S23 1, --rule B36/S:S23 1"),
        ("wrap = true\n0 1", 1, "--grid torus 1, --grid infinite 1"),
        (":marked: Words.\n\t.*.a\n\t***.", 2, "--live '*O' 4, --live '*a' 5"),
    ] {
        let doubt = read(text.as_bytes(), ReadOptions::default()).expect_err(text);
        assert!(doubt.to_string().starts_with(&format!("line {line},")), "{text}: {doubt}");
        let reading = |choice: &Choice| {
            let document =
                read_as(text, choice).unwrap_or_else(|error| panic!("{text} {choice}: {error}"));
            assert!(doubt.to_string().contains(&choice.to_string()));
            format!("{choice} {}", document.cells.population())
        };
        assert_eq!(
            doubt.choices().iter().map(reading).collect::<Vec<_>>().join(", "),
            readings,
            "{text}"
        );
    }
}

#[test]
fn the_lines_that_are_left_out_still_give_the_rule_and_the_columns() {
    let read_lines = |text, lines: &str| read_as(text, &Choice::Lines(lines.parse().unwrap()));
    let document = read_lines("Rule: HighLife\nrow,col\n0,1\n0,2\n0,3\n9,9", "3-5").unwrap();
    assert_eq!(document.cells.centred(), drawn("***").centred());
    assert_eq!(document.rule.unwrap().to_string(), "B36/S23");
    for (text, lines, cause) in [
        ("x = 3, y = 1, rule = B36/S23\n3o!", "2-", "line 1, column 1: --lines leaves out"),
        ("A title\n010\n011", "-3", "line 1, column 1: 'A title' is within --lines"),
        ("010\n011", "3-", "no line 3"),
    ] {
        let refusal = read_lines(text, lines).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(["0-3", "5-4", "a-b", "1-2-3"].iter().all(|text| text.parse::<LineRange>().is_err()));
}

#[test]
fn a_home_made_file_may_give_its_rule_and_edges_in_words_of_its_own() {
    let board = r#""cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]"#;
    for (text, wanted) in [
        (format!(r#"{{"birth": [3, 6], "survive": [2, 3], {board}}}"#), "B36/S23"),
        (format!(r#"{{{board}, "rules": {{"born": "36", "survival": [2, 3]}}}}"#), "B36/S23"),
        (format!(r#"{{"width": 5, "height": 4, "wrap": true, {board}}}"#), "B3/S23:T5,4"),
        (format!(r#"{{"config": {{"boundary": "toroidal"}}, {board}}}"#), "B3/S23:T3,3"),
        (format!(r#"{{"wrap": false, "rule": null, {board}}}"#), "B3/S23"),
        ("BIRTH = [3, 6]\nSURVIVE = [2, 3]\ncells = [[0, 1, 0], [0, 0, 1]]".into(), "B36/S23"),
        ("15x15 23/36\n.X.\n..X".into(), "B36/S23"),
        ("# B36/S23\n# width: 9\n# height: 9\n# torus: yes\n1 0\n2 1\n0 2".into(), "B36/S23:T9,9"),
        ("#C wrap: true\n#C born: 1970\nx = 1, y = 1\no!".into(), "B3/S23"),
    ] {
        let placed = place(document(&text), PlacementOptions::default()).unwrap();
        assert_eq!(
            (placed.pattern.rule_string(), placed.warnings),
            (wanted.into(), Vec::new()),
            "{text}"
        );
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
