//! What the numbers of a row mean.

use crate::format::options::Axes;
use crate::model::text::{excerpt, name_key};

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    X,
    Y,
    /// The third cube coordinate, which makes the sum 0.
    Third,
    State,
    /// The number of the row, as pandas and R write it.
    Index,
    Unknown,
}

const NAMES: [(Column, &[&str]); 5] = [
    (Column::X, &["x", "c", "col", "column", "q"]),
    (Column::Y, &["y", "r", "row"]),
    (Column::Third, &["s", "z"]),
    (Column::State, &["state", "alive", "isalive", "live", "value"]),
    (Column::Index, &["", "index", "id", "unnamed0"]),
];

/// The columns of a list.
#[derive(Clone, PartialEq, Eq)]
pub struct Columns {
    pub roles: Vec<Column>,
    /// The axes, if the columns settle them.
    pub axes: Option<Axes>,
    pub are_named: bool,
    /// That of the first column that is ignored.
    pub unknown_name: Option<String>,
}

impl Columns {
    /// `x y`, or with three numbers that sum to 0 on the hex lattice, `q r s`.
    pub fn unnamed(numbers: &[i64], is_hex: bool) -> Option<Self> {
        let (roles, axes) = match *numbers {
            [_, _] => (vec![Column::X, Column::Y], None),
            [q, r, s] if is_hex && is_cube(q, r, s) => {
                (vec![Column::X, Column::Y, Column::Third], Some(Axes::Axial))
            }
            _ => return None,
        };
        Some(Self { roles, axes, are_named: false, unknown_name: None })
    }

    /// `None` unless there is one name for each coordinate.
    pub fn named(names: &[impl AsRef<str>]) -> Option<Self> {
        let keys: Vec<String> = names.iter().map(|name| name_key(name.as_ref())).collect();
        let role_of = |key: &String| {
            let known = NAMES.iter().find(|(_, names)| names.contains(&key.as_str()));
            known.map_or(Column::Unknown, |&(role, _)| role)
        };
        let roles: Vec<Column> = keys.iter().map(role_of).collect();
        let count = |wanted| roles.iter().filter(|&&role| role == wanted).count();
        if count(Column::X) != 1 || count(Column::Y) != 1 {
            return None;
        }
        let is_axial = keys.iter().any(|key| key == "q") || count(Column::Third) > 0;
        let unknown = roles.iter().position(|&role| role == Column::Unknown);
        let unknown_name = unknown.map(|index| excerpt(names[index].as_ref()));
        Some(Self { axes: is_axial.then_some(Axes::Axial), roles, are_named: true, unknown_name })
    }

    /// The field of a row that is in one of the columns.
    pub fn field<'r, T>(&self, row: &'r [T], column: Column) -> Option<&'r T> {
        row.get(self.roles.iter().position(|&role| role == column)?)
    }
}

pub fn is_cube(q: i64, r: i64, s: i64) -> bool {
    i128::from(q) + i128::from(r) + i128::from(s) == 0
}
