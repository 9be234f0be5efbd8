//! The board in windows of any size, and its edges.

use super::driver::{Driver, TEXT};

const SOUP: &str = "S\x1530% seed 1\r";

/// The cells that the screen shows, where each of these characters holds so many.
fn cells_shown(driver: &mut Driver, characters: &[(&str, u128)]) -> u128 {
    let screen = driver.screen();
    let count = |&(symbols, cells): &(&str, u128)| {
        cells * screen.matches(|symbol| symbols.contains(symbol)).count() as u128
    };
    characters.iter().map(count).sum()
}

#[test]
fn the_frame_gives_way_before_the_cells_and_solid_cells_come_before_braille() {
    let whole = [("█", 1)];
    let halves = [("█", 2), ("▀▄", 1)];
    let quadrants = [("█", 4), ("▙▛▜▟", 3), ("▀▄▌▐▚▞", 2), ("▖▗▘▝", 1)];
    let windows: [(u16, u16, &[_]); 9] = [
        (80, 23, &whole),
        (79, 24, &whole),
        (78, 23, &whole),
        (80, 22, &halves),
        (120, 12, &halves),
        (78, 12, &halves),
        (77, 24, &quadrants),
        (40, 13, &quadrants),
        (39, 12, &quadrants),
    ];
    for (columns, rows, characters) in windows {
        let mut driver = Driver::new("", TEXT, columns, rows);
        let population = driver.keys(SOUP).pattern().cells.population();
        assert_eq!(cells_shown(&mut driver, characters), population, "{columns}x{rows}");
        driver.shows(&format!("gen 0 · pop {population}"));
    }
}

#[test]
fn a_single_line_of_status_has_the_name_the_grid_and_the_way_to_the_help() {
    Driver::new("", TEXT, 80, 23)
        .shows("paused")
        .shows("R-pentomino · bounded 78×22")
        .shows("? help");
}

#[test]
fn a_frame_that_is_the_edge_of_a_torus_is_dashed() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    assert!(!driver.screen().contains(['┆', '┄']));
    driver.keys("w").shows("┆").shows("┄");
    assert!(!driver.keys("w").screen().contains(['┆', '┄']));
}

#[test]
fn chosen_edges_stay_on_the_way_back_and_no_edit_is_lost() {
    let on_torus = Driver::new("", TEXT, 80, 24).keys("wg999\r").pattern();
    let mut driver = Driver::new("", TEXT, 80, 24);
    driver.keys("g300\rwb").shows("torus").shows("gen 299 ").keys("0").shows("torus");
    assert_eq!(driver.keys("g999\r").pattern(), on_torus);

    let edited = driver.keys("e ennnww").pattern();
    driver.keys("0").shows("bounded").shows("(edited)");
    assert_eq!(driver.keys("g1002\r").pattern(), edited);
}

#[test]
fn a_restart_gives_the_hex_board_its_own_size_again() {
    let mut driver = Driver::new("", TEXT, 80, 24);
    assert!(!driver.keys("\tg60\rww").screen().contains("28×22"));
    driver.keys("r").shows("torus 28×22");
}
