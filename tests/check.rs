//! `lifescope check` as a command: its report, its exit codes, and lifescope's own listings.

#[path = "support/command.rs"]
mod command;

use command::{json, lifescope, stdout};
use serde_json::Value;

fn listing(arguments: &str) -> String {
    stdout(&format!("run {arguments} --print listing"))
}

#[track_caller]
fn check(recording: &str, flags: &str, code: i32) -> String {
    let done = lifescope(&format!("check - {flags}")).write_stdin(recording).assert().code(code);
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_listings_of_every_grid_and_lattice_agree() {
    let soup = "--soup 40% --seed 1 --size 15x12";
    for (world, flags, grid) in [
        (soup.to_owned(), "", "bounded"),
        (format!("{soup} --grid torus"), "", "torus"),
        (format!("{soup} --grid infinite"), "", "infinite"),
        (format!("{soup} --hex"), "", "bounded"),
        (format!("{soup} --hex --grid torus"), "", "torus"),
        (format!("{soup} --hex --grid infinite"), "", "infinite"),
        (format!("{soup} --rule B2-a/S12:T15,12"), "--rule B2-a/S12:T15,12", "torus"),
        ("glider".into(), "", "infinite"),
        ("gosper-gun --view -2,-2,41x14".into(), "--grid infinite", "infinite"),
    ] {
        let report = check(&listing(&format!("{world} --steps 79")), &format!("--json {flags}"), 0);
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!((&report["boards"], &report["grid"]), (&80.into(), &grid.into()), "{world}");
    }
}

#[test]
fn a_recording_in_a_file_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    std::fs::write(&path, listing("--steps 5")).unwrap();
    assert_eq!(json(&format!("check {} --json", path.display()))["agrees"], true);
    lifescope("check nowhere.txt").assert().code(1);
}

#[test]
fn the_report_shows_the_wrong_board_and_names_the_bug() {
    let reports = [
        check(&listing("glider --size 8x6 --steps 3"), "", 0),
        check(&listing("glider --size 8x6 --steps 9 --rule B3/S12"), "", 3),
        check(&listing("glider --size 8x6 --steps 9 --rule B3/S12"), "--json", 3),
        check(&listing("glider --size 8x6 --steps 30 --grid torus"), "--grid bounded", 3),
        check(&listing("--soup 40% --seed 1 --size 6x4 --steps 9 --rule B2/S123H"), "", 3),
        check(&listing("r-pentomino --size 78x7 --steps 30 --rule HighLife"), "", 3),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn one_board_and_rules_of_more_states_are_errors() {
    check(&listing("glider"), "", 1);
    check("", "", 1);
    check(&listing("glider --steps 3"), "--rule /2/3", 1);
    check(&listing("glider --steps 3"), "--hex --rule Life", 2);
}
