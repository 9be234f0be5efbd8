//! Asks a terminal about itself, and gathers its replies.

use std::time::{Duration, Instant};

use super::abilities::Abilities;
use super::exceptions::{Limit, has_limit};
use super::replies::{Replies, Reply, Window};

/// Every terminal replies to this, and in order, so it closes each round of requests.
const DA1: &str = "\x1b[c";
const XTVERSION: &str = "\x1b[>0q";
/// Asks whether an image of one pixel would be accepted, without showing it.
const KITTY_GRAPHICS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const SIXEL_COLOURS: &str = "\x1b[?1;1;0S";
const CHARACTER_SIZE: &str = "\x1b[16t";
const TEXT_AREA_SIZE: &str = "\x1b[14t";
/// Writes a line of a frame and then a block in the first column, with a CPR after each, and
/// erases them.
const BLOCK_WIDTHS: &str = "\x1b[H─\x1b[6n\r▒\x1b[6n\x1b[2K";
/// A terminal that has not replied in this time never will.
const NO_REPLY: Duration = Duration::from_secs(2);

/// It only makes the requests, and leaves the sending of them to its caller.
pub struct Probe {
    replies: Replies,
    kernel: Window,
    asks_about_pixels: bool,
    asks_about_blocks: bool,
    last_round: Option<Instant>,
    /// The rounds whose DA1 has yet to be replied to.
    open_rounds: u32,
}

impl Probe {
    /// `variable` gives an environment variable that is set and not empty.
    pub fn new(draws_blocks: bool, variable: impl Fn(&str) -> Option<String>) -> Self {
        Self {
            replies: Replies::default(),
            kernel: Window::default(),
            asks_about_pixels: !has_limit(Limit::TextOnly, variable),
            asks_about_blocks: draws_blocks,
            last_round: None,
            open_rounds: 0,
        }
    }

    /// A round of requests. The first asks everything, and may leave marks on the screen. Later
    /// ones ask for the sizes again, since a resize may have been a change of font.
    pub fn requests(&mut self, kernel: Window, now: Instant) -> String {
        let mut requests = String::new();
        if !self.has_asked() && self.asks_about_blocks {
            requests += BLOCK_WIDTHS;
        }
        if !self.has_asked() && self.asks_about_pixels {
            requests.extend([XTVERSION, KITTY_GRAPHICS, SIXEL_COLOURS]);
        }
        if self.asks_about_pixels {
            requests.extend([CHARACTER_SIZE, TEXT_AREA_SIZE]);
        }
        self.kernel = kernel;
        self.last_round = Some(now);
        self.open_rounds += 1;
        requests + DA1
    }

    /// Ignores what nobody has asked for: Alt-F3 sends the same bytes as a CPR.
    pub fn receive(&mut self, reply: Reply) {
        if self.open_rounds == 0 {
            return;
        }
        if matches!(reply, Reply::Da1 { .. }) {
            self.open_rounds -= 1;
        }
        self.replies.add(reply, self.kernel.characters);
    }

    pub fn has_asked(&self) -> bool {
        self.last_round.is_some()
    }

    /// Whether a reply is on its way.
    pub fn awaits_replies(&self, now: Instant) -> bool {
        self.open_rounds > 0 && self.last_round.is_some_and(|asked| now - asked < NO_REPLY)
    }

    pub fn abilities(&self) -> Abilities {
        Abilities::new(&self.replies, self.kernel, self.asks_about_pixels)
    }
}
