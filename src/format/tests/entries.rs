//! Several patterns in one text.

use super::*;

fn entry(text: &str, number: usize) -> Result<Document, String> {
    let options = ReadOptions { entry: WantedEntry::Number(number), ..ReadOptions::default() };
    read(text.as_bytes(), options).map_err(|error| error.to_string())
}

#[test]
fn a_block_and_then_a_glider_are_two_entries() {
    for text in [
        "!Name: Block\nOO\nOO\n\n!Name: Glider\n.O.\n..O\nOOO\n",
        "! block.cells\nOO\nOO\n! glider.cells\n.O.\n..O\nOOO\n",
        "#Life 1.06\n0 0\n1 0\n0 1\n1 1\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "#Life 1.05\n**\n**\n#Life 1.05\n#P 5 5\n.*\n..*\n***\n",
        "#MCell 4.00\n#L 2A$2A\n#MCell 4.00\n#L .A$..A$3A\n",
        "x = 2, y = 2\n2o$2o!\nx = 3, y = 3\nbo$2bo$3o!\n",
        "x = 2, y = 2\n2o$2o\n[M2]\n.*$..*$***$\n4 0 0 0 1\n",
        "2o$2o!\nbo$2bo$\n3o!\n",
        "xs4_33\nxq4_456\n",
        "0000\n0110\n0110\n0000\n\n0100\n0010\n1110\n0000\n",
        "....\n.##.\n.##.\n....\n\n.#..\n..#.\n###.\n....\n\n",
        "Generation 0\n.##.\n.##.\nGeneration 1\n.#..\n..#.\n###.\n",
        "# step 0\n0 0\n1 0\n0 1\n1 1\n# step 1\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "Preface.\n:a: One.\n\t**\n\t**\n:none: Words.\n:b: Two.\n\t.*.\n\t..*\n\t***\n",
        r#"{"z": [[1, 1, 0], [1, 1, 0]], "a": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}"#,
        "block = [[1, 1, 0], [1, 1, 0]]\nglider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]\n",
        "block = [[1, 1, 0], [1, 1, 0]]; glider = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]\n",
        "One:\n```\n**\n**\n```\nTwo:\n```\n010\n001\n111\n```\n",
        &format!("x = 2, y = 2\n2o$2o!\n{SWAP_RULE}x = 3, y = 3\nbo$2bo$3o!\n"),
    ] {
        assert_shape(text, "** **");
        assert!(document(text).warnings.concat().contains("--entry"), "{text}");
        for (number, rows) in [(1, "** **"), (2, GLIDER)] {
            let read = entry(text, number).unwrap();
            assert_eq!(read.cells.centred(), drawn(rows).centred(), "{text}");
            assert_eq!(read.entry, EntryPlace { number, count: 2 }, "{text}");
            assert_eq!(read.warnings, [""; 0], "{text}");
        }
        assert_eq!(entry(text, 3).unwrap_err(), "there is no entry 3: it has 2 patterns");
    }
}

#[test]
fn paging_finds_the_nearest_entry_that_can_be_read() {
    let text = ["o!", "%!", "%!", "2o!", "%!", "3o!"]
        .map(|runs| format!("x = 3, y = 1\n{runs}\n"))
        .concat();
    let number = |entry| {
        let read = read(text.as_bytes(), ReadOptions { entry, ..ReadOptions::default() });
        read.map(|document| document.entry.number).ok()
    };
    assert_eq!(
        [2, 4, 5, 7].map(|first| number(WantedEntry::FirstFrom(first))),
        [Some(4), Some(4), Some(6), None]
    );
    assert_eq!([0, 3, 5].map(|last| number(WantedEntry::LastUpTo(last))), [None, Some(1), Some(4)]);
}

#[test]
fn the_boards_that_a_program_has_printed_are_known_as_a_recording() {
    let [first, second] = [".....\n.***.\n.....\n", "..*..\n..*..\n..*..\n"];
    for between in ["Step 1\n", "\n"] {
        let read = entry(&format!("{between}{first}{between}{second}"), 2).unwrap();
        assert_eq!((read.is_recording, read.cells.centred()), (true, drawn("* * *").centred()));
    }
    assert!(refusal(format!("\x1b[H\x1b[2J{first}")).contains("lifescope check"));
    assert!(!document(format!("Blinker\n{first}\nTurned\n{second}")).is_recording);
}

#[test]
fn blank_lines_are_empty_rows_below_a_header_or_between_unlike_boards() {
    assert_shape("4\n7\n #  \n  # \n### \n\n #  \n  # \n### \n", ".*. ..* *** ... .*. ..* ***");
    assert_shape("!top\n.O.\n..O\n!bottom\nOOO\n", GLIDER);
    assert_shape("##\n##\n\n##\n##\n", "** ** .. ** **");
    assert_shape("!Name: Two\n.O\n.O\n.O\n\n.O\n.O\n.O\n", "* * * . * * *");
    assert_shape(".O\n.O\n.O\n\n.O.\n.O.\n.O.\n", "* * * . * * *");
}

#[test]
fn comments_go_with_the_pattern_that_they_touch() {
    let comments = |text: &str, number| {
        entry(text, number).unwrap().about.comments().collect::<Vec<_>>().join("|")
    };
    let [one, two] = ["x = 1, y = 1\no!", "x = 2, y = 1\n2o!"];
    for (text, first, second) in [
        (format!("Hi\n{one}\n#C a\n\nAnd:\n#C b\n{two}\n#C c"), "Hi|a", "And:|b|c"),
        (format!("{one}\n#C a\n\n{two}"), "a", ""),
        (format!("{one}\n#C b\n{two}"), "", "b"),
        (format!("{one}\n#C a\n#N Two\n#C b\n{two}"), "a", "b"),
        (format!("{one}\n#C [[ GPS 5 ]] a\n#C [[ STOP 5 ]]\n#C b\n{two}"), "a", "b"),
        (format!("[code]{one}\n#C a\n[/code]\nAnd:\n[code]\n#C b\n{two}[/code]"), "a", "And:|b"),
        ("!a\nO.\n!b\n\n!c\n!Name: Two\n.O\n!d".into(), "a|b", "c|d"),
    ] {
        assert_eq!([comments(&text, 1), comments(&text, 2)], [first, second], "{text}");
    }
}

#[test]
fn a_broken_entry_leaves_the_others_readable() {
    let text = "x = 1, y = 1\n%!\nx = 1, y = 1\no!";
    assert!(entry(text, 1).unwrap_err().contains("line 2"));
    assert_eq!(entry(text, 2).unwrap().cells.population(), 1);
}
