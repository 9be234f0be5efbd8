//! Puts ASCII in place of what a terminal cannot show, on a finished screen, so that no panel has
//! to know of it.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthChar;

/// Leaves nothing but ASCII.
pub fn convert(buffer: &mut Buffer) {
    replace(buffer, |symbol| !symbol.is_ascii());
}

/// Leaves only the characters that are as wide in an East Asian set-up as in any other.
pub fn convert_ambiguous(buffer: &mut Buffer) {
    replace(buffer, |symbol| symbol.width_cjk() != symbol.width());
}

fn replace(buffer: &mut Buffer, is_unsafe: impl Fn(char) -> bool) {
    for cell in &mut buffer.content {
        if let Some(symbol) = cell.symbol().chars().find(|&symbol| is_unsafe(symbol)) {
            // Only text from a file has no stand-in.
            cell.set_char(stand_in(symbol).unwrap_or('?'));
        }
    }
}

/// For each character that the viewer itself draws.
pub fn stand_in(symbol: char) -> Option<char> {
    Some(match symbol {
        '─' | '┄' | '·' | '–' | '—' => '-',
        '│' | '┆' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '╱' | '⇄' => '/',
        '━' => '=',
        '×' => 'x',
        '…' | '∞' => '~',
        '›' => '>',
        '←' => '<',
        '→' => '>',
        '↑' => '^',
        '↓' => 'v',
        '▁'..='▃' => '_',
        '▄'..='█' => '#',
        _ => return None,
    })
}
