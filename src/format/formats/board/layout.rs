//! What a row has besides its cells: separators, walls and a number.

use crate::format::fields::Separator;
use crate::format::lines::{self, bare};
use crate::format::numbers::{integer, words};

/// Characters that frame a row at both ends.
pub const WALLS: [char; 5] = ['|', '│', '┃', '║', '#'];

/// How the cells of a row are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RowLayout {
    pub separator: Separator,
    pub wall: Option<char>,
    /// Whether each row starts with its number.
    pub is_numbered: bool,
}

impl RowLayout {
    /// Those that a line could have. Of two that explain as many lines, the earlier is likelier.
    pub fn possible_in(line: &str) -> Vec<Self> {
        let mut layouts = Vec::new();
        for is_numbered in [false, true] {
            let plain = Self { separator: Separator::Nothing, wall: None, is_numbered };
            let Some(row) = plain.cells_in(line) else { continue };
            let wall = WALLS.into_iter().find(|&wall| between_walls(row, wall).is_some());
            for wall in wall.map(Some).into_iter().chain([None]) {
                let cells = Self { wall, ..plain }.cells_in(line).unwrap_or(row);
                let delimiter = Separator::delimiter_in(cells);
                for separator in delimiter.into_iter().chain([Separator::Nothing, Separator::Space])
                {
                    layouts.push(Self { separator, wall, is_numbered });
                }
            }
        }
        layouts
    }

    /// The part of a line that holds the cells. `None` if it lacks the walls or the number.
    #[inline]
    pub fn cells_in(self, line: &str) -> Option<&str> {
        let mut row = lines::without_remark(line.trim_start_matches('>'));
        if self.is_numbered {
            (_, row) = split_number(row)?;
        }
        match self.wall {
            Some(wall) => between_walls(row, wall),
            None => Some(row),
        }
    }
}

fn between_walls(row: &str, wall: char) -> Option<&str> {
    row.trim_ascii().strip_prefix(wall)?.strip_suffix(wall)
}

/// The number that a row starts with, and what follows the space, colon or delimiter after it.
pub fn split_number(row: &str) -> Option<(u64, &str)> {
    let row = bare(row).trim_start_matches('"');
    let (digits, rest) = row.split_at(row.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches('"');
    let cells = match rest.strip_prefix([' ', '\t', ',', ';', ':']) {
        Some(cells) => cells,
        None if rest.starts_with(WALLS) => rest,
        None => return None,
    };
    Some((digits.parse().ok()?, cells))
}

/// Whether a line numbers the columns, as `0 1 2` or `,1,2,3` does.
pub fn is_ruler(line: &str) -> bool {
    let mut numbers = words(line).map(integer);
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    let mut count = 1;
    for number in numbers {
        if number != Some(first + count) {
            return false;
        }
        count += 1;
    }
    count > 2
}
