//! What the camera keeps: hex tiles, and the scale beside a panel and without the frame.

use std::time::Duration;

use super::driver::{ASCII, Driver, TEXT, launch};
use crate::render::Zoom;
use crate::tui::Origin;
use crate::tui::{Launch, Source, TourPlan};

#[test]
fn the_first_hex_world_stays_tiles_and_the_frame_shows_that_there_is_more() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    let middle = driver.keys("\t").camera().middle_cell();
    for keys in ["*10\rnnnnnn", "g200\r", "C", "Czz"] {
        let tiles = driver.keys(keys).found("⬢");
        assert!(tiles.len() > 50, "{}", driver.screen());
        assert_eq!(driver.camera().middle_cell(), middle);
    }
    driver.shows("←").shows("→").shows("↑").shows("↓");
    assert!(driver.keys("f").found("⬢").is_empty() && !driver.screen().contains('←'));
    assert!(!driver.keys("F").found("⬢").is_empty());
}

#[test]
fn a_hex_pattern_of_many_windows_is_shown_whole() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    let row = |tiles: usize| format!("x = 0, y = 0, rule = B2/S12H\n{tiles}o!");
    assert_eq!(driver.paste(&row(70)).found("⬢").len(), 39);
    assert!(driver.paste(&row(140)).found("⬢").is_empty());
}

#[test]
fn tiles_are_given_up_rather_than_show_nothing() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste("x = 0, y = 0, rule = B2/S12H\n2o$2o36$18b2o$18b2o!");
    assert!(!driver.found("*").is_empty(), "{}", driver.screen());
}

#[test]
fn a_side_panel_keeps_the_scale_and_the_action_in_view() {
    for panel in ["C", "I"] {
        let mut board = Driver::new("", TEXT, 80, 24);
        let whole = board.screen();
        assert_eq!(board.keys(panel).camera().zoom(), Zoom::NARROW);
        assert_eq!(board.found("█").len(), 5);
        assert_eq!(board.keys(panel).screen(), whole);
        let mut gun = Driver::new("gosper-gun", TEXT, 80, 24);
        assert_eq!(gun.camera().zoom(), gun.keys(panel).camera().zoom());
    }
}

#[test]
fn hiding_the_frame_keeps_the_scale() {
    for (name, is_bare) in [("", false), ("pulsar", false), ("pulsar", true), ("snowflake", true)] {
        let mut driver = Driver::of(Launch { is_bare, ..launch(name, TEXT) }, 80, 27);
        let zoom = driver.camera().zoom();
        assert_eq!(driver.screen().contains(['│', '─']), !is_bare);
        assert_eq!(driver.keys("z").camera().zoom(), zoom);
        assert_eq!(driver.screen().contains(['│', '─']), is_bare);
    }
}

#[test]
fn a_tour_leaves_a_gun_room_for_its_stream_and_keeps_its_cells_as_blocks() {
    let tour = TourPlan { time: Duration::from_secs(60), chooses_speed: true, soups: None };
    let mut launch = Launch { tour: Some(tour), ..launch("gosper-gun", TEXT) };
    launch.open.origin =
        Some(Origin { source: Source::Argument("gosper-gun".into()), options: Default::default() });
    let mut driver = Driver::of(launch, 80, 24);
    for _ in 0..120 {
        assert_eq!(driver.keys("n").camera().zoom(), Zoom { columns: 1.0, rows: 0.5 });
    }
    let screen = driver.shows("Two queen bees").screen();
    assert!(!screen.contains("zoom") && !screen.contains("B3/S23"), "{screen}");
}
