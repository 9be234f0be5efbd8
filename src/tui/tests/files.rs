//! Texts of several patterns, and files that change while they are shown.

use std::fs;
use std::path::Path;

use super::driver::{ASCII, Driver};

const POST: &str = "Two:\nx = 2, y = 2\n2o$2o!\nAnd:\nx = 3, y = 1, rule = B36/S23\n3o!\n";

fn opened(path: &Path) -> Driver {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste(path.to_str().unwrap());
    driver
}

/// Lets the clock run until the screen shows some words.
#[track_caller]
fn awaits<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    for _ in 0..100 {
        if driver.pass_time().screen().contains(words) {
            break;
        }
    }
    driver.shows(words)
}

#[test]
fn the_entries_of_a_paste_are_pages() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.paste(POST).shows("pop 4").shows("2 patterns here");
    driver.keys(")").shows("B36/S23").shows("2 of 2").keys(")").shows("pop 4").shows("1 of 2");
}

#[test]
fn in_a_folder_the_entries_of_a_file_take_its_place() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.rle", "o!"), ("b.rle", POST), ("c.rle", "7o!")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut driver = opened(&folder.path().join("a.rle"));
    for (population, place) in [(4, "2 of 4"), (3, "3 of 4"), (7, "4 of 4"), (1, "1 of 4")] {
        driver.keys(")").shows(&format!("pop {population} ")).shows(place);
    }
}

#[test]
fn a_file_that_changes_is_loaded_again_under_the_same_camera() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    fs::write(&path, "2o$2o!").unwrap();
    let mut driver = opened(&path);
    let view = driver.keys("→→").camera().projection();
    fs::write(&path, "bo$2bo$3o!").unwrap();
    assert_eq!(awaits(&mut driver, "pop 5").camera().projection(), view);
    fs::write(&path, "x = 1, y = 1\n%!").unwrap();
    awaits(&mut driver, "line 2").shows("pop 5").keys("\t");
    fs::write(folder.path().join("new"), POST).unwrap();
    fs::rename(folder.path().join("new"), &path).unwrap();
    for _ in 0..4 {
        driver.pass_time().shows("Snowflake");
    }
    awaits(driver.keys("\t"), "pop 4").keys(")").shows("2 of 2");
}

#[test]
fn neither_edits_nor_the_viewers_own_save_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    fs::write(&path, "2o$2o!").unwrap();
    let mut driver = opened(&path);
    driver.keys("e↑↑↑↑ e");
    fs::write(&path, "3o!").unwrap();
    awaits(&mut driver, "has changed").shows("pop 5");
    driver.keys(&format!("s\x15{}\ry", path.display()));
    let saved = driver.app.context().status().timeline.id;
    assert!(fs::read_to_string(&path).unwrap().contains("2o$2o!"));
    for _ in 0..4 {
        assert_eq!(driver.pass_time().app.context().status().timeline.id, saved);
    }
}
