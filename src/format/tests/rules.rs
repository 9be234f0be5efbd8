//! The rules that files name, or carry with them.

use super::*;
use crate::rule::Family;

#[test]
fn a_rule_is_found_however_it_is_written() {
    for (text, rule) in [
        ("x = 1, y = 1, rule = MAPaZZplg==\no!", "MAPaZZplg"),
        ("x = 1, y = 1, rule = MAPaZZplg==:T8,8, h = 4\no!", "MAPaZZplg"),
        ("x=1,y=1,rule=B36/S23,h=4\no!", "B36/S23"),
        ("x = 1, y = 1, rules = B36/S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule: B36/S23\no!", "B36/S23"),
        ("#r34/34\nx = 1, y = 1\no!", "B34/S34"),
        ("[M2]\n#RB34/S34\n*$\n4 0 0 0 1", "B34/S34"),
        ("#Life 1.05\n#RSeeds\n#Rabbits\n#P-5 -5\n*", "B2/S"),
        ("!Rule: B36/S23 (HighLife)\n.O", "B36/S23"),
        (r#"{"rule": "R2,C2,S2-3,5,B3,NM", "cells": [[0, 1, 0]]}"#, "R2,C2,S2-3,5,B3,NM"),
        (r#"{"rule": "B36\/S23", "cells": [[0, 1, 0]]}"#, "B36/S23"),
        (r#"{"rule": "B36/S23", "cells": [[0, 1, 0], [0, 0, 1]]}"#, "B36/S23"),
        (
            "#MCell 4\n#GAME Larger than Life\n#RULE R2,C0,M1,S1..2,B3..4,NN\n#L A",
            "R2,C0,M1,S1..2,B3..4,NN",
        ),
    ] {
        assert_eq!(document(text).rule.unwrap().to_string(), rule, "{text}");
    }
    assert_eq!(document("[M2]\n#G100\n*$\n4 0 0 0 1").generation, 100);
}

const SWAP_PATTERN: &str = "x = 2, y = 1, rule = Swap\nAB!\n";

#[test]
fn a_rule_may_be_pasted_with_its_pattern() {
    let example = SWAP_RULE.replace("@TABLE", &format!("{SWAP_PATTERN}@TABLE"));
    for text in [
        format!("{SWAP_PATTERN}\n{SWAP_RULE}"),
        format!("{SWAP_PATTERN}@RULE Other\n@TABLE\nwrong\n{SWAP_RULE}"),
        format!("{SWAP_RULE}\n{SWAP_PATTERN}"),
        format!("A rule:\n[code]{SWAP_RULE}[/code]\nAnd cells:\n[code]{SWAP_PATTERN}[/code]\nBye"),
        format!("```\n{SWAP_PATTERN}```\nIts rule:\n```\n{SWAP_RULE}```\nBye"),
        format!("{SWAP_PATTERN}{SWAP_RULE}").replace('\n', "\n> "),
        format!("[code]{} # swaps[/code]\nCells:\n[code]{SWAP_PATTERN}[/code]", SWAP_RULE.trim()),
        format!("[code]{}[/code]\n{SWAP_PATTERN}", SWAP_RULE.replace("@TABLE", "~~~~\n@TABLE")),
        example,
    ] {
        let read = document(&text);
        assert_eq!(read.rule, Rule::from_rule_file(SWAP_RULE).ok(), "{text}");
        assert_eq!(read.cells.population(), 2, "{text}");
        assert!(!read.about.comments().any(|comment| comment.contains("n_states")), "{text}");
    }
    for prose in ["", "See [this](#rules) and [that](#more) (twice).\n"] {
        assert!(document(format!("{prose}{SWAP_RULE}")).warnings[0].contains("without a pattern"));
    }
}

#[test]
fn a_saved_pattern_carries_its_rule_file_in_short_lines() {
    let long_line = "word ".repeat(3000);
    let rule_file = SWAP_RULE.replace("var b=a", &format!("var b={{{}}}", "a, ".repeat(3000)));
    let source = document(format!("#C {long_line}\n{SWAP_PATTERN}{rule_file}"));
    let pattern = place(source, PlacementOptions::default()).unwrap().pattern;
    for format in [Format::Rle, Format::Macrocell] {
        let mut bytes = Vec::new();
        format.write(&pattern, &mut bytes).unwrap();
        let read = document(&bytes);
        assert_eq!((&read.cells, read.rule.as_ref()), (&pattern.cells, Some(&pattern.rule)));
        assert_eq!(read.about.comments().collect::<Vec<_>>().join(" "), long_line.trim());
        let longest = bytes.split(|&byte| byte == b'\n').map(<[u8]>::len).max().unwrap();
        assert!(format == Format::Rle || longest < 5000);
    }
}

#[test]
fn a_saved_rule_opens_whatever_its_description_and_comments_say() {
    let remarks = [
        "~~~~~~~",
        "```\nexample\n```",
        "<pre>example</pre>",
        "[code]\nx = 1, y = 1, rule = Swap\nA!\n[/code]",
        "[code]@RULE Other",
        "> @RULE Other",
        "> @TABLE",
        "\x1d@TABLE",
    ];
    let source = document(format!("{SWAP_PATTERN}{SWAP_RULE}"));
    let mut pattern = place(source, PlacementOptions::default()).unwrap().pattern;
    for remark in remarks {
        let comment = remark.replace(['\n', '@'], " ");
        let rule_file = SWAP_RULE
            .replace("@TABLE", &format!("{remark}\n@TABLE"))
            .replace("1,a,b,2", &format!("1,a,b,2 # {comment}"));
        pattern.rule = Rule::from_rule_file(&rule_file).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let mut bytes = Vec::new();
            format.write(&pattern, &mut bytes).unwrap();
            let read = document(&bytes);
            assert_eq!(read.rule.as_ref(), Some(&pattern.rule), "{remark}");
            assert_eq!(read.cells, pattern.cells, "{remark}");
        }
    }
}

#[test]
fn an_mcell_table_runs_as_the_rule_that_it_spells_out() {
    let read = document(
        "#MCell 4.20\n#GAME Rules table\n\
         #RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n\
         #RULE 0,3,1,1,3,3,3,3,3,3\n#L ABC",
    );
    let tree_of = |rule: &Rule, cells: [u8; 9]| match rule.family() {
        Family::Table(table) => table.tree().next_state(|dx, dy| cells[(4 + 3 * dy + dx) as usize]),
        _ => panic!("{rule} is no table"),
    };
    let rules = [read.rule.unwrap(), document("x=0,y=0,rule=WireWorld\n!").rule.unwrap()];
    for number in (0..1_u32 << 18).step_by(101) {
        let cells = std::array::from_fn(|place| (number >> (2 * place) & 3) as u8);
        assert_eq!(tree_of(&rules[0], cells), tree_of(&rules[1], cells), "{cells:?}");
    }
}

#[test]
fn marks_are_kept_until_another_rule_or_a_two_state_format_drops_them() {
    let marked = document("x = 4, y = 3, rule = LifeHistory\nBA2B$.DC$AEA!");
    let pattern = place(marked.clone(), PlacementOptions::default()).unwrap().pattern;
    assert_eq!(pattern.cells.population(), 9);
    assert_eq!(pattern.two_state_cells(), drawn(GLIDER));
    assert!(Format::Plaintext.loss(&pattern).unwrap().to_string().contains("marks"));
    let options = PlacementOptions { rule: Some(Rule::life()), ..PlacementOptions::default() };
    let as_life = place(marked, options).unwrap();
    assert_eq!((as_life.pattern.cells, as_life.warnings), (drawn(GLIDER), Vec::new()));
}
