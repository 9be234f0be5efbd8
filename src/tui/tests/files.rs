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
    let saved = driver.app.context.status().timeline.id;
    assert!(fs::read_to_string(&path).unwrap().contains("2o$2o!"));
    for _ in 0..4 {
        assert_eq!(driver.pass_time().app.context.status().timeline.id, saved);
    }
}

/// A file in a new folder, which lasts as long as the first value.
fn file_of(text: &str) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn wait_for_any_reload(driver: &mut Driver) -> &mut Driver {
    for _ in 0..6 {
        driver.pass_time();
    }
    driver
}

#[test]
fn only_other_contents_are_a_change_and_the_chosen_rule_stays() {
    let (_folder, path) = file_of("2o$2o!");
    let mut driver = opened(&path);
    driver.keys("RHighLife\rnnn");
    fs::write(&path, "2o$2o!").unwrap();
    wait_for_any_reload(&mut driver).shows("gen 3 ");
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, "3o$2o!").unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    if cfg!(unix) {
        awaits(&mut driver, "pop 5").shows("gen 0 ").shows("B36/S23");
    }
}

#[test]
fn a_reload_waits_for_a_dialog_and_can_be_undone() {
    let (_folder, path) = file_of("2o$2o!");
    let mut driver = opened(&path);
    driver.keys("s");
    fs::write(&path, "3o!").unwrap();
    wait_for_any_reload(&mut driver).shows("pop 4").keys("\x1b");
    wait_for_any_reload(awaits(&mut driver, "pop 3").keys("u")).shows("pop 4");
}

#[test]
fn a_reload_spares_the_edits_of_the_hidden_view() {
    let (_folder, path) = file_of("2o$2o!");
    let mut driver = opened(&path);
    driver.keys("\tN e\t");
    fs::write(&path, "x = 3, y = 1, rule = B2/S34H\n3o!").unwrap();
    awaits(&mut driver, "edits stay").keys("\t").shows("pop 1 ");
}

#[test]
fn undo_brings_back_the_place_in_the_gallery_and_the_watched_file() {
    let (folder, first) = file_of("2o$2o!");
    let second = folder.path().join("other.rle");
    fs::write(&second, "3o!").unwrap();
    let mut driver = opened(&second);
    driver.keys("))").shows("2 of 2").keys("u").shows("mine").shows("1 of 2");
    fs::write(&second, "7o!").unwrap();
    wait_for_any_reload(&mut driver).shows("pop 4");
    fs::write(&first, "6o!").unwrap();
    awaits(&mut driver, "pop 6").keys(")").shows("pop 7");
}

#[test]
fn a_save_that_another_program_replaces_is_unsaved_again() {
    let (_folder, path) = file_of("");
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys(&format!("N es\x15{}\ry", path.display()));
    assert!(driver.app.context.status().unsaved.is_none());
    fs::write(&path, "3o!").unwrap();
    awaits(&mut driver, "(edited)").shows("pop 1 ");
}

#[test]
fn a_save_that_would_lose_something_is_refused_with_the_prompt_open() {
    let (folder, post) = file_of(POST);
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys(&format!("s\x15{}\r", post.display())).shows("patterns");
    assert_eq!(fs::read_to_string(&post).unwrap(), POST);
    let board = folder.path().join("board.cells");
    driver.keys(&format!("\x15{}\r", board.display())).shows("bounded").keys("\r");
    assert!(!board.exists() && board.with_extension("rle").exists());
}

#[test]
fn a_doubt_is_a_question_and_a_reload_keeps_its_answer() {
    let (_folder, path) = file_of("oxo\noox\nxxx\n");
    let mut driver = opened(&path);
    insta::assert_snapshot!(driver.paste("oxo\noox\nxxx\n").screen());
    let populations = ["1", "2"]
        .map(|key| driver.paste(path.to_str().unwrap()).keys(key).app.context.status().population);
    assert_eq!(populations, [5, 4]);
    fs::write(&path, "xxx\noox\nxxx\n").unwrap();
    awaits(&mut driver, "pop 2 ");
}

#[test]
fn paging_passes_over_doubts_and_any_number_of_broken_entries() {
    let broken = "x = 1, y = 1\n%!\n".repeat(20_000);
    let (folder, path) = file_of(&format!("x = 1, y = 1\no!\n{broken}x = 3, y = 1\n3o!\n"));
    let mut driver = opened(&path);
    driver.keys(")").shows("passed over").shows("pop 3 ").keys("(").shows("pop 1 ");
    fs::write(&path, "o!").unwrap();
    fs::write(folder.path().join("n.txt"), "oxo\noox\nxxx\n").unwrap();
    fs::write(folder.path().join("o.rle"), "6o!").unwrap();
    opened(&path).keys(")").shows("n.txt").shows("pop 6 ");
}

#[test]
fn a_recording_opens_paused_and_tells_of_check() {
    let mut driver = Driver::new("", ASCII, 80, 24);
    driver.keys(" ").paste("Generation 0\n...\n***\n...\nGeneration 1\n.*.\n.*.\n.*.\n");
    driver.shows("paused").shows("lifescope check");
}

#[test]
fn no_cell_is_dropped_for_its_state_without_a_word() {
    let mut driver = Driver::new("xor-gate", ASCII, 80, 24);
    let wired = driver.pattern();
    assert_eq!(driver.keys("RLife\r").shows("67 cells").keys("n").pattern(), wired);
    driver.keys("eAceRLife\ry").shows("pop 7 ");
    driver.keys("eP\r").shows("states").shows("pop 7 ");
    driver.keys("pxor-gate\r").shows("no state for 67 cells");
}
