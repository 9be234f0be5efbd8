//! Rows that a program prints as lists, or with a box around each cell.

use super::screen::{Line, Printed};

/// What is printed, with any such row as a row of CSV.
///
/// | printed | by |
/// |---|---|
/// | `[0, 1, 0]` | Python or Java, for each row |
/// | `[[0, 1, 0], [0, 0, 1]]` | the same, for a whole board |
/// | `[[0 1 0]` and ` [0 0 1]]` | NumPy |
/// | `[ ][X][ ]`, or `[]` for a live cell | a person who likes boxes |
pub fn without_brackets(printed: Printed, mut visit: impl FnMut(Printed)) {
    let line = match printed {
        Printed::Line(line) if line.text.contains('[') => line,
        other => return visit(other),
    };
    let text = line.text.replace("[]", "██");
    let list = text.trim().trim_end_matches(',');
    let mut visit_row = |row: Option<String>| {
        let to_line = |text| Line { number: line.number, text, is_unfinished: line.is_unfinished };
        visit(row.map(to_line).map_or(Printed::Clear, Printed::Line))
    };
    if !list.starts_with('[') {
        return visit_row(Some(text));
    }
    let pieces = list.split('[').map(|piece| piece.split(']').next().unwrap_or(piece));
    let pieces = pieces.filter(|piece| !piece.is_empty());
    if list.starts_with("[[") {
        visit_row(None);
        pieces.for_each(|row| visit_row(Some(row.trim().to_owned())));
    } else {
        visit_row(Some(pieces.map(str::trim).collect::<Vec<_>>().join(",")));
    }
}
