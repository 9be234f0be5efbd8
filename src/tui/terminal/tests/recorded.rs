//! What real terminals reply to the probe, and what comes of it.

use std::time::Instant;

use Protocol::{Kitty, Sixel};
use ratatui::layout::Size;

use crate::tui::terminal::decoder::Decoder;
use crate::tui::terminal::replies::Window;
use crate::tui::terminal::sequences::Received;
use crate::tui::terminal::{Abilities, PixelSize, Probe, Protocol};

/// A terminal at one size. The kernel's size is columns, rows, and width and height in pixels.
struct Recording {
    kernel: [u16; 4],
    /// With `␛` for Esc.
    replies: &'static str,
}

/// From the terminals themselves, with DejaVu Sans Mono.
#[rustfmt::skip]
mod recordings {
    use super::Recording;

    const fn at(kernel: [u16; 4], replies: &'static str) -> Recording {
        Recording { kernel, replies }
    }

    pub const KITTY: Recording = at([120, 36, 1080, 648], r"␛[1;2R␛[1;2R␛P>|kitty(0.26.5)␛\␛_Gi=31;OK␛\␛[6;18;9t␛[4;648;1080t␛[?62;c");
    pub const XTERM: Recording = at([120, 36, 1084, 688], r"␛[1;2R␛[1;2R␛P>|XTerm(379)␛\␛[?1;0;256S␛[?63;1;2;4;6;9;15;16;22;28c");
    pub const XTERM_WITH_CJK_WIDTH: Recording = at([90, 28, 814, 536], r"␛[1;3R␛[1;3R␛P>|XTerm(379)␛\␛[?1;0;256S␛[?63;1;2;4;6;9;15;16;22;28c");
    pub const KONSOLE: Recording = at([120, 36, 1082, 650], r"␛[1;2R␛[1;2R␛P>|Konsole 22.12.3␛\␛_Gi=31;OK␛\␛[?1;0;256S␛[6;18;9t␛[4;648;1080t␛[?62;1;4c");
    pub const MLTERM: Recording = at([120, 35, 1200, 665], r"␛[1;2R␛[1;2R␛[?1;0;1024S␛[6;19;10t␛[4;665;1200t␛[?63;1;2;3;4;6;7;15;18;22;29c");
    pub const ALACRITTY: Recording = at([120, 36, 1080, 648], r"␛[1;2R␛[1;2R␛[4;648;1080t␛[?6c");
    pub const VTE: Recording = at([120, 35, 0, 0], r"␛[1;2R␛[1;2R␛[?1;1S␛[4;630;1080t␛[?65;1;9c");
    pub const FOOT: Recording = at([119, 35, 1071, 630], r"␛[1;2R␛[1;2R␛P>|foot(1.13.1)␛\␛[?1;0;1024S␛[6;18;9t␛[4;630;1071t␛[?62;4;22c");
    pub const FOOT_AT_SCALE_2: Recording = at([119, 35, 2023, 1190], r"␛[1;2R␛[1;2R␛P>|foot(1.13.1)␛\␛[?1;0;1024S␛[6;17;8t␛[4;595;1011t␛[?62;4;22c");
    pub const XTERM_JS: Recording = at([138, 43, 0, 0], r"␛[1;2R␛[1;2R␛[?1;0;256S␛[6;15;7t␛[4;645;966t␛[?62;4;9;22c");
    pub const XTERM_JS_AT_SCALE_2: Recording = at([126, 39, 0, 0], r"␛[1;2R␛[1;2R␛[?1;0;256S␛[6;15;8t␛[4;585;945t␛[?62;4;9;22c");
    pub const TMUX_3_3: Recording = at([90, 27, 810, 513], r"␛[1;2R␛[1;2R␛P>|tmux 3.3a␛\␛[?1;2c");
    pub const TMUX_3_6: Recording = at([90, 27, 810, 513], r"␛[1;2R␛[1;2R␛P>|tmux 3.6a␛\␛[?1;0;1024S␛[6;19;9t␛[4;513;810t␛[?1;2;4c");
    pub const ZELLIJ: Recording = at([88, 24, 0, 0], r"␛[1;2R␛[1;2R␛P>|Zellij(4301)␛\␛[?1;0;65536S␛[?62;4c");
    pub const GNU_SCREEN: Recording = at([90, 28, 814, 536], r"␛[1;2R␛[1;2R␛[?1;2c");
    pub const MOSH: Recording = at([90, 28, 814, 536], r"␛[1;2R␛[1;2R␛[?62c");

