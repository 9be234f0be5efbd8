//! Random keys, clicks, pastes and resizes. `SOAK_EVENTS` and `SOAK_SEED` make it longer.

use std::path::Path;
use std::sync::atomic::Ordering;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use oorandom::Rand32;

use super::*;
use crate::tui::dialog::Topic;
use crate::tui::keymap::SECTIONS;

const PASTES: [&str; 12] = [
    "bo$2bo$3o!",
    "x = 3, y = 2, rule = B2/S34H:T9,7\n2o$b2o!",
    "x = 2, y = 2, rule = 345/2/4:K12*,9\nAB$CA!",
    "x = 3, y = 1, rule = B013/S23:T0,6\n3o!",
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
    [(80, 24), (80, 24), (200, 60), (0, 0), (1, 1), (2, 3), (7, 4), (30, 9), (500, 3)];

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

fn any<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}

fn any_input(random: &mut Rand32, keys: &[KeyEvent], size: Size) -> Input {
    use MouseEventKind::*;
    match random.rand_range(0..100) {
        0..2 => {
            let (columns, rows) = any(random, &SIZES);
            Input::Resize(columns, rows)
        }
        2..5 => Input::Paste(any(random, &PASTES).into()),
        5..25 => {
            let button = any(
                random,
                &[MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle],
            );
            let kind = any(
                random,
                &[
                    Down(button),
                    Drag(button),
                    Drag(button),
                    Up(button),
                    Moved,
                    ScrollUp,
                    ScrollDown,
                ],
            );
            let [column, row] = [size.width, size.height]
                .map(|side| random.rand_range(0..u32::from(side) + 2) as u16);
            Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
        }
        25..37 => Input::Key(
            any(random, &[KeyCode::Esc, KeyCode::Enter, KeyCode::Enter, KeyCode::Char('e')]).into(),
        ),
        _ => Input::Key(any(random, keys)),
    }
}

/// Keeps the picker and every save inside a scratch folder.
fn confine(app: &mut App, folder: &Path, random: &mut Rand32) {
    match &app.dialog {
        Some(Dialog::Prompt(prompt)) if prompt.topic == Topic::Save => {
            let name =
                any(random, &["a.rle", "a.mc.gz", "a.png", "a.gif", "a.cells", "none/a.rle"]);
            app.dialog =
                Some(Dialog::prompt(Topic::Save, folder.join(name).to_str().unwrap(), None));
        }
        Some(Dialog::Picker(picker)) if picker.is_browsing || picker.query.text().contains('/') => {
            app.close()
        }
        _ => {}
    }
    app.folder = folder.into();
}

#[test]
fn random_input_never_panics_or_lets_a_control_character_through() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (events, seed) = (setting("SOAK_EVENTS", 2500_u64), setting("SOAK_SEED", 1));
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Tests' own threads have names; jobs have none.
        HAS_PANICKED.fetch_or(std::thread::current().name().is_none(), Ordering::SeqCst);
        report(panic);
    }));
    let bound =
        SECTIONS.iter().flat_map(|section| section.bindings).flat_map(|binding| binding.keys);
    let keys: Vec<KeyEvent> = (bound.map(|&(key, _)| key).chain("19yé宽".chars().map(Key::Char)))
        .map(|key| match key {
            Key::Char(letter) => KeyCode::Char(letter).into(),
            Key::Ctrl(letter) => KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL),
            Key::Named(code) => code.into(),
            Key::Shifted(code) => KeyEvent::new(code, KeyModifiers::SHIFT),
        })
        .collect();
    let (mut random, scratch) = (Rand32::new(seed), tempfile::tempdir().unwrap());
    for (_, glyphs) in Glyphs::NAMED {
        let mut driver = Driver::new("", glyphs, 80, 24);
        for _ in 0..events / Glyphs::NAMED.len() as u64 {
            confine(&mut driver.app, scratch.path(), &mut random);
            driver.app.input(any_input(&mut random, &keys, driver.app.size));
            driver.app.catch_up(PATIENCE);
            driver.take_events();
            driver.app.take_requests();
            assert!(
                !driver
                    .buffer()
                    .content
                    .iter()
                    .any(|cell| cell.symbol().contains(char::is_control))
            );
        }
        driver.app.collect(Lane::Save, LONG);
        let alive = driver.app.worker.snapshot().recv_timeout(LONG);
        assert!(alive.is_ok(), "the worker has died or hangs");
    }
    assert!(!HAS_PANICKED.load(Ordering::SeqCst), "a job has panicked");
}
