//! A picture of an oscillator in which each cell shows its own period, as lines of text.

use ratatui::layout::Size;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::legend::LegendEntry;
use crate::analysis::PeriodCells;
use crate::model::area::Area;
use crate::model::lattice::Lattice;
use crate::model::number::grouped;
use crate::render::{Colouring, Shade, ShadeTable};
use crate::rule::Rule;
use crate::tui::styles::{Appearance, Inks, Styles};

/// The picture is set afresh for each frame, which more cells would make slow.
const MAX_CELLS: u128 = 200_000;
/// For the periods of the rotor, the longest first, where colours cannot tell them apart.
const SYMBOLS: &str = "#o+x=%@*ABCDEFGHIJKLMNPQRSTUVWYZ";
const STATOR_SYMBOL: char = ':';
/// A tile is two characters wide, and so about square.
const TILE_COLUMNS: u128 = 2;

/// A cell that is ever alive.
struct MapCell {
    /// In doubled columns from the left, and rows from the top.
    column: u128,
    row: u128,
    /// An index into the periods.
    period: usize,
}

/// Every cell of an oscillator, with its period.
pub struct PeriodMap {
    lattice: Lattice,
    /// The shortest first.
    periods: Vec<u64>,
    /// In the same order.
    cells: Vec<MapCell>,
    columns: u128,
    rows: u128,
}

/// How the cells of each period are drawn.
pub struct PeriodMarks {
    /// Two characters wide.
    tiles: Vec<Span<'static>>,
    /// Only if they tell the periods apart by themselves.
    colours: Option<Vec<Color>>,
}

/// How large a map is drawn.
#[derive(Clone, Copy)]
pub struct MapScale {
    /// Whether a dot is half a character rather than a tile.
    is_halves: bool,
    /// The cells along the side of a dot, which shows the longest period among them.
    cells_across: u128,
}

impl PeriodMap {
    /// `None` if there are too many cells.
    pub fn new(lattice: Lattice, by_period: &[PeriodCells]) -> Option<Self> {
        if by_period.iter().map(|each| each.cells.population()).sum::<u128>() > MAX_CELLS {
            return None;
        }
        let areas = by_period.iter().filter_map(|each| Area::of(lattice, &each.cells));
        let area = areas.reduce(Area::union)?;
        let mut cells = Vec::new();
        for (period, each) in by_period.iter().enumerate() {
            each.cells.for_each_cell(|cell, _| {
                let column = lattice.column(cell).abs_diff(area.left);
                cells.push(MapCell { column, row: i128::from(cell.y).abs_diff(area.top), period });
            });
        }
        Some(Self {
            lattice,
            periods: by_period.iter().map(|each| each.period).collect(),
            columns: cells.iter().map(|cell| cell.column).max()? + TILE_COLUMNS,
            rows: area.rows().unsigned_abs(),
            cells,
        })
    }

    /// Solid colours where there are enough, and otherwise a symbol for each period.
    pub fn marks(&self, appearance: Appearance, is_ascii: bool) -> PeriodMarks {
        let styles = Styles::new(appearance);
        let palette = rotor_colours(appearance, &styles);
        let rotor_periods = self.periods.iter().filter(|&&period| period > 1).count();
        let is_solid = !is_ascii && rotor_periods <= palette.len();
        let mut tiles = Vec::new();
        for (rank, &period) in self.periods.iter().rev().enumerate() {
            let (symbol, style) = if period == 1 {
                (STATOR_SYMBOL, styles.faint)
            } else {
                let colour = palette.iter().cycle().nth(rank).copied().unwrap_or_default();
                (SYMBOLS.chars().nth(rank).unwrap_or('?'), Style::new().fg(colour))
            };
            let text = match self.lattice {
                _ if !is_solid => format!("{symbol} "),
                Lattice::Square => "██".to_owned(),
                Lattice::Hex => "⬢ ".to_owned(),
            };
            tiles.insert(0, Span::styled(text, style));
        }
        let colours = tiles.iter().map(|tile| tile.style.fg).collect();
        PeriodMarks { tiles, colours: if is_solid { colours } else { None } }
    }

    /// The largest scale at which the map fits, down to a dot for each cell.
    pub fn whole_scale(&self, marks: &PeriodMarks, room: Size) -> Option<MapScale> {
        let tiles = MapScale { is_halves: false, cells_across: 1 };
        let halves = MapScale { is_halves: marks.colours.is_some(), cells_across: 1 };
        [tiles, halves].into_iter().find(|&scale| {
            let (columns, rows) = self.characters(scale);
            columns <= room.width.into() && rows <= room.height.into()
        })
    }

