//! The viewer's flows, in a real pseudo-terminal.
#![cfg(unix)]

#[path = "support/pty.rs"]
mod pty;

use std::fs;
use std::ops::{Deref, DerefMut};

use portable_pty::PtySize;
use pty::Pty;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

const ESC: &str = "\x1b";
const CLEAR: &str = "\x15";
const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

struct Viewer {
    pty: Pty,
    folder: TempDir,
}

impl Deref for Viewer {
    type Target = Pty;

    fn deref(&self) -> &Pty {
        &self.pty
    }
}

impl DerefMut for Viewer {
    fn deref_mut(&mut self) -> &mut Pty {
        &mut self.pty
    }
}

fn shell(line: &str) -> Viewer {
    let folder = tempfile::tempdir().unwrap();
    Viewer { pty: Pty::shell(line, folder.path(), 80, 24), folder }
}

/// Paused, in ASCII.
fn viewer(arguments: &str) -> Viewer {
    let mut viewer = shell(&format!("exec $L --paused --glyphs ascii {arguments}"));
    viewer.shows("? help");
    viewer
}

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Buttons are 0 for left and 2 for right. Places count from the screen's corner, from 0.
fn dragged(button: u8, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) -> String {
    let report =
        |code: u8, x: i32, y: i32, end: char| format!("\x1b[<{code};{};{}{end}", x + 1, y + 1);
    report(button, x, y, 'M')
        + &report(button + 32, to_x, to_y, 'M')
        + &report(button, to_x, to_y, 'm')
}

/// The live cells on the screen, row by row.
fn stars(pty: &Pty) -> Vec<(i32, i32)> {
    let row = |(y, row): (i32, &str)| {
        row.match_indices('*').map(|(x, _)| (x as i32, y)).collect::<Vec<_>>()
    };
    (0..).zip(pty.text().lines()).flat_map(row).collect()
}

#[track_caller]
fn draws(pty: &mut Pty, (left, top): (i32, i32), cells: &[(i32, i32)]) {
    let wanted: Vec<_> = cells.iter().map(|(x, y)| (left + x, top + y)).collect();
    pty.until(&format!("cells at {wanted:?}"), |pty| stars(pty) == wanted);
}

fn is_restored(pty: &Pty) -> bool {
    let output = pty.output.lock().unwrap();
    let screen = output.emulator.screen();
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || has_mouse)
}

#[test]
fn it_plays_steps_rewinds_and_jumps() {
    let mut view = viewer("r-pentomino");
    view.keys("nn").shows("gen 2 - pop 7 ").keys("b").shows("gen 1 - pop 6 ");
    view.keys("g999\r")
        .shows("gen 999 ")
        .shows("reached the wall")
        .keys("g-998\r")
        .shows("gen 1 - pop 6 ");
    view.keys("gsoon\r").shows("'soon' is not a count").keys(ESC).hides("soon");
    view.keys("0b")
        .shows("this is the first generation")
        .keys("++ ")
        .shows("50/s")
        .hides("paused")
        .hides("gen 0 ");
    view.keys(" r").shows("gen 0 - pop 5 - paused");
}

#[test]
fn esc_cancels_a_jump_that_would_never_end() {
    let mut view = viewer("--soup 50% --seed 1 --rule B34/S34 --grid torus --size 300x300");
    view.keys("g1e15\r")
        .shows("going to")
        .keys("?")
        .shows("step back")
        .keys("?")
        .shows("esc cancel");
    view.keys(ESC).shows("paused").hides("going to");
}

#[test]
fn each_view_keeps_its_own_world_and_edges_keep_the_cells() {
    let mut view = viewer("");
    view.keys("nn\tn").shows("hex").shows("gen 1 ").keys("\t").shows("gen 2 - pop 7 ").hides("hex");
    view.keys("w").shows("torus").keys("wg1103\r").shows("infinite").shows("gen 1,103 - pop 116 ");
    view.keys("w").shows("bounded 501x525").shows("pop 116 ").keys("u").shows("infinite");
}

#[test]
fn the_mouse_pans_and_zooms_at_the_pointer() {
    let mut view = viewer("glider --grid infinite");
    let (left, top) = (stars(&view)[2].0, stars(&view)[0].1);
    draws(view.keys(&dragged(0, (50, 15), (30, 10))), (left - 20, top - 5), &GLIDER);
    view.keys(&format!("\x1b[<64;{};{}M", left - 20 + 1, top - 5 + 1));
    draws(&mut view, (left - 20, top - 5), &GLIDER.map(|(x, y)| (2 * x, y)));
    draws(view.keys("f"), (left, top), &GLIDER);
    view.keys("Fg4000\r")
        .shows("gen 4,000")
        .shows("following")
        .until("the glider", |pty| stars(pty).len() == 5);
}

#[test]
fn the_mouse_draws_erases_selects_and_moves() {
    let mut view = viewer("");
    view.keys("N").shows("pop 0 ").shows("edit");
    draws(view.keys(&dragged(0, (10, 5), (13, 5))), (10, 5), &[(0, 0), (1, 0), (2, 0), (3, 0)]);
    draws(view.keys(&dragged(0, (12, 5), (20, 5))), (10, 5), &[(0, 0), (1, 0)]);
    view.keys(&dragged(2, (9, 4), (12, 6))).shows("m move");
    view.keys("\x1b[<0;11;6M")
        .shows("enter place")
        .keys("\x1b[<32;41;16M\x1b[<0;41;16m")
        .hides("enter place");
    draws(&mut view, (40, 15), &[(0, 0), (1, 0)]);
    draws(view.keys("u"), (10, 5), &[(0, 0), (1, 0)]);
    view.keys("uu").shows("pop 0 ").keys("U").shows("pop 4 ");
}

