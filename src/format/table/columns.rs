//! What the fields of a list's rows mean.

use crate::format::error::Fault;
use crate::model::text::excerpt;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    X,
    Y,
    /// The first axial coordinate of a hex tile, which goes with `r`.
    Q,
    /// The third cube coordinate, which makes the sum 0.
    Third,
    State,
    /// The number of the row, as pandas and R write it, or words about the cell.
    Ignored,
}

const NAMES: [(Column, &[&str]); 6] = [
    (Column::X, &["x", "c", "col", "column"]),
    (Column::Y, &["y", "r", "row"]),
    (Column::Q, &["q"]),
    (Column::Third, &["s", "z"]),
    (Column::State, &["state", "alive", "isalive", "live", "value"]),
    (
        Column::Ignored,
        &["", "index", "id", "unnamed0", "note", "notes", "comment", "remark", "remarks"],
    ),
];

impl Column {
    pub const PAIR: &[Self] = &[Self::X, Self::Y];
    pub const CUBE: &[Self] = &[Self::Q, Self::Y, Self::Third];

    /// Only the letters and digits of a name count, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let key = || name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
        let known =
            NAMES.iter().find(|(_, names)| names.iter().any(|known| key().eq(known.chars())));
        known.map(|&(column, _)| column)
    }

    /// Whether there is one name for each coordinate.
    pub fn are_coordinates<'n>(names: impl IntoIterator<Item = &'n str>) -> bool {
        let mut across = 0;
        let mut down = 0;
        for column in names.into_iter().filter_map(Self::named) {
            across += usize::from(matches!(column, Self::X | Self::Q));
            down += usize::from(column == Self::Y);
        }
        across == 1 && down == 1
    }

    /// The refusal of a column whose name says nothing.
    pub fn unknown(name: &str) -> Fault<'_> {
        let cause = format!(
            "the column '{}' could change the cells; call it 'x' or 'y' if it is a coordinate, \
             'state' if it says which cells are alive, or 'note' if it can be ignored",
            excerpt(name)
        );
        Fault::at(name, cause)
    }
}
