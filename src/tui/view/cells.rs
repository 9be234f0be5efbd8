//! The cells, and over them the marks of editing.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::symbols::{braille::BRAILLE, pixel::OCTANTS};

use crate::model::area::Area;
use crate::model::geometry::{self, Point};
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::picture::Afterglow;
use crate::theme::Shade;
use crate::tui::editor::Editor;
use crate::tui::lens::{Part, Projection, Raster};
use crate::tui::palette::{Ink, Palette, Texture};

pub struct Canvas<'a> {
    pub projection: Projection,
    pub glow: &'a Afterglow,
    pub palette: &'a Palette,
    pub grid: Topology,
    pub editor: Option<&'a Editor>,
}

/// The editor's state in pixels.
struct Marks {
    cursor: Point,
    selected: Option<Area>,
    lifted: Option<Area>,
    /// Of the floating cells, whose origin is at this pixel.
    float: Option<(Window, Point)>,
}

#[derive(Clone, Copy, Default)]
struct Dot {
    shade: Option<Shade>,
    ink: Option<Ink>,
    /// Where an empty cell of the grid may be marked.
    is_middle: bool,
    is_selected: bool,
    is_cursor: bool,
}

impl Dot {
    fn is_alive(&self) -> bool {
        matches!(self.shade, Some(Shade::Alive(_)))
    }

    /// Part of a character cannot be textured, so there a trail is left out.
    fn colour(&self) -> Option<Color> {
        let is_drawn = |ink: &Ink| {
            ink.texture == Texture::Solid || !matches!(self.shade, Some(Shade::Trail(_)))
        };
        self.ink.filter(is_drawn).map(|ink| ink.colour)
    }
}

impl Canvas<'_> {
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (marks, extent) = (self.editor.map(|editor| self.marks(editor)), self.grid.extent());
        let (across, down) = self.projection.zoom.raster.dots();
        let mut dots = vec![Dot::default(); (across * down) as usize];
        for at in area.positions() {
            let (left, top) = (i64::from(at.x - area.x) * across, i64::from(at.y - area.y) * down);
            for (y, row) in (top..).zip(dots.chunks_mut(across as usize)) {
                (left..)
                    .zip(row)
                    .for_each(|(x, dot)| *dot = self.dot(x, y, extent, marks.as_ref()));
            }
            self.character(&dots, &mut buffer[at]);
            if marks.is_some() {
                self.mark(&dots, &mut buffer[at]);
            }
        }
    }

    fn marks(&self, editor: &Editor) -> Marks {
        let (cursor, shift) = (editor.cursor(), self.projection.zoom.shift);
        let float = editor.float.as_ref().map(|float| {
            let origin = Point::new(cursor.x >> shift, cursor.y >> shift);
            let mut window = self.projection.window_from(origin);
            float.cells.paint(&mut window);
            (window, origin)
        });
        let in_pixels = |area: Area| {
            let pixel = |column, row| Window::pixel_of(area.lattice.cell_at(column, row), shift);
            if shift == 0 {
                area
            } else {
                Area::between(
                    area.lattice,
                    pixel(area.left, area.top),
                    pixel(area.right, area.bottom),
                )
            }
        };
        let lifted = editor.float.as_ref().and_then(|float| float.from).map(in_pixels);
        Marks {
            cursor: Window::pixel_of(cursor, shift),
            selected: editor.selected().map(in_pixels),
            lifted,
            float,
        }
    }

    #[inline]
    fn dot(&self, x: i64, y: i64, extent: geometry::Rect, marks: Option<&Marks>) -> Dot {
        let (pixel, part) = self.projection.pixel_at(x, y);
        let shade = self.glow.shade(pixel).filter(|_| part != Part::Gap);
        let is_middle = part == Part::Middle
            && extent.contains(Window::cell_of(pixel, self.projection.zoom.shift));
        let mut dot = Dot {
            shade,
            ink: shade.and_then(|shade| self.palette.ink(shade)),
            is_middle,
            ..Dot::default()
        };
        let Some(marks) = marks else { return dot };
        dot.is_selected = marks.selected.is_some_and(|area| area.contains(pixel));
        dot.is_cursor = pixel == marks.cursor && part != Part::Gap && marks.float.is_none();
        if marks.lifted.is_some_and(|area| area.contains(pixel)) {
            (dot.shade, dot.ink) = (None, None);
        }
        let is_floating =
            |(window, origin): &(Window, Point)| window.get(pixel.offset(-origin.x, -origin.y)) > 0;
        if part != Part::Gap && marks.float.as_ref().is_some_and(is_floating) {
            let texture =
                if self.palette.accent.fg.is_some() { Texture::Solid } else { Texture::Medium };
            (dot.shade, dot.ink) = (
                Some(Shade::Alive(0)),
                Some(Ink { colour: self.palette.accent_colour(), texture }),
            );
        }
        dot
    }

    fn character(&self, dots: &[Dot], cell: &mut Cell) {
        let Projection { zoom, lattice, .. } = self.projection;
        let drawn = match zoom.raster {
            Raster::Letters => letter(dots[0]),
            Raster::Tiles => {
                dots[0].ink.map(|ink| (textured(ink, ['⬢', '⬡', '⬡', '·']), ink.colour))
            }
            Raster::Halves => halves(dots[0], dots[1], cell),
            Raster::Braille => eighths(dots, &BRAILLE),
            Raster::Octants => eighths(dots, &OCTANTS),
        };
        let shows_empty_cells = zoom.is_large()
            || zoom.height() == 1.0 && (lattice == Lattice::Hex || self.editor.is_some());
        match drawn {
            Some((symbol, colour)) => drop(cell.set_char(symbol).set_fg(colour)),
            None if !dots.iter().any(|dot| dot.is_middle) => {}
            None if zoom.raster == Raster::Letters => {
                drop(cell.set_char('.').set_style(self.palette.faint))
            }
            None if shows_empty_cells => drop(cell.set_char('·').set_style(self.palette.faint)),
            None => {}
        }
    }

    fn mark(&self, dots: &[Dot], cell: &mut Cell) {
        let is_blocks = self.projection.zoom.raster == Raster::Halves;
        let has_own_background = is_blocks && dots.iter().all(|dot| dot.colour().is_some());
        if dots.iter().any(|dot| dot.is_selected) {
            match self.palette.selection {
                Some(colour) if !has_own_background => drop(cell.set_bg(colour)),
                Some(_) => {}
                None if is_blocks && dots.iter().all(|dot| dot.ink.is_none()) => {
                    drop(cell.set_char('░').set_style(self.palette.faint))
                }
                None if is_blocks => {}
                None => cell.modifier |= Modifier::REVERSED,
            }
        }
        let Some(cursor) = dots.iter().find(|dot| dot.is_cursor) else { return };
        cell.modifier = Modifier::empty();
        cell.set_style(self.palette.accent);
        if is_blocks {
            cell.set_char(if cursor.is_alive() { '▓' } else { '▒' });
        } else {
            cell.modifier |= Modifier::REVERSED;
        }
    }
}

