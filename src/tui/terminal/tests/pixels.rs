//! Both graphics protocols, read back by a small emulator.

use std::collections::HashMap;

use base64::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::render::{Bitmap, Colouring, DotRect, Palette, Shade, ShadeTable};
use crate::rule::Rule;
use crate::theme::{Rgb, THEMES};
use crate::tui::terminal::graphics::{Graphics, Image, Protocol};
use crate::tui::terminal::sixel;
use crate::tui::terminal::text::TRANSPARENT;

/// The pixels of a character.
const ACROSS: usize = 9;
const DOWN: usize = 17;
const SCREEN: Rect = Rect::new(0, 0, 40, 12);
const PICTURE: Rect = Rect::new(1, 1, 38, 10);

/// Colours by place, in percent as sixel has them.
type Pixels = HashMap<(usize, usize), [u32; 3]>;

/// As much of a terminal as it takes to read pixels back, written from the two specifications.
#[derive(Default)]
struct Emulator {
    sixels: Pixels,
    kitty_images: HashMap<u32, Pixels>,
}

impl Emulator {
    fn process(&mut self, bytes: &[u8]) {
        let mut corner = (0, 0);
        let mut id = 0;
        let mut characters = 0;
        let mut payload = String::new();
        for sequence in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            if let Some(place) = sequence.strip_prefix('[') {
                let (row, column) = place.trim_end_matches('H').split_once(';').unwrap();
                corner = (
                    (column.parse::<usize>().unwrap() - 1) * ACROSS,
                    (row.parse::<usize>().unwrap() - 1) * DOWN,
                );
            } else if let Some(data) = sequence.strip_prefix("P0;1q") {
                self.draw_sixel(data, corner);
            } else if let Some(command) = sequence.strip_prefix("_G") {
                let (keys, chunk) = command.split_once(';').unwrap_or((command, ""));
                let keys: HashMap<_, _> =
                    keys.split(',').map(|pair| pair.split_once('=').unwrap()).collect();
                assert!(chunk.len() <= 4096 && keys["q"] == "2");
                id = keys.get("i").map_or(id, |number| number.parse().unwrap());
                if let (Some(columns), Some(rows)) = (keys.get("c"), keys.get("r")) {
                    characters = columns.parse::<usize>().unwrap() * rows.parse::<usize>().unwrap();
                }
                payload += chunk;
                if keys.get("d") == Some(&"I") {
                    self.kitty_images.remove(&id).unwrap();
                } else if keys["m"] == "0" {
                    let png = BASE64_STANDARD.decode(std::mem::take(&mut payload)).unwrap();
                    let pixels = pixels_of_png(&png, corner);
                    assert_eq!(pixels.len(), characters * ACROSS * DOWN);
                    assert!(self.kitty_images.insert(id, pixels).is_none());
                }
            }
        }
    }

    fn draw_sixel(&mut self, data: &str, (left, top): (usize, usize)) {
        let mut colours = HashMap::new();
        let [mut x, mut y, mut colour] = [0; 3];
        let mut repeats = 1;
        let mut rest = data;
        while let Some(command) = rest.chars().next() {
            let length =
                rest[1..].find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(rest.len() - 1);
            let numbers: Vec<usize> =
                rest[1..1 + length].split(';').filter_map(|n| n.parse().ok()).collect();
            rest = &rest[1 + length..];
            match (command, &numbers[..]) {
                ('"', _) => {}
                ('#', &[index]) => colour = index,
                ('#', &[index, 2, red, green, blue]) => {
                    _ = colours.insert(index, [red, green, blue].map(|part| part as u32))
                }
                ('!', &[count]) => repeats = count,
                ('$', []) => x = 0,
                ('-', []) => [x, y] = [0, y + 6],
                ('?'..='~', []) => {
                    for _ in 0..std::mem::replace(&mut repeats, 1) {
                        for row in (0..6).filter(|row| (command as u8 - b'?') >> row & 1 == 1) {
                            self.sixels.insert((left + x, top + y + row), colours[&colour]);
                        }
                        x += 1;
                    }
                }
                _ => panic!("{command} {numbers:?}"),
            }
        }
    }

    fn pixels(&self) -> Pixels {
        self.kitty_images
            .values()
            .flatten()
            .chain(&self.sixels)
            .map(|(&at, &colour)| (at, colour))
            .collect()
    }
}

fn pixels_of_png(png: &[u8], (left, top): (usize, usize)) -> Pixels {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgb).unwrap().width as usize;
    let pixel = |(index, parts): (usize, &[u8])| {
        (
            (left + index % width, top + index / width),
            [0, 1, 2].map(|part| sixel::percent(parts[part])),
        )
    };
    rgb.chunks(3).enumerate().map(pixel).collect()
}

