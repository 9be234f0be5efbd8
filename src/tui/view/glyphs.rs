//! From the dots of each character to its symbol and colours.

use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::{OCTANTS, QUADRANTS};

use super::canvas::Canvas;
use crate::render::{Bitmap, Hue, Meaning, Projection, Raster, Shade, ShadeTable};
use crate::tui::styles::{Ink, Inks, Styles, Texture};

const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// By [`Texture`].
const BLOCKS: [char; 4] = ['█', '▒', '░', '·'];
const HEXAGONS: [char; 4] = ['⬢', '⬡', '⬡', '·'];
/// Far out, a character of eight dots is brightest from this rank among those in view.
const FULL_DENSITY_RANK: f64 = 0.85;

/// All that decides how a bitmap looks as text.
struct Brush<'a> {
    raster: Raster,
    table: &'a ShadeTable,
    inks: &'a Inks,
    styles: &'a Styles,
}

pub fn draw(
    canvas: &mut Canvas,
    bitmap: &Bitmap,
    projection: &Projection,
    table: &ShadeTable,
    inks: &Inks,
    area: Rect,
) {
    let brush = Brush { raster: projection.raster, table, inks, styles: canvas.styles() };
    let is_far_out = projection.shift > 0;
    let (across, down) = brush.raster.dots();
    let mut places = Vec::new();
    let mut all_dots = Vec::new();
    let is_drawn = |&shade: &u8| Shade(shade) != Shade::EMPTY && Shade(shade) != Shade::OUTSIDE;
    for row in area.rows() {
        let top = usize::from(row.y - area.y) * down;
        let dot_rows: Vec<&[u8]> = (top..top + down).map(|y| bitmap.row(y)).collect();
        for at in row.positions() {
            let left = usize::from(at.x - area.x) * across;
            let dots = || dot_rows.iter().flat_map(|dot_row| &dot_row[left..left + across]);
            if dots().any(is_drawn) {
                places.push(at);
                all_dots.extend(dots().map(|&shade| Shade(shade)));
            }
        }
    }
    let characters = all_dots.chunks(across * down);
    let densities: Vec<f32> = characters.clone().map(|dots| brush.total_density(dots)).collect();
    let full_density = ranked(&densities);
    for ((at, dots), density) in places.into_iter().zip(characters).zip(densities) {
        let brightness = if is_far_out { density / full_density } else { 1.0 };
        brush.draw_character(dots, brightness, &mut canvas.buffer[at]);
    }
}

fn ranked(densities: &[f32]) -> f32 {
    if densities.is_empty() {
        return 1.0;
    }
    let rank = (densities.len() as f64 * FULL_DENSITY_RANK) as usize;
    *densities.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1
}

impl Brush<'_> {
    fn total_density(&self, dots: &[Shade]) -> f32 {
        dots.iter().map(|&dot| self.table.density_of(dot)).sum()
    }

    /// `brightness` is for dots that share one colour.
    fn draw_character(&self, dots: &[Shade], brightness: f32, cell: &mut Cell) {
        let drawn = match self.raster {
            Raster::Letters => self.letter(dots[0]),
            Raster::Hexagons => {
                self.inks.of(dots[0]).map(|ink| (HEXAGONS[ink.texture as usize], ink.colour))
            }
            Raster::Slices | Raster::Halves => self.blocks(dots, cell),
            Raster::Quadrants => self.dots_in_one_colour(dots, brightness, &QUADRANTS),
            Raster::Braille => self.dots_in_one_colour(dots, brightness, &BRAILLE),
            Raster::Octants => self.dots_in_one_colour(dots, brightness, &OCTANTS),
            Raster::Pixels { .. } => None,
        };
        if let Some((symbol, colour)) = drawn {
            cell.set_char(symbol).set_fg(colour);
        } else if dots.contains(&Shade::HEAVY_LINE) {
            cell.set_char(':').set_style(self.styles.faint);
        } else if self.raster == Raster::Letters {
            cell.set_char('.').set_style(self.styles.faint);
        } else if dots.contains(&Shade::LINE) {
            cell.set_char('·').set_style(self.styles.faint);
        }
    }

    fn letter(&self, shade: Shade) -> Option<(char, Color)> {
        let symbol = match self.table.meaning(shade) {
            Meaning::Trail { .. } => '.',
            Meaning::Cells { hue: Hue::Dying(_) | Hue::Own(_), .. } => 'o',
            Meaning::Mark | Meaning::Alive { .. } | Meaning::Cells { hue: Hue::Live, .. } => '*',
        };
        Some((symbol, self.inks.of(shade)?.colour))
    }

    /// Part of a character cannot be textured, so there a trail is left out.
    fn colour_of_part(&self, shade: Shade) -> Option<Color> {
        let ink = self.inks.of(shade)?;
        let is_trail = matches!(self.table.meaning(shade), Meaning::Trail { .. });
        if is_trail && ink.texture != Texture::Solid { None } else { Some(ink.colour) }
    }

    /// Dots one above another, as the colour at the top and the colour at the bottom.
    fn blocks(&self, dots: &[Shade], cell: &mut Cell) -> Option<(char, Color)> {
        let ink_at = |index: usize| self.inks.of(dots[index]);
        let last = dots.len() - 1;
        if let Some(Ink { colour, texture }) = ink_at(0).filter(|&ink| ink_at(last) == Some(ink)) {
            return Some((BLOCKS[texture as usize], colour));
        }
        let lower_dots =
            (0..=last).rev().take_while(|&index| ink_at(index) == ink_at(last)).count();
        let lower_eighths = 8 * lower_dots / dots.len();
        match (self.colour_of_part(dots[0]), self.colour_of_part(dots[last])) {
            (None, None) => None,
            (Some(upper), Some(lower)) if upper == lower => Some(('█', upper)),
            (None, Some(lower)) => Some((RISING[lower_eighths], lower)),
            (Some(upper), None) if lower_eighths == 4 => Some(('▀', upper)),
            // Few fonts have other blocks that hang from the top.
            (Some(upper), None) => {
                cell.modifier |= Modifier::REVERSED;
                Some((RISING[lower_eighths], upper))
            }
            // As a background, `Reset` is no longer the colour of text.
            (Some(Color::Reset), Some(lower)) => {
                cell.set_bg(lower);
                Some(('▀', Color::Reset))
            }
            (Some(upper), Some(lower)) => {
                cell.set_bg(upper);
                Some((RISING[lower_eighths], lower))
            }
        }
    }

    /// Trails are left out, as they would pass for cells.
    fn dots_in_one_colour(
        &self,
        dots: &[Shade],
        brightness: f32,
        symbols: &[char],
    ) -> Option<(char, Color)> {
        let mut bits = 0;
        for (bit, &shade) in dots.iter().enumerate() {
            if shade.has_cells() || shade == Shade::CARRIED {
                bits |= 1 << bit;
            }
        }
        if bits == 0 {
            return None;
        }
        // Squared, since a thin frame and the area that it holds differ by little.
        let shade = self.table.at_density(self.table.merge(dots), brightness.powi(2));
        Some((symbols[bits], self.inks.of(shade)?.colour))
    }
}
