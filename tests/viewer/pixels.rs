//! Choosing between pixels and text, with the test replying for the terminal.

use portable_pty::PtySize;

use crate::screen::*;

const KITTY_IMAGE: &str = "\x1b_Ga=T";
const SIXEL_IMAGE: &str = "\x1bP0;1q";
const KITTY_REPLIES: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;17;9t\x1b[?62;c";
const SIXEL_REPLIES: &str = "\x1b[?1;0;256S\x1b[6;17;9t\x1b[?62;4c";

/// The replies are typed before the viewer starts, so that they are in time on any machine.
fn replying(replies: &str, line: &str) -> Viewer {
    let mut view = shell(&format!(
        "stty -icanon -echo; echo ready; until [ -e go ]; do sleep 0.01; done; {line}"
    ));
    view.shows("ready").keys(replies);
    std::fs::write(view.folder.path().join("go"), "").unwrap();
    view
}

#[test]
fn auto_uses_the_protocol_that_the_terminal_names_and_t_switches_to_text() {
    for (replies, image) in [(KITTY_REPLIES, KITTY_IMAGE), (SIXEL_REPLIES, SIXEL_IMAGE)] {
        let mut view = replying(replies, "$L block --paused");
        view.shows("gen 0").until("pixels", |pty| pty.count(image) > 0);
        assert!(!view.text().contains('█'));
        view.keys("\x1b[0nT").shows("█");
    }
}

#[test]
fn kitty_images_are_deleted_on_the_way_out() {
    let mut view = shell("$L --glyphs kitty; read end");
    view.until("pixels", |pty| pty.count(KITTY_IMAGE) > 0).keys("q").until("the end", is_restored);
    assert_eq!(view.count("\x1b_Ga=d,d=A"), 1);
}

#[test]
fn too_few_colours_or_a_multiplexer_mean_text() {
    let mut few = replying("\x1b[?1;0;16S\x1b[6;17;9t\x1b[?62;4c", "$L block --paused");
    assert_eq!(few.shows("█").count(SIXEL_IMAGE), 0);
    let mut multiplexed = replying(KITTY_REPLIES, "TERM=tmux-256color $L block --paused");
    assert_eq!(multiplexed.shows("█").count("\x1b_G"), 0);
}

#[test]
fn a_terminal_that_was_late_is_asked_again() {
    let mut view = shell("$L block --paused");
    view.shows("█").keys(KITTY_REPLIES).until("a second DA1", |pty| pty.count("\x1b[c") == 2);
}

#[test]
fn a_window_that_had_no_size_at_first_is_asked_again_once_it_has_one() {
    let without_a_size = "\x1b[?1;0;256S\x1b[?62;4c";
    let mut view = replying(without_a_size, "$L block --paused");
    let size = PtySize { rows: 24, cols: 80, pixel_width: 720, pixel_height: 408 };
    view.shows("█").master.resize(size).unwrap();
    view.until("a second DA1", |pty| pty.count("\x1b[c") == 2);
    view.keys(SIXEL_REPLIES).until("a third DA1", |pty| pty.count("\x1b[c") == 3);
}

#[test]
fn a_late_reply_is_no_keys_and_leaves_pixels_to_t() {
    let mut view = shell("$L block --paused");
    view.shows("█").keys("T").shows("has not said");
    view.keys(KITTY_REPLIES).keys("n").shows("gen 1 · pop 4 · paused");
    assert_eq!(view.count(KITTY_IMAGE), 0);
    view.keys("T").until("pixels", |pty| pty.count(KITTY_IMAGE) > 0);
}

#[test]
fn where_blocks_are_wide_none_is_drawn() {
    let mut view = replying("\x1b[1;3R\x1b[1;3R\x1b[?62c", "$L glider --paused");
    view.shows("gen 0").keys("?").shows("step back").keys("?").hides("step back");
    view.until("the cells", |pty| stars(pty).len() == 5);
    view.keys("\t").shows("hex");
    // Those of the probe.
    assert_eq!([view.count("─"), view.count("▒")], [1, 1]);
    assert_eq!(["█", "│", "·"].map(|wide| view.count(wide)), [0; 3]);
}

#[test]
fn without_an_alternate_screen_the_prompt_comes_at_the_top() {
    let mut view = shell("$L --paused; read end");
    view.shows("gen 0").keys("q").until("the end", is_restored);
    let written = String::from_utf8_lossy(&view.output.lock().unwrap().bytes).into_owned();
    let mut emulator = vt100::Parser::default();
    emulator.process(written.replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes());
    assert_eq!(emulator.screen().cursor_position(), (0, 0));
    assert_eq!(emulator.screen().contents(), "");
}
