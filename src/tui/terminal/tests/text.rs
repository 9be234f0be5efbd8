//! The text writer, read back by a terminal emulator.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use crate::tui::terminal::text::write_changes;

const SCREEN: Rect = Rect::new(0, 0, 24, 4);

fn written(shown: &Buffer, next: &Buffer) -> String {
    let mut out = Vec::new();
    write_changes(&mut out, shown, next).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_sixteen_colours_have_their_own_codes() {
    let mut next = Buffer::empty(SCREEN);
    next.set_string(0, 0, "a", Style::new().fg(Color::Green).bg(Color::LightBlue));
    assert_eq!(written(&Buffer::empty(SCREEN), &next), "\x1b[1;1H\x1b[32m\x1b[104ma\x1b[0m");
}

#[test]
fn each_colour_is_named_once_and_a_blank_has_none() {
    let mut next = Buffer::empty(SCREEN);
    for (column, colour) in [(0, Color::Red), (2, Color::Red), (4, Color::Blue), (9, Color::Red)] {
        next.set_string(column, 0, "* ", colour);
    }
    assert_eq!(
        written(&Buffer::empty(SCREEN), &next),
        "\x1b[1;1H\x1b[31m* *\x1b[6C*\x1b[1;5H\x1b[34m*\x1b[0m"
    );
}

#[test]
fn a_line_goes_under_or_through_its_characters_and_not_the_blanks_between() {
    for (modifier, code) in [(Modifier::UNDERLINED, 4), (Modifier::CROSSED_OUT, 9)] {
        let mut next = Buffer::empty(SCREEN);
        next.set_string(0, 0, "3 3", modifier);
        let wanted = format!("\x1b[1;1H\x1b[{code}m3\x1b[C3\x1b[0m");
        assert_eq!(written(&Buffer::empty(SCREEN), &next), wanted);
    }
}

fn random_screen(random: &mut oorandom::Rand32) -> Buffer {
    let mut pick = |count: usize| random.rand_range(0..count as u32) as usize;
    let colours = [Color::Reset, Color::Reset, Color::Indexed(20), Color::Indexed(30)];
    let mut screen = Buffer::empty(SCREEN);
    for y in 0..SCREEN.height {
        let mut x = 0;
        while x < SCREEN.width {
            let symbol = [" ", " ", " ", "a", "⬢", "宽"][pick(6)];
            let modifier = if pick(8) == 0 { Modifier::REVERSED } else { Modifier::empty() };
            let style =
                Style::new().fg(colours[pick(4)]).bg(colours[pick(3)]).add_modifier(modifier);
            screen.set_string(x, y, symbol, style);
            x += symbol.width() as u16;
        }
    }
    screen
}

#[test]
fn a_terminal_shows_each_screen_of_a_random_series() {
    let colour = |colour| match colour {
        Color::Indexed(index) => vt100::Color::Idx(index),
        _ => vt100::Color::Default,
    };
    let mut random = oorandom::Rand32::new(1);
    let mut emulator = vt100::Parser::default();
    let mut shown = Buffer::empty(SCREEN);
    for _ in 0..300 {
        let next = random_screen(&mut random);
        emulator.process(written(&shown, &next).as_bytes());
        for at in SCREEN.positions() {
            let wanted = &next[at];
            let got = emulator.screen().cell(at.y, at.x).unwrap();
            assert_eq!(got.contents().trim(), wanted.symbol().trim(), "at {at}");
            if got.is_wide_continuation() {
                continue;
            }
            assert_eq!(got.bgcolor(), colour(wanted.bg));
            assert_eq!(got.inverse(), wanted.modifier == Modifier::REVERSED);
            if got.inverse() || wanted.symbol() != " " {
                assert_eq!(got.fgcolor(), colour(wanted.fg));
            }
        }
        shown = next;
    }
}
