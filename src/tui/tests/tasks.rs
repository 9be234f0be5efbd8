//! What a user sets out to do.

use std::time::Duration;

use crossterm::event::{KeyModifiers, MouseEvent, MouseEventKind};

use super::driver::{Driver, TEXT, key_of, launch};
use crate::clock::Clock;
use crate::files::Opener;
use crate::model::geometry::Point;
use crate::testing::drawn;
use crate::tui::context::Request;
use crate::tui::input::Input;
use crate::tui::keymap::Mode;
use crate::tui::{Direction, Gallery, TourPlan};

fn driver(name: &str) -> Driver {
    Driver::new(name, TEXT, 80, 24)
}

fn copied(driver: &mut Driver) -> String {
    match &driver.keys("c").app.take_requests()[..] {
        [Request::Copy(text)] => String::from_utf8(text.clone()).unwrap(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_bare_movement_of_the_mouse_draws_nothing_unless_editing() {
    let moved = MouseEvent {
        kind: MouseEventKind::Moved,
        column: 9,
        row: 9,
        modifiers: KeyModifiers::NONE,
    };
    let mut driver = driver("");
    driver.app.draw();
    driver.app.receive(Input::Mouse(moved));
    driver.app.advance();
    assert!(!driver.app.context.pending.needs_drawing);
    driver.keys("e").app.receive(Input::Mouse(moved));
    driver.settle().shows("pointer -31,-3");
}

#[test]
fn a_paste_that_is_not_bracketed_opens_and_runs_no_keys() {
    let mut driver = driver("");
    driver.app.receive(Input::Burst("#N Trio\rx = 3, y = 1, rule = B3/S23\r3o!\r".into()));
    driver.settle().shows("Trio").shows("pop 3 · paused");
}

#[test]
fn a_copy_has_a_grid_only_if_somebody_asked_for_one() {
    assert!(copied(&mut driver("")).contains("rule = B3/S23\n"));
    assert!(copied(driver("glider").keys("ww")).contains("rule = B3/S23:T78,22\n"));
    assert!(copied(driver("glider").keys("wweA")).contains("rule = B3/S23\n"));
}

#[test]
fn lifted_cells_are_never_placed_in_a_world_that_has_moved_on() {
    let mut driver = driver("glider");
    driver.keys("eAm→→→→→→g+8\r").shows("the world moved on");
    assert_eq!(driver.app.context.modes, [Mode::Editing]);
    assert_eq!(driver.app.context.status().population, 5);
}

#[test]
fn carried_cells_step_alone_both_ways() {
    let start = driver("glider").pattern();
    let mut driver = driver("glider");
    let earlier = driver.keys("eAmnbbbbb").shows("stepped -4").keys("\r").pattern();
    assert_eq!(earlier.cells, start.cells.translated(-1, -1));
    assert_eq!(earlier.generation, 0);
}

#[test]
fn the_editor_measures_stamps_again_and_foretells() {
    let mut driver = driver("glider");
    driver.keys("eA").shows("selection 3×3 · 5 cells").keys("i").shows("The selection alone");
    driver.keys("\x1bcP→→→→→→→→").shows("moved +8,+0 · here it leaves 2 gliders");
    driver.keys("\rP↑↑↑↑↑↑↑↑↑↑\r").shows("pop 15");
}

/// As the manual has it.
#[test]
fn two_gliders_make_a_block() {
    driver("").keys("Npglider\r\rP<<→→→→→↓↓↓↓↓").shows("here it leaves a block ");
}

#[test]
fn prompts_offer_the_period_and_recall_earlier_answers() {
    let mut driver = driver("gosper-gun");
    driver.keys("*").shows("period is 30").keys("\rnn").shows("gen 60 ").shows("step 30");
    driver.keys("*\rg+5\rg+100\rg↑↑\r").shows("gen 170 ");
}

#[test]
fn the_census_takes_the_camera_to_the_rarest_object() {
    let mut driver = driver("");
    driver
        .paste("2o10b2o$2o10b2o299$500b3o!")
        .keys("C")
        .shows("3 objects")
        .keys("↑")
        .shows("1 of 1");
    assert_eq!(driver.app.context.frame().picture.camera.middle_cell(), Point::new(501, 300));
    let screen = driver.screen();
    assert_eq!(screen.matches("blinker").count(), 2, "a row, and a name beside it:\n{screen}");
}

#[test]
fn any_state_can_be_drawn() {
    let mut driver = driver("");
    let cells = driver.keys("RWireWorld\rN{").shows("state 3").keys(" →}} → ←  ").pattern().cells;
    let mut states = Vec::new();
    cells.for_each_cell(|_, state| states.push(state));
    assert_eq!(states, [3, 2, 2]);
}

#[test]
fn the_selection_can_be_saved_alone_and_leaves_the_edits_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("part.rle");
    let mut driver = driver("");
    driver
        .keys("N → →→→ ←←←v←s")
        .shows("tab the selection only")
        .keys(&format!("\t\x15{}\r", path.display()));
    let saved = Opener::default().open_file(&path).unwrap();
    assert_eq!(saved.cells, drawn("**"));
    assert!(saved.grid.is_none() && driver.app.context.status().unsaved.is_some());
}

#[test]
fn a_gif_runs_from_the_first_generation_and_shows_no_phase_of_a_cycle_twice() {
    let folder = tempfile::tempdir().unwrap();
    for (name, keys, frames) in
        [("", "nnRWireWorld\rg20\r", 21), ("pulsar", "nnn", 3), ("pulsar", "nnnn", 5)]
    {
        let path = folder.path().join(format!("{frames}.gif"));
        driver(name).keys(keys).keys(&format!("s\x15{}\r", path.display()));
        let decoder = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap();
        assert_eq!(decoder.into_iter().count(), frames);
    }
}

#[test]
fn a_file_that_appears_during_a_save_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.rle");
    let mut driver = driver("");
    driver.keys(&format!("s\x15{}", path.display()));
    // The save begins, and cannot write until the worker has had a turn.
    driver.app.receive(Input::Key(key_of('\r')));
    driver.take_events();
    std::fs::write(&path, "theirs").unwrap();
    driver.settle().shows("Overwrite?");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "theirs");
    driver.keys("y");
    assert_eq!(Opener::default().open_file(&path).unwrap().cells.population(), 5);
}

