//! Space in the editor, and the speed and the scripts of patterns.

use super::driver::{ASCII, Driver, launch};
use crate::sim::{Preference, Speed};
use crate::tui::Launch;

const FAR_BLINKERS: &str = "3o99997b3o!";

fn glider_with(script: &str) -> String {
    format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!")
}

#[test]
fn space_plays_after_the_mouse_pauses_a_running_world_and_otherwise_flips() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    for column in 10..13 {
        driver.keys(if column == 10 { "N" } else { "" }).click(column, 5);
    }
    driver
        .shows("space play")
        .keys(" ")
        .shows("space pause")
        .keys(" ")
        .shows("paused")
        .shows("pop 3");
    driver.keys("→→→").shows("space flip").keys(" ").shows("pop 4").shows("paused");
    driver.keys("\rpblock\r ").shows("paused").shows("enter place");
    assert!(!driver.keys(" ").screen().contains("enter place"));
}

#[test]
fn a_huge_pattern_has_a_speed_of_its_own_unless_a_flag_gives_one() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys("+").paste(FAR_BLINKERS).shows(" 10,000/s").keys("n").shows("gen 1 ");
    driver.keys("+").shows(" 20,000/s").keys("oglider\r").shows(" 20/s");
    driver.keys("S\x1540% 600x9\r").shows(" 20/s");
    let speed = Preference::of(Some(Speed::USUAL), Speed::USUAL);
    let mut flagged = Driver::of(Launch { speed, ..launch("", ASCII) }, 80, 24);
    flagged.paste(FAR_BLINKERS).shows(" 10/s").paste(&glider_with("GPS 25")).shows(" 10/s");
}

#[test]
fn a_script_sets_the_speed_and_the_step_labels_the_cells_and_stops() {
    let mut driver = Driver::new("", ASCII, 100, 24);
    driver.paste(&glider_with("GPS 900 STEP 3 STOP 10 LABEL 1 -2 4 \"a glider\""));
    driver.shows("900/s").shows("step 3").shows("a glider").keys(" ");
    driver.play_until(|app| !app.context.status().is_playing).shows("gen 10 ");
    driver.keys(" ").play_until(|app| app.context.generation() > 20);
    assert!(!driver.keys(" oblock\r").shows("10/s").screen().contains("step 3"));
}

#[test]
fn a_script_loops() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste(&glider_with("GPS 50 LOOP 6")).keys(" ");
    driver.play_until(|app| app.context.generation() == 5);
    driver.play_until(|app| app.context.generation() != 5);
    assert_eq!(driver.app.context.generation(), 0);
    driver.play_until(|app| app.context.generation() == 2);
}

#[test]
fn every_hex_world_is_slower_until_the_user_chooses_a_speed() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys("\t").shows(" 5/s").keys("\t").shows(" 10/s").keys("+\t").shows(" 20/s");
    Driver::new("snowflake", ASCII, 80, 24).shows(" 5/s");
}

#[test]
fn playing_pauses_once_where_the_pattern_has_ended_and_goes_on_with_the_next() {
    let is_resting = |app: &crate::tui::app::App| app.context.status().is_resting;
    let mut driver = Driver::new("diehard", ASCII, 80, 24);
    driver.keys("++++++++ ").play_until(is_resting).settle().shows("gen 130 ").shows("paused");
    driver.keys(" ").play_until(|app| app.context.generation() > 2000);
    driver.paste("2o$o!").play_until(is_resting).settle().shows("gen 1 ").shows("stands still");
    driver.paste("3o!").play_until(|app| app.context.generation() > 2000);
}

#[test]
fn the_tour_starts_from_a_key_with_the_simplest_patterns() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys("eW").shows("Block").shows("esc stay").keys(")").shows("Blinker");
    assert!(driver.keys(")").shows("Glider").app.context.status().is_playing);
}
