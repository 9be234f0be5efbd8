//! Edits outlast every way of ending.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::Signal;

use crate::screen::*;
use crate::signals::{REPORT, signal, with_pid};

/// The block, with the cell that `ekkk ` adds.
const EDITED_BLOCK: &str = "bo2$2o$2o!";

/// The texts of the recovery files.
fn recovered(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder.join("state/lifescope")).into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    let patterns = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rle"));
    patterns.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

fn holds_the_edit(files: &[String]) -> bool {
    files.iter().any(|text| text.contains(EDITED_BLOCK))
}

fn wait_until_recovered(view: &mut Viewer, holds: impl Fn(&[String]) -> bool) {
    let folder = view.folder.path().to_owned();
    view.until("the recovery files", |_| holds(&recovered(&folder)));
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_edits_of_both_views() {
    let signals = [Signal::TERM, Signal::HUP, Signal::INT, Signal::USR1];
    for way in signals.map(Some).into_iter().chain([None]) {
        let mut view = shell(&format!("{}; {REPORT}; read end", with_pid("$L block --paused")));
        view.shows("pop 4").keys("ekkk \te ").shows("hex").shows("(edited)");
        assert!(!is_restored(&view));
        match way {
            Some(way) => signal(&view, way),
            None => _ = view.keys("\x03"),
        }
        let status = way.map_or(0, |way| 128 + way.as_raw());
        assert!(is_restored(view.shows(&format!("status {status} icanon"))));
        view.shows("unsaved edits are kept in");
        let files = recovered(view.folder.path());
        assert!(files.len() == 2 && holds_the_edit(&files), "{files:?}");
    }
}

#[test]
fn an_edit_outlasts_sigkill_and_the_next_start_offers_it() {
    let mut view = shell(&format!("{}; $L toad --paused", with_pid("$L block --paused")));
    view.shows("pop 4").keys("ekkk ");
    wait_until_recovered(&mut view, holds_the_edit);
    signal(&view, Signal::KILL);
    view.shows("edits were recovered").keys("o\r").shows("pop 5 ");
}

#[test]
fn q_keeps_dropped_edits_and_the_next_start_mentions_them_once() {
    let later = "read go; $L pulsar --paused; $L toad --paused; read end";
    let mut view = shell(&format!("$L block --paused; echo ended; {later}"));
    view.shows("pop 4")
        .keys("ekkk r")
        .shows("u brings them back")
        .keys("q")
        .shows("unsaved edits are kept in")
        // Until it has ended, the viewer would take a key that is meant for the shell.
        .shows("ended");
    assert_eq!(recovered(view.folder.path()).len(), 1);
    // In the frame's top line, and not in a box over the cells.
    view.keys("\n").shows("edits were recovered; o opens them ─");
    view.keys("o\r").shows("pop 5 ").keys("q").shows("Toad");
    view.keys("q").until("the end", is_restored);
    assert_eq!(view.count("recovered"), 1);
}

#[test]
fn the_file_goes_when_the_edits_are_saved_or_given_up() {
    let mut view = shell(&format!("$L block --paused; {REPORT}; read end"));
    view.shows("pop 4").keys("ekkk ");
    wait_until_recovered(&mut view, holds_the_edit);
    view.keys("s\r").shows("saved block.rle");
    wait_until_recovered(&mut view, <[String]>::is_empty);

    // The second save takes the place of the first, so no file holds what undo comes back to.
    view.keys("l ").shows("pop 6").keys("s\r").shows("already exists").keys("y").shows("saved");
    view.keys("u").shows("(edited)");
    wait_until_recovered(&mut view, holds_the_edit);
    view.keys("q").shows("unsaved edits").keys("y").shows("status 0");
    assert_eq!(fs::read_dir(view.folder.path().join("state/lifescope")).unwrap().count(), 0);
}

#[test]
fn the_loaded_cells_are_unsaved_once_a_save_has_replaced_their_file() {
    let mut view = shell("echo '2o$2o!' > own.rle; $L own.rle --paused");
    view.shows("pop 4").keys("ekkk ").shows("pop 5").keys(&format!("s{CLEAR}copy.rle\r"));
    view.shows("saved copy.rle").keys("u").shows("pop 4").hides("saved").hides("(edited)");
    view.keys("U").shows("pop 5").keys(&format!("s{CLEAR}./own.rle\r")).shows("already exists");
    view.keys("y").shows("saved ./own.rle").keys("u").shows("pop 4").shows("(edited)");
    view.keys("q").shows("unsaved edits").keys(&format!("s{CLEAR}old.rle\r"));
    view.until("the end", is_restored);
}

#[test]
fn a_write_that_has_no_room_leaves_the_last_good_file_and_gives_a_notice() {
    let mut view = shell("ulimit -f 1; $L block --paused --grid torus");
    view.shows("pop 4").keys("ekkk ");
    wait_until_recovered(&mut view, holds_the_edit);
    let stripes = format!("{}$", "ob".repeat(35)).repeat(16) + "!";
    view.keys(&pasted(&stripes))
        .shows("enter place")
        .keys("jjj\r")
        .shows("cannot keep the unsaved edits: file too large");
    let files = recovered(view.folder.path());
    assert!(files.len() == 1 && holds_the_edit(&files), "{files:?}");
}

#[test]
fn ctrl_c_tells_of_a_save_that_was_still_waiting() {
    let boiling = "$L --soup 50% --seed 1 --rule B34/S34 --grid torus --size 300x300 --paused";
    let mut view = shell(&format!("{boiling}; {REPORT}; read end"));
    view.shows("paused").keys("g1e15\r").shows("going to").keys("s\r").keys("\x03");
    view.shows("a save was still waiting, and was not made").shows("status 1 ");
}

/// A viewer whose save to `endless.rle` waits for a step that will never end.
fn saving_behind_an_endless_step() -> Viewer {
    let boiling = "$L --soup 50% --seed 1 --rule B34/S34 --grid torus --size 300x300 --paused";
    let command = with_pid(&format!("{boiling} --step 1e15"));
    let mut view = shell(&format!("trap : INT; {command}; {REPORT}; read end"));
    view.shows("paused").keys("e e").shows("(edited)").keys(" ").hides("paused");
    // Time for the first step to begin, of which the screen shows nothing. A save waits for its end.
    std::thread::sleep(Duration::from_secs(2));
    view.keys("s").shows("Save as").keys(CLEAR).keys("endless.rle\r").hides("Save as");
    view.shows("esc cancel");
    view
}

#[test]
fn a_hangup_ends_the_step_that_a_save_waits_for() {
    let mut view = saving_behind_an_endless_step();
    signal(&view, Signal::HUP);
    view.shows("status 129");
    let saved = fs::read_to_string(view.folder.path().join("endless.rle")).unwrap();
    assert!(saved.contains("rule = B34/S34:T300,300") && saved.trim_end().ends_with('!'));
}

#[test]
fn a_second_ctrl_c_gives_up_a_save_that_would_never_end() {
    let mut view = saving_behind_an_endless_step();
    view.keys("\x03").shows("finishing the save").keys("\x03").shows("status 130");
    let files = fs::read_dir(view.folder.path().join("state/lifescope")).unwrap();
    assert_eq!(files.count(), 2, "the recovery file and its marker");
}
