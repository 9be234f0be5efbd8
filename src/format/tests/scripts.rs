//! The cells and the labels that a LifeViewer script adds.

use super::document;
use crate::format::{Format, ReadOptions, read};
use crate::model::geometry::Point;
use crate::pattern::placement::{PlacementOptions, place};
use crate::testing::drawn;

fn post(script: &str) -> String {
    format!("x = 1, y = 1\no!\n#C [[ {script} ]]\n")
}

#[test]
fn pasted_cells_are_part_of_the_pattern_and_are_saved_as_cells() {
    let text = post(
        "RLE pair 2o! COLOR PASTE Red PASTE pair 2 0 PASTEMODE OR PASTE o$\n#C bo! 0 1 PASTET 9 GPS 4",
    );
    let pasted = document(text);
    assert_eq!((&pasted.cells, pasted.warnings.len()), (&drawn("*.** * .*"), 0));
    let mut saved = Vec::new();
    Format::Rle
        .write(&place(pasted, PlacementOptions::default()).unwrap().pattern, &mut saved)
        .unwrap();
    let reread = document(saved);
    assert_eq!((reread.cells.population(), reread.warnings.len()), (5, 0));
    assert_eq!(reread.about.script().unwrap().steps_per_second, Some(4.0));
}

#[test]
fn a_paste_that_cannot_be_followed_is_refused_by_name() {
    for (script, word) in [
        ("PASTET 30 PASTE 2o! 1 1", "PASTET"),
        ("PASTET EVERY 30 PASTE 2o! 1 1", "PASTET"),
        ("PASTEMODE XOR PASTE 2o! 1 1", "PASTEMODE"),
        ("PASTE 2o! 1 1 RCW", "PASTE turns"),
        ("RLE a 2o! PASTE a[4] 1 1", "a[4]"),
        ("PASTE 2o! 0.5 1", "0.5"),
        ("RLE a 9999999o! PASTE a 0 0 PASTE a 0 1", "limit"),
        ("RANDOMIZE", "RANDOMIZE"),
    ] {
        let refusal =
            read(post(script).as_bytes(), ReadOptions::default()).unwrap_err().to_string();
        assert!(refusal.starts_with("line 3") && refusal.contains(word), "{refusal}");
    }
}

/// As version 0.2 saved it.
#[test]
fn a_world_that_was_saved_without_its_pasted_cells_opens_as_it_was() {
    let saved = "#CXRLE Pos=0,0 Gen=4\n#N a\n#C [[ PASTET 30 PASTE 2o! 9 9 ]]\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    assert_eq!(document(saved).cells, drawn("***"));
}

#[test]
fn on_a_finite_grid_labels_count_from_its_centre() {
    let text = "x = 5, y = 3, rule = B3/S23:T40,30\n5o2$o!\n#C [[ LABEL -7 2 8 \"here\" ]]";
    let pattern = place(document(text), PlacementOptions::default()).unwrap().pattern;
    assert_eq!(
        pattern.about.script().unwrap().labels_at(0, 8.0).next(),
        Some((Point::new(-7, 2), "here"))
    );
}

#[test]
fn a_rule_of_two_meanings_is_a_doubt_unless_the_file_brings_its_own() {
    let text = "x = 1, y = 1, rule = Majority\no!\n";
    assert_eq!(read(text.as_bytes(), ReadOptions::default()).unwrap_err().choices().len(), 2);
    let table = "@RULE Majority\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";
    assert_eq!(document(format!("{text}{table}")).rule.unwrap().to_string(), "Majority");
}

#[test]
fn mcell_centres_its_cells_as_golly_does() {
    for (board, corner) in
        [("9x9", Point::new(0, 0)), ("10x10", Point::new(-1, -1)), ("9x10", Point::new(0, -1))]
    {
        let cells = document(format!("#MCell 4.20\n#BOARD {board}\n#L 2A$2A\n")).cells;
        assert_eq!(cells.bounds().unwrap().corner(), corner, "{board}");
    }
}