    /// The same, but with several cells to a dot if need be.
    pub fn fitted_scale(&self, marks: &PeriodMarks, room: Size) -> MapScale {
        self.whole_scale(marks, room).unwrap_or_else(|| {
            let finest = MapScale { is_halves: marks.colours.is_some(), cells_across: 1 };
            let (columns, rows) = self.characters(finest);
            // Whole tiles need an even width.
            let across = columns.div_ceil((room.width / 2 * 2).max(2).into());
            let down = rows.div_ceil(room.height.max(1).into());
            MapScale { cells_across: across.max(down), ..finest }
        })
    }

    /// In characters, at a scale that fits some room.
    pub fn width(&self, scale: MapScale) -> u16 {
        self.characters(scale).0 as u16
    }

    /// The columns and rows of text.
    fn characters(&self, scale: MapScale) -> (u128, u128) {
        let (last_x, last_y) = scale.dot_at(self.columns - TILE_COLUMNS, self.rows - 1);
        if scale.is_halves {
            (last_x + 1, last_y / 2 + 1)
        } else {
            (last_x + TILE_COLUMNS, last_y + 1)
        }
    }

    /// The scale must be one that fits some room.
    pub fn lines(&self, marks: &PeriodMarks, scale: MapScale) -> Vec<Line<'static>> {
        let (columns, rows) = self.characters(scale);
        let dot_rows = if scale.is_halves { 2 * rows } else { rows };
        let mut dots = vec![vec![None; columns as usize]; dot_rows as usize];
        for cell in &self.cells {
            let (x, y) = scale.dot_at(cell.column, cell.row);
            dots[y as usize][x as usize] = Some(cell.period);
        }
        match &marks.colours {
            Some(colours) if scale.is_halves => {
                dots.chunks(2).map(|pair| line_of_halves(&pair[0], &pair[1], colours)).collect()
            }
            _ => dots.iter().map(|row| line_of_tiles(row, &marks.tiles)).collect(),
        }
    }

    /// The longest period first.
    pub fn legend(&self, marks: &PeriodMarks, scale: MapScale) -> Vec<LegendEntry> {
        let mut entries = Vec::new();
        for (&period, tile) in self.periods.iter().zip(&marks.tiles).rev() {
            let meaning = match period {
                1 => "stator".to_owned(),
                _ => format!("period {}", grouped(period)),
            };
            let sample = Span::styled(tile.content.trim_end().to_owned(), tile.style);
            entries.push(LegendEntry { sample: vec![sample], meaning });
        }
        if scale.cells_across > 1 {
            let side = grouped(scale.cells_across);
            let meaning = format!("(the longest period of each {side}×{side} cells)");
            entries.push(LegendEntry { sample: Vec::new(), meaning });
        }
        entries
    }
}

impl MapScale {
    /// Its column in characters, and its row in dots.
    fn dot_at(self, column: u128, row: u128) -> (u128, u128) {
        let dots = column / (TILE_COLUMNS * self.cells_across);
        let x = match self {
            Self { is_halves: true, .. } => dots,
            // This keeps the offset of a honeycomb's rows.
            Self { cells_across: 1, .. } => column,
            Self { .. } => TILE_COLUMNS * dots,
        };
        (x, row / self.cells_across)
    }
}

/// The theme's colours that this terminal can tell from each other, and from the stator's.
fn rotor_colours(appearance: Appearance, styles: &Styles) -> Vec<Color> {
    let by_age = Appearance { colouring: Colouring::Age, ..appearance };
    let inks = Inks::new(by_age, &ShadeTable::new(&Rule::life()));
    let of_age = |age| inks.of(Shade::alive(age)).map(|ink| ink.colour);
    let candidates = [of_age(Shade::AGES - 1), styles.accent.fg, of_age(0), styles.lively.fg];
    let mut colours = Vec::new();
    for colour in candidates.into_iter().flatten() {
        if colour != Color::Reset && Some(colour) != styles.faint.fg && !colours.contains(&colour) {
            colours.push(colour);
        }
    }
    colours
}

fn line_of_tiles(dots: &[Option<usize>], tiles: &[Span<'static>]) -> Line<'static> {
    let mut line = Line::default();
    let mut column = 0;
    while let Some(dot) = dots.get(column) {
        let span = dot.map_or(Span::raw(" "), |period| tiles[period].clone());
        column += span.width();
        line.push_span(span);
    }
    line
}

fn line_of_halves(
    upper: &[Option<usize>],
    lower: &[Option<usize>],
    colours: &[Color],
) -> Line<'static> {
    let coloured = |period: usize| Style::new().fg(colours[period]);
    let character = |(&upper, &lower): (&Option<usize>, &Option<usize>)| match (upper, lower) {
        (None, None) => Span::raw(" "),
        (Some(upper), None) => Span::styled("▀", coloured(upper)),
        (None, Some(lower)) => Span::styled("▄", coloured(lower)),
        (Some(upper), Some(lower)) if upper == lower => Span::styled("█", coloured(upper)),
        (Some(upper), Some(lower)) => Span::styled("▄", coloured(lower).bg(colours[upper])),
    };
    upper.iter().zip(lower).map(character).collect()
}