/// It has more colours towards the right, so that its tiles take each depth of PNG.
fn noisy_image() -> Image {
    let mut bitmap = Bitmap::new(38 * ACROSS, 10 * DOWN);
    let mut random = oorandom::Rand32::new(1);
    for _ in 0..3000 {
        let [left, top, width, height] =
            [350, 180, 12, 9].map(|most| i64::from(random.rand_range(0..most)));
        let colours = [[1, 3, 48], [12, 12, 48]][usize::from(top > 90)][(left as usize + 12) / 144];
        let rect = DotRect { left, top, right: left + width, bottom: top + height };
        bitmap.fill(rect, Shade(8 + random.rand_range(0..colours) as u8));
    }
    let palette = Palette::new(&THEMES[0], &ShadeTable::new(&Rule::life()), Colouring::Age);
    Image { area: PICTURE, bitmap, palette }
}

fn text_with(panel: Rect) -> Buffer {
    let mut text = Buffer::empty(SCREEN);
    for at in PICTURE.positions().filter(|&at| !panel.contains(at)) {
        text[at].modifier = TRANSPARENT;
    }
    text
}

fn wanted_pixels(image: &Image, panel: Rect) -> Pixels {
    let mut pixels = Pixels::new();
    for at in PICTURE.positions().filter(|&at| !panel.contains(at)) {
        for dot in 0..ACROSS * DOWN {
            let x = usize::from(at.x) * ACROSS + dot % ACROSS;
            let y = usize::from(at.y) * DOWN + dot / ACROSS;
            let Rgb(red, green, blue) =
                image.palette.colour(image.bitmap.get(x - ACROSS, y - DOWN));
            pixels.insert((x, y), [red, green, blue].map(sixel::percent));
        }
    }
    pixels
}

#[test]
fn both_protocols_show_every_pixel_leave_panels_alone_and_send_only_changes() {
    for protocol in [Protocol::Kitty, Protocol::Sixel] {
        let mut graphics = Graphics::default();
        let mut emulator = Emulator::default();
        let mut show = |emulator: &mut Emulator, image: Image, panel: Rect| {
            let wanted = wanted_pixels(&image, panel);
            let mut out = Vec::new();
            graphics
                .write_changes(&mut out, Some(protocol), vec![image], &text_with(panel))
                .unwrap();
            emulator.process(&out);
            let stored: usize = emulator.kitty_images.values().map(HashMap::len).sum();
            assert!(stored <= wanted.len(), "old images are left");
            assert!(emulator.pixels() == wanted, "{protocol:?} with a panel at {panel}");
            out.len()
        };
        let panel = Rect::new(5, 3, 20, 5);
        let whole = show(&mut emulator, noisy_image(), panel);
        assert_eq!(show(&mut emulator, noisy_image(), panel), 0);
        show(&mut emulator, noisy_image(), Rect::ZERO);
        let mut changed = noisy_image();
        changed
            .bitmap
            .fill(DotRect { left: 330, top: 160, right: 333, bottom: 163 }, Shade::CARRIED);
        assert!((1..whole / 4).contains(&show(&mut emulator, changed, Rect::ZERO)));

        let mut out = Vec::new();
        graphics.write_changes(&mut out, None, Vec::new(), &Buffer::empty(SCREEN)).unwrap();
        emulator.process(&out);
        assert!(emulator.kitty_images.is_empty());
    }
}

#[test]
fn kitty_ids_are_used_again() {
    let mut graphics = Graphics::default();
    let mut emulator = Emulator::default();
    let text = text_with(Rect::ZERO);
    for frame in 0..6 {
        let mut image = noisy_image();
        image.bitmap.fill(DotRect { left: 0, top: 0, right: 999, bottom: 999 }, Shade(8 + frame));
        let mut out = Vec::new();
        graphics.write_changes(&mut out, Some(Protocol::Kitty), vec![image], &text).unwrap();
        emulator.process(&out);
        let tiles = emulator.kitty_images.len() as u32;
        assert!(tiles > 0 && emulator.kitty_images.keys().all(|&id| id <= 2 * tiles));
    }
}

#[test]
fn no_sixel_reaches_the_last_row() {
    let mut text = text_with(Rect::ZERO);
    text.resize(Rect { height: PICTURE.bottom(), ..SCREEN });
    let mut out = Vec::new();
    Graphics::default()
        .write_changes(&mut out, Some(Protocol::Sixel), vec![noisy_image()], &text)
        .unwrap();
    let mut emulator = Emulator::default();
    emulator.process(&out);
    let last_row = Rect { y: PICTURE.bottom() - 1, height: 1, ..PICTURE };
    assert!(emulator.pixels() == wanted_pixels(&noisy_image(), last_row));
}