#[test]
fn a_stamp_is_previewed_turned_placed_and_cleared() {
    let mut view = viewer("");
    view.keys("N").shows("edit 0,0").keys("pglider\r").shows("enter place").shows("pop 0 ");
    draws(&mut view, (39, 11), &GLIDER);
    draws(view.keys(">"), (39, 11), &[(0, 0), (0, 1), (2, 1), (0, 2), (1, 2)]);
    draws(view.keys("x"), (39, 11), &[(2, 0), (0, 1), (2, 1), (1, 2), (2, 2)]);
    view.keys("\rL")
        .shows("pop 5 ")
        .keys(&pasted("3o!"))
        .shows("enter place")
        .keys(" ")
        .shows("pop 8 ");
    view.keys("kvhhjjd").shows("pop 6 ").keys("Ad").shows("pop 0 ");
}

#[test]
fn hex_tiles_are_edited_where_they_are_drawn() {
    let mut view = viewer("--hex");
    view.keys("N").shows("edit 0,0").keys(" l j ").shows("pop 3 ");
    let (left, top) = stars(&view)[0];
    draws(&mut view, (left, top), &[(0, 0), (2, 0), (1, 1)]);
    view.keys(&dragged(0, (left + 2, top), (left + 2, top))).shows("pop 2 ");
    draws(&mut view, (left, top), &[(0, 0), (1, 1)]);
}

#[test]
fn a_soup_is_that_of_the_command_line_and_rules_are_chosen_by_name() {
    let (mut view, other) = (viewer(""), viewer("--soup 0.2 --seed 7"));
    view.keys(&format!("S{CLEAR}20% seed 7\r")).shows("Soup 20%, seed 7").hides("Random soup");
    draws(&mut view, (0, 0), &stars(&other));
    view.keys("Rhighl\r")
        .shows("B36/S23 - bounded")
        .keys("RB9/S\r")
        .shows("as typed")
        .keys(ESC)
        .hides("as typed");
    view.keys("u").shows("B3/S23 - bounded").keys("RB2/S34H\r").shows("B2/S34H - hex");
}

#[test]
fn the_picker_walks_folders_and_a_bad_file_changes_nothing() {
    let mut view = viewer("");
    let folder = view.folder.path().join("zoo");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("bad.rle"), "x = 1, y = 1, rule = WireWorld\nA!").unwrap();
    fs::write(folder.join("good.rle"), "#N Trio\x1b]0;title\x07\n#C Three in a row\n3o!").unwrap();
    view.keys("ozoo\r").shows("good.rle").keys("bad.rle\r").shows("WireWorld").shows("pop 5 ");
    view.keys(&format!("{CLEAR}good"))
        .shows("Three in a row")
        .keys("\r")
        .shows("pop 3 ")
        .shows("Trio]0;title");
    view.keys("u")
        .shows("R-pentomino")
        .keys(&pasted("Dear all, see below."))
        .shows("pasted text")
        .shows("pop 5 ");
    view.keys(&pasted("[code]\rx = 2, y = 2\r2o$2o!\r[/code]"))
        .shows("pop 4 ")
        .keys("i")
        .shows("still life");
}

#[test]
fn saving_asks_before_it_overwrites_and_quitting_before_it_loses_edits() {
    let mut view = viewer("glider --grid torus");
    let path = view.folder.path().join("glider.rle");
    fs::write(&path, "old").unwrap();
    view.keys("nnneH q")
        .shows("unsaved edits")
        .keys("s")
        .shows("glider.rle")
        .keys("\r")
        .shows("already exists");
    view.keys(&format!("n{CLEAR}none/x.rle\r")).shows("cannot write none/x.rle: no such file");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    view.keys(&format!("{CLEAR}x.png\r")).shows("saved x.png").keys("f").shows("(edited)");
    assert!(fs::read(view.folder.path().join("x.png")).unwrap().starts_with(b"\x89PNG"));
    view.keys("s\ry").shows("saved glider.rle").keys("f").hides("saved").hides("(edited)");
    let cells = stars(&view);
    view.keys("q").until("the end", is_restored);

    let mut again = viewer(path.to_str().unwrap());
    draws(again.shows("gen 3 - pop 6 ").shows("torus 78x22"), (0, 0), &cells);
}

#[test]
fn copying_sends_rle_to_the_clipboard() {
    use base64::prelude::*;
    let mut view = viewer("glider --grid infinite");
    view.keys("c").shows("copied 5 cells");
    let bytes = String::from_utf8_lossy(&view.output.lock().unwrap().bytes).into_owned();
    let encoded = bytes.split("\x1b]52;c;").nth(1).unwrap().split('\x1b').next().unwrap();
    assert!(BASE64_STANDARD.decode(encoded).unwrap().ends_with(b"bo$2bo$3o!\n"));
}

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

const REPORT: &str = "echo status $? $(stty -a | grep -o -- '-*icanon')";

#[test]
fn every_way_out_restores_the_terminal() {
    let start = || shell(&format!("sh -c 'echo $$ > pid; exec $L'; {REPORT}; read end"));
    for key in ["q", "e \x03"] {
        assert!(is_restored(start().shows("pop").keys(key).shows("status 0 icanon")));
    }
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut view = start();
        assert!(!is_restored(view.shows("pop")));
        let pid = fs::read_to_string(view.folder.path().join("pid")).unwrap();
        kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal).unwrap();
        assert!(is_restored(view.shows(&format!("status {} icanon", 128 + signal.as_raw()))));
    }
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
