//! The real binary in a pseudo-terminal, whose screen is kept by a terminal emulator.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const LIFESCOPE: &str = env!("CARGO_BIN_EXE_lifescope");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// All that the program has written.
pub struct Output {
    pub emulator: vt100::Parser,
    pub bytes: Vec<u8>,
    /// Bytes a second, to stand for a slow connection.
    pub max_rate: Option<f64>,
}

/// A running program and its terminal.
pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub output: Arc<Mutex<Output>>,
    keyboard: Box<dyn Write + Send>,
}

impl Pty {
    /// Runs a line of `sh`, in which `$L` is lifescope.
    pub fn shell(line: &str, folder: &Path, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows, cols: columns, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", line]);
        command.cwd(folder);
        for name in ["NO_COLOR", "TMUX", "STY", "ZELLIJ", "TERM_PROGRAM"] {
            command.env_remove(name);
        }
        command.env("XDG_CONFIG_HOME", folder.join("config"));
        command.env("XDG_STATE_HOME", folder.join("state"));
        for (name, value) in [
            ("L", LIFESCOPE),
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
            ("LC_ALL", "C.UTF-8"),
            // Keeps the tests off the desktop's clipboard.
            ("SSH_CONNECTION", "test"),
        ] {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let output = Arc::new(Mutex::new(Output { emulator, bytes: Vec::new(), max_rate: None }));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let shared = Arc::clone(&output);
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut output = shared.lock().unwrap();
                output.emulator.process(&chunk[..count]);
                output.bytes.extend(&chunk[..count]);
                let rest = output.max_rate.map(|rate| Duration::from_secs_f64(count as f64 / rate));
                drop(output);
                if let Some(rest) = rest {
                    std::thread::sleep(rest);
                }
            }
        });
        Self { child, keyboard: pair.master.take_writer().unwrap(), master: pair.master, output }
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// How often some bytes have been written.
    pub fn count(&self, bytes: &str) -> usize {
        memchr::memmem::find_iter(&self.output.lock().unwrap().bytes, bytes).count()
    }

    pub fn text(&self) -> String {
        self.output
            .lock()
            .unwrap()
            .emulator
            .screen()
            .rows(0, u16::MAX)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "never saw {what}:\n{}", self.text());
            std::thread::sleep(Duration::from_micros(500));
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.text().contains(words))
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the end of {words}"), |pty| !pty.text().contains(words))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
