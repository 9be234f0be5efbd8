//! What a terminal can draw, worked out from its replies.

use std::ops::RangeInclusive;

use super::exceptions::{Limit, PLACEHOLDER_SIZE, version_has_limit};
use super::graphics::Protocol;
use super::replies::{PixelSize, Replies, Window};

/// A bitmap has this many shades.
const MIN_SIXEL_COLOURS: u16 = 256;
/// No font is smaller or larger than this, in pixels; other sizes are a terminal's mistake.
const CHARACTER_WIDTHS: RangeInclusive<u16> = 3..=100;
const CHARACTER_HEIGHTS: RangeInclusive<u16> = 6..=200;

/// The default is that of a terminal that has said nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    protocol: Option<Protocol>,
    pub character_size: Option<PixelSize>,
    /// Characters of ambiguous width, such as `█` and `─`, take two columns.
    pub has_wide_blocks: bool,
}

impl Abilities {
    /// `kernel` is the window as the kernel has it.
    pub fn new(replies: &Replies, kernel: Window, may_have_pixels: bool) -> Self {
        let character_size = character_size(replies, kernel);
        let has_colours = replies.sixel_colours.is_none_or(|count| count >= MIN_SIXEL_COLOURS);
        let is_text_only = !may_have_pixels || version_has_limit(Limit::TextOnly, &replies.version);
        let protocol = if is_text_only || character_size.is_none() {
            None
        } else if replies.has_kitty {
            Some(Protocol::Kitty)
        } else if replies.has_sixel && has_colours && !has_fractional_characters(replies, kernel) {
            Some(Protocol::Sixel)
        } else {
            None
        };
        Self { protocol, character_size, has_wide_blocks: replies.has_wide_blocks }
    }

    /// The best way to send pixels, if any will work well.
    pub fn protocol(self) -> Option<Protocol> {
        self.protocol
    }
}

/// The kernel counts the screen's own pixels, where a terminal may reply in scaled ones, so its
/// size comes first if it divides exactly. Otherwise it includes a margin, and is the last resort.
fn character_size(replies: &Replies, kernel: Window) -> Option<PixelSize> {
    let by_kernel = divided(kernel);
    let exactly_by_kernel = by_kernel.filter(|_| divides_exactly(kernel));
    let by_reply = replies.character_size.filter(is_plausible);
    let by_text_area = replies.text_area.and_then(divided);
    exactly_by_kernel.or(by_reply).or(by_text_area).or(by_kernel)
}

/// A terminal in a browser can have characters 7.5 pixels wide, and then no sixel fits them. It
/// tells the kernel no size, and has a text area that is no multiple of its columns or rows.
fn has_fractional_characters(replies: &Replies, kernel: Window) -> bool {
    let text_area = replies.text_area.filter(|&area| divided(area).is_some());
    divided(kernel).is_none() && text_area.is_some_and(|area| !divides_exactly(area))
}

/// The size of one character, rounded down.
fn divided(Window { characters, pixels }: Window) -> Option<PixelSize> {
    let width = pixels.width.checked_div(characters.width)?;
    let height = pixels.height.checked_div(characters.height)?;
    let size = PixelSize { width, height };
    (pixels != PLACEHOLDER_SIZE && is_plausible(&size)).then_some(size)
}

fn divides_exactly(Window { characters, pixels }: Window) -> bool {
    pixels.width.is_multiple_of(characters.width) && pixels.height.is_multiple_of(characters.height)
}

fn is_plausible(size: &PixelSize) -> bool {
    CHARACTER_WIDTHS.contains(&size.width) && CHARACTER_HEIGHTS.contains(&size.height)
}