fn textured(ink: Ink, symbols: [char; 4]) -> char {
    symbols[ink.texture as usize]
}

fn letter(dot: Dot) -> Option<(char, Color)> {
    let symbol = match dot.shade? {
        Shade::Alive(_) => '*',
        Shade::Dying(_) => 'o',
        Shade::Trail(_) => '.',
    };
    Some((symbol, dot.ink?.colour))
}

fn halves(top: Dot, bottom: Dot, cell: &mut Cell) -> Option<(char, Color)> {
    if let Some(ink) = top.ink.filter(|&ink| bottom.ink == Some(ink)) {
        return Some((textured(ink, ['█', '▒', '░', '·']), ink.colour));
    }
    match (top.colour(), bottom.colour()) {
        (Some(upper), Some(lower)) if upper == lower => Some(('█', upper)),
        (Some(upper), Some(lower)) => {
            cell.set_bg(lower);
            Some(('▀', upper))
        }
        (upper, lower) => upper.map(|colour| ('▀', colour)).or(lower.map(|colour| ('▄', colour))),
    }
}

/// Eight dots share a colour: that of the youngest live one. Trails would pass for cells.
fn eighths(dots: &[Dot], symbols: &[char; 256]) -> Option<(char, Color)> {
    let rank = |dot: &Dot| match dot.shade? {
        Shade::Alive(step) => Some((0, step)),
        Shade::Dying(step) => Some((1, step)),
        Shade::Trail(_) => None,
    };
    let lit = dots
        .iter()
        .enumerate()
        .filter_map(|(bit, dot)| Some((1 << bit, rank(dot)?, dot.ink?.colour)));
    let (bits, _, colour) =
        lit.reduce(|a, b| if a.1 <= b.1 { (a.0 | b.0, a.1, a.2) } else { (a.0 | b.0, b.1, b.2) })?;
    Some((symbols[bits], colour))
}