#[test]
fn a_save_that_was_chosen_on_quitting_goes_on_to_quit() {
    let folder = tempfile::tempdir().unwrap();
    let save_as = |name: &str| format!("qs\x15{}\r", folder.path().join(name).display());
    let mut driver = driver("");
    driver.keys("e e\te e").keys(&save_as("hex.rle")).shows("The other view has unsaved edits");
    assert_eq!(driver.app.take_requests(), []);
    driver.keys("n").keys(&save_as("square.rle"));
    assert_eq!(driver.app.take_requests(), [Request::Quit]);
}

#[test]
fn paging_goes_in_natural_order_and_names_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("p1.rle", "2o$2o!"),
        ("p2.rle", "3o!"),
        ("p3.rle", "x = 1, y = 1\n%!"),
        ("p10.rle", "5o!"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut driver = driver("");
    driver.paste(folder.path().join("p2.rle").to_str().unwrap()).shows("pop 3 ");
    driver.keys(")").shows("passed over").shows("p3.rle").shows("pop 5 ").shows("4 of 4");
    driver.keys(")").shows("pop 4 ").keys("((").shows("pop 3 ");
}

#[test]
fn the_picker_opens_where_it_was() {
    let mut driver = driver("");
    let name = driver.keys("o↓↓↓\r").app.context.status().about.name().unwrap().to_owned();
    driver.keys("No\r");
    assert_eq!(driver.app.context.status().about.name(), Some(name.as_str()));
}

#[test]
fn a_tour_moves_on_when_a_pattern_has_ended_or_its_time_is_up() {
    let mut launch = launch("diehard", TEXT);
    let names = ["diehard", "pulsar", "block"].map(Into::into);
    launch.open.gallery = Gallery::of_arguments(&names).unwrap();
    launch.open = launch.open.turn(Direction::Forward, &Default::default()).unwrap().open;
    launch.tour =
        Some(TourPlan { time: Duration::from_secs(60), chooses_speed: true, soups: None });
    launch.is_playing = true;
    launch.engine.clock = Clock::ticking(Duration::from_millis(2));
    let clock = launch.engine.clock;
    let mut driver = Driver::of(launch, 80, 24);
    // The worker's readings move the clock while this thread waits, so a pattern may be seen late.
    let started = clock.now();
    let mut time_until = |name: &str| {
        driver.play_with_instant_jobs_until(|app| app.context.status().about.name() == Some(name));
        clock.since(started).as_secs()
    };
    assert!(time_until("Pulsar") < 40);
    assert!(time_until("Block") >= 60);
}
