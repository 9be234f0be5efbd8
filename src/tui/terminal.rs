//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

/// Holds a whole frame, so that it reaches the terminal in one write.
const BUFFER_BYTES: usize = 1 << 20;
/// Rust's own exit code for a panic.
const PANICKED: i32 = 101;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Never dropped: ratatui would print, and so panic, if the terminal had gone away.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    is_stale: bool,
}

pub fn size() -> io::Result<Size> {
    terminal::size().map(Size::from)
}

impl Screen {
    pub fn take() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // Held to the end, so that no other thread draws over the report.
            let _screen = io::stdout().lock();
            give_back();
            report(panic);
            // The other threads could only wait for the one that has gone.
            std::process::exit(PANICKED);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        let mut screen =
            Self { terminal: ManuallyDrop::new(Terminal::new(backend)?), is_stale: true };
        screen.retake()?;
        Ok(screen)
    }

    /// Also after a stop, during which the shell has set its own modes.
    pub fn retake(&mut self) -> io::Result<()> {
        give_back();
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles lack it, and the rest still works there.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.forget();
        Ok(())
    }

    /// Makes the next frame be drawn whole.
    pub fn forget(&mut self) {
        self.is_stale = true;
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        if std::mem::take(&mut self.is_stale) {
            // `clear` would ask for the cursor's position, which the input thread would intercept.
            self.terminal.resize(size()?.into())?;
        }
        self.terminal.draw(draw)?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    /// By OSC 52, which works over SSH.
    pub fn copy(&mut self, text: &[u8]) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops the job as Ctrl-Z does outside raw mode, and returns when it goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        self.retake()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Failures are ignored: they mean that the terminal has gone, and nothing is left to restore.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout().lock();
        let _ = queue!(out, DisableBracketedPaste);
        let _ = queue!(
            out,
            EndSynchronizedUpdate,
            DisableMouseCapture,
            ResetColor,
            LeaveAlternateScreen,
            Show
        );
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}
