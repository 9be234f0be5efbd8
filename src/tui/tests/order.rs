//! Keys act in order, however slow the worker is.

use std::time::Duration;

use oorandom::Rand32;
use proptest::prelude::*;

use super::driver::{ASCII, Driver, TEXT, key_of, launch};
use crate::clock::Clock;
use crate::pattern::Pattern;
use crate::testing::seeded;
use crate::tui::context::Request;
use crate::tui::input::Input;

/// Whole gestures, so that prompts get answers. Playing is left out, since where that has got to
/// is a matter of time, and so is Esc, which cancels work that has become long.
const GESTURES: [&str; 36] = [
    "E",
    ":step back\r",
    "n",
    "n",
    "nnnnnnnnnn",
    "b",
    "b",
    "bbb",
    "0",
    "r",
    "w",
    "\t",
    "\t\t",
    "u",
    "U",
    "g+300\r",
    "g-40\r",
    "g150\r",
    "*7\r",
    "*1\r",
    "RHighLife\r",
    "RB2/S34H\r",
    "oacorn\r",
    ")",
    "S\x1540% 20x9 seed 3\r",
    "e e",
    "e→ ↓ e",
    "N → → e",
    "eAm>→\re",
    "eAmnn↓\re",
    "ev←←↑↑de",
    "epglider\rx\re",
    "eAcP→→→→→→\re",
    "→↑",
    "]",
    "F",
];

/// The worlds of both views, and whether each has unsaved edits.
fn worlds(driver: &mut Driver) -> Vec<(Pattern, bool)> {
    driver.keys("\x1b\x1b\x1b\x1b");
    let mut world = || {
        let pattern = driver.keys("\t").pattern();
        (pattern, driver.app.context.status().unsaved == Some(driver.app.context.lattice()))
    };
    vec![world(), world()]
}

/// With a tick so long that a seek takes many turns.
fn slow_driver(name: &str, tick: Duration) -> Driver {
    let mut launch = launch(name, TEXT);
    launch.engine.clock = Clock::ticking(tick);
    Driver::of(launch, 80, 24)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_keys_against_a_slow_worker_give_the_same_world_as_one_at_a_time(
        gestures in prop::collection::vec(prop::sample::select(&GESTURES[..]), 4..16), seed: u64,
    ) {
        let keys = gestures.concat();
        let mut patient = Driver::new("", TEXT, 80, 24);
        // Enter plays where it has nothing to place, and Space where a tool has failed to start.
        let mut is_paused = true;
        for character in keys.chars() {
            patient.app.receive(Input::Key(key_of(character)));
            is_paused &= !patient.answer().app.context.status().is_playing;
        }
        prop_assume!(is_paused);

        // A look may overtake a seek that shows progress, and so move where `e` puts the cursor.
        let has_looks = ["→↑", "]", "F"].iter().any(|look| gestures.contains(look));
        let mut hasty = slow_driver("", Duration::from_micros(if has_looks { 1 } else { 9000 }));
        let mut random = Rand32::new(seed);
        for character in keys.chars() {
            hasty.app.receive(Input::Key(key_of(character)));
            if random.rand_range(0..12) == 0 {
                hasty.runner.turn();
            }
            if random.rand_range(0..2) == 0 {
                hasty.take_events();
            }
        }
        hasty.answer();
        prop_assert_eq!(worlds(&mut hasty), worlds(&mut patient), "{:?}", keys);
    }
}

/// A soup that never repeats, on its way to a generation that it will not reach.
fn busy_driver() -> Driver {
    let mut driver = slow_driver("", Duration::from_millis(1));
    driver.keys("wRB34/S34\rS\x1550% seed 1\r");
    press(&mut driver, "g1e15\r");
    driver.play_until(|app| app.long_wait().is_some() && app.context.frame().progress.is_some());
    driver
}

fn press(driver: &mut Driver, keys: &str) {
    for character in keys.chars() {
        driver.app.receive(Input::Key(key_of(character)));
    }
    driver.take_events();
}

#[test]
fn long_work_shows_progress_and_esc_cancels_it_with_what_waits_behind_it() {
    let mut driver = busy_driver();
    driver.shows("going to").shows("esc cancel");
    press(&mut driver, "0we \x1b");
    driver.settle().shows("cancelled").shows("torus");
    assert!(driver.app.context.generation() > 0 && driver.app.context.modes.is_empty());
}

#[test]
fn looking_and_quitting_overtake_long_work() {
    let mut driver = busy_driver();
    press(&mut driver, "nn]?");
    driver
        .play_until(|app| app.context.frame().picture.camera.is_free())
        .shows("step back")
        .shows("going to");
    press(&mut driver, "q");
    assert_eq!(driver.answer().app.take_requests(), [Request::Quit]);

    let mut driver = busy_driver();
    press(&mut driver, "e e\x03");
    assert_eq!(driver.app.take_requests(), [Request::Interrupt]);
}

#[test]
fn a_cancelled_rewind_goes_back_to_where_it_began() {
    let mut driver = slow_driver("", Duration::from_millis(200));
    let before = driver.keys("wRB34/S34\rS\x1550% seed 1\rg600\r").pattern();
    press(&mut driver, "g300\r");
    driver.play_until(|app| app.long_wait().is_some() && app.context.frame().progress.is_some());
    press(&mut driver, "\x1b");
    assert_eq!(driver.pattern(), before);
}

#[test]
fn playing_shows_only_whole_steps_even_when_each_is_interrupted() {
    let mut launch = launch("gosper-gun", ASCII);
    launch.engine.clock = Clock::ticking(Duration::from_millis(3));
    launch.step.value = 300;
    let mut driver = Driver::of(launch, 80, 24);
    press(&mut driver, " ");
    driver.play_until(|app| {
        assert_eq!(app.context.generation() % 300, 0);
        app.context.generation() >= 1500
    });
    assert_eq!(driver.keys(" ").app.context.generation() % 300, 0);
}

#[test]
fn a_save_that_still_waits_at_the_end_is_said_not_to_have_been_made() {
    let mut driver = busy_driver();
    assert!(driver.app.finish_saving().is_ok());
    press(&mut driver, "s\r\x03");
    assert!(driver.app.finish_saving().unwrap_err().to_string().contains("not made"));
}
