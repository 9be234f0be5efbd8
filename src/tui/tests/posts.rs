//! What a forum post shows, and how its claims are checked.

use super::driver::{ASCII, Driver};
use crate::model::geometry::Point;
use crate::tui::context::Request;

fn posted(script: &str) -> Driver {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste(&format!(
        "Look at this!\n#C Mine.\nx = 3, y = 3\nbo$2bo$3o!\n[[ {script} ]]\nCheers\n"
    ));
    driver
}

#[test]
fn labels_and_captions_show_in_their_time_until_they_are_hidden() {
    let mut driver =
        posted(r#"LABELTRACK 1/4 1/4 LABEL 1 -2 8 "traveller" T 9 "early" T 500 "late""#);
    assert!(!driver.shows("early").screen().contains("late"));
    driver.keys("g400\r").shows("traveller").shows("late");
    let screen = driver.keys(":labels\r").screen();
    assert!(!screen.contains("traveller") && !screen.contains("late"));
    driver.keys("I").shows("generations 9 to 500").shows("late");
}

#[test]
fn a_copy_has_the_patterns_comments_and_not_the_prose_around_it() {
    let [Request::Copy(text)] = &posted("GPS 4").keys("c").app.take_requests()[..] else {
        panic!()
    };
    let text = String::from_utf8_lossy(text);
    assert!(
        text.contains("Mine.")
            && text.contains("GPS 4")
            && !text.contains("Look")
            && !text.contains("Cheers"),
        "{text}"
    );
}

#[test]
fn the_present_is_compared_with_the_start() {
    let mut driver = posted("");
    driver
        .keys("g4e9\ri")
        .shows("generation 0 again, moved by (1000000000, 1000000000)")
        .shows("divides 4,000,000,000");
    assert!(!driver.keys("ni").screen().contains("again"));
}

#[test]
fn the_camera_and_the_cursor_go_to_a_cell() {
    let mut driver = posted("");
    assert_eq!(
        driver.keys("e@(1200, −340)\r").shows("edit 1200,-340").camera().middle_cell(),
        Point::new(1200, -340)
    );
    driver
        .keys("ew@1 2 3\r")
        .shows("two whole numbers")
        .keys("\x15900 0\r")
        .shows("not on the bounded");
}
