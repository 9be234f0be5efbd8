//! What a user does with keys and the mouse.

use std::fs;

use crate::screen::*;

#[test]
fn it_plays_steps_rewinds_and_jumps() {
    let mut view = viewer("r-pentomino");
    view.keys("nn").shows("gen 2 - pop 7 ").keys("b").shows("gen 1 - pop 6 ");
    view.keys("g999\r").shows("gen 999 ").keys("g-998\r").shows("gen 1 - pop 6 ");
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
    view.shows("here it hits the wall");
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
    fs::write(folder.join("bad.rle"), "x = 1, y = 1, rule = NoSuchRule\nA!").unwrap();
    fs::write(folder.join("good.rle"), "#N Trio\x1b]0;title\x07\n#C Three in a row\n3o!").unwrap();
    view.keys("ozoo\r").shows("good.rle").keys("bad.rle\r").shows("NoSuchRule").shows("pop 5 ");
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
    view.keys("c").shows("asked the terminal to copy 5 cells");
    let bytes = String::from_utf8_lossy(&view.output.lock().unwrap().bytes).into_owned();
    let encoded = bytes.split("\x1b]52;c;").nth(1).unwrap().split('\x1b').next().unwrap();
    assert!(BASE64_STANDARD.decode(encoded).unwrap().ends_with(b"bo$2bo$3o!\n"));
}

#[test]
fn a_burst_of_keys_acts_in_order_and_a_bare_paste_opens() {
    let mut view = viewer("--soup 35% --seed 1 --size 400x400 --grid torus --rule B34/S34");
    view.keys(&format!("g600\rb\t\tw{}s{CLEAR}a.mc\r", "n".repeat(10))).shows("saved a.mc");
    let saved = fs::read_to_string(view.folder.path().join("a.mc")).unwrap();
    assert!(saved.contains("#G 609\n") && saved.contains("#R B34/S34\n"));
    view.keys("\x1b\x1b[<35;40;10M").hides("saved").keys("n").shows("gen 610 ");
    view.keys("#N Trio\rx = 3, y = 1, rule = B3/S23\r3o!\r").shows("Trio").shows("pop 3 - paused");
}

#[test]
fn no_control_character_of_a_file_or_its_name_reaches_the_terminal() {
    let mut view = viewer("");
    let name = "a\x1b]0;name\x07.rle";
    let text = "#N \x1b]0;title\x07\n#O \u{9b}2J\n#C \x1b]0;comment\x07\n3o!";
    fs::write(view.folder.path().join(name), text).unwrap();
    fs::write(view.folder.path().join("b\x1b]0;bad\x07.rle"), "x = 1, y = 1\n\x1b]0;%!").unwrap();
    view.keys("o./")
        .shows("a]0;name.rle")
        .keys("a]0;n\r")
        .shows("]0;title")
        .keys("i")
        .shows("]0;comment");
    view.keys("I)").shows("passed over").shows("b]0;bad.rle");
    assert_eq!(view.count("\x1b]") + view.count("\x07") + view.count("\u{9b}"), 0);
}

#[test]
fn preferences_count_unless_a_flag_is_given_and_a_bad_line_is_named() {
    let config = "mkdir -p config/lifescope; printf 'speed = 50\\ntheme = 3\\nglyphs = \"ascii\"' > config/lifescope/config.toml";
    shell(&format!("{config}; $L --paused")).shows("paused - 50/s").shows("line 2:");
    shell(&format!("{config}; $L --paused --speed 2 --glyphs text")).shows("paused · 2/s");
}

#[test]
fn a_show_tours_its_patterns_or_sows_soups() {
    shell("$L block pulsar --show 0.3").shows("Block").shows("Pulsar").shows("Block");
    shell("$L --show pulsar").shows("Pulsar");
    shell("$L --show 0.3 --soup 30% --seed 1000000")
        .shows("seed 1000000")
        .hides("seed 1000000")
        .shows("Soup 30%");
}
