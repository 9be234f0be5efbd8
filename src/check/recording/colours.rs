//! Boards on which live and dead cells are one character in different colours.
//!
//! Without its colours such a board is a solid rectangle, which no pattern stays for long. The
//! commonest colour is the dead one, and all others are alive, as when a program shows ages.

use std::hash::Hash;

use hashbrown::HashMap;

use super::ink::Ink;
use super::screen::Line;

/// A solid rectangle is at least so many characters wide and high.
const MIN_SIDE: usize = 3;
/// What the cells are redrawn as.
const DEAD: char = '.';
const ALIVE: char = '*';

/// How to tell the cells of such a board apart.
pub struct ColourKey {
    symbol: char,
    /// The [`outline`] of every row.
    row_outline: String,
    dead_ink: Ink,
}

impl ColourKey {
    /// `None` unless most lines are rows of one symbol, and it comes in several colours.
    pub fn of(lines: &[&Line]) -> Option<Self> {
        let symbol = commonest(lines.iter().flat_map(|line| line.marks()).map(|mark| mark.symbol))?;
        let outlines: Vec<String> = lines.iter().map(|line| outline(line, symbol)).collect();
        let drawn = || outlines.iter().filter(|outline| !outline.is_empty());
        let row_outline = commonest(drawn())?;
        let is_row = |outline: &String| outline == row_outline;
        let is_wide = row_outline.matches(symbol).count() >= MIN_SIDE;
        let is_high = outlines.windows(MIN_SIDE).any(|rows| rows.iter().all(is_row));
        let is_usual = 2 * drawn().filter(|outline| is_row(outline)).count() > drawn().count();
        if !(is_wide && is_high && is_usual) {
            return None;
        }

        let mut inks = Vec::new();
        for (line, _) in lines.iter().zip(&outlines).filter(|(_, outline)| is_row(outline)) {
            inks.extend(line.marks().filter(|mark| mark.symbol == symbol).map(|mark| mark.ink));
        }
        let dead_ink = commonest(inks.iter().copied())?;
        let has_live_cells = inks.iter().any(|&ink| ink != dead_ink);
        has_live_cells.then(|| Self { symbol, row_outline: row_outline.clone(), dead_ink })
    }

    /// Gives the cells of a row a symbol for each state. Other lines stay as they are.
    pub fn redraw(&self, line: &mut Line) {
        let outline = outline(line, self.symbol);
        let is_cut_row = line.is_unfinished && self.row_outline.starts_with(&outline);
        if outline != self.row_outline && !is_cut_row {
            return;
        }
        let mut marks = line.marks();
        let mut text = String::new();
        for character in line.text.chars() {
            let mark = if character.is_ascii_whitespace() { None } else { marks.next() };
            text.push(match mark {
                Some(mark) if mark.symbol == self.symbol && mark.ink == self.dead_ink => DEAD,
                Some(mark) if mark.symbol == self.symbol => ALIVE,
                _ => character,
            });
        }
        drop(marks);
        line.text = text;
    }
}

/// Where a line has a symbol, from the first to the last, with spaces for all else.
fn outline(line: &Line, symbol: char) -> String {
    let blanked: String = line.text.chars().map(|c| if c == symbol { c } else { ' ' }).collect();
    blanked.trim().to_owned()
}

/// Of equally common items, the greatest, so that the choice is the same on every run.
fn commonest<T: Hash + Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: HashMap<T, usize> = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(item, count)| (count, item)).map(|(item, _)| item)
}
