//! Writes the characters that have changed, in as few bytes as is safe in every terminal.
//!
//! A colour takes up to 19 bytes and a move of the cursor 3 to 8, so all the characters of one
//! style are written together. ratatui's own backend goes row by row, and would also send the
//! sixteen basic colours in the codes of a 256-colour terminal.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Effects, RgbColor, Style};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

/// Marks a blank character through which an image shows. The mark is never sent, but it makes
/// the character differ from a panel's blanks, which must be written to wipe a sixel.
pub const TRANSPARENT: Modifier = Modifier::HIDDEN;

pub fn is_transparent(cell: &Cell) -> bool {
    cell.modifier.contains(TRANSPARENT) && cell.symbol() == " "
}

/// Up to so many columns, writing blanks again is shorter than moving over them.
const MAX_REWRITTEN_BLANKS: u16 = 3;

/// All that a terminal shows of a character.
#[derive(Clone, Copy, PartialEq)]
struct Glyph<'a> {
    symbol: &'a str,
    style: Style,
    is_transparent: bool,
}

impl<'a> Glyph<'a> {
    fn of(cell: &'a Cell) -> Self {
        let mut style = style_of(cell);
        if cell.symbol() == " " && !style.get_effects().contains(Effects::INVERT) {
            // A blank shows only its background.
            style = Style::new().bg_color(style.get_bg_color());
        }
        Self { symbol: cell.symbol(), style, is_transparent: is_transparent(cell) }
    }

    /// Whether writing a space in a style gives the same.
    fn is_blank_in(self, style: Style) -> bool {
        let blank = Style::new().bg_color(style.get_bg_color());
        let marks = [Effects::INVERT, Effects::UNDERLINE, Effects::STRIKETHROUGH];
        let is_marked = marks.into_iter().any(|mark| style.get_effects().contains(mark));
        !is_marked && self == Glyph { symbol: " ", style: blank, is_transparent: false }
    }
}

struct Change<'a> {
    at: Position,
    glyph: Glyph<'a>,
}

pub fn move_to(out: &mut Vec<u8>, at: Position) -> io::Result<()> {
    write!(out, "\x1b[{};{}H", u32::from(at.y) + 1, u32::from(at.x) + 1)
}

/// The two buffers have one size. The terminal starts and ends in its default style.
pub fn write_changes(out: &mut Vec<u8>, shown: &Buffer, next: &Buffer) -> io::Result<()> {
    let mut changes = changes(shown, next);
    changes.sort_by_key(|change| change.glyph.style);
    let mut cursor = None;
    let mut style = Style::new();
    for Change { at, glyph } in changes {
        write_move(out, cursor, at, style, next)?;
        write_style(out, style, glyph.style)?;
        style = glyph.style;
        out.extend(glyph.symbol.as_bytes());
        // Terminals disagree about the width of wide characters, so the next is placed afresh.
        cursor = (glyph.symbol.width() == 1).then_some(Position::new(at.x + 1, at.y));
    }
    write!(out, "{}", style.render_reset())
}

/// Row by row. The columns that a wide character covers are not written, and those that one
/// covered before always are.
fn changes<'a>(shown: &Buffer, next: &'a Buffer) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    let width = usize::from(next.area.width.max(1));
    let rows = shown.content.chunks(width).zip(next.content.chunks(width));
    for (y, (old_row, row)) in (0..).zip(rows) {
        let mut covered_until = 0;
        let mut was_covered_until = 0;
        for (column, (old_cell, cell)) in old_row.iter().zip(row).enumerate() {
            let was_covered = column < was_covered_until;
            // Most of a screen is blanks that stay, and measuring each would take long.
            if cell == old_cell && cell.symbol().len() == 1 && !was_covered {
                continue;
            }
            let glyph = Glyph::of(cell);
            let old = Glyph::of(old_cell);
            if !was_covered {
                was_covered_until = column + old.symbol.width();
            }
            if column < covered_until {
                continue;
            }
            covered_until = column + glyph.symbol.width();
            if was_covered || glyph != old {
                changes.push(Change { at: Position::new(column as u16, y), glyph });
            }
        }
    }
    changes
}

/// `style` is the terminal's present one.
fn write_move(
    out: &mut Vec<u8>,
    cursor: Option<Position>,
    to: Position,
    style: Style,
    screen: &Buffer,
) -> io::Result<()> {
    let Some(from) = cursor.filter(|from| from.y == to.y && from.x <= to.x) else {
        return move_to(out, to);
    };
    let distance = to.x - from.x;
    let is_blank = |x: u16| Glyph::of(&screen[(x, to.y)]).is_blank_in(style);
    if distance <= MAX_REWRITTEN_BLANKS && (from.x..to.x).all(is_blank) {
        out.extend(std::iter::repeat_n(b' ', distance.into()));
        Ok(())
    } else if distance == 1 {
        write!(out, "\x1b[C")
    } else {
        write!(out, "\x1b[{distance}C")
    }
}

fn write_style(out: &mut Vec<u8>, old: Style, new: Style) -> io::Result<()> {
    if old.get_effects() != new.get_effects() {
        return write!(out, "{}{}", old.render_reset(), new.render());
    }
    match new.get_fg_color() {
        colour if colour == old.get_fg_color() => {}
        Some(colour) => write!(out, "{}", colour.render_fg())?,
        None => out.extend(b"\x1b[39m"),
    }
    match new.get_bg_color() {
        colour if colour == old.get_bg_color() => {}
        Some(colour) => write!(out, "{}", colour.render_bg())?,
        None => out.extend(b"\x1b[49m"),
    }
    Ok(())
}

fn style_of(cell: &Cell) -> Style {
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::DIMMED, cell.modifier.contains(Modifier::DIM))
        .set(Effects::UNDERLINE, cell.modifier.contains(Modifier::UNDERLINED))
        .set(Effects::STRIKETHROUGH, cell.modifier.contains(Modifier::CROSSED_OUT))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    Style::new().fg_color(colour_of(cell.fg)).bg_color(colour_of(cell.bg)).effects(effects)
}

fn colour_of(colour: Color) -> Option<anstyle::Color> {
    let basic = match colour {
        Color::Reset => return None,
        Color::Rgb(red, green, blue) => return Some(RgbColor(red, green, blue).into()),
        Color::Indexed(index) => return Some(Ansi256Color(index).into()),
        Color::Black => AnsiColor::Black,
        Color::Red => AnsiColor::Red,
        Color::Green => AnsiColor::Green,
        Color::Yellow => AnsiColor::Yellow,
        Color::Blue => AnsiColor::Blue,
        Color::Magenta => AnsiColor::Magenta,
        Color::Cyan => AnsiColor::Cyan,
        Color::Gray => AnsiColor::White,
        Color::DarkGray => AnsiColor::BrightBlack,
        Color::LightRed => AnsiColor::BrightRed,
        Color::LightGreen => AnsiColor::BrightGreen,
        Color::LightYellow => AnsiColor::BrightYellow,
        Color::LightBlue => AnsiColor::BrightBlue,
        Color::LightMagenta => AnsiColor::BrightMagenta,
        Color::LightCyan => AnsiColor::BrightCyan,
        Color::White => AnsiColor::BrightWhite,
    };
    Some(basic.into())
}
