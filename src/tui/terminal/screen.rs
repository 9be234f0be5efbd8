//! The screen while the viewer has it.

use std::io;
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::Buffer;

use super::graphics::{Graphics, Image, Protocol};
use super::modes::{self, code_of};
use super::pacing::Pacing;
use super::probe::Probe;
use super::replies::Reply;
use super::system::{self, send};
use super::text;

/// Dropping it gives the terminal back.
pub struct Screen {
    pub probe: Probe,
    pub pacing: Pacing,
    /// The text that the terminal shows, unless it has to be drawn afresh.
    shown: Option<Buffer>,
    graphics: Graphics,
}

impl Screen {
    pub fn new(probe: Probe) -> Self {
        Self { probe, pacing: Pacing::default(), shown: None, graphics: Graphics::default() }
    }

    /// Takes the terminal, unless the process is in the background. Returns whether it has it.
    pub fn take(&mut self) -> io::Result<bool> {
        if system::is_in_foreground() {
            modes::take()?;
            self.forget();
        }
        Ok(modes::is_taken() && system::is_in_foreground())
    }

    pub fn is_taken(&self) -> bool {
        modes::is_taken()
    }

    /// Makes the next frame be drawn whole.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Sends a round of the probe's requests. The replies come as events, for [`Self::receive`].
    pub fn ask(&mut self) -> io::Result<()> {
        send(self.probe.requests(system::window()?, Instant::now()).as_bytes())
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Da1 { .. } => self.pacing.expect_replies(),
            Reply::Dsr => self.pacing.note_reply(Instant::now()),
            _ => {}
        }
        self.probe.receive(reply);
    }

    /// Whether a reply is on its way, which a shell would take for typing.
    pub fn awaits_replies(&self) -> bool {
        self.probe.awaits_replies(Instant::now()) || self.pacing.awaits_replies()
    }

    /// Writes nothing if nothing has changed.
    pub fn draw(
        &mut self,
        text: Buffer,
        images: Vec<Image>,
        protocol: Option<Protocol>,
    ) -> io::Result<()> {
        let mut changes = Vec::new();
        let shown = match self.shown.take() {
            Some(shown) if shown.area == text.area => shown,
            _ => {
                self.graphics.write_changes(&mut changes, None, Vec::new(), &text)?;
                changes.extend(code_of(Clear(ClearType::All)));
                Buffer::empty(text.area)
            }
        };
        text::write_changes(&mut changes, &shown, &text)?;
        let text_bytes = changes.len();
        self.graphics.write_changes(&mut changes, protocol, images, &text)?;
        self.shown = Some(text);
        if changes.is_empty() {
            return Ok(());
        }
        let has_pixels = protocol.is_some() && changes.len() > text_bytes;
        // In one write, so that a terminal has the whole frame at once.
        let mut frame = code_of(BeginSynchronizedUpdate);
        frame.append(&mut changes);
        frame.extend(code_of(EndSynchronizedUpdate));
        if has_pixels {
            frame.extend(Pacing::DSR);
            self.pacing.note_sent(frame.len(), Instant::now());
        }
        send(&frame)
    }

    /// By OSC 52, which works over SSH.
    pub fn copy(&mut self, text: &[u8]) -> io::Result<()> {
        send(&code_of(CopyToClipboard::to_clipboard_from(text)))
    }

    /// Gives the terminal back and stops, until the process is continued.
    pub fn suspend(&mut self, whole_job: bool) {
        modes::give_back();
        system::stop(whole_job);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        modes::give_back();
    }
}
