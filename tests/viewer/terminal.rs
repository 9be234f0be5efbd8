//! Resizing, job control, and terminals that cannot be used.

use portable_pty::PtySize;
use rustix::process::Signal;

use crate::screen::*;
use crate::signals::{REPORT, signal, with_pid};

#[test]
fn any_resize_loses_nothing() {
    let mut view = viewer("");
    let cells = stars(view.keys("n").shows("gen 1 "));
    for (cols, rows) in [(1, 1), (3, 2), (60, 5), (80, 24)] {
        view.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        view.keys("?\t\t");
    }
    draws(view.keys("t").shows("theme").shows("gen 1 "), (0, 0), &cells);
}

#[test]
fn keys_come_from_the_terminal_when_the_pattern_is_piped() {
    shell("echo '3o!' | $L - --paused").shows("gen 0 · pop 3").keys("n").shows("gen 1 · pop 3");
}

#[test]
fn an_unusable_terminal_gets_a_message() {
    shell(&format!("TERM=dumb $L; {REPORT}; read end")).shows("TERM is dumb").shows("status 1 ");
    shell(&format!("stty rows 0 cols 0; $L; {REPORT}; read end"))
        .shows("no rows")
        .shows("status 1 ");
}

#[test]
fn a_stop_from_outside_restores_the_terminal_and_a_stopped_viewer_can_be_ended() {
    let block = with_pid("$L block --paused");
    let mut view =
        shell(&format!("set -m; {block}; {REPORT}; read go; bg; wait; echo ended; read end"));
    view.shows("gen 0");
    signal(&view, Signal::TSTP);
    assert!(is_restored(view.shows(" icanon")));
    signal(&view, Signal::TERM);
    assert!(is_restored(view.keys("\n").shows("ended")));
}

#[test]
fn a_bad_file_is_reported_before_the_screen_is_taken() {
    let mut view =
        shell(&format!("printf 'x = 2, y = 2\\n2o$%%!' > bad.rle; $L bad.rle; {REPORT}; read end"));
    view.shows("bad.rle: line 2, column 4").shows("status 1 icanon");
    assert!(!view.output.lock().unwrap().bytes.contains(&0x1b));
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let mut view = shell(&format!("set -m; $L --paused; {REPORT}; read go; fg"));
    assert!(is_restored(view.shows("gen 0").keys("\x1a").shows(" icanon")));
    view.keys("\n").shows("gen 0").keys("n").shows("gen 1 · pop 6");
}

#[test]
fn ctrl_c_ends_a_run_at_a_whole_generation_and_still_saves() {
    let run = "$L run --soup 50% --seed 1 --rule B34/S34:T300,300";
    let again = format!("{run} -n $(sed -n 's/.*Gen=//p' cut.rle) -o whole.rle");
    let mut view = shell(&format!(
        "trap : INT; {run} -n 1e15 -o cut.rle; {REPORT}; {again}; cmp cut.rle whole.rle && echo same; read end"
    ));
    view.shows(" of 1,000,000,000,000,000")
        .keys("\x03")
        .shows("interrupted at generation")
        .shows("status 130")
        .shows("same");
}
