//! The few symbols that are written into cells of pixels: the digits of counts, and signs of fates.

use super::{Bitmap, DotRect, Shade};

const WIDTH: i64 = 5;
const HEIGHT: i64 = 7;
/// The dots of the font that a cell has beside a symbol, across and down, before it is enlarged.
const MARGINS: (i64, i64) = (3, 3);

/// Seven rows of five dots, from the top.
#[rustfmt::skip]
fn rows_of(symbol: char) -> [u8; HEIGHT as usize] {
    match symbol {
        '0' => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        '1' => [0b00100, 0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
        '2' => [0b01110, 0b10001, 0b00001, 0b00010, 0b00100, 0b01000, 0b11111],
        '3' => [0b11110, 0b00001, 0b00001, 0b01110, 0b00001, 0b00001, 0b11110],
        '4' => [0b00010, 0b00110, 0b01010, 0b10010, 0b11111, 0b00010, 0b00010],
        '5' => [0b11111, 0b10000, 0b11110, 0b00001, 0b00001, 0b10001, 0b01110],
        '6' => [0b00110, 0b01000, 0b10000, 0b11110, 0b10001, 0b10001, 0b01110],
        '7' => [0b11111, 0b00001, 0b00010, 0b00100, 0b01000, 0b01000, 0b01000],
        '8' => [0b01110, 0b10001, 0b10001, 0b01110, 0b10001, 0b10001, 0b01110],
        '+' => [0b00000, 0b00100, 0b00100, 0b11111, 0b00100, 0b00100, 0b00000],
        '×' => [0b00000, 0b10001, 0b01010, 0b00100, 0b01010, 0b10001, 0b00000],
        '~' => [0b00000, 0b00000, 0b01000, 0b10101, 0b00010, 0b00000, 0b00000],
        _ => [0; HEIGHT as usize],
    }
}

/// Writes a symbol in the middle of some dots, as large as leaves it a margin.
pub fn draw_symbol(bitmap: &mut Bitmap, symbol: char, within: DotRect, shade: Shade) {
    let across = within.width() / (WIDTH + MARGINS.0);
    let down = within.height() / (HEIGHT + MARGINS.1);
    let scale = across.min(down).max(1);
    let left = within.left + (within.width() - scale * WIDTH + 1) / 2;
    let top = within.top + (within.height() - scale * HEIGHT + 1) / 2;
    for (y, row) in (0..).zip(rows_of(symbol)) {
        for x in (0..WIDTH).filter(|x| row >> (WIDTH - 1 - x) & 1 == 1) {
            let left = left + scale * x;
            let top = top + scale * y;
            bitmap.fill(DotRect { left, top, right: left + scale, bottom: top + scale }, shade);
        }
    }
}
