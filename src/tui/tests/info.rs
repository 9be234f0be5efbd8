//! The information panel.

use std::collections::HashSet;

use super::driver::{ASCII, Driver, TEXT, launch};
use crate::theme::{Backdrop, THEMES};
use crate::tui::Launch;

fn panel(name: &str) -> String {
    Driver::new(name, TEXT, 80, 24).keys("i").screen()
}

#[test]
fn each_fact_is_said_once() {
    let glider = panel("glider");
    let (within_frame, _) = glider.trim_end().rsplit_once('\n').unwrap();
    for fact in ["c/4", "period 4", "spaceship", "5 cells"] {
        assert_eq!(within_frame.matches(fact).count(), 1, "{fact}\n{glider}");
    }
    assert!(panel("").contains("count engine"));
}

#[test]
fn without_colour_each_period_has_its_symbol() {
    let screen = Driver::new("mold", ASCII, 80, 24).keys("i").screen();
    for part in ["# period 4", "o period 2", ": stator", "# # o   :", "# o # #"] {
        assert!(screen.contains(part), "{part}\n{screen}");
    }
}

#[test]
fn in_every_theme_each_period_has_its_colour() {
    for theme in THEMES.iter().filter(|theme| theme.backdrop != Backdrop::Monochrome) {
        let mut driver = Driver::of(Launch { theme, ..launch("mold", TEXT) }, 80, 24);
        let (buffer, _) = driver.keys("i").shows("██ period 2").app.draw_in_unicode();
        let tiles: Vec<_> = buffer.content.iter().filter(|cell| cell.symbol() == "█").collect();
        let colours: HashSet<_> = tiles.iter().map(|cell| cell.fg).collect();
        let mut counts: Vec<_> = colours
            .iter()
            .map(|&colour| tiles.iter().filter(|cell| cell.fg == colour).count() / 2)
            .collect();
        counts.sort();
        // The cells of period 2, of the stator and of period 4, each with one in the legend.
        assert_eq!(counts, [3, 8, 11], "{}", theme.name);
    }
}

#[test]
fn an_oscillator_is_shrunk_to_any_window() {
    for drawing in [TEXT, ASCII] {
        for (columns, rows) in [(8, 5), (36, 9), (47, 12), (200, 60)] {
            let mut driver = Driver::new("gabriels-p138", drawing, columns, rows);
            driver.keys("i");
            let screens = [(); 30].map(|()| driver.keys("↓").screen()).concat();
            assert_eq!(screens.contains("period 69"), columns > 8, "{screens}");
        }
    }
}

#[test]
fn the_states_of_a_rule_have_a_legend() {
    assert!(panel("fireworks").contains("1 alive   ███████ 2–20 dying"));
    assert!(panel("r-pentomino-trails").contains("██ 2 envelope"));
    let mut wireworld = Driver::new("xor-gate", TEXT, 80, 40);
    wireworld.keys("i").shows("██ 1 electron head");
    assert!(!panel("glider").contains("states"));
}

#[test]
fn the_forecast_names_the_wall() {
    Driver::new("", TEXT, 80, 24)
        .keys("Npglider\r")
        .shows("here it hits the wall and leaves a block");
}
