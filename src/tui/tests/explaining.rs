//! `E`, and the line about the cell at the cursor.

use std::collections::BTreeSet;

use crossterm::event::MouseEventKind;
use insta::assert_snapshot;

use super::driver::{ASCII, Driver, TEXT};
use crate::render::Shade;
use crate::tui::output::Drawing;
use crate::tui::styles::Appearance;
use crate::tui::terminal::{Depth, Protocol};

const DIGITS: &str = "012345678";

#[test]
fn screens() {
    let screens = [("", "E"), ("glider", "E"), ("hex-glider", "E"), ("xor-gate", "E")];
    let shown = screens.map(|(name, keys)| Driver::new(name, TEXT, 80, 12).keys(keys).screen());
    assert_snapshot!("explained", shown.join("\n"));
}

#[test]
fn a_cell_in_the_corner_of_a_torus_counts_in_all_four_corners() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste("#CXRLE Pos=-39,-11\nx = 1, y = 1, rule = B3/S23:T78,22\no!").keys("E");
    let mut wanted = std::collections::BTreeMap::new();
    for column in [77, 0, 1] {
        wanted.extend([21, 0, 1].map(|row| ((column, row), '1')));
    }
    wanted.insert((0, 0), '0');
    assert_eq!(driver.found(DIGITS), wanted);
    driver.mouse(MouseEventKind::Moved, 78, 22).shows("1 neighbour: stays dead");
}

#[test]
fn the_four_fates_look_different_without_colour() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    driver.keys("E");
    let appearance = driver.app.context.presentation.appearance;
    driver.app.context.restyle(Appearance { depth: Depth::NoColour, ..appearance });
    let buffer = driver.buffer();
    let digits = driver.found(DIGITS).into_keys();
    let looks: BTreeSet<_> = digits.map(|(x, y)| buffer[(x + 1, y + 1)].modifier.bits()).collect();
    assert_eq!(looks.len(), 4);
}

#[test]
fn it_zooms_in_on_cells_and_back() {
    for keys in ["", "f", "[→"] {
        let mut driver = Driver::new("", TEXT, 80, 24);
        let far = driver.paste("2o99998b2o$2o99998b2o!").keys(keys).screen();
        assert_eq!(driver.keys("E").found("3").len(), 4, "{}", driver.screen());
        assert_eq!(driver.keys("E").screen(), far);
    }
}

#[test]
fn the_counts_stay_as_a_pattern_outgrows_the_view_until_the_user_zooms_out() {
    let mut driver = Driver::new("r-pentomino", TEXT, 80, 24);
    assert!(!driver.keys("Eg300\r").found(DIGITS).is_empty());
    assert!(driver.keys("f").shows("zoom in for counts").found(DIGITS).is_empty());
}

#[test]
fn in_pixels_the_whole_board_has_its_digits() {
    let mut driver = Driver::new("", Drawing::Pixels(Protocol::Kitty), 80, 24);
    let projection = driver.keys("E").camera().projection();
    assert_eq!((projection.cell_under(0, 0).x, projection.cell_under(77, 21).y), (-39, 10));
    let bitmap = &driver.app.draw().1[0].bitmap;
    let shades: BTreeSet<u8> = (0..bitmap.height).flat_map(|y| bitmap.row(y)).copied().collect();
    for shade in [Shade::DIGIT, Shade::UNBORN_DIGIT, Shade::SURVIVING, Shade::DOOMED] {
        assert!(shades.contains(&shade.0), "{shade:?}");
    }
}

#[test]
fn the_editor_always_says_the_fate_of_the_cell_at_the_cursor() {
    let mut driver = Driver::new("blinker", ASCII, 80, 24);
    driver.keys("e").shows("Blinker").shows("2 neighbours: survives");
    driver.keys("↑").shows("3 neighbours: born").keys("→").shows("2 neighbours: stays dead");
    driver.keys("↓").shows("1 neighbour: dies").keys("[[[[").shows("1 neighbour: dies");
    let mut wires = Driver::new("", TEXT, 80, 24);
    wires.paste("x = 3, y = 1, rule = WireWorld\nACC!").keys("e").shows("wire → electron head");
}

#[test]
fn the_legend_gives_the_present_rule_in_as_many_words_as_fit() {
    let legend = |rule: &str, columns, words: &str| {
        Driver::new("", TEXT, columns, 24).keys(&format!("R{rule}\rE")).shows(words).shows("10/s");
    };
    legend("Life", 110, "born with 3 neighbours · survives with 2 or 3 · otherwise dies");
    legend("Life", 80, "born with 3 · survives 2 or 3 · else dies");
    legend("Seeds", 80, "born with 2 neighbours · always dies");
    legend("B368/S245", 100, "born with 3, 6 or 8 · survives with 2, 4 or 5 · else dies");
    legend("B3678/S34678", 80, "born 3678 · survives 34678 · else dies");
}
