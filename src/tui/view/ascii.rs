//! Turns a finished screen into plain ASCII, so that no panel has to know of it.

use ratatui::buffer::Buffer;

pub fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol().chars().next().unwrap_or(' ') {
            '─' | '┄' | '·' | '–' | '—' => '-',
            '│' | '┆' => '|',
            '╭' | '╮' | '╰' | '╯' => '+',
            '╱' | '⇄' => '/',
            '━' => '=',
            '×' => 'x',
            '…' | '∞' => '~',
            '›' => '>',
            '↑' => '^',
            '↓' => 'v',
            '▁'..='▃' => '_',
            '▄'..='█' => '#',
            _ => '?',
        };
        cell.set_char(plain);
    }
}
