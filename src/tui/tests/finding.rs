//! How a newcomer finds the way: the hints, the help, and the searches.

use super::driver::{ASCII, Driver, TEXT, launch};
use crate::tui::keymap::{SECTIONS, name_of};
use crate::tui::{Bookmark, Launch};

#[test]
fn the_footer_leads_on_and_drops_the_least_needed_hints_first() {
    let footer =
        |columns| Driver::new("", TEXT, columns, 24).screen().lines().last().unwrap().to_owned();
    assert!(footer(100).contains("─ E why · e edit · space play · n step · tab tiles · ? help"));
    assert!(footer(160).contains("─ w edges · + - speed · b back · E why"));
    assert!(footer(80).contains("─ space play · n step · tab tiles · ? help"));
    assert!(footer(72).contains("─ n step · tab tiles · ? help"));
    assert!(footer(46).contains("─ ? help"));
}

#[test]
fn a_click_outside_the_editor_says_how_to_draw() {
    assert_eq!(
        Driver::new("", TEXT, 80, 24).click(9, 9).shows("press e").pattern().cells.population(),
        5
    );
}

#[test]
fn the_help_has_a_line_for_every_key_at_any_height() {
    for rows in [9, 24, 60] {
        let mut driver = Driver::new("", TEXT, 80, rows);
        let mut pages = driver.keys("?").shows("neighbours").screen();
        for _ in 0..60 {
            pages += &driver.keys("↓").screen();
        }
        let sections = SECTIONS.iter().filter(|section| section.modes[0].is_main());
        for binding in sections.flat_map(|section| section.bindings) {
            let Some(&key) = binding.keys.first().filter(|_| !binding.help.starts_with("pan "))
            else {
                continue;
            };
            let has_both = |line: &str| line.contains(&name_of(key)) && line.contains(binding.help);
            assert!(pages.lines().any(has_both), "{}", binding.help);
        }
    }
}

#[test]
fn the_help_is_three_pages_and_teaches_the_rule_that_runs() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    driver.keys("?").shows("1 of 3").shows("has eight").keys("\x1b\t?");
    driver.shows("has six").shows("1 or 2");
}

#[test]
fn the_picker_searches_the_folder_of_the_command_line_and_those_below() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("a/b")).unwrap();
    std::fs::write(folder.path().join("a/b/zebra.rle"), "7o!").unwrap();
    std::fs::write(folder.path().join("yak.rle"), "6o!").unwrap();
    let bookmark = Bookmark { is_deep: true, ..Bookmark::in_folder(folder.path()) };
    let mut driver = Driver::of(Launch { bookmark, ..launch("", TEXT) }, 80, 24);
    driver.keys("ozebra\r").shows("pop 7 ").keys("oyak\r").shows("pop 6 ");
}

#[test]
fn an_action_is_found_by_its_name_and_run() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    driver.keys("nn:step ba").shows("b , backspace").keys("\r").shows("gen 1 ");
    driver.keys(":qqqq").shows("nothing matches").keys("\r\x1b:open\r").shows("gosper-gun");
}

#[test]
fn the_picker_searches_titles_descriptions_discoverers_and_rules() {
    let found = [
        ("glider gun", "gosper-gun"),
        ("WIREWORLD", "xor-gate"),
        ("Brian", "brain-swarm"),
        ("Kok", "galaxy"),
        ("gspr", "gosper-gun"),
    ];
    for (query, name) in found {
        let mut driver = Driver::new("block", ASCII, 80, 24);
        assert!(!driver.keys("o").keys(query).shows(name).screen().contains("r-pentomino"));
    }
}

#[test]
fn a_rule_is_tried_on_a_soup_that_plays() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    let first = driver.keys("NeRHighLife").found("*");
    assert!(first.len() > 20, "{}", driver.screen());
    assert!((0..10_000).any(|_| driver.settle().found("*") != first));
}

#[test]
fn a_click_on_the_graph_goes_to_its_generation() {
    // The 44 bars start in column 33, and each has ten generations.
    Driver::new("", TEXT, 80, 24)
        .keys("g439\rG")
        .shows("Population")
        .click(33 + 12, 20)
        .shows("gen 120 ");
}
