//! What the viewer starts with: its own flags, its preferences, and standard input.

use crate::screen::*;

#[test]
fn a_fitted_grid_fills_the_window_with_or_without_the_frame() {
    let mut bare = shell("$L --soup 100% --size fit --bare --paused --glyphs ascii");
    bare.until("every character", |pty| pty.text().matches('*').count() == 80 * 24);
    bare.keys("z").shows("bounded 80x24");
    viewer("--soup 100% --size fit --grid torus").shows("torus 78x22");
    shell("$L glider --size fit --paused").shows("bounded 78×44");
    viewer("hex-glider --size fit").shows("bounded 28x22");
}

#[test]
fn a_hex_grid_of_no_size_is_the_hex_board() {
    viewer("--hex --grid torus --soup 100%").shows("torus 28x22").shows("pop 616 ");
    viewer("snowflake --grid bounded").shows("bounded 28x22");
    viewer("snowflake --grid bounded --size 78x22").shows("bounded 78x22");
    viewer("snowflake --grid torus --rule B2/S12H:T78,22").shows("torus 78x22");
}

#[test]
fn explain_and_trails_start_switched_on() {
    shell("$L --explain --paused").shows("13441").shows("born with 3");
    viewer("--trails").shows("gen 0").keys("a").shows("one colour");
}

#[test]
fn it_says_that_it_waits_for_standard_input_and_then_pages_through_it() {
    let writer = "(echo 'x = 1, y = 1\no!\nx = 2, y = 1\n2o!'; read end < /dev/tty)";
    let mut view = shell(&format!("{writer} | $L - --paused"));
    view.shows("waiting for standard input").keys("\n").shows("pop 1 ").keys(")").shows("pop 2 ");
}

#[test]
fn a_file_is_loaded_again_while_the_viewer_is_paused() {
    let mut view = shell("echo '2o$2o!' > a.rle; $L a.rle --paused");
    view.shows("pop 4 ");
    std::fs::write(view.folder.path().join("a.rle"), "3o!").unwrap();
    view.shows("pop 3 ");
}
