//! Signals that come at bad times, or are to be ignored.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::screen::*;

/// Prints the exit code, and whether the terminal reads whole lines again.
pub const REPORT: &str = "echo status $? $(stty -a | grep -o -- '-*icanon')";

/// The program takes the place of a shell that has written its process id to a file.
pub fn with_pid(command: &str) -> String {
    format!("sh -c 'echo $$ > pid; exec {command}'")
}

pub fn signal(view: &Viewer, signal: Signal) {
    let pid = fs::read_to_string(view.folder.path().join("pid")).unwrap();
    kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal).unwrap();
}

#[test]
fn a_terminal_that_has_stopped_reading_does_not_hold_up_the_end() {
    let boiling = with_pid("$L --soup 50% --seed 1 --rule B34/S34 --grid torus --speed 200");
    let mut view = shell(&format!("{{ {boiling}; }} 2> errors; echo $? > status; read end"));
    view.shows("gen ");
    let output = Arc::clone(&view.output);
    let stopped_reader = output.lock().unwrap();
    // Time to fill the kernel's buffer. If it does not fill, the test only proves less.
    std::thread::sleep(Duration::from_secs(1));
    signal(&view, Signal::TERM);
    let status = view.folder.path().join("status");
    let has_ended = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        fs::read_to_string(&status).is_ok_and(|status| status == "143\n")
    });
    drop(stopped_reader);
    assert!(has_ended);
    view.until("the terminal restored", is_restored);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let mut view = shell(&format!("trap '' HUP; {}", with_pid("$L block --paused")));
    view.shows("gen 0");
    signal(&view, Signal::HUP);
    view.keys("n").shows("gen 1").keys("n").shows("gen 2");
}

#[test]
fn a_write_past_the_limit_on_file_sizes_fails_and_leaves_the_old_file() {
    let run = "$L run --soup 50% --size 300x300 -o kept.rle";
    let mut view =
        shell(&format!("echo old > kept.rle; ulimit -f 1; {run}; echo status $?; read end"));
    view.shows("cannot write kept.rle: file too large").shows("status 1");
    assert_eq!(fs::read_to_string(view.folder.path().join("kept.rle")).unwrap(), "old\n");
}