    /// Not recorded, but put together from what is published about it.
    pub const WINDOWS_TERMINAL: Recording = at([120, 30, 0, 0], r"␛[1;2R␛[1;2R␛[6;20;10t␛[4;600;1200t␛[?61;4;6;7;14;21;22;23;24;28;32;42c");
}
use recordings::*;

/// One round of requests and replies, none of which may be read as a key.
fn replay(probe: &mut Probe, Recording { kernel, replies }: Recording) -> Abilities {
    let [columns, rows, width, height] = kernel;
    let window =
        Window { characters: Size::new(columns, rows), pixels: PixelSize { width, height } };
    probe.requests(window, Instant::now());
    let mut decoder = Decoder::default();
    for byte in replies.replace('␛', "\x1b").bytes() {
        for received in decoder.feed(&[byte]) {
            let Received::Reply(reply) = received else { panic!("{received:?} in {replies}") };
            probe.receive(reply);
        }
    }
    assert_eq!(decoder.flush(), []);
    assert!(!probe.awaits_replies(Instant::now()), "{replies}");
    probe.abilities()
}

fn new_probe() -> Probe {
    Probe::new(true, |_| None)
}

/// The protocol, and the width and height of a character.
fn pixels(abilities: Abilities) -> Option<(Protocol, u16, u16)> {
    let size = abilities.character_size?;
    Some((abilities.protocol()?, size.width, size.height))
}

#[test]
fn each_terminal_gets_the_pixels_that_suit_it() {
    let behind_windows_ssh = Recording {
        kernel: [80, 24, 640, 480],
        replies: "␛[6;20;10t␛[4;480;800t␛[?61;4;6;7;14;21;22;23;24;28;32;42c",
    };
    for (recording, wanted) in [
        (KITTY, (Kitty, 9, 18)),
        (XTERM, (Sixel, 9, 19)),
        (KONSOLE, (Kitty, 9, 18)),
        (MLTERM, (Sixel, 10, 19)),
        (FOOT, (Sixel, 9, 18)),
        (FOOT_AT_SCALE_2, (Sixel, 17, 34)),
        (XTERM_JS, (Sixel, 7, 15)),
        (WINDOWS_TERMINAL, (Sixel, 10, 20)),
        (behind_windows_ssh, (Sixel, 10, 20)),
    ] {
        let replies = recording.replies;
        let abilities = replay(&mut new_probe(), recording);
        assert_eq!(pixels(abilities), Some(wanted), "{replies}");
        assert!(!abilities.has_wide_blocks);
    }
}

#[test]
fn the_others_get_text() {
    let zellij_with_a_size = Recording { kernel: FOOT.kernel, ..ZELLIJ };
    let iterm2 =
        Recording { replies: r"␛P>|iTerm2 3.6.0␛\␛_Gi=31;OK␛\␛[?62;4c", ..KITTY };
    let few_colours = Recording { replies: "␛[?1;0;16S␛[?63;4c", ..XTERM };
    let no_true_size = Recording { kernel: [80, 24, 640, 480], ..XTERM };
    for recording in [
        ALACRITTY,
        VTE,
        XTERM_JS_AT_SCALE_2,
        TMUX_3_3,
        TMUX_3_6,
        ZELLIJ,
        GNU_SCREEN,
        MOSH,
        zellij_with_a_size,
        iterm2,
        few_colours,
        no_true_size,
    ] {
        let replies = recording.replies;
        assert_eq!(replay(&mut new_probe(), recording).protocol(), None, "{replies}");
    }
}

#[test]
fn blocks_that_take_two_columns_are_noticed() {
    assert!(replay(&mut new_probe(), XTERM_WITH_CJK_WIDTH).has_wide_blocks);
}

#[test]
fn a_resize_asks_for_the_size_of_a_character_again() {
    let mut probe = new_probe();
    replay(&mut probe, KONSOLE);
    let larger_font =
        Recording { kernel: [90, 27, 1082, 650], replies: "␛[6;24;12t␛[?62;1;4c" };
    assert_eq!(pixels(replay(&mut probe, larger_font)), Some((Kitty, 12, 24)));
}

#[test]
fn a_terminal_that_its_variables_give_away_is_not_asked_about_pixels() {
    let in_tmux = || Probe::new(false, |name| (name == "TERM").then(|| "tmux-256color".into()));
    assert_eq!(in_tmux().requests(Window::default(), Instant::now()), "\x1b[c");
    let attributes_alone = Recording { replies: "␛[?1;2;4c", ..TMUX_3_6 };
    assert_eq!(replay(&mut in_tmux(), attributes_alone).protocol(), None);
}
