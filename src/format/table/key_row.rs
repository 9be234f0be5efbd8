//! Finds the key row of a text: the one that shows how its boards are written.

use super::alphabet::{Alphabet, add_symbols};
use super::line::Line;
use super::row::{Layout, Separator, are_rows_numbered};
use super::shape::Shape;
use super::symbol::Symbol;
use crate::format::lines::bare;
use crate::format::numbers::pair;

/// Rows that are numbered show it within so many lines.
const NUMBERING_LINES: usize = 40;

/// What a row shows, with the row below it. Each kind says more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// One row in symbols that people draw cells with, such as `###`.
    LoneInk,
    /// Rows of 0 and 1 that could be sizes, such as `110`.
    Numbers,
    /// Rows of one symbol, such as `XX`, or one such row with blanks after it.
    Solid,
    /// One row of dead and live cells.
    LonePattern,
    /// Rows with gaps, or of two symbols of which neither is dead by custom.
    Drawn,
    /// Rows of dead and live cells.
    Pattern,
}

/// A row, and the shape that it gives a board.
pub struct KeyRow {
    pub shape: Shape,
    pub evidence: Evidence,
}

impl KeyRow {
    /// The first row that shows a [`Evidence::Pattern`], or else the widest of those that show most.
    /// The search ends once `max_titles` lines have been text or sizes.
    pub fn find<L: AsRef<str>>(
        lines: impl Iterator<Item = L> + Clone,
        named: Option<&str>,
        max_titles: usize,
    ) -> Option<Self> {
        let is_numbered = are_rows_numbered(lines.clone().take(NUMBERING_LINES));
        let lines =
            lines.filter(|line| !matches!(Line::of(line.as_ref()), Line::Blank | Line::Ruler));
        let mut lines = lines.peekable();
        let mut best: Option<Self> = None;
        let mut titles = 0;
        let mut cells = Vec::new();
        while let Some(line) = lines.next().filter(|_| titles <= max_titles) {
            let is_known = |best: &Self| {
                best.evidence == Evidence::Drawn && best.shape.read_row(line.as_ref(), &mut cells)
            };
            if best.as_ref().is_some_and(is_known) {
                continue;
            }
            let next = lines.peek().map_or("", L::as_ref);
            let Some(key) = Self::of(line.as_ref(), next, is_numbered, named) else {
                titles += usize::from(matches!(Line::of(line.as_ref()), Line::Text | Line::Sizes));
                continue;
            };
            if key.evidence == Evidence::Pattern {
                return Some(key);
            }
            let rank = |key: &Self| (key.evidence, key.shape.width);
            if best.as_ref().is_none_or(|best| rank(&key) > rank(best)) {
                best = Some(key);
            }
        }
        best
    }

    /// `None` unless the line could be a key row. `next` is the line below it.
    pub fn of(line: &str, next: &str, is_numbered: bool, named: Option<&str>) -> Option<Self> {
        let mut layout = Layout::of(line, is_numbered)?;
        let row = layout.cells_in(line)?;
        let next_row = layout.cells_in(next).unwrap_or_default();
        let symbols = symbols_of(row, next_row, layout.separator)?;
        let has_gaps = symbols.len() == 1 && has_gaps(symbols[0], row, next_row, layout.separator);
        if has_gaps && layout.separator == Separator::Space {
            layout.separator = Separator::Nothing;
        }
        let shape = Shape::new(layout, Alphabet::of(&symbols, named, has_gaps)?, row);
        let alphabet = &shape.alphabet;

        let is_named = alphabet.named.is_some();
        let is_pair = pair(row).is_some();
        let mut cells = Vec::new();
        if is_pair && !is_named || !shape.read_row(line, &mut cells) {
            return None;
        }
        let has_company = shape.read_row(next, &mut cells);
        let has_blank_fields = alphabet.dead.is_none()
            && (layout.walls.is_some() || matches!(layout.separator, Separator::Delimiter(_)));
        if Line::of(line) == Line::Sizes
            && !has_gaps
            && !(has_blank_fields && cells.contains(&false))
        {
            let is_binary = is_named || !alphabet.has(|symbol| symbol.is(|c| !"01".contains(c)));
            let is_board =
                is_binary && has_company && cells.len() == shape.width && shape.width > 1;
            return is_board.then_some(Self { shape, evidence: Evidence::Numbers });
        }
        let is_pattern = alphabet.has_live() && (alphabet.dead.is_some() || has_blank_fields);
        // `#...#` may be dead cells between walls, and the user's symbols may come further down.
        let may_be_walled = bare(row).starts_with('#') && bare(row).ends_with('#');
        let is_sure =
            is_pattern && !alphabet.is_in_doubt && !may_be_walled && is_named == named.is_some();
        let is_ink = !alphabet.has(|symbol| !symbol.is_ink());
        let evidence = match (has_company, is_pattern || has_gaps) {
            (true, true) if is_sure => Evidence::Pattern,
            (true, true) => Evidence::Drawn,
            (true, false) if shape.width > 1 || !alphabet.has(Symbol::is_digit) => Evidence::Solid,
            (false, _) if is_pattern && !alphabet.is_in_doubt => Evidence::LonePattern,
            (false, _) if is_ink && row.ends_with(' ') => Evidence::Solid,
            (false, _) if is_ink => Evidence::LoneInk,
            _ => return None,
        };
        Some(Self { shape, evidence })
    }
}

/// The symbols of a row. Where it has only one, a row just like it below may add the other.
fn symbols_of(row: &str, next_row: &str, separator: Separator) -> Option<Vec<Symbol>> {
    let mut symbols = Vec::new();
    add_symbols(&mut symbols, row, separator)?;
    let blanks = |row: &str| row.trim_ascii_end().chars().map(|c| c == ' ').collect::<Vec<_>>();
    if symbols.len() == 1 && row.trim_ascii().chars().count() > 1 && blanks(row) == blanks(next_row)
    {
        let mut both = symbols.clone();
        if add_symbols(&mut both, next_row, separator).is_some() && both.len() == 2 {
            return Some(both);
        }
    }
    Some(symbols)
}

/// Whether blanks are the dead cells of a row that has one symbol. `* * *` is five cells, but
/// `1 1 1` and `. . .` are three.
fn has_gaps(symbol: Symbol, row: &str, next_row: &str, separator: Separator) -> bool {
    let is_undelimited = matches!(separator, Separator::Nothing | Separator::Space);
    if !is_undelimited || matches!(symbol, Symbol::Word(_)) {
        return false;
    }
    let indentation = |row: &str| row.len() - row.trim_ascii_start().len();
    let is_next_a_row =
        !next_row.is_empty() && next_row.chars().all(|c| c == ' ' || symbol.is(|it| it == c));
    let is_shifted = is_next_a_row && indentation(row) != indentation(next_row);
    if separator == Separator::Nothing {
        return is_shifted || row.trim_ascii().contains(' ');
    }
    let gaps = || row.trim_ascii().split(|c| c != ' ').filter(|gap| !gap.is_empty());
    let first_gap = gaps().next();
    let is_evenly_spaced = gaps().all(|gap| Some(gap) == first_gap);
    !(is_evenly_spaced && (symbol.is_digit() || symbol.is_dead_by_custom()))
}
