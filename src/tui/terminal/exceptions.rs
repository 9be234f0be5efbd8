//! The one table of terminals whose replies do not tell the whole truth.

use Limit::{BlocksOnly, IndexedColours, TextOnly};
use Sign::{Variable, Version};

use super::replies::PixelSize;

/// What the SSH client of Windows tells the kernel, whatever the size of its window.
pub const PLACEHOLDER_SIZE: PixelSize = PixelSize { width: 640, height: 480 };

/// What a terminal cannot be trusted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// No pixels. Where a variable tells this, the terminal is not even asked about them.
    TextOnly,
    /// No more than 256 colours.
    IndexedColours,
    /// No braille and no hexagons.
    BlocksOnly,
}

/// How a terminal is recognised.
enum Sign {
    /// Its reply to XTVERSION starts so.
    Version(&'static str),
    /// An environment variable is set, and starts so.
    Variable { name: &'static str, start: &'static str },
}

const EXCEPTIONS: [(Sign, &[Limit]); 9] = [
    // tmux 3.6 and zellij 0.43 claim sixel whatever terminal they run in. They also reply to DSR
    // themselves, so frames cannot be paced.
    (Version("tmux"), &[TextOnly]),
    (Version("Zellij"), &[TextOnly]),
    // By its source, iTerm2 keeps a texture for every kitty image, also after the image has been
    // deleted, and every sixel until its line scrolls away. Either grows with each frame.
    (Version("iTerm2"), &[TextOnly]),
    // GNU screen 4.9 shows the kitty request as a message. It inherits COLORTERM, and takes the
    // numbers of a 24-bit colour for other codes. The second row knows it behind SSH.
    (Variable { name: "STY", start: "" }, &[TextOnly, IndexedColours]),
    (Variable { name: "TERM", start: "screen." }, &[TextOnly, IndexedColours]),
    // A bare `screen` may be tmux too, which has 24-bit colour.
    (Variable { name: "TERM", start: "screen" }, &[TextOnly]),
    // tmux 3.3 takes the kitty request for a title.
    (Variable { name: "TERM", start: "tmux" }, &[TextOnly]),
    // Apple's Terminal prints the kitty request.
    (Variable { name: "TERM_PROGRAM", start: "Apple_Terminal" }, &[TextOnly]),
    // The Linux console has no pixels, and a font of at most 512 characters.
    (Variable { name: "TERM", start: "linux" }, &[TextOnly, BlocksOnly]),
];

/// Whether the environment shows a terminal that has a limit. `variable` gives an environment
/// variable that is set and not empty.
pub fn has_limit(limit: Limit, variable: impl Fn(&str) -> Option<String>) -> bool {
    signs_of(limit).any(|sign| match sign {
        Variable { name, start } => variable(name).is_some_and(|value| value.starts_with(start)),
        Version(_) => false,
    })
}

/// Whether a reply to XTVERSION shows a terminal that has a limit.
pub fn version_has_limit(limit: Limit, version: &str) -> bool {
    signs_of(limit).any(|sign| matches!(sign, Version(start) if version.starts_with(start)))
}

fn signs_of(limit: Limit) -> impl Iterator<Item = &'static Sign> {
    EXCEPTIONS.iter().filter(move |(_, limits)| limits.contains(&limit)).map(|(sign, _)| sign)
}
