//! Random keys, clicks, pastes and resizes. `SOAK_EVENTS` and `SOAK_SEED` make it longer.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use oorandom::Rand32;
use ratatui::layout::Size;

use super::driver::Driver;
use crate::tui::app::App;
use crate::tui::input::{ENTER, ESC, Input, Key};
use crate::tui::keymap::{Mode, SECTIONS};
use crate::tui::output::Drawing;

const PASTES: [&str; 15] = [
    "bo$2bo$3o!",
    "x = 3, y = 2, rule = B2/S34H:T9,7\n2o$b2o!",
    "x = 2, y = 2, rule = 345/2/4:K12*,9\nAB$CA!",
    "x = 3, y = 1, rule = B013/S23:T0,6\n3o!",
    "x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!",
    "x = 4, y = 3, rule = LifeHistory\nBA2B$.DC$AEF!",
    "x = 5, y = 2, rule = R2,C3,M1,S4..9,B4..6,NM:T20,20\n5o$5o!",
    "#N \x1b[2J宽宽 e\u{301}\u{200d}\n#C \x07\n*.*\n.**",
    "#Life 1.06\n4611686018427387902 -4611686018427387902\n-4611686018427387902 4611686018427387902",
    "#CXRLE Pos=4611686018427387890,4611686018427387890\nx = 3, y = 3, rule = B2/S12H\nbo$2bo$3o!",
    "#CXRLE Gen=4611686018427387900\n3o!",
    "1e18",
    "35% 90x40",
    "not a pattern at all",
    "",
];
const SIZES: [(u16, u16); 9] =
    [(80, 24), (80, 24), (120, 40), (0, 0), (1, 1), (2, 3), (7, 4), (30, 9), (300, 3)];
/// The turns that the worker gets for each event, at most, before the test presses Esc.
const MAX_TURNS: u32 = 8;

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

fn any<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}

fn any_mouse(random: &mut Rand32, size: Size) -> MouseEvent {
    use MouseEventKind::*;
    let button = any(
        random,
        &[MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle],
    );
    let kind = any(
        random,
        &[Down(button), Drag(button), Drag(button), Up(button), Moved, ScrollUp, ScrollDown],
    );
    let [column, row] =
        [size.width, size.height].map(|side| random.rand_range(0..u32::from(side) + 2) as u16);
    MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }
}

fn do_anything(app: &mut App, random: &mut Rand32, keys: &[Key]) {
    match random.rand_range(0..100) {
        0..2 => app.resize(any(random, &SIZES).into()),
        2..5 => app.receive(Input::Paste(any(random, &PASTES).into())),
        5..25 => app.receive(Input::Mouse(any_mouse(random, app.context.presentation.size))),
        25..37 => app.receive(Input::Key(any(random, &[ESC, ENTER, ENTER, Key::char('e')]))),
        _ => app.receive(Input::Key(any(random, keys))),
    }
}

/// Keeps every save inside a scratch folder, and the picker out of other folders.
fn confine(driver: &mut Driver, folder: &Path, random: &mut Rand32) {
    match driver.app.context.modes.first() {
        Some(Mode::SavePrompt) => {
            let name =
                any(random, &["a.rle", "a.mc.gz", "a.png", "a.gif", "a.cells", "none/a.rle"]);
            driver.app.receive(Input::Key(Key::ctrl('u')));
            driver.app.receive(Input::Paste(folder.join(name).to_str().unwrap().into()));
        }
        Some(Mode::List) => {
            let screen = driver.screen();
            let titles_at_home = ["Open ─", "Open --", "Stamp ─", "Stamp --", "Rule:"];
            if !titles_at_home.iter().any(|title| screen.contains(title)) {
                driver.app.receive(Input::Key(ESC));
            }
        }
        _ => {}
    }
}

/// Gives the worker a few turns. Input that still waits is then cancelled, so that none acts
/// before it has been confined.
fn work_a_little(driver: &mut Driver) {
    for _ in 0..MAX_TURNS {
        driver.take_events();
        if driver.runner.has_work() {
            driver.runner.turn();
        }
        if driver.app.has_answered() {
            return;
        }
        std::thread::yield_now();
    }
    driver.play_until(|app| app.long_wait().is_some() || app.has_answered());
    // The first Esc may only close a dialog.
    while driver.app.long_wait().is_some() && driver.app.has_waiting_input() {
        driver.app.receive(Input::Key(ESC));
        driver.take_events();
    }
    if driver.app.long_wait().is_some() {
        driver.app.receive(Input::Key(ESC));
    }
}

#[test]
fn random_input_never_panics_or_hangs() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let events: u64 = setting("SOAK_EVENTS", 2000);
    let mut random = Rand32::new(setting("SOAK_SEED", 1));
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // A test's thread is named by its path, and a job's by a word or two.
        let is_a_job = std::thread::current().name().is_some_and(|name| !name.contains("::"));
        HAS_PANICKED.fetch_or(is_a_job, Ordering::SeqCst);
        report(panic);
    }));
    let is_outermost = |mode: &Mode| matches!(mode, Mode::Normal | Mode::Editing | Mode::Question);
    let sections = SECTIONS.iter().filter(|section| section.modes.iter().any(is_outermost));
    let bindings = sections.flat_map(|section| section.bindings);
    let mut keys: Vec<Key> = bindings.flat_map(|binding| binding.keys).copied().collect();
    keys.extend("19é宽\x15\x17\x19".chars().map(Key::typing));
    let scratch = tempfile::tempdir().unwrap();
    for (_, drawing) in Drawing::NAMED {
        let mut launch = super::driver::launch("", drawing);
        launch.engine.clock = crate::clock::Clock::ticking(std::time::Duration::from_micros(500));
        let mut driver = Driver::of(launch, 80, 24);
        for _ in 0..events / Drawing::NAMED.len() as u64 {
            confine(&mut driver, scratch.path(), &mut random);
            do_anything(&mut driver.app, &mut random, &keys);
            work_a_little(&mut driver);
            driver.app.take_requests();
            driver.buffer();
        }
        driver.app.resize(Size::new(80, 24));
        for _ in 0..8 {
            driver.app.receive(Input::Key(ESC));
            work_a_little(&mut driver);
        }
        driver.answer().app.context.presentation.is_bare = false;
        driver.paste("#N Alive\n3o!").keys("\x0f").shows("Alive");
    }
    assert!(!HAS_PANICKED.load(Ordering::SeqCst), "a job has panicked");
}
