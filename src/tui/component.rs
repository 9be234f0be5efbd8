//! A part of the interface, which keeps its own state, takes its own input and draws itself.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::context::Context;
use super::event::{Event, Handled};
use super::keymap::Mode;
use super::message::Message;
use super::view::{Canvas, Overlay};

/// It reaches the rest only through its [`Context`].
pub trait Component {
    /// The keys that it takes, while it is open.
    fn mode(&self, _context: &Context) -> Option<Mode> {
        None
    }

    fn handle(&mut self, _event: &Event, _context: &mut Context) -> Handled {
        Handled::No
    }

    fn notify(&mut self, _message: &Message, _context: &mut Context) {}

    /// Follows every input, frame and result of a job.
    fn update(&mut self, _context: &mut Context) {}

    /// How long until it needs an update, if it goes by the clock.
    fn idle_time(&self, _now: Instant) -> Option<Duration> {
        None
    }

    /// Adds to the frame and to the picture, before they are drawn.
    fn annotate(&self, _context: &Context, _overlay: &mut Overlay) {}

    /// It may note where it has drawn, for scrolling and the mouse.
    fn draw(&mut self, _canvas: &mut Canvas) {}

    /// On the way out, waits for what must not be cut short.
    fn finish(&mut self, _context: &mut Context) -> Result<()> {
        Ok(())
    }
}
