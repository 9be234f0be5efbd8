//! Rows that a program prints as lists, or with a box around each cell.
//!
//! | printed | by |
//! |---|---|
//! | `[0, 1, 0]` | Python or Java, for each row |
//! | `[[0, 1, 0], [0, 0, 1]]` | the same, for a whole board, perhaps within a line of JSON |
//! | `[[0 1 0]` and ` [0 0 1]]` | NumPy and Node.js, which also wrap long rows |
//! | `[ ][X][ ]`, or `[]` for a live cell | a person who likes boxes |

use super::screen::{Line, MAX_LINE_BYTES, Printed};

/// Makes plain rows of them all.
#[derive(Default)]
pub struct Brackets {
    /// How many lists are open.
    depth: usize,
    /// What the innermost holds so far.
    row: String,
}

impl Brackets {
    pub fn remove(&mut self, printed: Printed, mut visit: impl FnMut(Printed)) {
        let is_open = self.depth > 0 && self.row.len() < MAX_LINE_BYTES;
        match printed {
            Printed::Line(line) if is_open && !line.text.is_empty() => {
                self.read_lists(&line, visit)
            }
            Printed::Line(mut line) if line.text.contains('[') => {
                *self = Self::default();
                line.text = line.text.replace("[]", "██");
                let text = line.text.trim();
                if let Some(cells) = boxed_cells(text) {
                    visit(Printed::Line(Line { text: cells.join(","), ..line }));
                } else if text.starts_with('[') || text.contains("[[") {
                    self.read_lists(&line, visit);
                } else {
                    visit(Printed::Line(line));
                }
            }
            other => {
                *self = Self::default();
                visit(other);
            }
        }
    }

    fn read_lists(&mut self, line: &Line, mut visit: impl FnMut(Printed)) {
        for character in line.text.chars().chain([' ']) {
            match character {
                '[' => {
                    self.depth += 1;
                    self.row.clear();
                }
                ']' if self.depth > 0 => {
                    self.depth -= 1;
                    let text = self.row.trim_matches([' ', ',']).to_owned();
                    self.row.clear();
                    if !text.is_empty() {
                        let number = line.number;
                        visit(Printed::Line(Line {
                            number,
                            text,
                            is_unfinished: false,
                            inks: Vec::new(),
                        }));
                    } else {
                        // A list that holds only lists is a whole board.
                        visit(Printed::Clear);
                    }
                }
                _ if self.depth > 0 => self.row.push(character),
                _ => {}
            }
        }
    }
}

/// The cells of a row such as `[ ][X][ ]`.
fn boxed_cells(row: &str) -> Option<Vec<&str>> {
    let boxes = row.strip_suffix(']')?.split(']').map(|piece| piece.trim_start().strip_prefix('['));
    let cells: Vec<&str> = boxes.collect::<Option<_>>()?;
    (cells.len() > 1 && cells.iter().all(|cell| cell.chars().count() == 1)).then_some(cells)
}
