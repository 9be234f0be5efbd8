//! What the screen looks like.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::driver::{ASCII, Driver, TEXT};
use crate::library;
use crate::render::Colouring;
use crate::theme::THEMES;
use crate::tui::styles::Appearance;
use crate::tui::terminal::Depth;
use crate::tui::view;

#[test]
fn first_screens() {
    assert_snapshot!("board", Driver::new("", TEXT, 80, 24).screen());
    assert_snapshot!("hex", Driver::new("whirl", TEXT, 60, 16).screen());
    assert_snapshot!("hex_ascii", Driver::new("whirl", ASCII, 60, 16).screen());
    assert_snapshot!("small", Driver::new("", TEXT, 25, 6).screen());
}

#[test]
fn zooms() {
    let mut square = Driver::new("glider", TEXT, 60, 14);
    let far_to_near = ["[[", "]", "]", "]"].map(|keys| square.keys(keys).screen());
    assert_snapshot!("square_zooms", far_to_near.join("\n"));
    let mut hex = Driver::new("snowflake", TEXT, 60, 14);
    assert_snapshot!("hex_zooms", ["]", "]"].map(|keys| hex.keys(keys).screen()).join("\n"));
}

#[test]
fn panels() {
    let mut driver = Driver::new("glider", TEXT, 80, 24);
    assert_snapshot!("help", driver.keys("?").screen());
    assert_snapshot!("info", driver.keys("i").screen());
    assert_snapshot!("picker", driver.keys("ob-heptomino").screen());
    assert_snapshot!("graph", driver.keys("\rg150\rG").screen());
    assert_snapshot!("census", driver.keys("GC").screen());
}

/// With the colours of every character.
#[test]
fn colours() {
    assert_snapshot!(
        "ages",
        format!("{:?}", Driver::new("toad", TEXT, 40, 9).keys("annn").buffer())
    );
    assert_snapshot!(
        "dying",
        format!("{:?}", Driver::new("brain-ship", TEXT, 40, 9).keys("t\x0f").buffer())
    );
    assert_snapshot!(
        "editing",
        format!("{:?}", Driver::new("block", TEXT, 40, 9).keys("ev→").buffer())
    );
}

#[test]
fn in_ascii_everything_that_the_viewer_draws_has_a_stand_in() {
    for keys in [
        "?", "i", "I", "C↓", "o", "R", "s", "S", "*", "Gnnn", "[[[[", "]]]", "w[", "\tww[", "e q",
        "eA", "eAm",
    ] {
        let driver = &mut Driver::new("glider", ASCII, 80, 24);
        let (buffer, _) = driver.keys(keys).app.draw_in_unicode();
        for symbol in buffer.content.iter().flat_map(|cell| cell.symbol().chars()) {
            assert!(
                symbol.is_ascii() || view::ascii::stand_in(symbol).is_some(),
                "{symbol} after {keys}"
            );
        }
    }
}

#[test]
fn no_colour_is_used_that_the_terminal_lacks() {
    for keys in ["nnnGevhhk", "o"] {
        let mut driver = Driver::new("", TEXT, 80, 24);
        driver.keys(keys);
        for theme in &THEMES {
            let mut colours = |depth| {
                driver.app.context.restyle(Appearance {
                    theme,
                    depth,
                    colouring: Colouring::AgeAndTrails,
                    has_pixels: false,
                });
                driver
                    .buffer()
                    .content
                    .iter()
                    .flat_map(|cell| [cell.fg, cell.bg])
                    .collect::<Vec<_>>()
            };
            assert!(colours(Depth::NoColour).iter().all(|&colour| colour == Color::Reset));
            assert!(
                !colours(Depth::Sixteen)
                    .iter()
                    .any(|colour| matches!(colour, Color::Rgb(..) | Color::Indexed(_)))
            );
            assert!(!colours(Depth::Indexed).iter().any(|colour| matches!(colour, Color::Rgb(..))));
        }
    }
}

#[test]
fn the_status_says_how_a_pattern_has_ended_and_the_settled_board_hints_at_more() {
    Driver::new("diehard", TEXT, 80, 24).keys("g130\r").shows("· died");
    Driver::new("block", TEXT, 80, 24).shows("· still");
    Driver::new("r-pentomino", TEXT, 80, 24).keys("g1200\r").shows("· stabilised");
    Driver::new("", TEXT, 80, 24).shows("space play").keys("g999\r").shows("o open · S soup");
}

#[test]
fn a_long_notice_is_whole_and_leaves_the_rule_in_sight() {
    let mut driver = Driver::new("", TEXT, 60, 20);
    driver
        .paste("x = 2, y = 2\n2o$%!")
        .shows("line 2, column 4")
        .shows("B3/S23")
        .shows("R-pentomino");
}

#[test]
fn colours_do_not_depend_on_the_way_to_a_view() {
    let zoomed_in = Driver::new("snowflake", TEXT, 120, 40).keys("]]→→g40\rf").buffer();
    let stepped = Driver::new("snowflake", TEXT, 120, 40).keys(&"n".repeat(40)).keys("f").buffer();
    assert_eq!(zoomed_in, stepped);
}

#[test]
fn the_camera_keeps_cells_of_every_bundled_pattern_that_goes_anywhere_in_view() {
    let kinds = ["spaceships", "guns", "puffers", "methuselahs", "hex"];
    for pattern in library::all().filter(|pattern| kinds.contains(&pattern.kind)) {
        let mut driver = Driver::new(pattern.name, ASCII, 80, 24);
        for keys in ["", "*20\rnnnnn", "g+200\r"] {
            let screen = driver.keys(keys).screen();
            let inside: String = screen.lines().skip(1).take(22).collect();
            let is_blank = !inside.contains(['*', 'o']);
            assert!(
                !is_blank || driver.app.context.status().population == 0,
                "{}:\n{screen}",
                pattern.name
            );
        }
    }
}

#[test]
fn the_camera_stays_on_a_gun_and_leaves_it_only_for_the_user() {
    let mut driver = Driver::new("gosper-gun", TEXT, 80, 24);
    let view = |driver: &mut Driver| {
        let camera = driver.app.context.frame().picture.camera;
        (camera.zoom(), camera.middle_cell())
    };
    let settled = view(driver.keys(&"n".repeat(90)));
    for _ in 0..90 {
        assert_eq!(view(driver.keys("n")), settled);
    }
    assert!(view(driver.keys("g1e6\r")).0.area() >= settled.0.area());
    assert!(view(driver.keys("fn")).0.area() < settled.0.area() / 1000.0);
    assert!(view(driver.keys("F")).0.area() >= settled.0.area());
}

#[test]
fn zooming_in_from_far_out_ends_on_cells() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    let screen = driver.paste("2o99998b2o$2o99998b2o!").keys(&"]".repeat(11)).screen();
    assert_eq!(screen.matches('*').count(), 4, "{screen}");
}
