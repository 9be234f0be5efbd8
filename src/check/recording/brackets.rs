//! Rows that a program prints as lists, which may be nested or wrapped.
//!
//! | printed | by |
//! |---|---|
//! | `[0, 1, 0]` | Python or Java, for each row |
//! | `[[0, 1, 0], [0, 0, 1]]` | the same, for a whole board, perhaps within a line of JSON |
//! | `[[0 1 0]` and ` [0 0 1]]` | NumPy and Node.js, which also wrap long rows |
//! | `[]` for a live cell | a person who likes boxes |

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
                let is_boxes = text.matches('[').count() > 1 && !text.contains(',');
                if text.starts_with('[') && !is_boxes || text.contains("[[") {
                    self.read_lists(&line, visit);
                } else {
                    visit(Printed::Line(line));
                }
            }
            Printed::Clear => visit(Printed::Clear),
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
                    // A list that holds only lists is a whole board, which an empty line ends.
                    visit(Printed::Line(Line {
                        number: line.number,
                        text,
                        is_unfinished: false,
                        inks: Vec::new(),
                    }));
                }
                _ if self.depth > 0 => self.row.push(character),
                _ => {}
            }
        }
    }
}
