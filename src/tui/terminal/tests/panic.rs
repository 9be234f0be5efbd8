use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::tui::terminal::{end_on_panic, modes};

const PANIC_VARIABLE: &str = "LIFESCOPE_TEST_PANIC";

/// Runs itself again in a pty, where it takes the terminal and panics on another thread.
#[test]
fn a_panic_gives_the_terminal_back_and_keeps_the_work() {
    if std::env::var_os(PANIC_VARIABLE).is_some() {
        end_on_panic(|| eprintln!("the last act"));
        modes::take().unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args([
        "-c",
        r#""$0" --exact "$1" --nocapture; echo status $? $(stty -a | grep -o -- '-*icanon')"#,
    ]);
    command.args([std::env::current_exe().unwrap().into_os_string(), name.into()]);
    command.env(PANIC_VARIABLE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut bytes = Vec::new();
    // Reading ends in an error, once the shell has gone.
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
    child.wait().unwrap();
    let mut emulator = vt100::Parser::default();
    emulator.process(&bytes);
    let screen = emulator.screen();
    assert!(String::from_utf8_lossy(&bytes).contains("\x1b[?1049h"));
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    for words in ["on purpose", "the last act", "status 101 icanon"] {
        assert!(screen.contents().contains(words), "{}", screen.contents());
    }
}
