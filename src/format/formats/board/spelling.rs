//! How a text spells its boards, and reading a row in that spelling.

use super::ascii::AsciiCells;
use super::layout::RowLayout;
use super::symbols::{Alphabet, Symbol};
use super::vote::{Tally, is_size};
use crate::format::fields::{FieldSplitter, Separator};
use crate::format::formats::plaintext;
use crate::format::lines::{self, bare};

/// The layout and the symbols of a text's rows.
pub struct Spelling {
    /// A warning, if it is a guess which symbol is alive.
    pub doubt: Option<String>,
    pub(super) layout: RowLayout,
    pub(super) alphabet: Alphabet,
    pub(super) live: Vec<Symbol>,
    /// Whether the user has named the live symbols.
    pub(super) is_named: bool,
    pub is_mixed: bool,
    pub(super) has_gaps: bool,
    ends_in_delimiter: bool,
    /// Whether a blank is a dead cell, and not only space.
    has_blank_cells: bool,
    ascii: AsciiCells,
    splitter: FieldSplitter,
}

impl Spelling {
    pub(super) fn new(tally: Tally, named_live: Option<&str>) -> Self {
        let Tally { layout, alphabet, is_mixed, has_gaps, ends_in_delimiter, .. } = tally;
        let has_blanks = has_gaps && layout.separator == Separator::Nothing;
        let choice = alphabet.choose_live(named_live, has_blanks);
        let is_named = alphabet.symbols().any(|symbol| symbol.is_among(named_live));
        let is_delimited = matches!(layout.separator, Separator::Delimiter(_));
        let has_blank_cells = is_delimited || alphabet.len() == choice.live.len();
        Self {
            has_blank_cells,
            ascii: AsciiCells::new(&alphabet, &choice.live, has_blank_cells),
            doubt: choice.doubt,
            layout,
            is_named,
            alphabet,
            live: choice.live,
            is_mixed,
            has_gaps,
            ends_in_delimiter,
            splitter: FieldSplitter::default(),
        }
    }

    /// Whether some symbol stands for a dead cell. Otherwise blanks do.
    pub fn has_dead_symbol(&self) -> bool {
        self.alphabet.len() > self.live.len()
    }

    /// Whether some symbol, live or dead, is a character that passes a test.
    pub fn has_symbol(&self, test: impl Fn(char) -> bool) -> bool {
        self.alphabet.symbols().any(|symbol| symbol.is(&test))
    }

    /// Whether the symbols are some that people draw cells with, or the user has named them.
    pub fn is_customary(&self) -> bool {
        let is_letters = self.alphabet.symbols().all(|symbol| symbol.is(char::is_alphanumeric));
        self.is_named
            || !is_letters
            || self.alphabet.is_plaintext()
            || self.doubt.is_none() && self.has_dead_symbol()
    }

    /// Whether spaces stand between the cells, as on a hex board.
    pub fn is_spaced(&self) -> bool {
        self.layout.separator == Separator::Space
    }

    pub(super) fn is_delimited(&self) -> bool {
        matches!(self.layout.separator, Separator::Delimiter(_))
    }

    /// Whether this is the plaintext of published files, whose rows may have any length.
    pub(super) fn is_standard_plaintext(&self) -> bool {
        self.alphabet.symbols().all(|symbol| symbol.is(|c| ".O*".contains(c)))
    }

    /// Whether a line is a row. If so, `cells` says which of its cells are alive.
    pub fn read_row(&mut self, line: &str, cells: &mut Vec<bool>) -> bool {
        cells.clear();
        let Some(row) = self.layout.cells_in(line) else { return false };
        if self.is_delimited() && row.bytes().all(|byte| byte == b' ') {
            return false;
        }
        if !self.ends_in_delimiter && self.ascii.read(row, self.layout.separator, cells) {
            return true;
        }
        let has_dead_symbol = self.has_dead_symbol();
        let has_blank_cells = self.has_blank_cells;
        let Self { alphabet, live, splitter, layout, .. } = self;
        let mut is_row = true;
        let mut has_skipped_blank = false;
        splitter.split(row, layout.separator, |field| match Symbol::of(field) {
            Some(Symbol::Blank) if has_blank_cells => cells.push(false),
            Some(Symbol::Blank) => has_skipped_blank = true,
            Some(symbol) if alphabet.has(symbol) => cells.push(live.contains(&symbol)),
            _ => is_row = false,
        });
        if self.ends_in_delimiter && has_dead_symbol && cells.last() == Some(&false) {
            cells.pop();
        }
        // `# -----` and `10 10` may have the right symbols, but rows have no such spaces.
        let is_other = || bare(line).starts_with("# ") || is_size(bare(line));
        is_row && !cells.is_empty() && !(has_skipped_blank && is_other())
    }

    /// The first unknown symbol of a line that is otherwise like a row of `width` cells.
    pub fn damage_in<'l>(&mut self, line: &'l str, width: usize) -> Option<&'l str> {
        let row = self.layout.cells_in(line)?;
        let is_tight = self.layout.separator == Separator::Nothing;
        let mut fields = 0;
        let mut known = 0;
        let mut blanks = 0;
        let mut first_unknown = None;
        let mut known_at_start = 0;
        self.splitter.split(row, self.layout.separator, |field| {
            fields += usize::from(!field.is_empty() || !is_tight);
            if Symbol::of(field).is_some_and(|symbol| self.alphabet.has(symbol)) {
                known += 1;
            } else if !field.is_empty() && first_unknown.is_none() {
                first_unknown = Some(field.to_owned());
                known_at_start = known;
            } else if field.is_empty() && !is_tight {
                blanks += 1;
            }
        });
        let unknown = &row[row.find(&first_unknown?)?..];
        let is_picture = self.alphabet.is_plaintext() && lines::mostly(row, plaintext::is_cell);
        // A spreadsheet pads a title with blank fields.
        let is_like_row =
            known > 0 && 2 * (known + blanks) > fields && (fields == width || is_picture);
        let starts_as_row = width > 2 && known_at_start >= width;
        (is_like_row || starts_as_row).then_some(unknown)
    }

    /// The field that a text starts with.
    pub(super) fn first_field(&mut self, text: &str) -> String {
        let mut first = None;
        self.splitter.split(text, self.layout.separator, |field| {
            first.get_or_insert_with(|| field.to_owned());
        });
        first.unwrap_or_default()
    }
}
