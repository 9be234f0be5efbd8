//! Cuts a row into its fields.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Each character is a field.
    Nothing,
    /// Any number of spaces.
    Space,
    /// The delimiter of CSV. A field may be empty, or in quotes.
    Delimiter(u8),
}

impl Separator {
    /// The delimiter that a line has. Semicolons come first, since they go with decimal commas,
    /// and tabs last, since they may only indent.
    pub fn delimiter_in(line: &str) -> Option<Self> {
        b";,|\t".iter().find(|byte| line.as_bytes().contains(byte)).copied().map(Self::Delimiter)
    }
}

/// Keeps its CSV parser from row to row, since one takes a while to build.
#[derive(Default)]
pub struct FieldSplitter {
    parser: Option<CsvParser>,
    unquoted: Vec<u8>,
}

struct CsvParser {
    delimiter: u8,
    reader: Box<Reader>,
}

impl FieldSplitter {
    /// Visits each field, without its quotes and the space around it.
    #[inline]
    pub fn split(&mut self, row: &str, separator: Separator, mut visit: impl FnMut(&str)) {
        match separator {
            Separator::Nothing => {
                for (at, character) in row.char_indices() {
                    let length =
                        if character.is_ascii_whitespace() { 0 } else { character.len_utf8() };
                    visit(&row[at..at + length]);
                }
            }
            Separator::Space => row.split_ascii_whitespace().map(trimmed).for_each(visit),
            Separator::Delimiter(delimiter) => self.split_csv(row, delimiter, &mut visit),
        }
    }

    fn split_csv(&mut self, row: &str, delimiter: u8, visit: &mut impl FnMut(&str)) {
        self.parser.take_if(|parser| parser.delimiter != delimiter);
        let parser = self.parser.get_or_insert_with(|| {
            let reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
            CsvParser { delimiter, reader }
        });
        parser.reader.reset();
        self.unquoted.resize(row.len() + 1, 0);
        let mut input = row.as_bytes();
        let mut length = 0;
        loop {
            let (result, read, written) =
                parser.reader.read_field(input, &mut self.unquoted[length..]);
            input = &input[read..];
            length += written;
            match result {
                // Asked again with no input, the parser ends the last field.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    visit(trimmed(str::from_utf8(&self.unquoted[..length]).unwrap_or_default()));
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return,
            }
        }
    }
}

/// Programs also write single quotes, and quotes after a space, which CSV does not know.
#[inline]
fn trimmed(field: &str) -> &str {
    match field.trim_ascii().as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => {
            let quoted = field.trim_ascii();
            quoted[1..quoted.len() - 1].trim_ascii()
        }
        _ => field.trim_ascii(),
    }
}
